"""A game for evochart to evolve a behaviour for: a rabbit must eat, and not be eaten.

To make it your own, rewrite DECLARATION, Rules and Episode. The protocol, at the end of this file,
can stay as it is. Standard output carries the messages: print anything else to sys.stderr.
"""

import json
import math
import random
import sys
from dataclasses import dataclass
from typing import Any

Message = dict[str, Any]
Place = tuple[float, float]

# ---- The game ----

SPEED = {"name": "speed", "low": 0.2, "high": 1.5, "default": 1, "help": "Cells in a hop."}

# The words that charts are made of, and what is measured and drawn.
DECLARATION: Message = {
    "description": "A rabbit forages in a meadow where a fox hunts.",
    # The game reports plain numbers. Evolution finds out how near is too near, and how hungry is
    # hungry enough, by trying thresholds from "low" to "high".
    "senses": [
        {"name": "energy", "low": 0, "high": 30, "help": "The rabbit starves at 0."},
        {"name": "to_fox", "low": 0, "high": 10, "help": "The distance to the fox."},
        {"name": "to_berry", "low": 0, "high": 15, "help": "The distance to the berry."},
        {"name": "to_burrow", "low": 0, "high": 10, "help": "The distance to the burrow."},
    ],
    "events": [{"name": "ate", "help": "The rabbit has eaten the berry."}],
    "guards": [{"name": "chased", "help": "The fox is after the rabbit."}],
    # One runs at a time: the first, unless the chart names another.
    "activities": [
        {"name": "rest", "colour": "#3b82f6", "help": "Stays where it is."},
        {"name": "forage", "colour": "#22c55e", "help": "Hops to the berry.", "arguments": [SPEED]},
        {"name": "flee", "colour": "#ef4444", "help": "Hops from the fox.", "arguments": [SPEED]},
        {"name": "hide", "colour": "#a855f7", "help": "Hops to safety.", "arguments": [SPEED]},
    ],
    "actions": [{"name": "dash", "help": "One more hop in this tick, for 2 more energy."}],
    "metrics": [
        {"name": "caught", "help": "The share of episodes that the fox ended."},
        {"name": "starved", "help": "The share of episodes that hunger ended."},
        {"name": "berries", "help": "Berries eaten."},
    ],
    "tick_seconds": 0.2,
    "longest_timer": 20,
    "looks": [
        {"name": "grass", "glyph": ".", "colour": "#ecfccb"},
        {"name": "burrow", "glyph": "O", "colour": "#a8a29e"},
        {"name": "berry", "glyph": "*", "colour": "#7e22ce"},
        {"name": "fox", "glyph": "F", "colour": "#ea580c"},
        {"name": "rabbit", "glyph": "R", "colour": "#2563eb"},
    ],
}

WIDTH, HEIGHT = 19, 13
BURROW = (WIDTH // 2, HEIGHT // 2)
CORNERS = [(0, 0), (WIDTH - 1, 0), (0, HEIGHT - 1), (WIDTH - 1, HEIGHT - 1)]


@dataclass(frozen=True)
class Rules:
    """The keys of [world.parameters], with their defaults."""

    ticks: int = 100  # to survive, for a score of 1
    energy: float = 30  # at the start, and at most
    berry: float = 15  # energy from one
    tick_cost: float = 0.7  # in energy
    hop_cost: float = 0.4  # in energy, times the square of the hop's length
    sight: float = 5  # the fox's, in cells
    fox_speed: float = 0.8  # in cells a tick


def distance(a: Place, b: Place) -> float:
    """math.dist rounds differently from one version of Python to the next."""
    across, down = a[0] - b[0], a[1] - b[1]
    return math.sqrt(across * across + down * down)


def towards(start: Place, goal: Place, length: float) -> Place:
    gap = distance(start, goal)
    if gap <= length:
        return goal
    share = length / gap
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


class Episode:
    """One life. All its chance comes from its own seed, so the same seed gives the same life."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        self.random = random.Random(seed)
        self.ticks = 0
        self.energy = rules.energy
        self.berries = 0
        self.rabbit: Place = BURROW
        self.berry = self.anywhere()
        self.fox: Place = self.random.choice(CORNERS)
        self.fox_goal = self.anywhere()
        self.chased = False
        self.events: list[str] = []

    def anywhere(self) -> Place:
        return self.random.random() * (WIDTH - 1), self.random.random() * (HEIGHT - 1)

    def step(self, orders: Message) -> None:
        """Plays one tick as the chart orders. This game has one channel of activities."""
        activity, arguments = orders["activities"][0], orders["arguments"][0]
        self.events = []
        self.ticks += 1
        self.energy -= self.rules.tick_cost
        self.hop(activity, arguments)
        if "dash" in orders["actions"]:
            self.energy -= 2
            self.hop(activity, arguments)
        self.move_fox()

    def hop(self, activity: str, arguments: Message) -> None:
        if activity == "rest":
            return
        goal = self.berry if activity == "forage" else BURROW
        if activity == "flee":
            goal = max(CORNERS, key=lambda corner: distance(corner, self.fox))
        length = min(arguments["speed"], distance(self.rabbit, goal))
        self.rabbit = towards(self.rabbit, goal, length)
        self.energy -= self.rules.hop_cost * length * length
        if self.rabbit == self.berry:
            self.energy = min(self.energy + self.rules.berry, self.rules.energy)
            self.berries += 1
            self.berry = self.anywhere()
            self.events.append("ate")

    def move_fox(self) -> None:
        self.chased = self.rabbit != BURROW and distance(self.fox, self.rabbit) <= self.rules.sight
        if self.fox == self.fox_goal:
            self.fox_goal = self.random.choice(CORNERS)
        goal = self.rabbit if self.chased else self.fox_goal
        self.fox = towards(self.fox, goal, self.rules.fox_speed)

    def report(self) -> Message:
        """The senses, the events and the guards that hold; or the score, which ends the episode."""
        caught = self.chased and self.fox == self.rabbit
        starved = self.energy <= 0 and not caught
        if caught or starved or self.ticks >= self.rules.ticks:
            return {
                "score": self.ticks / self.rules.ticks,
                "metrics": {
                    "caught": int(caught),
                    "starved": int(starved),
                    "berries": self.berries,
                },
                "outcome": "Caught" if caught else "Starved" if starved else "Survived",
            }
        senses = {
            "energy": self.energy,
            "to_fox": distance(self.rabbit, self.fox),
            "to_berry": distance(self.rabbit, self.berry),
            "to_burrow": distance(self.rabbit, BURROW),
        }
        guards = ["chased"] if self.chased else []
        return {"senses": senses, "events": self.events, "guards": guards}

    def draw(self) -> Message:
        """A frame for replays. Return {} to do without."""
        frame: Message = {
            "entities": [
                {"look": "berry", "at": self.berry},
                {"look": "fox", "at": self.fox},
                {"look": "rabbit", "at": self.rabbit, "label": f"berries eaten: {self.berries}"},
            ]
        }
        if self.ticks == 0:
            frame["grid"] = [
                "".join("O" if (x, y) == BURROW else "." for x in range(WIDTH))
                for y in range(HEIGHT)
            ]
        return frame


# ---- The protocol: one line of JSON in, one line out ----


def answer(message: Message) -> None:
    print(json.dumps(message, separators=(",", ":")), flush=True)


def main() -> None:
    hello = json.loads(input())
    try:
        rules = Rules(**hello["parameters"])
    except TypeError as error:
        return answer({"error": str(error)})
    answer({"protocol": 1, **DECLARATION})

    running: list[Episode] = []
    record = False
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            running = [Episode(rules, seed) for seed in message["seeds"]]
            record = message["record"]
        else:
            for episode, orders in zip(running, message["episodes"]):
                episode.step(orders)
        reports = [each.report() | each.draw() if record else each.report() for each in running]
        answer({"episodes": reports})
        running = [each for each, report in zip(running, reports) if "score" not in report]


if __name__ == "__main__":
    main()
