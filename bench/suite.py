"""Runs the default search on a suite of worlds, and prints tables in Markdown."""

import argparse
import csv
import json
import math
import resource
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

SUITE = "build/bench/suite_bench"
STRUCTURAL = ["move_state_up", "move_state_down", "move_default_to_sibling", "duplicate_state",
              "remove_duplicate_state", "redirect_up", "redirect_down", "redirect_to_sibling",
              "move_event_up", "move_event_down", "move_event_to_sibling", "duplicate_event",
              "remove_duplicate_event"]


@dataclass(frozen=True)
class World:
    config: str
    command: str = SUITE
    # The budget in comparisons, where the config's own would take long on many seeds.
    short_steps: int = 0


WORLDS = {
    "chase": World("configs/chase.toml", short_steps=30_000_000),
    "chase-blind": World("bench/suite/chase-blind.toml", short_steps=15_000_000),
    "santa-fe": World("configs/santa-fe.toml", short_steps=2_400_000),
    "john-muir": World("configs/john-muir.toml", short_steps=2_400_000),
    "miner": World("examples/world/miner.toml", "build/examples/miner", 5_000_000),
    "forager": World("examples/forager/forager.toml"),
    **{name: World(f"bench/suite/{name}.toml")
       for name in ("meadow", "lake", "door", "junction", "kitchen", "pole")},
}


@dataclass
class Experiment:
    summary: Any
    rows: list[dict[str, str]]
    cpu: float

    def column(self, name: str) -> list[float]:
        return [float(row[name]) for row in self.rows]


def cpu_so_far() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def experiment(world: World, seeds: str, *words: str) -> Experiment:
    before = cpu_so_far()
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([world.command, "experiment", world.config, "--seeds", seeds,
                               "--out", folder, "--json", *words],
                              capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        with Path(folder, "runs.csv").open(encoding="utf-8-sig") as table:
            return Experiment(json.loads(done.stdout), list(csv.DictReader(table)),
                              cpu_so_far() - before)


def print_head(head: str) -> None:
    print(f"| {head} |\n|{'---|' * (head.count('|') + 1)}")


def defaults(names: list[str], seeds: str) -> None:
    print_head("world | median score | mean | lowest | states | mean evaluations | most | "
               "million ticks | CPU-s")
    for name in names:
        found = experiment(WORLDS[name], seeds)
        scores = found.column("metric_catch_rate" if name.startswith("chase") else "score")
        evaluations = found.column("evaluations")
        print(f"| {name} | {statistics.median(scores):.3f} | {statistics.mean(scores):.3f} | "
              f"{min(scores):.3f} | {statistics.median(found.column('states')):g} | "
              f"{statistics.mean(evaluations):,.0f} | {max(evaluations):,.0f} | "
              f"{statistics.mean(found.column('ticks')) / 1e6:.1f} | "
              f"{found.cpu / len(scores):.1f} |", flush=True)


def size_at_equal_score(own: Experiment, other: Experiment) -> str:
    """The mean difference in states and transitions, over the seeds on which the two scores are
    within a fiftieth of the best."""
    def sizes(found: Experiment) -> list[float]:
        return [a + b for a, b in zip(found.column("states"), found.column("transitions"))]

    near = max(own.column("score") + other.column("score")) / 50
    gaps = [size - rival for size, rival, a, b
            in zip(sizes(own), sizes(other), own.column("score"), other.column("score"))
            if abs(a - b) <= near]
    return f"{with_interval(gaps, 1)}, {len(gaps)} seeds"


def with_interval(sample: list[float], decimals: int) -> str:
    if len(sample) < 4:
        return "too few"
    inverse = 1 / (len(sample) - 1)
    student = 1.96 + inverse * (2.372 + inverse * (2.822 + inverse * 2.556))
    margin = student * statistics.stdev(sample) / math.sqrt(len(sample))
    return f"{statistics.mean(sample):+.{decimals}f} ± {margin:.{decimals}f}"


def hierarchy(names: list[str], seeds: str) -> None:
    arms = [["--set=evolution.flat=true"],
            [f"--set=evolution.weights.{name}=0" for name in STRUCTURAL]]
    print_head("world | mean score | flat: score | flat: size | no structural operators: score | "
               "no structural operators: size")
    for name in names:
        world = WORLDS[name]
        fixed = ["--set=scoring.test_episodes=2000"]
        if world.short_steps:
            fixed.append(f"--set=evolution.steps={world.short_steps}")
        usual = experiment(world, seeds, *fixed)
        mean = statistics.mean(usual.column("score"))
        decimals = 3 if abs(mean) < 2 else 1
        cells = [name, f"{mean:.{decimals}f}"]
        for arm in arms:
            found = experiment(world, seeds, *fixed, *arm)
            gaps = [a - b for a, b in zip(found.column("score"), usual.column("score"))]
            cells += [with_interval(gaps, decimals), size_at_equal_score(found, usual)]
        print(f"| {' | '.join(cells)} |", flush=True)


STUDIES: dict[str, Callable[[list[str], str], None]] = {"defaults": defaults,
                                                        "hierarchy": hierarchy}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench suite", description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("worlds", nargs="*", help=f"any of: {', '.join(WORLDS)} (default: all)")
    parser.add_argument("--seeds", default="1..10", help="as `evochart experiment` takes them")
    options = parser.parse_args()
    for name in set(options.worlds) - set(WORLDS):
        parser.error(f"there is no world '{name}'")
    STUDIES[options.study](options.worlds or list(WORLDS), options.seeds)


if __name__ == "__main__":
    main()
