"""Ask and tell: the search, with episodes that the caller plays."""

import functools
import json
import queue
import weakref
from collections.abc import Iterable
from concurrent.futures import Future, wait
from typing import Any

from evochart import _native
from evochart._background import begin
from evochart._errors import InputError, Stopped
from evochart._evolve import Folder, Operator, Session, budget
from evochart._native import Chart
from evochart._run import Run
from evochart._settings import Settings, values_of
from evochart._world import Actor, Palette, Result, actor_for, declaration_of, episode_of


class Trial:
    """One episode to score: `chart` on `seed`. Charts that share a seed should share their luck."""

    def __init__(self, chart: Chart, seed: int, palette: Palette) -> None:
        self.chart = chart
        self.seed = seed
        self._palette = palette

    @functools.cached_property
    def _actor(self) -> _native.Actor:
        return actor_for(self.chart, self._palette)

    @property
    def actor(self) -> Actor:
        """Play the episode with this, and the search learns of its steps and of what it met."""
        return self._actor

    def __reduce__(self) -> tuple[Any, ...]:
        return Trial, (self.chart, self.seed, self._palette)

    def _counts(self) -> list[int]:
        # Of one that was played otherwise: a tick, in which any event may have come.
        return self._actor._counts() if "_actor" in vars(self) else [1, 0, 2**64 - 1, 1]


class Search:
    """Hands out trials and takes their scores, until ask() has no more.

        search = evochart.Search(palette, seed=1, generations=50)
        while trials := search.ask():
            search.tell([my_score(trial.chart, trial.seed) for trial in trials])
        print(search.run.champion)

    It takes the arguments of evolve(). With `resume`, it goes on with the run in `out`.
    """

    def __init__(
        self,
        palette: Palette,
        *,
        seed: int | None = None,
        steps: float | None = None,
        generations: int | None = None,
        seconds: float | None = None,
        out: Folder | None = None,
        settings: Settings | None = None,
        operators: Iterable[Operator] = (),
        resume: bool = False,
    ) -> None:
        values = values_of(settings) | values_of({"seed": seed})
        values |= budget(steps, generations, seconds)
        if not isinstance(palette, Palette):
            raise TypeError("a Search takes a Palette, such as world.palette")
        for key in values:
            if key.startswith(("world.", "vary.")):
                raise InputError(f"{key} is for a world, and here the caller plays the episodes")
        session = self._session = Session(out, 1, True, operators)
        session.wants_report = False
        self.run: Run = session.run
        self._palette = palette
        self._trials: list[Trial] | None = None
        # The search has a thread of its own, which must hold no reference to `self`.
        asked: queue.Queue[list[Trial]] = queue.Queue()
        told: queue.Queue[str] = queue.Queue()
        self._asked, self._told = asked, told

        def score(charts: list[Chart], seeds: list[int]) -> str:
            asked.put([Trial(chart, seed, palette) for chart in charts for seed in seeds])
            if answer := told.get():
                return answer
            told.put("")
            raise Stopped

        def take_up() -> None:
            if resume:
                session.writer.open(session.run.folder, values)
            else:
                session.start(None, values)

        session.writer.score_by(declaration_of(palette), score)
        self._work = begin(lambda: session.carry_out(take_up))
        self._work.add_done_callback(lambda _: asked.put([]))
        self._close = weakref.finalize(self, _wind_up, session.writer, told, self._work)
        self.ask()

    def ask(self) -> list[Trial]:
        """The trials to score next, or none once the champion has been pruned and tested."""
        if not self._close.alive:
            return []
        if self._trials is None:
            self._trials = self._asked.get()
        if not self._trials:
            self.close()
            self._session.pass_on_warnings(stacklevel=2)
            self._work.result()
        return list(self._trials)

    def tell(self, results: Iterable[Result]) -> None:
        """Takes a score for each trial of the last ask(), in order."""
        if not self._trials:
            raise InputError("there are no trials to score; call ask() first")
        listed = list(results)
        if len(listed) != len(self._trials):
            raise InputError(f"there are {len(self._trials)} trials, but {len(listed)} scores")
        episodes = [
            {**episode_of(result, self._palette, trial.seed), "counts": trial._counts()}
            for result, trial in zip(listed, self._trials, strict=True)
        ]
        self._trials = None
        self._told.put(json.dumps({"episodes": episodes}))

    def close(self) -> None:
        """Stops early, and stores every finished generation. So does dropping the Search."""
        self._trials = []
        self._close()


def _wind_up(writer: _native.Writer, told: queue.Queue[str], work: Future[None]) -> None:
    writer.stop()
    told.put("")
    wait([work])
