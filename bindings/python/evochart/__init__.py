"""Evolves small, readable statecharts as behaviours.

world = evochart.GymWorld("MountainCar-v0")
run = evochart.evolve(world, seed=1, steps=10_000_000, out="runs/car")
print(run.champion)
"""

from evochart import _native
from evochart._ask_tell import Search, Trial
from evochart._errors import InputError, LoopError
from evochart._evolve import Interrupted, evolve, resume
from evochart._gym import GymWorld, Policy
from evochart._native import Chart, Machine
from evochart._run import Member, Run, Score, open
from evochart._world import Actor, Palette, World

__version__: str = _native.version
__all__ = [
    "Actor",
    "Chart",
    "GymWorld",
    "InputError",
    "Interrupted",
    "LoopError",
    "Machine",
    "Member",
    "Palette",
    "Policy",
    "Run",
    "Score",
    "Search",
    "Trial",
    "World",
    "evolve",
    "open",
    "resume",
]
