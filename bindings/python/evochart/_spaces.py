"""Reads Gymnasium's spaces as senses and as activities."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy
from gymnasium import Space, spaces

from evochart._errors import InputError
from evochart._world import Actor, Bounds, listed

# Environments write "no bound" as infinity, or as the largest number of their type.
UNBOUNDED = 1e9
MOST_NAMES = 256

Reader = Callable[[Any], list[float]]
Chooser = Callable[[Actor], Any]
Channels = dict[str, dict[str, dict[str, Bounds]]]


def numbers_in(space: Space[Any], name: str = "x") -> tuple[dict[str, Bounds | None], Reader]:
    """Names and bounds for a space's numbers, and how to list an observation's in that order."""
    if isinstance(space, (spaces.Dict, spaces.Tuple)):
        is_dict = isinstance(space, spaces.Dict)
        keys: list[Any] = list(space) if is_dict else list(range(len(space)))
        found: dict[str, Bounds | None] = {}
        readers = []
        for key in keys:
            own = _word(key) if is_dict and name == "x" else f"{name}_{_word(key, '')}"
            inner, read_inner = numbers_in(space[key], own)
            readers.append((key, read_inner))
            for inner_name, span in inner.items():
                while inner_name in found:
                    inner_name += "_"
                found[inner_name] = span
        return found, lambda seen: [value for key, read in readers for value in read(seen[key])]
    bounds = _bounds_in(space)
    names = [name] if len(bounds) == 1 else [f"{name}{at}" for at in range(len(bounds))]
    read: Reader = (lambda seen: numpy.ravel(seen).tolist()) if bounds else lambda seen: []
    return dict(zip(names, bounds, strict=True)), read


def values_in(space: Any) -> range:
    """Those of a Discrete."""
    return range(int(space.start), int(space.start + space.n))


def _limits_in(space: Space[Any]) -> list[tuple[Any, Any]]:
    """The least and the most of each number, as ints if it is whole. Texts have no numbers."""
    if isinstance(space, spaces.Box):
        low, high = space.low, space.high
    elif isinstance(space, spaces.Discrete):
        return [(values_in(space)[0], values_in(space)[-1])]
    elif isinstance(space, spaces.MultiDiscrete):
        low, high = space.start, space.start + space.nvec - 1
    elif isinstance(space, spaces.MultiBinary):
        low, high = numpy.zeros(space.shape, int), numpy.ones(space.shape, int)
    else:
        return []
    # By way of text, a float32's 0.07 stays 0.07.
    plain: Callable[[Any], float] = (lambda one: float(str(one))) if low.dtype.kind == "f" else int
    return [*zip(map(plain, low.flat), map(plain, high.flat), strict=True)]


def _span(least: Any, most: Any) -> Bounds:
    return range(least, most + 1) if isinstance(least, int) else (least, most)


def _bounds_in(space: Space[Any]) -> list[Bounds | None]:
    """None for a number that the space gives no useful bounds."""
    return [
        _span(least, most) if -UNBOUNDED < least < most < UNBOUNDED else None
        for least, most in _limits_in(space)
    ]


def _word(key: object, lead: str = "x") -> str:
    word = "".join(c if c.isascii() and c.isalnum() else "_" for c in str(key))
    return word if word[:1].isalpha() else lead + word


def bounds_around(values: Sequence[float]) -> Bounds:
    """Round bounds that take in the values, which are whole if all of those are ints."""
    low, high = min(values), max(values)
    if all(isinstance(value, (int, numpy.integer, numpy.bool_)) for value in values):
        return range(int(low), max(int(high), int(low) + 1) + 1)
    if not math.isfinite(high - low):
        raise InputError("a sense was not finite in random play")
    digits = 1 - math.floor(math.log10(high - low or abs(high) or 1))
    step = 10.0**-digits
    return round(float(low) - step, digits), round(float(high) + step, digits)


def renamed(usual: Sequence[str], given: Iterable[str] | None, what: str) -> list[str]:
    if given is None:
        return list(usual)
    names = listed(given, what)
    if len(names) != len(usual):
        raise InputError(f"the environment has {len(usual)} {what}, but {len(names)} are named")
    if len(set(names)) < len(names):
        raise InputError(f"two {what} have one name")
    return names


def activities_in(
    space: Space[Any],
    names: Sequence[str] | Mapping[str, Any] | None,
    arguments: Sequence[str] | None,
) -> tuple[Channels, Chooser]:
    """Channels for an action space, and how to tell an actor's action."""
    if arguments is not None and (isinstance(names, Mapping) or not isinstance(space, spaces.Box)):
        raise InputError(
            "only a Box of actions has arguments, and then takes no dict of activities"
        )
    if isinstance(names, Mapping):
        actions = {name: _action(space, name, value) for name, value in names.items()}
        return {"main": {name: {} for name in actions}}, lambda actor: actions[actor.activity]
    if isinstance(space, spaces.Box):
        return _continuous(space, renamed(["act"], names, "activities")[0], arguments)
    choices = [range(least, most + 1) for least, most in _limits_in(space)]
    if not choices:
        raise InputError(f"actions in {space} need names: pass activities={{'name': action, ...}}")
    pairs = [(at, int(value)) for at, span in enumerate(choices) for value in span]
    is_single = isinstance(space, spaces.Discrete)
    usual = [
        f"action{'' if is_single else at}_{value}".replace("-", "minus") for at, value in pairs
    ]
    channels: Channels = {}
    values = {}
    for name, (at, value) in zip(renamed(usual, names, "activities"), pairs, strict=True):
        channels.setdefault(f"part{at}" if at else "main", {})[name] = {}
        values[name] = value
    if is_single:
        return channels, lambda actor: values[actor.activity]
    return channels, lambda actor: _array(space, [values[name] for name in actor.activities])


def _continuous(
    space: spaces.Box, activity: str, arguments: Sequence[str] | None
) -> tuple[Channels, Chooser]:
    names = renamed(list(numbers_in(space, "value")[0]), arguments, "arguments")
    bounds: dict[str, Bounds] = {}
    fixed = {}
    for name, (least, most) in zip(names, _limits_in(space), strict=True):
        # An action with no bounds is most often scaled to lie from -1 to 1.
        if least <= -UNBOUNDED:
            least = type(least)(min(-1, most - 2))
        if most >= UNBOUNDED:
            most = type(most)(max(1, least + 2))
        if least == most:
            fixed[name] = least
        else:
            bounds[name] = _span(least, most)

    def choose(actor: Actor) -> Any:
        values = actor.arguments | fixed
        return _array(space, [values[name] for name in names])

    return {"main": {activity: bounds}}, choose


def _array(space: Space[Any], values: Any) -> Any:
    return numpy.array(values, space.dtype).reshape(space.shape or ())


def _action(space: Space[Any], name: str, value: Any) -> Any:
    action = _array(space, value) if space.shape else value
    if not space.contains(action):
        raise InputError(f"the activity '{name}' has the action {value!r}, which is not in {space}")
    return action
