"""Reads SVG images strictly, and prints as JSON each one's texts and what its arrows join."""

import json
import re
import sys
from xml.etree import ElementTree


def describe(file: str) -> dict[str, object]:
    image = ElementTree.parse(file).getroot()
    texts = [("".join(text.itertext()), text) for text in image.findall("{*}text")]
    names = {int(text.attrib["y"]): words for words, text in texts if text.get("font-weight")}
    baseline = 4  # below the middle of a row, where arrows run
    arrows = []
    for path in image.findall(".//{*}path"):
        found = re.fullmatch(r"M\S+ (\d+)H.*V(\d+)q0 (\S+) .*", path.attrib["d"])
        assert found, path.attrib["d"]
        tail, lane_end, turn = map(int, found.groups())
        source = names[max(y for y in names if y < tail)]
        arrows.append([source, names[lane_end + turn + baseline]])
    return {"texts": [words for words, _ in texts], "arrows": arrows}


if __name__ == "__main__":
    print(json.dumps([describe(file) for file in sys.argv[1:]]))
