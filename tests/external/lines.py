"""Answers with the lines of the parameter `lines`, in turn, and last with all that it has read."""

import json
import sys

heard = []
for line in json.loads(input())["parameters"]["lines"]:
    print(line, flush=True)
    heard.append(sys.stdin.readline())
print(json.dumps({"episodes": [{"score": 0, "outcome": "".join(heard)}]}), flush=True)
