import json
import random
import subprocess
import sys

import pytest

import evochart

LINE = evochart.Palette(
    senses={"gap": (-10, 10)}, activities=["left", "right"], metrics=["end"], longest_timer=0
)
# It ends every episode of the walk within one step of its goal.
HOMING = evochart.Chart("""
Walker:
  - sense gap
  - when gap > 0 >> Right
  - when true >> Left
  Left:
    - do left
  Right:
    - do right
""")


def make_walk():
    """A closure is pickled by value, as is a function in a script or a notebook."""

    def walk(actor, seed, stride=1):
        gap = random.Random(seed).uniform(-10, 10)
        for _ in range(12):
            actor.tick({"gap": gap})
            gap += stride if actor.activity == "left" else -stride
        return -abs(gap), {"end": gap}

    return walk


@pytest.fixture
def world():
    return evochart.World(make_walk(), LINE)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "evochart", *map(str, words)], capture_output=True, text=True
    )


def json_of(*words):
    done = command(*words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
