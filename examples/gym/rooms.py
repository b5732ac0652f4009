"""MiniGrid as a world, in which the agent knows only the three cells ahead of it and beside it."""

import functools
from typing import Any

import gymnasium

import evochart

# In MiniGrid's encoding, a cell is its kind of object, a colour, and for a door a state.
KINDS = {1: "floor", 4: "door", 5: "key", 8: "goal"}
OPEN, LOCKED = 0, 2
WANTED = ("key", "shut_door", "goal")
SIGHTS = [f"{cell}_ahead" for cell in ("floor", "wall", "key", "shut_door", "open_door", "goal")]
SIGHTS += ["thing_on_left", "thing_on_right"]


def sight(observation: dict[str, Any]) -> int:
    """What is ahead, unless that is of no use and a key, a shut door or the goal is at one side."""
    image = observation["image"].tolist()
    middle = len(image) // 2
    has_key = KINDS.get(image[middle][-1][0]) == "key"

    def cell(across: int, ahead: int) -> str:
        kind, _, state = image[middle + across][-1 - ahead]
        if KINDS.get(kind) != "door":
            return KINDS.get(kind, "wall")
        if state == LOCKED and not has_key:
            return "wall"
        return "open_door" if state == OPEN else "shut_door"

    for across, name in ((-1, "thing_on_left"), (1, "thing_on_right")):
        if cell(across, 0) in WANTED and cell(0, 1) not in WANTED:
            return SIGHTS.index(name)
    return SIGHTS.index(f"{cell(0, 1)}_ahead")


def environment(name: str, view: int = 3) -> gymnasium.Env[Any, Any]:
    """The size of the view changes no rule, and the smallest is the quickest to work out."""
    env = gymnasium.make(f"minigrid:{name}", agent_view_size=view)
    sights: gymnasium.Space[Any] = gymnasium.spaces.Discrete(len(SIGHTS))
    return gymnasium.wrappers.TransformObservation(env, sight, sights)


def world(name: str) -> evochart.GymWorld:
    return evochart.GymWorld(
        functools.partial(environment, name),
        events=SIGHTS,
        activities={"turn_left": 0, "turn_right": 1, "forward": 2, "pick_up": 3, "toggle": 5},
    )


if __name__ == "__main__":
    print(evochart.evolve(world("MiniGrid-MultiRoom-N4-S5-v0"), steps=1_000_000).champion)
