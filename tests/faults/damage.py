"""Runs that are damaged or read-only. Each command must be right, or say what is wrong."""

import json
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from rig import Ended, Rig, Word, require

FIXTURE = Path(__file__).resolve().parents[1] / "app/runs/format-1/chase"
PAGE_BYTES = 4096
REFUSALS = ("damaged", "not an evochart run", "newer release")

READERS: list[list[Word]] = [
    ["history"], ["show"], ["show", "--generation", 1, "--tree"], ["trace"],
    ["score", "--episodes", 8, "--threads", 1], ["replay"], ["simplify", "--threads", 1],
    ["view", "--threads", 1, "--html"], ["copy"],
    ["resume", "--threads", 1, "--from", 1, "--generations", 3, "--out"],
]


def result_of(rig: Rig, words: list[Word], folder: Path) -> Ended:
    """For a command that makes something, the result is what it made."""
    made = rig.scratch / "made"
    makes = words[-1] in ("--html", "copy", "--out")
    ended = rig.call(words[0], folder, *words[1:], *([made] if makes else []))
    out = ended.out
    if words[0] == "resume" and ended.status == 0 or made.is_dir():
        run = made if makes else folder
        out = rig.output("history", run) + rig.output("show", run)
        shutil.rmtree(made, ignore_errors=True)
    elif made.exists():
        out = made.read_text()
        made.unlink()
    return Ended(ended.status, out, ended.err)


def data_in(folder: Path) -> list[bytes]:
    files = (folder / name for name in ("run.db", "run.db-wal"))
    return [file.read_bytes() if file.exists() else b"" for file in files]


def flipped(data: bytes, bit: int) -> bytes:
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


def sweep(rig: Rig, harms: list[tuple[str, Callable[[Path], object]]]) -> Counter[str]:
    commands: list[list[Word]] = [*READERS, ["show", "--cell", "0,0"],
                                  ["resume", "--threads", 1, "--generations", 14]]
    folder = shutil.copytree(FIXTURE, rig.fresh_folder())
    sound = [result_of(rig, words, folder) for words in commands]
    require(all(one.status == 0 for one in sound), f"{[one.err for one in sound]}")
    outcomes: Counter[str] = Counter()
    for name, harm in harms:
        shutil.rmtree(folder)
        shutil.copytree(FIXTURE, folder)
        harm(folder / "run.db")
        before = data_in(folder)
        for words, right in zip(commands, sound):
            ended = result_of(rig, words, folder)
            if ended.status == 0:
                require(ended.out == right.out, f"{name}: {words} gave a wrong result")
                outcomes["fell back" if "falling back" in ended.err else "right"] += 1
            else:
                require(ended.status == 2 and not ended.out
                        and any(refusal in ended.err for refusal in REFUSALS),
                        f"{name}: {words}: {ended}")
                outcomes["refused"] += 1
            if words is not commands[-1] or ended.status != 0:
                require(data_in(folder) == before, f"{name}: {words} changed the file")
    return outcomes


def replacing(name: str, data: bytes) -> tuple[str, Callable[[Path], object]]:
    return name, lambda file: file.write_bytes(data)


def flips(rig: Rig, count: int) -> Counter[str]:
    """Half of them are in the first bytes of a page, which say where its rows are."""
    data = (FIXTURE / "run.db").read_bytes()
    bits = [8 * rig.random.randrange(0, len(data), PAGE_BYTES)
            + rig.random.randrange(8 * (PAGE_BYTES if at % 2 else 16)) for at in range(count)]
    return sweep(rig, [replacing(f"bit {bit}", flipped(data, bit)) for bit in bits])


def truncations(rig: Rig, count: int) -> Counter[str]:
    data = (FIXTURE / "run.db").read_bytes()
    sizes = [len(data) - 1, 0, len(data) - PAGE_BYTES, 1, 100,
             *(rig.random.randrange(len(data)) for _ in range(count))]
    return sweep(rig, [replacing(f"{size} bytes", data[:size]) for size in sizes[:count]])


def strangers(rig: Rig, count: int) -> Counter[str]:
    def altering(sql: str) -> tuple[str, Callable[[Path], object]]:
        def alter(file: Path) -> None:
            with closing(sqlite3.connect(file)) as database:
                database.executescript(sql)
        return sql, alter

    harms = [altering("PRAGMA user_version = 99"),
             altering("PRAGMA application_id = 7; PRAGMA journal_mode = WAL"),
             replacing("text", b"seed = 1\n" * 1000), altering("DROP TABLE champions")]
    outcomes = sweep(rig, harms[:count])
    require(set(outcomes) == {"refused"}, f"{outcomes}")
    return outcomes


def damaged_logs(rig: Rig, count: int) -> Counter[str]:
    killed = rig.killed_run()
    whole = rig.history_of(killed)
    log = (killed / "run.db-wal").read_bytes()
    outcomes: Counter[str] = Counter()
    for at in range(count):
        folder = shutil.copytree(killed, rig.fresh_folder())
        bit = rig.random.randrange(8 * len(log))
        (folder / "run.db-wal").write_bytes(flipped(log, bit) if at % 2 else log[:bit // 8])
        for name in {0: ["run.db-wal"], 2: ["run.db-wal", "run.db-shm", ".lock"]}.get(at, []):
            (folder / name).unlink()
        before = data_in(folder)
        ended = rig.call("history", folder, "--json")
        require(ended.status == 0 and data_in(folder) == before, f"log {at}: {ended}")
        history = json.loads(ended.out)
        require(history == whole[:len(history)], f"log {at} gave wrong generations")
        require(history == whole or "falling back" in ended.err, f"log {at} lost some silently")
        outcomes["lost nothing" if history == whole else "fell back"] += 1
        total = max(len(history), len(rig.history))
        ended = rig.call("resume", folder, "--threads", 1, "--generations", total)
        require(ended.status == 0 and rig.history_of(folder)[:len(rig.history)] == rig.history,
                f"log {at} resumed wrongly: {ended}")
    return outcomes


def half_committed(rig: Rig) -> Path:
    """As a run with a rollback journal is left by a kill in the middle of a commit."""
    source = shutil.copytree(rig.sound, rig.fresh_folder())
    with closing(sqlite3.connect(source / "run.db", isolation_level=None)) as writer:
        writer.execute("PRAGMA cache_size = 1").execute("BEGIN")
        writer.execute("UPDATE checkpoints SET state = upper(state)")
        return Path(shutil.copytree(source, rig.fresh_folder()))


def read_only_folders(rig: Rig, count: int) -> Counter[str]:
    killed = rig.killed_run()
    unindexed = shutil.copytree(killed, rig.fresh_folder())
    (unindexed / "run.db-shm").unlink()
    # Another program that reads a killed run folds its log in, but leaves it marked as having one.
    folded = shutil.copytree(killed, rig.fresh_folder())
    with closing(sqlite3.connect(folded / "run.db")) as database:
        database.execute("SELECT * FROM seals").fetchall()
    outcomes: Counter[str] = Counter()
    for folder in [rig.sound, killed, unindexed, folded][:count]:
        with rig.mounted("--bind", "-o", "ro", folder) as frozen:
            results = [result_of(rig, words, frozen) for words in READERS]
            ended = rig.call("resume", frozen)
            require(ended.status == 1 and "Read-only" in ended.err, f"{ended}")
        frozen.rmdir()
        shutil.copytree(folder, frozen)
        for words, ended in zip(READERS, results):
            require(ended.status == 0 and "warning" not in ended.err, f"{words}: {ended.err}")
            require(ended.out == result_of(rig, words, frozen).out, f"{words} differs")
            outcomes["right"] += 1
    folder = half_committed(rig)
    with rig.mounted("--bind", "-o", "ro", folder) as frozen:
        ended = rig.call("history", frozen)
        require(ended.status == 2 and "copy the whole folder" in ended.err, f"{ended}")
        outcomes["refused in the middle of a commit"] += 1
    rig.finish(folder)
    return outcomes
