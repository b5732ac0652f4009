"""What can be told about a Gymnasium environment without playing it."""

import dataclasses
from typing import Any

import gymnasium
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec, load_env_creator
from gymnasium.wrappers import TimeLimit

from evochart._names import KNOWN_NAMES
from evochart._spaces import MOST_NAMES, numbers_in, values_in

Environment = gymnasium.Env[Any, Any]

USUAL_MOST_STEPS = 1000


def layers(env: Environment) -> list[Environment]:
    return [env, *(layers(env.env) if isinstance(env, gymnasium.Wrapper) else [])]


def own_limit(env: Environment) -> int:
    limits = [one._max_episode_steps for one in layers(env) if isinstance(one, TimeLimit)]
    return int(min(limits, default=getattr(env.unwrapped, "max_steps", 0)) or USUAL_MOST_STEPS)


def shapes(env: Environment) -> tuple[object, ...]:
    """What a palette rests on. The bounds of observations only guide the search."""
    seen = env.observation_space
    return event_values(seen), len(numbers_in(seen)[0]), env.action_space


def portable(spec: EnvSpec | None) -> EnvSpec | None:
    """A worker cannot import the main script, but can be sent a class from it."""
    if spec and isinstance(spec.entry_point, str) and spec.entry_point.startswith("__main__:"):
        maker: Any = load_env_creator(spec.entry_point)
        return dataclasses.replace(spec, entry_point=maker)
    return spec


def event_values(space: gymnasium.Space[Any]) -> range:
    """A Discrete with too many values to name is a sense instead."""
    values = values_in(space) if isinstance(space, spaces.Discrete) else range(0)
    return values if len(values) <= MOST_NAMES else range(0)


def known_names(env: Environment) -> dict[str, list[str]]:
    """They hold only for Gymnasium's own code, with spaces that nothing has changed."""
    inner = env.unwrapped
    if (
        not inner.spec
        or not type(inner).__module__.startswith("gymnasium.envs.")
        or (env.observation_space, env.action_space)
        != (inner.observation_space, inner.action_space)
    ):
        return {}
    known = {key: names.split() for key, names in KNOWN_NAMES.get(inner.spec.name, {}).items()}
    if isinstance(env.action_space, spaces.Box) != ("arguments" in known):
        known.pop("activities", None)
    return known
