"""The package's exceptions, which the compiled module raises by these names."""

import base64
import contextlib
import pickle


class InputError(ValueError):
    """A chart, a setting or a run folder is wrong, in a way that the message tells."""

    __module__ = "evochart"


class LoopError(InputError):
    """A chart sets itself off without end."""

    __module__ = "evochart"


class Stopped(Exception):
    """Work gave up because it was asked to."""


class WorkerTraceback(Exception):
    """Where an exception was raised in a worker process. It is shown as the exception's cause."""


def from_worker(message: str, pickled: str) -> BaseException:
    """The exception that a world raised, or if that cannot be rebuilt, one with its traceback."""
    with contextlib.suppress(Exception):
        error: BaseException = pickle.loads(base64.b64decode(pickled))
        error.__cause__ = WorkerTraceback(message)
        return error
    return RuntimeError(message)


def untrusted(message: str) -> InputError:
    return InputError(message.replace("add --trust", "pass trust=True"))
