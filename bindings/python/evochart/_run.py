"""Reads a run's folder."""

import base64
import json
import os
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evochart import _native
from evochart._background import interruptibly
from evochart._errors import InputError
from evochart._native import Chart
from evochart._settings import Settings, values_to_reopen

MOST_EPISODES = 10_000_000


@dataclass(frozen=True)
class Score:
    """How a chart does on test episodes, which nothing was chosen on."""

    chart: Chart = field(repr=False)
    size: int
    score: float
    #: The score's 95% interval, unless there was only one episode.
    ci95: tuple[float, float] | None
    episodes: int
    metrics: dict[str, float] = field(repr=False)
    #: Run.score() fills these with each episode's score and, in a Python world, its seed.
    each: list[float] = field(default_factory=list, repr=False)
    seeds: list[int] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class Member:
    """A chart of the last generation."""

    chart: Chart = field(repr=False)
    island: int
    #: Its mean training score less the penalty for its size, and the episodes that it played.
    fitness: float
    episodes: int


def _score_of(
    tested: tuple[Chart, str], episodes: Iterable[tuple[int | None, float]] = ()
) -> Score:
    chart, test = tested[0], json.loads(tested[1])
    ci95 = test["ci95"] and tuple(test["ci95"])
    each = [score for _, score in episodes]
    seeds = [seed for seed, _ in episodes if seed is not None]
    return Score(
        chart, chart.size, test["score"], ci95, test["episodes"], test["metrics"], each, seeds
    )


def require_count(name: str, count: float, lowest: int, highest: int) -> int:
    if not lowest <= count <= highest or count != int(count):
        raise InputError(f"{name} must be from {lowest} to {highest:,}, not {count}")
    return int(count)


class Run:
    """A run's folder, which is read afresh at each call. So it may be one that is still going."""

    def __init__(self, folder: str | os.PathLike[str], *, trust: bool = False) -> None:
        self.folder = Path(folder).absolute()
        self._trust = trust

    @property
    def generations(self) -> int:
        return _native.generations(self.folder)

    @property
    def champion(self) -> Chart:
        """The best chart on validation episodes, simplified. Once the run is over it is pruned."""
        return _native.champion(self.folder)

    @property
    def results(self) -> dict[str, Score]:
        """The tests of "champion" and of baselines such as "one_state". Empty until it is over."""
        return {role: _score_of(one) for role, one in _native.results(self.folder).items()}

    @property
    def history(self) -> dict[str, list[Any]]:
        """Columns with an entry for each generation, as pandas.DataFrame takes them."""
        rows = json.loads(_native.history(self.folder))
        return {name: [row.get(name) for row in rows] for name in (rows[-1] if rows else ())}

    @property
    def population(self) -> list[Member]:
        """The last generation, island by island, each with its best first."""
        return [Member(*one) for one in _native.population(self.folder)]

    @property
    def world(self) -> Any:
        """The World or GymWorld that the run was given."""
        if not self._trust:
            raise InputError(
                "loading a run's world runs its code; if you trust it, pass trust=True"
            )
        for pickled in filter(None, _native.stored_texts(self.folder).get("world.pickle", [])):
            return pickle.loads(base64.b64decode(pickled))
        raise InputError("this run holds no Python world")

    def best(self, generation: int) -> Chart:
        """A generation's best chart, as it evolved. -1 is the last."""
        count = self.generations
        if count == 0:
            raise InputError("the run has no generation yet")
        return _native.best(
            self.folder, require_count("generation", generation, -count, count - 1) % count
        )

    def score(
        self,
        chart: Chart | None = None,
        episodes: int = 1000,
        *,
        settings: Settings | None = None,
        processes: int = 0,
    ) -> Score:
        """Plays a chart, by default the champion, on the run's test episodes."""
        charts = [chart or self.champion]
        count = require_count("episodes", episodes, 1, MOST_EPISODES)
        player = self._player(settings, processes)
        return _score_of(*interruptibly(lambda: player.score(charts, count), player.stop)[0])

    def front(
        self, episodes: int = 200, *, settings: Settings | None = None, processes: int = 0
    ) -> list[Score]:
        """The best chart found of each size that beats all smaller ones, smallest first.

        It prunes the champion ever harder, chooses on validation episodes, and then tests.
        """
        count = require_count("episodes", episodes, 1, MOST_EPISODES)
        player = self._player(settings, processes)
        return [_score_of(one) for one in interruptibly(lambda: player.front(count), player.stop)]

    def _player(self, settings: Settings | None, processes: int) -> _native.Player:
        values = values_to_reopen(_native.stored_texts(self.folder), settings)
        return _native.Player(
            self.folder, require_count("processes", processes, 0, 1024), self._trust, values
        )

    def __repr__(self) -> str:
        return f"evochart.open({str(self.folder)!r})"


def open(folder: str | os.PathLike[str], *, trust: bool = False) -> Run:
    """Opens any run to read. Playing charts in a stored world runs its code, so needs `trust`."""
    _native.generations(folder)
    return Run(folder, trust=trust)
