"""Runs long work on a thread, so that the caller's own can show progress and hear Ctrl-C."""

import atexit
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from evochart._errors import Stopped

T = TypeVar("T")


def begin(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="evochart", daemon=True).start()
    return future


def interruptibly(
    work: Callable[[], T], stop: Callable[[], None], watch: Callable[[], None] = lambda: None
) -> T:
    """Ctrl-C stops the work, and waits for that. A second one leaves it to stop by itself."""
    future = begin(work)

    def wind_up() -> None:
        stop()
        wait([future])

    # The process would abort if the interpreter ended while the work could still call it.
    atexit.register(wind_up)
    future.add_done_callback(lambda _: atexit.unregister(wind_up))
    try:
        while not wait([future], timeout=0.1).done:
            watch()
    except BaseException:
        wind_up()
        raise
    if not threading.main_thread().is_alive() and isinstance(future.exception(), Stopped):
        raise SystemExit  # which ends a thread without a traceback
    return future.result()
