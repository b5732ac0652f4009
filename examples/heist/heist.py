"""A game with two roles for evochart, one of them a squad whose members come and go.

A thief must fetch a gem and carry it off the field. Two guards are there from the start, and a
third comes running once the gem is taken. The thief can trip one guard, who is then out.
"""

import json
import random
import sys
from dataclasses import dataclass
from typing import Any, Optional

Message = dict[str, Any]
Place = tuple[int, int]

SIDE = 13
TICKS = 40
GEM = (SIDE // 2, SIDE // 2)


def steps_sense(name: str, to: str) -> Message:
    return {"name": name, "low": 0, "high": SIDE, "whole": True, "help": f"Steps to {to}."}


DECLARATION = {
    "protocol": 1,
    "description": "A thief fetches a gem past three guards.",
    "agents": 4,
    "roles": [
        {
            "name": "guard",
            "events": [{"name": "alarm", "help": "The gem has been taken."}],
            "senses": [steps_sense("thief_steps", "the thief"),
                       steps_sense("gem_steps", "where the gem lay")],
            "activities": [
                {"name": "wait", "help": "Stays where he is."},
                {"name": "chase", "help": "Walks towards the thief."},
                {"name": "cover", "help": "Walks to where the gem lay."},
            ],
        },
        {
            "name": "thief",
            "guards": [{"name": "has_gem", "help": "She carries the gem."}],
            "senses": [steps_sense("guard_steps", "the nearest guard")],
            "activities": [
                {"name": "sneak", "help": "Walks to the gem, and then to the nearest edge."},
                {"name": "flee", "help": "Walks away from the nearest guard."},
            ],
            "actions": [{"name": "trip", "help": "Once, takes out a guard within two steps."}],
        },
    ],
    "longest_timer": 10,
    "looks": [
        {"name": "floor", "glyph": ".", "colour": "#f1f5f9"},
        {"name": "gem", "glyph": "$", "colour": "#ca8a04"},
        {"name": "guard", "glyph": "G", "colour": "#2563eb"},
        {"name": "thief", "glyph": "T", "colour": "#db2777"},
    ],
}


def steps(a: Place, b: Place) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def to_edge(at: Place) -> int:
    return min(*at, SIDE - 1 - at[0], SIDE - 1 - at[1])


def moves(at: Place) -> list[Place]:
    x, y = at
    near = [at, (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
    return [place for place in near if to_edge(place) >= 0]


def towards(at: Place, goal: Place) -> Place:
    return min(moves(at), key=lambda place: (place[0] - goal[0]) ** 2 + (place[1] - goal[1]) ** 2)


@dataclass
class Heist:
    thief: Place
    guards: dict[int, Place]  # by id
    tick: int = 0
    taken_at: Optional[int] = None
    has_tripped: bool = False

    @staticmethod
    def drawn(seed: int) -> "Heist":
        luck = random.Random(seed)
        guards = {n: (luck.randrange(SIDE), luck.randrange(SIDE // 2, SIDE)) for n in (1, 2)}
        return Heist((luck.randrange(SIDE), 0), guards)

    def guard_steps(self, at: Place) -> int:
        return min((steps(at, guard) for guard in self.guards.values()), default=SIDE)

    def is_caught(self) -> bool:
        return self.guard_steps(self.thief) == 0

    def has_escaped(self) -> bool:
        return self.taken_at is not None and to_edge(self.thief) == 0

    def thief_acts(self, order: Message) -> None:
        if "trip" in order["actions"] and not self.has_tripped and self.guard_steps(self.thief) < 3:
            self.has_tripped = True
            del self.guards[min(self.guards, key=lambda n: steps(self.guards[n], self.thief))]
        if order["activities"][0] == "flee":
            self.thief = max(moves(self.thief), key=self.guard_steps)
        elif self.taken_at is None:
            self.thief = towards(self.thief, GEM)
        else:
            self.thief = min(moves(self.thief), key=lambda at: (to_edge(at), -self.guard_steps(at)))
        if self.thief == GEM and self.taken_at is None:
            self.taken_at = self.tick
            self.guards[3] = (0, 0)

    def step(self, orders: list[Message]) -> None:
        """An agent has no order if no chart plays his role. The fallbacks here are the scripts."""
        by_id = {order["id"]: order for order in orders}
        self.tick += 1
        self.thief_acts(by_id.get("thief", {"activities": ["sneak"], "actions": []}))
        if self.is_caught() or self.has_escaped() or self.tick % 2 == 0:
            return
        for number, at in self.guards.items():
            doing = by_id[number]["activities"][0] if number in by_id else "chase"
            self.guards[number] = towards(at, {"chase": self.thief, "cover": GEM}.get(doing, at))

    def report(self, evolving: str) -> Message:
        if self.is_caught() or self.has_escaped() or self.tick == TICKS:
            escaped = self.has_escaped() and not self.is_caught()
            loot = 1 if escaped else 0 if self.taken_at is None else 0.25
            return {"score": loot if evolving == "thief" else 1 - loot,
                    "outcome": "The thief got away" if escaped else "The gem stayed"}
        agents: list[Message] = [
            {"id": number, "role": "guard",
             "events": ["alarm"] if self.taken_at == self.tick else [],
             "senses": {"thief_steps": steps(at, self.thief), "gem_steps": steps(at, GEM)}}
            for number, at in self.guards.items()]
        agents.append({"id": "thief", "role": "thief",
                       "guards": [] if self.taken_at is None else ["has_gem"],
                       "senses": {"guard_steps": self.guard_steps(self.thief)}})
        return {"agents": agents}

    def drawing(self) -> Message:
        entities: list[Message] = [{"look": "gem", "at": GEM}] if self.taken_at is None else []
        entities += [{"look": "guard", "at": at, "agent": n} for n, at in self.guards.items()]
        entities.append({"look": "thief", "at": self.thief, "agent": "thief"})
        return {"entities": entities} | ({"grid": ["." * SIDE] * SIDE} if self.tick == 0 else {})


def main() -> None:
    running: list[Heist] = []
    start: Message = {}
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "hello":
            print(json.dumps(DECLARATION), flush=True)
            continue
        if message["type"] == "start":
            start = message
            running = [Heist.drawn(seed) for seed in message["seeds"]]
        else:
            for heist, orders in zip(running, message["episodes"]):
                heist.step(orders["agents"])
        reports = [heist.report(start["role"]) | (heist.drawing() if start["record"] else {})
                   for heist in running]
        running = [heist for heist, report in zip(running, reports) if "score" not in report]
        print(json.dumps({"episodes": reports}), flush=True)


if __name__ == "__main__":
    main()
