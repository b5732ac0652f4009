import os
import signal
import subprocess
import sys
import threading
import traceback
from pathlib import Path

import pytest
from conftest import HOMING, LINE

import evochart

ENDLESS = """
import signal
import evochart

# A job in the background starts with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)

def wait(actor, seed):
    actor.tick([1])
    print("noise", flush=True)
    return seed % 7 + (actor.activity == "a")

palette = evochart.Palette(senses={"x": (0, 2)}, activities=["a", "b"])
evochart.evolve(evochart.World(wait, palette), generations=10**6, progress=True)
"""


def test_ctrl_c_keeps_the_run_and_the_bar_shows_progress(tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS], stderr=subprocess.PIPE, env=environment
    ) as script:
        shown = b""
        while b"champion" not in shown and script.poll() is None:
            shown += script.stderr.read1()
        script.send_signal(signal.SIGINT)
        last_line = script.stderr.read().decode().splitlines()[-1]
    (folder,) = tmp_path.glob("evochart-*")
    assert f"evochart.resume('{folder}'" in last_line
    made = evochart.open(folder).generations
    assert made > 0
    assert evochart.resume(folder, trust=True, generations=made + 1).results


def test_the_interpreter_may_end_while_a_search_goes_on():
    *lines, call = ENDLESS.replace(", progress=True", "").strip().splitlines()
    lines += [
        "import os, threading, time",
        f"threading.Thread(target=lambda: {call[:-1]}, out='run'), daemon=True).start()",
        "while not os.path.exists('run/best.chart'): time.sleep(0.01)",
    ]
    done = subprocess.run([sys.executable, "-c", "\n".join(lines)], capture_output=True)
    assert done.returncode == 0
    assert evochart.open("run").generations > 0


def test_a_worlds_exception_comes_with_its_own_traceback():
    def breaks(actor, seed):
        return {"here": 1}["elsewhere"]

    with pytest.raises(KeyError, match="elsewhere") as caught:
        evochart.evolve(evochart.World(breaks, LINE))
    text = "".join(traceback.format_exception(caught.value))
    assert "in breaks" in text and '{"here": 1}["elsewhere"]' in text


def test_an_exception_that_cannot_be_pickled_keeps_its_traceback():
    def breaks(actor, seed):
        raise ValueError(threading.Lock())

    with pytest.raises(RuntimeError, match=r"(?s)in breaks.*ValueError"):
        evochart.evolve(evochart.World(breaks, LINE))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(RuntimeError, match="exited with status 3"):
        evochart.evolve(evochart.World(lambda actor, seed: os._exit(3), LINE))


def test_other_threads_run_while_the_search_waits():
    # The world waits for a thread of this process, which could not run without the lock.
    os.mkfifo("gate")

    def waits(actor, seed):
        if os.path.exists("gate"):
            Path("gate").read_text()
            os.remove("gate")
        return seed % 2 + (actor.activity == "left"), {"end": 0}

    opener = threading.Thread(target=Path("gate").write_text, args=["go"])
    opener.start()
    assert evochart.evolve(evochart.World(waits, LINE), generations=1, processes=1).results
    opener.join()


def test_the_shared_generators_are_seeded_for_each_episode():
    def gambles(actor, seed):
        import random

        import numpy

        return random.random() + numpy.random.random() + (actor.activity == "left"), {"end": 0}

    world = evochart.World(gambles, LINE)
    one, two = (evochart.evolve(world, generations=2, processes=n).history for n in (1, 2))
    assert one == two
    assert world.score(HOMING, 5) == world.score(HOMING, 5)


def test_a_world_that_never_scores_is_warned_of():
    with pytest.warns(UserWarning, match="nothing scored") as caught:
        evochart.evolve(evochart.World(lambda *_: (0, {"end": 0}), LINE), generations=1)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (lambda actor, seed: actor.tick({"gaps": 1}), "did you mean 'gap'"),
        (lambda actor, seed: actor.tick([1, 2]), "1 senses, but 2"),
        (lambda actor, seed: actor.tick([float("nan")]), "'gap' is nan"),
        (lambda actor, seed: actor.tick(events="bump"), "list of names"),
        (lambda actor, seed: None, "return a number"),
        (lambda actor, seed: 1e7, "lower score_scale"),
        (lambda actor, seed: (1, {"ends": 1}), r"metrics \['end'\]"),
    ],
)
def test_a_worlds_mistakes_are_named(play, cause):
    with pytest.raises((evochart.InputError, TypeError), match=cause):
        evochart.World(play, LINE).score(HOMING)


def test_an_endless_episode_is_refused():
    def endless(actor, seed):
        while True:
            actor.tick()

    with pytest.raises(evochart.InputError, match=r"world\.max_ticks"):
        evochart.evolve(evochart.World(endless, LINE))


def test_a_world_that_cannot_be_stored_is_refused():
    lock, table = threading.Lock(), bytes(10**6)
    with pytest.raises(evochart.InputError, match="cannot be sent"):
        evochart.evolve(evochart.World(lambda *_: lock, LINE))
    with pytest.raises(evochart.InputError, match="at most"):
        evochart.evolve(evochart.World(lambda *_: table, LINE))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"senses": ["x"]}, "must be a dict"),
        ({"senses": {"x": (1, 0)}}, "'x'"),
        ({"events": {"a", "b"}}, "list of names"),
        ({"events": ["two words"]}, "cannot be a name"),
    ],
)
def test_a_wrong_palette_is_refused_at_once(given, cause):
    with pytest.raises(evochart.InputError, match=cause):
        evochart.Palette(activities=["go"], **given)
