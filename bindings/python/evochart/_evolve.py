"""Starts and resumes runs."""

import functools
import os
import random
import shutil
import sys
import tempfile
import warnings
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

from tqdm import tqdm

from evochart import _native
from evochart._background import interruptibly
from evochart._errors import InputError
from evochart._native import Chart
from evochart._run import Run, require_count
from evochart._settings import Settings, settings_for, values_of, values_to_reopen
from evochart._world import World

Folder = str | os.PathLike[str]
#: Returns a changed chart or its text, or None to decline. All its luck must come from `random`.
Operator = Callable[[Chart, random.Random], Chart | str | None]

PYTHON_CONFIG = 'edition = 2\nworld.kind = "python"\n'
USUAL_STEPS = 10_000_000
# The built-in operators have from 30 to 100 in all, by the world.
USUAL_WEIGHT = 10


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `run` has every generation that was finished."""

    __module__ = "evochart"

    def __init__(self, run: Run) -> None:
        super().__init__(f"to go on: evochart.resume({str(run.folder)!r}, trust=True)")
        self.run = run


class Session:
    """A run while this process writes it."""

    def __init__(
        self, out: Folder | None, processes: int, trust: bool, operators: Iterable[Operator]
    ) -> None:
        self.operators = _by_name(operators)
        threads = require_count("processes", processes, 0, 1024)
        self.writer = _native.Writer(threads, trust, self.operators)
        self.run = Run(tempfile.mkdtemp(prefix="evochart-") if out is None else out, trust=True)
        self._cleanup = None
        if out is None:
            self._cleanup = weakref.finalize(self.run, shutil.rmtree, self.run.folder, True)
        self.limits: tuple[int, int] | None = None
        self.phase = ""
        self.wants_report = out is not None

    def start(self, config: Folder | None, values: dict[str, str]) -> None:
        weights = {"evolution.own_operators": dict.fromkeys(self.operators, USUAL_WEIGHT)}
        text = PYTHON_CONFIG if config is None else ""
        self.writer.start(config or "", text, values_of(weights) | values, self.run.folder)

    def carry_out(self, begin: Callable[[], None]) -> None:
        try:
            begin()
            self.limits = self.writer.limits()
            self.writer.search()
            if self.writer.latest[0] == 0:
                raise InputError("the first generation went far past the budget; raise it")
            self.phase = "testing"
            self.writer.finish()
            if self.wants_report:
                self.writer.write_report()
        finally:
            self.writer.close()

    def pass_on_warnings(self, stacklevel: int) -> None:
        for text in self.writer.warnings:
            warnings.warn(text, stacklevel=stacklevel + 1)

    def watch(self, begin: Callable[[], None], progress: bool | None) -> Run:
        """Carries the run out to its end, with a progress bar."""
        if progress is None:
            progress = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        try:
            with tqdm(unit=" steps", unit_scale=True, disable=not progress, smoothing=0) as bar:
                interruptibly(
                    lambda: self.carry_out(begin), self.writer.stop, lambda: self._show(bar)
                )
                self.phase = ""
                self._show(bar)
        except KeyboardInterrupt:
            if self.limits is None:
                raise
            if self._cleanup:
                self._cleanup.detach()
            raise Interrupted(self.run) from None
        finally:
            self.pass_on_warnings(stacklevel=3)
        return self.run

    def _show(self, bar: "tqdm[NoReturn]") -> None:
        if self.limits is None:
            return
        generations, champion = self.writer.latest
        most_generations, most_steps = self.limits
        bar.total = most_steps or None
        bar.n = min(self.writer.ticks, most_steps or self.writer.ticks)
        notes = [f"generation {generations}" + (f"/{most_generations}" if most_generations else "")]
        notes += [f"champion {champion:.4g}"] if generations else []
        bar.set_postfix_str(", ".join(filter(None, [*notes, self.phase])))


def _by_name(operators: Iterable[Operator]) -> dict[str, Callable[[Chart, int], Chart | None]]:
    def apply(operator: Operator, parent: Chart, seed: int) -> Chart | None:
        child = operator(parent, random.Random(seed))
        if not isinstance(child, (Chart, str, type(None))):
            raise TypeError(f"an operator returns a Chart, its text or None, not {child!r}")
        return Chart(child) if isinstance(child, str) else child

    named: dict[str, Callable[[Chart, int], Chart | None]] = {}
    for operator in operators:
        name = getattr(operator, "__name__", "")
        if not name.isidentifier() or name in named:
            raise InputError(
                f"a run knows operators by name, so give {operator!r} a def of its own"
            )
        named[name] = functools.partial(apply, operator)
    return named


def budget(steps: float | None, generations: int | None, seconds: float | None) -> dict[str, str]:
    # 1e7 is a fair way to write a count.
    steps = int(steps) if isinstance(steps, float) and steps.is_integer() else steps
    return values_of({"steps": steps, "generations": generations, "seconds": seconds}, "evolution.")


def evolve(
    world: World | Folder,
    *,
    seed: int | None = None,
    steps: float | None = None,
    generations: int | None = None,
    seconds: float | None = None,
    out: Folder | None = None,
    settings: Settings | None = None,
    operators: Iterable[Operator] = (),
    processes: int = 0,
    progress: bool | None = None,
) -> Run:
    """Evolves charts for a world, or by a config's file, and returns the finished run.

    It stops at the first of `steps`, `generations` and `seconds`; a World that is given none has
    ten million steps. `out` must be new or empty. Without it, the run lies in a temporary folder
    for as long as the result is kept. `settings` takes any config key. `processes` changes no
    result, and 0 is one for each core.
    """
    values = values_of(settings) | values_of({"seed": seed}) | budget(steps, generations, seconds)
    config = None
    if isinstance(world, World):
        if not values.keys() & budget(0, 0, 0).keys():
            values |= budget(USUAL_STEPS, None, None)
        values = values_of(settings_for(world) | world._settings()) | values
    elif isinstance(world, (str, os.PathLike)) and Path(world).exists():
        config = world
    else:
        raise InputError(
            f"{world!r} is neither a world nor a config's file. For an environment, pass "
            "evochart.GymWorld(...), and for a function, evochart.World(function, palette)"
        )
    session = Session(out, processes, False, operators)
    return session.watch(lambda: session.start(config, values), progress)


def resume(
    run: Run | Folder,
    *,
    trust: bool = False,
    steps: float | None = None,
    generations: int | None = None,
    seconds: float | None = None,
    settings: Settings | None = None,
    operators: Iterable[Operator] = (),
    processes: int = 0,
    progress: bool | None = None,
) -> Run:
    """Goes on with a run, to the result that it would have had with this budget from the start.

    A folder holds its world's code, so it needs `trust`. Give it the same `operators` as before.
    """
    run = run if isinstance(run, Run) else Run(run, trust=trust)
    stored, before = _native.stored_texts(run.folder), run.generations
    more = budget(steps, generations, seconds)
    values = values_to_reopen(stored, settings) | more
    session = Session(run.folder, processes, trust or run._trust, operators)
    for name in session.operators:
        if f"evolution.own_operators.{name}" not in stored:
            raise InputError(f"the run was begun without the operator {name}, and cannot gain one")
    session.run = run
    session.watch(lambda: session.writer.open(run.folder, values), progress)
    if more and run.generations == before:
        warnings.warn(
            "no generation was added: the run is at one of its limits. Those that it had still "
            "hold, and each counts from the run's start",
            stacklevel=2,
        )
    return run
