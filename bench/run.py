"""Runs the benchmarks and prints their tables in Markdown. scripts/bench builds and calls it."""

import argparse
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterable, Sequence

COMMAND = "build/evochart"
CHASE = "configs/chase.toml"
GODOT = "examples/godot/evochart.toml"
SANTA_FE = "bench/tuned/santa-fe.toml"
MAPS = ["generate:rooms:32x32", "generate:rooms:512x512"]


@dataclass
class Timed:
    result: Any
    elapsed: float
    cpu: float
    megabytes: float
    log: str


def timed(*words: str) -> Timed:
    began = time.perf_counter()
    with (tempfile.TemporaryFile("w+") as errors,
          subprocess.Popen(words, stdout=subprocess.PIPE, stderr=errors) as child):
        assert child.stdout is not None
        output = child.stdout.read()
        _, child.returncode, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        log = errors.read()
    if child.returncode != 0:
        raise SystemExit(f"{log}failed: {shlex.join(words)}")
    elapsed = time.perf_counter() - began
    cpu = usage.ru_utime + usage.ru_stime
    return Timed(json.loads(output), elapsed, cpu, usage.ru_maxrss / 1024, log)


def evochart(*words: str, command: Sequence[str] = (COMMAND,)) -> Timed:
    return timed(*command, *words, "--json")


def evolve(config: str, *words: str, command: Sequence[str] = (COMMAND,)) -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        return evochart("run", config, "--out", folder, *words, command=command)


def table(head: str, rows: Iterable[str]) -> None:
    print(f"| {head} |\n|{'---|' * (head.count('|') + 1)}")
    for row in rows:
        print(f"| {row} |", flush=True)
    print()


def require_alike(values: Iterable[Any]) -> None:
    if len({json.dumps(value) for value in values}) > 1:
        raise SystemExit("runs that must give one result gave several")


def dispatch(_: argparse.Namespace) -> None:
    flags = ["format=json", "repetitions=7", "min_time=0.1", "enable_random_interleaving=true"]
    output = timed("build/bench/dispatch_bench", *(f"--benchmark_{flag}" for flag in flags))
    rows = sorted(output.result["benchmarks"], key=lambda row: int(row["family_index"]))
    if any(row.get("error_occurred") for row in rows):
        raise SystemExit("an engine ran other actions than the switch")
    times = {r["run_name"]: r["cpu_time"] for r in rows if r.get("aggregate_name") == "median"}
    switch = times["hand-written switch"]
    table("engine | ns an event | times the switch",
          (f"{name} | {ns:.1f} | {ns / switch:.2f}" for name, ns in times.items()))


def score(chart: str, *words: str, command: Sequence[str] = (COMMAND,),
          episodes: int = 400_000) -> Timed:
    return evochart("score", chart, "--episodes", str(episodes), *words, command=command)


def ticks_a_second(run: Timed) -> float:
    return float(run.result["episodes"] * run.result["metrics"]["ticks"] / run.elapsed)


def ticks(_: argparse.Namespace) -> None:
    rows = []
    for chart in ("bob", "stalker", "ambush"):
        cases = [("reference", 1), ("table", 1), ("auto", 1), ("auto", 2)]
        runs = [score(f"configs/charts/{chart}.chart", "--threads", str(threads),
                      "--set", f"scoring.engine={engine}") for engine, threads in cases]
        require_alike(run.result for run in runs)
        rows += [f"{chart} | {engine} | {threads} | {ticks_a_second(run) / 1e6:.0f} | "
                 f"{runs[0].elapsed / run.elapsed:.2f} | {runs[1].elapsed / run.elapsed:.2f}"
                 for (engine, threads), run in zip(cases, runs)]
    table("chart | engine | threads | million ticks a second | times reference | times table", rows)


def squads(_: argparse.Namespace) -> None:
    rival = "--set=world.ann.chart=configs/charts/ann.chart"
    rows = []
    # A run counts the ticks of the role that evolves, and a rival's are as many again.
    for name, sides, run in [("the squad", 1, evolve("configs/squad.toml")),
                             ("Bob against Ann's chart", 2, evolve("configs/duel.toml", rival))]:
        rate = sides * sum(run.result["ticks_by_use"].values()) / run.cpu
        rows.append(f"{name} | {run.elapsed:.0f} | {rate / 1e6:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        duel = evochart("duel", "configs/duel.toml", "--out", folder)
    rows.append(f"the duel | {duel.elapsed:.0f} |")
    table("command | seconds | million agent ticks a CPU-second", rows)


def godot(_: argparse.Namespace) -> None:
    found = subprocess.run("scripts/install-godot", stdout=subprocess.PIPE, text=True, check=False)
    if found.returncode != 0:
        return
    os.environ["GODOT"] = found.stdout.strip()
    rows = []
    fingerprints = []
    for threads, arenas in [(1, 1), (2, 1), (2, 8)]:
        run = evolve(GODOT, f"--threads={threads}", f"--set=world.arenas={arenas}",
                     "--set=evolution.steps=2000000")
        fingerprints.append(run.result["fingerprint"])
        rate = run.result["ticks"] / run.result["seconds"] / threads
        rows.append(f"{threads} | {arenas} | {round(rate, -3):,.0f}")
    require_alike(fingerprints[:2])
    table("processes | arenas each | agent ticks a second a process", rows)
    rows = []
    for seed in (1, 2, 3):
        run = evolve(GODOT, f"--seed={seed}")
        baselines = run.result["baselines"]
        charts = [run.result["champion"], baselines["start"], baselines["one_state"]]
        scores = " | ".join("{:.3f} [{:.3f}, {:.3f}]".format(chart["score"], *chart["ci95"])
                            for chart in charts)
        rows.append(f"{seed} | {scores} | {charts[0]['states']} | {run.elapsed:.0f}")
    table("seed | champion | hand-made | best one-state | states | seconds", rows)


def whole_run(_: argparse.Namespace) -> None:
    runs = [evolve(CHASE, "--threads", str(threads)) for threads in (1, 2)]
    require_alike(run.result["fingerprint"] for run in runs)
    rows = []
    for threads, run in enumerate(runs, 1):
        phases = list(run.result["phases"].values())
        shares = " | ".join(f"{s / run.elapsed:.0%}" for s in [*phases, run.elapsed - sum(phases)])
        rows.append(f"{threads} | {run.elapsed:.1f} | {runs[0].elapsed / run.elapsed:.2f} | "
                    f"{run.megabytes:.0f} | {shares}")
    names = " | ".join(runs[0].result["phases"])
    table(f"threads | seconds | speed-up | MB | {names} | the rest", rows)


def growth(_: argparse.Namespace) -> None:
    base = {"evolution.population": 128, "scoring.episodes": 256, "evolution.generations": 20}

    def grown(key: str) -> Timed:
        sizes = {name: size * (10 if name == key else 1) for name, size in base.items()}
        return evolve(CHASE, *(f"--set={name}={size}" for name, size in sizes.items()))

    plain = grown("")
    runs = {"nothing": plain} | {key: grown(key) for key in base}
    table("ten times | seconds | times as long | MB",
          (f"{key} | {run.elapsed:.1f} | {run.elapsed / plain.elapsed:.1f} | {run.megabytes:.0f}"
           for key, run in runs.items()))


def score_on_map(name: str, **how: Any) -> Timed:
    return score("configs/charts/stalker.chart", f"--set=world.maps={name}", "--threads=1", **how)


def maps(options: argparse.Namespace) -> None:
    rows = []
    small = 0.0
    for name in [*MAPS, *options.map]:
        first = evolve(CHASE, f"--set=world.maps={name}", "--generations", "1")
        scored = score_on_map(name)
        rate = ticks_a_second(scored)
        small = small or rate
        rows.append(f"{os.path.basename(name)} | {first.elapsed:.1f} | "
                    f"{max(first.megabytes, scored.megabytes):.0f} | {rate / 1e6:.0f} | "
                    f"{rate / small:.2f}")
    table("map | seconds for a run of one generation | MB | million ticks a second | "
          "share of the first", rows)


def santa_fe(options: argparse.Namespace) -> None:
    import deap_ant

    replay = evochart("replay", "configs/charts/ant.chart", "--config", SANTA_FE).result
    # The pellets are where a winning ant stands each time that its count goes up.
    meals: dict[str, tuple[int, int]] = {}
    for frame in replay["frames"]:
        ant = frame["entities"][-1]
        meals.setdefault(ant["label"], (ant["x"], ant["y"]))
    trail = frozenset(list(meals.values())[1:])

    def effort(runs: list[Timed], solutions: int) -> deap_ant.Effort:
        evaluations = sum(run.result["evaluations"] for run in runs)
        return deap_ant.Effort(len(runs), solutions, evaluations, sum(run.cpu for run in runs))

    def ours(config: str, seeds: int) -> deap_ant.Effort:
        runs = [evolve(config, "--seed", str(seed + 1), "--threads", "1") for seed in range(seeds)]
        eaten = [run.result["champion"]["metrics"]["food"] for run in runs]
        return effort(runs, eaten.count(len(trail)))

    # It ends only once it has a solution.
    flat = effort([timed("build/bench/flat_ant", str(seed + 1)) for seed in range(100)], 100)
    systems = {"a bare flat machine, tuned": flat,
               "evochart, tuned": ours(SANTA_FE, 100),
               "DEAP, its example's settings": deap_ant.search(trail, options.deap_seconds)}
    rows = []
    for name, spent in systems.items():
        found, over = max(spent.solutions, 1), "" if spent.solutions else "over "
        seconds = spent.seconds / found
        rows.append(f"{name} | {spent.solutions} of {spent.runs} | "
                    f"{over}{spent.evaluations / found:,.0f} | {over}{seconds:.3g} | "
                    f"{over}{seconds * flat.solutions / flat.seconds:,.0f}")
    table("system | runs solved | evaluations a solution | CPU-seconds a solution | "
          "times the flat machine", rows)


def editor(_: argparse.Namespace) -> None:
    program = "web/build/bench/editor.js"
    subprocess.run(["web/node_modules/.bin/esbuild", "web/bench/editor.ts", "--bundle",
                    "--packages=external", "--platform=node", "--format=esm",
                    "--log-level=warning", f"--outfile={program}"], check=True)
    os.environ.setdefault("EVOCHART_COMMAND", os.path.abspath(COMMAND))
    rows = []
    for shape, edits in timed("node", program).result.items():
        for until in edits[0]:
            times = [edit[until] for edit in edits]
            rows.append(f"{shape} | {until} | {len(times)} | {statistics.median(times):.0f} | "
                        f"{max(times):.0f}")
    table("chart | until | edits | median ms | worst ms", rows)


def in_first_edition(config: str, folder: str) -> str:
    """Copies the config without its edition, a key that the first release does not know."""
    copy = Path(folder, Path(config).name)
    copy.write_text(re.sub(r"(?m)^edition = .*", "", Path(config).read_text()))
    return str(copy)


def beside(options: argparse.Namespace) -> None:
    """Measures this build and another in turns, and takes the median of each figure."""
    def scaled(size: int) -> int:
        return max(1, round(size * float(options.scale)))

    def measure(program: str, folder: str) -> tuple[dict[str, float], list[str]]:
        rooms, trail = in_first_edition(CHASE, folder), in_first_edition(SANTA_FE, folder)

        def chase(threads: int, *words: str, launcher: Sequence[str] = ()) -> Timed:
            return evolve(rooms, f"--threads={threads}", *words, command=[*launcher, program])

        ants = [evolve(trail, f"--seed={seed + 1}", "--threads=1", command=[program])
                for seed in range(scaled(30))]
        default = f"--generations={scaled(300)}"
        alone, threaded = chase(1, default), chase(2, default)
        with ThreadPoolExecutor() as pool:
            apart = list(pool.map(lambda _: chase(1, default), range(2)))
        large = ["--set=evolution.population=2048", f"--generations={scaled(100)}"]
        one = chase(1, *large)
        two = chase(1, *large, launcher=[*shlex.split(options.mpirun), "-n", "2"])
        computed = re.search(r"rank 0 computed for ([0-9.]+) s", two.log)
        if not computed:
            raise SystemExit(f"{program} did not share its run between ranks:\n{two.log}")
        scored = [score_on_map(name, command=[program], episodes=scaled(400_000)) for name in MAPS]
        small, big = map(ticks_a_second, scored)
        # Rank 0 does half of what is shared, and all the rest. It reports on the search alone.
        searching = one.cpu * one.result["seconds"] / one.elapsed
        shared = 2 * (searching - float(computed[1]))
        figures = {"ant": statistics.mean(run.cpu for run in ants), "chase": alone.cpu,
                   "threads": 1 / threaded.elapsed / sum(1 / run.elapsed for run in apart),
                   "ranks": one.elapsed / two.elapsed,
                   "serial": 1 - shared / one.cpu, "map": big / small}
        return figures, [run.result["fingerprint"] for run in [*ants, alone, threaded, one, two]]

    with tempfile.TemporaryDirectory() as configs:
        rounds = [measure(program, configs) for _ in range(options.repeats)
                  for program in (options.other, COMMAND)]
    require_alike(fingerprints for _, fingerprints in rounds)
    other, this = ({key: statistics.median(figures[key] for figures, _ in rounds[first::2])
                    for key in rounds[0][0]} for first in (0, 1))

    def row(name: str, form: str, gain: str = "") -> str:
        remark = f", {this[gain] / other[gain]:.2f} of that" if gain else ""
        return f"{name} | {form.format(**other)} | {form.format(**this)}{remark}"

    table("measure | the other | this build", [
        row("Santa Fe, CPU for the whole command", "{ant:.3f} s", "ant"),
        row("the default run, CPU", "{chase:.2f} s", "chase"),
        row("two threads, of the throughput of two separate runs", "{threads:.0%}"),
        row("two ranks, population 2,048", "{ranks:.2f} times one, {serial:.0%} serial"),
        row("a 512×512 map, of the small map's ticks a second", "{map:.2f}")])


BENCHMARKS: dict[str, Callable[[argparse.Namespace], None]] = {
    "dispatch": dispatch, "ticks": ticks, "run": whole_run, "growth": growth, "maps": maps,
    "squads": squads, "godot": godot, "santa-fe": santa_fe, "editor": editor, "beside": beside,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(BENCHMARKS)} (default: all)")
    parser.add_argument("--map", action="append", default=[], help="a further map to time")
    parser.add_argument("--deap-seconds", type=float, default=600, help="CPU time to give DEAP")
    parser.add_argument("--other", help="for 'beside': the evochart to compare this build with")
    parser.add_argument("--repeats", type=int, default=3, help="for 'beside': rounds to time")
    parser.add_argument("--scale", type=float, default=1,
                        help="for 'beside': multiplies its seeds, generations and episodes")
    parser.add_argument("--mpirun", default="mpirun --bind-to none",
                        help="for 'beside': the launcher, to which -n 2 is added")
    options = parser.parse_args()
    for name in set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark '{name}'")
    names = options.names or [name for name in BENCHMARKS if name != "beside" or options.other]
    if "beside" in names:
        if not shutil.which(options.other or ""):
            parser.error("'beside' needs --other, with the path of an evochart program")
        if options.repeats < 1 or options.scale <= 0:
            parser.error("--repeats and --scale must be above 0")
    for name in names:
        print(f"## {name}\n", flush=True)
        BENCHMARKS[name](options)


if __name__ == "__main__":
    main()
