"""Worlds: what one offers to charts, and how it plays an episode."""

import json
import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, SupportsFloat

import numpy

from evochart import _native
from evochart._errors import InputError
from evochart._native import Chart

#: The lowest and the highest value. A `range` stands for whole numbers.
Bounds = tuple[float, float] | range
#: Names, or a dict from each name to the bounds of its arguments.
Activities = Sequence[str] | Mapping[str, Mapping[str, Bounds]]
#: A score, or a score and a number for each of the palette's metrics.
Result = SupportsFloat | tuple[SupportsFloat, Mapping[str, SupportsFloat]]
Senses = Mapping[str, SupportsFloat] | Collection[SupportsFloat]


class Actor(Protocol):
    """An agent that a chart drives. It has started by the time that a world is given it."""

    def tick(
        self,
        senses: Senses | None = None,
        events: Iterable[str] = (),
        guards: Iterable[str] = (),
    ) -> None:
        """Sets senses and the guards that hold, lets a tick pass, and then sends the events.

        Senses come by name, or all in the palette's order. One that is left out keeps its value.
        """

    @property
    def activity(self) -> str:
        """What the chart is doing on the main channel."""

    @property
    def arguments(self) -> dict[str, float]:
        """Those of that activity."""

    @property
    def activities(self) -> dict[str, dict[str, float]]:
        """Each channel's activity, with its arguments."""

    @property
    def actions(self) -> list[str]:
        """What the chart has called since the tick began."""


@dataclass(frozen=True, kw_only=True)
class Palette:
    """The words that charts may use in a world, and how that world scores."""

    senses: Mapping[str, Bounds] = field(default_factory=dict)
    events: Sequence[str] = ()
    guards: Sequence[str] = ()
    #: Those of the main channel. The first runs while no state names another.
    activities: Activities = ()
    #: Further channels by name, each of which runs one of its activities at the same time.
    channels: Mapping[str, Activities] = field(default_factory=dict)
    actions: Sequence[str] = ()
    metrics: Sequence[str] = ()
    #: The longest `after N` worth trying, or 0 for no timers.
    longest_timer: int = 32
    #: Scores are rounded to multiples of 1 / `score_scale`, which must fit in 32 bits.
    score_scale: int = 1000
    #: Whether the seed changes nothing, so that one episode is enough.
    deterministic: bool = False

    def __post_init__(self) -> None:
        _native.Palette(declaration_of(self))


def declaration_of(palette: Palette, description: str = "") -> str:
    """The palette as a program declares one, in the protocol's JSON."""
    activities = []
    for channel, offered in [("main", palette.activities), *palette.channels.items()]:
        for name in listed(offered, "activities"):
            bounds = offered[name] if isinstance(offered, Mapping) else {}
            # An argument that a chart leaves out is as near to 0 as it may be.
            arguments = [
                {**one, "default": min(max(0, one["low"]), one["high"])}
                for one in _numbers(bounds, f"the arguments of {name}")
            ]
            activities.append({"name": name, "channel": channel, "arguments": arguments})
    words = ("events", "guards", "actions", "metrics")
    return json.dumps(
        {
            "protocol": 1,
            "description": description,
            **{kind: listed(getattr(palette, kind), kind) for kind in words},
            "senses": _numbers(palette.senses, "senses"),
            "activities": activities,
            "longest_timer": int(palette.longest_timer),
            "score_scale": int(palette.score_scale),
            "deterministic": bool(palette.deterministic),
        }
    )


def listed(names: Iterable[str], what: str) -> list[str]:
    # A set of strings has another order in each process.
    if isinstance(names, (str, set, frozenset)):
        raise InputError(f"{what} must be a list of names, not {names!r}")
    return list(names)


def _numbers(bounds: Mapping[str, Bounds], what: str) -> list[dict[str, Any]]:
    try:
        return [
            {"name": name, "low": span[0], "high": span[-1], "whole": True}
            if isinstance(span, range)
            else {"name": name, **dict(zip(("low", "high"), map(float, span), strict=True))}
            for name, span in bounds.items()
        ]
    except (AttributeError, IndexError, TypeError, ValueError):
        raise InputError(
            f"{what} must be a dict such as {{'speed': (0, 1.5)}}, not {bounds!r}"
        ) from None


def episode_of(result: Result, palette: Palette, seed: int) -> dict[str, Any]:
    """A result as the protocol has it."""

    def checked(value: SupportsFloat | None, name: str, scale: int) -> float:
        most = (2**31 - 1) // scale
        if value is None or not abs(float(value)) <= most:
            raise InputError(
                f"on the seed {seed}, {name} is {value}; return a number within ±{most:,}"
                + (", or lower score_scale" if name == "the score" and value is not None else "")
            )
        return float(value)

    score, metrics = result if isinstance(result, tuple) else (result, {})
    episode: dict[str, Any] = {"score": checked(score, "the score", palette.score_scale)}
    if metrics.keys() != set(palette.metrics):
        raise InputError(f"the palette has the metrics {[*palette.metrics]}, not {[*metrics]}")
    episode["metrics"] = {name: checked(one, name, 1000) for name, one in metrics.items()}
    return episode


def play_seeded(world: "World", actor: Actor, seed: int, parameters: Any) -> dict[str, Any]:
    # So a world that uses the shared generators is repeatable too.
    random.seed(seed)
    numpy.random.seed(seed % 2**32)
    return episode_of(world.play(actor, seed, **parameters), world.palette, seed)


def actor_for(chart: Chart, palette: Palette) -> _native.Actor:
    if not isinstance(chart, Chart):
        raise TypeError("this takes a Chart, as from evochart.Chart(text) or Chart.read(path)")
    casting = _native.Casting(_native.Palette(declaration_of(palette)), chart)
    return _native.Actor(casting, 2**32 - 1)


class World:
    """A world that is a function of an actor and a seed, and returns the episode's score.

    Each of the settings `world.parameters.NAME` reaches the function as a keyword argument.
    """

    def __init__(self, play: Callable[..., Result], palette: Palette) -> None:
        if not callable(play) or not isinstance(palette, Palette):
            raise TypeError("a World takes a function of an actor and a seed, and then a Palette")
        self.play = play
        self.palette = palette

    def score(self, chart: Chart, seed: int = 0, **parameters: Any) -> float:
        """Plays one episode in this process, where print() and a debugger work."""
        states = random.getstate(), numpy.random.get_state()
        try:
            episode = play_seeded(self, actor_for(chart, self.palette), int(seed), parameters)
        finally:
            random.setstate(states[0])
            numpy.random.set_state(states[1])
        return float(episode["score"])

    def _settings(self) -> dict[str, Any]:
        """Config keys that suit this world, which the caller's own override."""
        return {}

    def __repr__(self) -> str:
        return f"World({getattr(self.play, '__name__', type(self.play).__name__)})"
