"""Turns Python's values and worlds into the values of config keys, as `--set` takes them."""

import base64
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cloudpickle

from evochart._errors import InputError
from evochart._native import Chart
from evochart._world import World

Settings = Mapping[str, Any]

# The world must fit in the run's config, which holds 1 MiB.
MOST_PICKLE_BYTES = 700_000


def values_of(settings: Settings | None, prefix: str = "") -> dict[str, str]:
    """Takes dotted keys and nested dicts alike, and leaves out what is None."""
    values = {}
    for key, value in (settings or {}).items():
        if isinstance(value, Mapping):
            values.update(values_of(value, f"{prefix}{key}."))
        elif value is not None:
            values[prefix + key] = _toml(value, prefix + key)
    return values


def _toml(value: Any, key: str) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple, range)):
        return f"[{', '.join(_toml(item, key) for item in value)}]"
    if isinstance(value, (str, os.PathLike)):
        return json.dumps(os.fspath(value), ensure_ascii=False)
    if not isinstance(value, (int, float)):
        hint = "; write it to a file, and give the path" if isinstance(value, Chart) else ""
        raise InputError(f"{key} cannot be a {type(value).__name__}{hint}")
    return repr(value).lower()


def settings_for(world: World) -> dict[str, Any]:
    """What worker processes need to play the world."""
    try:
        pickled = cloudpickle.dumps(world)
    except Exception as error:
        raise InputError(
            f"the world cannot be sent to worker processes: {error}. Have its function make that "
            "object, or score charts in this process with evochart.Search"
        ) from error
    if len(pickled) > MOST_PICKLE_BYTES:
        raise InputError(
            f"the world takes {len(pickled):,} bytes when pickled, and a run stores at most "
            f"{MOST_PICKLE_BYTES:,}; have it load large data from a file or a module"
        )
    return {
        "world.command": [sys.executable],
        "world.folder": Path.cwd(),
        "world.path": _own_path(),
        "world.pickle": base64.b64encode(pickled).decode(),
    }


def _own_path() -> list[str]:
    """Where this program imports from, but for the interpreter's own libraries."""
    libraries = [Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    path = [Path(one).absolute() for one in sys.path]
    return [str(one) for one in path if not any(map(one.is_relative_to, libraries))]


def values_to_reopen(stored: dict[str, list[str]], settings: Settings | None) -> dict[str, str]:
    """A stored Python world is played by this interpreter, and from here if its folder has gone."""
    if stored["world.kind"] != ["python"]:
        return values_of(settings)
    here = {
        "world.command": [sys.executable],
        "world.folder": None if os.path.isdir(stored["world.folder"][0]) else Path.cwd(),
        "world.path": [*dict.fromkeys(stored["world.path"] + _own_path())],
    }
    return values_of(here) | values_of(settings)
