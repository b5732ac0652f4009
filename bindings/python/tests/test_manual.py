"""The manual's examples, and the charts that it prints."""

import re
import runpy
import statistics
from pathlib import Path

import pytest

import evochart

CHECKOUT = Path(__file__).parents[3]
EXAMPLES = CHECKOUT / "examples/gym"


def test_the_manuals_examples_run():
    pages = ["docs/python.md", "docs/reference/worlds/python.md"]
    text = "".join((CHECKOUT / page).read_text() for page in pages)
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    names = {"__name__": "__main__"}
    exec("\n".join(blocks).replace("10_000_000", "100_000"), names)
    assert names["action"] in (0, 1, 2)
    assert names["walks"].results["champion"].score > -0.7


def test_the_example_runs(capsys):
    exec((EXAMPLES / "car.py").read_text().replace("1_000_000", "50_000"), {})
    assert "The episode took" in capsys.readouterr().out


# Each bound is well under the chart's score in the manual, and well over a one-state chart's.
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("task", "least"),
    [
        ("CartPole-v1", 499),
        ("MountainCar-v0", -104),
        ("Acrobot-v1", -90),
        ("Pendulum-v1", -220),
        ("FrozenLake-v1", 0.5),
        ("MiniGrid-DoorKey-8x8-v0", 0.8),
        ("MiniGrid-MultiRoom-N4-S5-v0", 0.4),
    ],
)
def test_a_shipped_chart_is_the_manuals_and_plays_well(task, least):
    file = EXAMPLES / f"charts/{task}.chart"
    assert file.read_text() in (CHECKOUT / "docs/reference/measurements/deep-rl.md").read_text()
    if task.startswith("MiniGrid"):
        pytest.importorskip("minigrid")
        world = runpy.run_path(str(EXAMPLES / "rooms.py"))["world"](task)
    else:
        world = evochart.GymWorld(task)
    chart = evochart.Chart.read(file)
    assert statistics.fmean(world.score(chart, seed) for seed in range(50)) > least
