"""Plays steps on generated modules, and prints the lines that code_trial.hpp describes."""

import ast
import json
import struct
import sys
from pathlib import Path
from typing import Any, NamedTuple

COIN_ROUNDS = 6
# Each guard answers with another of the values that an `if` can test.
YES = (True, 500, 0.5, object(), "yes", [0])
NO: tuple[object, ...] = (False, 0, 0.0, None, "", [])


class Case(NamedTuple):
    """The lists are by id. Those of the host's members hold identifiers, and the rest names."""

    file: str
    states: list[str]
    channels: list[str]
    activities: dict[str, list[str]]  # each with its parameters
    guards: dict[str, int]  # each with its answer
    senses: list[str]
    actions: list[str]
    steps: list[tuple[str, int, int, float]]  # event, ticks, sense or -1, value


class Player:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.words: list[str] = []
        self.tossing = False
        self.coin = 1
        self.module: dict[str, Any] = {"__name__": "chart"}
        exec(compile(Path(case.file).read_bytes(), case.file, "exec"), self.module)
        self.chart_class = next(v for k, v in self.module.items() if k.endswith("Chart"))
        members: dict[str, object] = {
            "on_entry": lambda _, state: self.say("+", case.states.index(state)),
            "on_exit": lambda _, state: self.say("-", case.states.index(state)),
        }
        members.update({name: self.guard(i, name) for i, name in enumerate(case.guards)})
        members.update({name: self.action(i) for i, name in enumerate(case.actions)})
        self.host_class = type("Listener", (self.module["Host"],), members)
        self.chart = self.chart_class(self.host_class())

    def say(self, mark: str, number: int) -> None:
        self.words.append(f"{mark}{number} ")

    def guard(self, number: int, name: str) -> property:
        def ask(_: object) -> object:
            self.say("g", number)
            answer = self.case.guards[name]
            if self.tossing:
                self.coin = (self.coin * 6364136223846793005 + 1442695040888963407) % 2**64
                answer = self.coin >> 63
            return (YES if answer else NO)[number % len(YES)]

        return property(ask)

    def action(self, number: int) -> object:
        return lambda _: self.say("a", number)

    def act(self) -> None:
        for channel in self.case.channels:
            name, arguments = self.chart.activity(channel)
            if not name:
                continue
            for parameter in self.case.activities[name]:
                if parameter in arguments:
                    self.say("p", struct.unpack("q", struct.pack("d", arguments[parameter]))[0])
                else:
                    self.say("n", 0)
            self.say("d", list(self.case.activities).index(name))

    def take(self, event: str, ticks: int, sense: int, value: float) -> None:
        """Goes on in a new chart, restored from the last."""
        if sense >= 0:
            setattr(self.chart.host, self.case.senses[sense], value)
            return
        saved = json.dumps(self.chart.save())
        self.chart = self.chart_class(self.chart.host)
        self.chart.restore(json.loads(saved))
        if event:
            self.chart.send(event)
        elif self.tossing and hasattr(self.chart, "update"):
            self.chart.update(value)
        else:
            self.chart.advance(ticks)
        if self.tossing:
            self.act()
            self.say("t", self.chart.now)

    def describe(self) -> None:
        self.act()
        for number, state in enumerate(self.case.states):
            if self.chart.is_active(state):
                self.say("s", number)
        for value in getattr(self.chart, "variables", {}).values():
            self.say("v", value)
        self.words.append("| ")

    def trace(self) -> str:
        self.chart.start()
        self.describe()
        for step in self.case.steps:
            self.take(*step)
            self.describe()
        return "".join(self.words)

    def story(self) -> str:
        self.words.clear()
        self.tossing = True
        self.chart.host = self.host_class()
        try:
            self.chart.start()
            for step in COIN_ROUNDS * self.case.steps:
                self.take(*step)
        except self.module["LoopError"]:
            return "loop"
        return "".join(self.words)


if __name__ == "__main__":
    # Not JSON, which cannot hold a name that is not UTF-8.
    for line in Path(sys.argv[1]).read_text("utf-8").splitlines():
        player = Player(Case(*ast.literal_eval(line)))
        print(player.trace())
        print(player.story())
