"""A process that plays a pickled World for evochart. sim/python/ is the other side.

It speaks the world protocol, by which replays and the editor play one episode a tick at a time. The
search sends `play` instead, with a chart and seeds, and is answered with whole episodes.
"""

import base64
import contextlib
import json
import os
import pickle
import sys
import time
import traceback
from collections.abc import Iterable, Sequence
from typing import Any

import cloudpickle

from evochart import _native
from evochart._errors import LoopError
from evochart._world import Actor, Senses, World, declaration_of, play_seeded

Message = dict[str, Any]
SECONDS_AN_ANSWER = 0.2
# Of an exception, whose answer must keep within 4 MiB.
LONGEST_TEXT = 300_000


class Line:
    """Standard input and output, which it takes over so that a world's print() does no harm."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def read(self) -> Message:
        message: Message = json.loads(self._input.readline() or sys.exit())
        return message

    def write(self, text: str) -> None:
        self._output.write(text.encode() + b"\n")
        self._output.flush()


class Dropped(BaseException):
    """evochart has sent this message in place of an episode's next orders."""


class RemoteActor:
    """An actor whose chart runs in evochart."""

    def __init__(self, line: Line, sense_names: Sequence[str]) -> None:
        self._line = line
        self._sense_names = sense_names
        self.tick()  # The chart starts on the first report.

    def tick(
        self,
        senses: Senses | None = None,
        events: Iterable[str] = (),
        guards: Iterable[str] = (),
    ) -> None:
        named: Any = {} if senses is None else senses
        if not hasattr(named, "keys"):
            named = dict(zip(self._sense_names, named, strict=True))
        values = {name: float(named[name]) for name in named}
        report = {"senses": values, "events": list(events), "guards": list(guards)}
        self._line.write(json.dumps({"episodes": [report]}))
        message = self._line.read()
        if message["type"] != "step":
            raise Dropped(message)
        orders = message["episodes"][0]
        self.actions: list[str] = orders["actions"]
        self.activities: dict[str, dict[str, float]] = {
            name: {key: float(value) for key, value in orders["arguments"][at].items()}
            if "arguments" in orders
            else {}
            for at, name in enumerate(orders["activities"])
        }

    @property
    def activity(self) -> str:
        return next(iter(self.activities))

    @property
    def arguments(self) -> dict[str, float]:
        return self.activities[self.activity]


class Worker:
    def __init__(self, line: Line) -> None:
        self.line = line
        self.hello = line.read()
        self.world: World = pickle.loads(base64.b64decode(self.hello["world"]))
        declaration = declaration_of(self.world.palette, repr(self.world))
        self.palette = _native.Palette(declaration)
        line.write(declaration)

    def play(self, actor: Actor, seed: int) -> Message:
        return play_seeded(self.world, actor, seed, self.hello["parameters"])

    def play_some(self, message: Message) -> Message:
        casting = _native.Casting(self.palette, _native.Chart(message["chart"]))
        episodes = []
        until = time.monotonic() + SECONDS_AN_ANSWER
        try:
            for seed in message["seeds"]:
                actor = _native.Actor(casting, self.hello["max_ticks"])
                episodes.append({**self.play(actor, seed), "counts": actor._counts()})
                if time.monotonic() > until:
                    break
        except LoopError:
            return {"loops": True}
        return {"episodes": episodes}

    def answer(self, message: Message) -> Message:
        while message["type"] != "play":
            try:
                actor = RemoteActor(self.line, list(self.world.palette.senses))
                return {"episodes": [self.play(actor, message["seeds"][0])]}
            except Dropped as dropped:
                (message,) = dropped.args
        return self.play_some(message)


def main() -> None:
    line = Line()
    try:
        worker = Worker(line)
        while True:
            line.write(json.dumps(worker.answer(line.read())))
    except Exception as error:
        # evochart knows this answer by its first key.
        answer = {"traceback": traceback.format_exc().rstrip()[-LONGEST_TEXT:]}
        with contextlib.suppress(Exception):
            if len(pickled := cloudpickle.dumps(error)) < LONGEST_TEXT:
                answer["pickle"] = base64.b64encode(pickled).decode()
        line.write(json.dumps(answer))
        line.read()
