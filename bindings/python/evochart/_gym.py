"""A Gymnasium environment as a world."""

import copy
import warnings
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import Any, final

import gymnasium
from gymnasium.envs.registration import EnvSpec

from evochart._environments import (
    Environment,
    event_values,
    known_names,
    layers,
    own_limit,
    portable,
    shapes,
)
from evochart._errors import InputError
from evochart._native import Chart
from evochart._spaces import (
    MOST_NAMES,
    Reader,
    activities_in,
    bounds_around,
    numbers_in,
    renamed,
)
from evochart._world import Actor, Bounds, Palette, Result, World, actor_for

#: Functions of an observation, by name.
Functions = Mapping[str, Callable[[Any], Any]]

STEPS_TO_FIND_RANGES = 2000


@final
class GymWorld(World):
    """An environment, by its name or by a function that makes it. The score is its total reward.

    `senses` and `events` take names for those that the observation space gives, or a dict of
    functions of an observation to use in their place. An event is sent, and a guard holds, on each
    step that its function is true. `activities` takes a name for each action, or a dict from names
    to the actions to offer. `arguments` names the numbers of a continuous action. `ranges` tells
    where to look for a sense's thresholds. An episode is cut off after `max_steps`.
    """

    def __init__(
        self,
        environment: str | EnvSpec | Callable[..., Environment],
        *,
        senses: Sequence[str] | Functions | None = None,
        events: Sequence[str] | Functions | None = None,
        guards: Functions | None = None,
        activities: Sequence[str] | Mapping[str, Any] | None = None,
        arguments: Sequence[str] | None = None,
        ranges: Mapping[str, Bounds] | None = None,
        max_steps: int | None = None,
        longest_timer: int = 0,
        score_scale: int = 1000,
        deterministic: bool = False,
    ) -> None:
        given = {
            name: value for name, value in locals().items() if name not in ("self", "__class__")
        }
        if not isinstance(environment, (str, EnvSpec)) and not callable(environment):
            raise TypeError("each process makes its own environment, so pass a name or a function")
        self._make = environment
        self._max_steps = max_steps
        env = self._new_environment({})
        self._environments = {"{}": env}
        spec = env.unwrapped.spec
        self._name = spec.id if spec else type(env.unwrapped).__name__
        # A worker's registry lacks what this program has added to its own.
        self._registered = portable(gymnasium.registry.get(self._name))
        if not callable(environment):
            given["environment"] = self._make = portable(env.spec) or environment
        if any(getattr(layer, "update_running_mean", False) is True for layer in layers(env)):
            warnings.warn(
                "a wrapper that normalises by running means makes each episode depend on those "
                "before it, so runs will not repeat; charts need no such scaling",
                stacklevel=2,
            )
        known = known_names(env)

        self._guards = _functions(guards, "guards")
        event_names = self._read_events(env.observation_space, events)
        bounds = self._read_senses(env.observation_space, senses, known.get("senses"))
        if activities is None:
            activities, arguments = known.get("activities"), arguments or known.get("arguments")
        channels, self._choose = activities_in(env.action_space, activities, arguments)
        given["ranges"] = self._find_ranges(env, bounds, ranges or {})
        palette = Palette(
            senses=given["ranges"],
            events=event_names,
            guards=list(self._guards),
            activities=channels.pop("main", {}),
            channels=channels,
            longest_timer=longest_timer,
            score_scale=score_scale,
            deterministic=deterministic,
        )
        super().__init__(self._play, palette)
        self._given = given

    def policy(self, chart: Chart) -> "Policy":
        """A function from an observation to an action, which plays as the chart did in its run."""
        return Policy(self, chart)

    def _new_environment(self, parameters: dict[str, Any]) -> Environment:
        if callable(self._make):
            env = self._make(**parameters)
        else:
            limit = {"max_episode_steps": self._max_steps} if self._max_steps else {}
            env = gymnasium.make(self._make, **limit | parameters)
        weakref.finalize(self, env.close)
        return env

    def _read_events(
        self, space: gymnasium.Space[Any], events: Sequence[str] | Functions | None
    ) -> list[str]:
        self._events: Callable[[Any], Sequence[str]]
        if isinstance(events, Mapping):
            tests = _functions(events, "events")
            self._events = lambda seen: [name for name, test in tests.items() if test(seen)]
            return list(tests)
        values = event_values(space)
        usual = [f"at_{value}".replace("-", "minus") for value in values]
        names = renamed(usual, events, "events")
        by_value = {value: [name] for value, name in zip(values, names, strict=True)}
        self._events = (lambda seen: by_value[int(seen)]) if names else lambda seen: ()
        return names

    def _read_senses(
        self,
        space: gymnasium.Space[Any],
        senses: Sequence[str] | Functions | None,
        known: Sequence[str] | None,
    ) -> dict[str, Bounds | None]:
        self._senses: Reader
        if isinstance(senses, Mapping) or event_values(space):
            readers = _functions(senses, "senses")
            self._senses = lambda seen: [read(seen) for read in readers.values()]
            return dict.fromkeys(readers)
        bounds, self._senses = numbers_in(space)
        if len(bounds) > MOST_NAMES:
            raise InputError(
                f"an observation has {len(bounds):,} numbers, and a chart reads at most "
                f"{MOST_NAMES}; pass senses={{'name': function, ...}} for the few that matter"
            )
        names = renamed(list(bounds), known if senses is None else senses, "senses")
        return dict(zip(names, bounds.values(), strict=True))

    def _find_ranges(
        self, env: Environment, bounds: dict[str, Bounds | None], given: Mapping[str, Bounds]
    ) -> dict[str, Bounds]:
        """Where neither the caller nor the space has bounds, random play finds some."""
        for name in given.keys() - bounds.keys():
            raise InputError(f"ranges has '{name}', but the senses are {', '.join(bounds)}")
        bounds = bounds | dict(given)
        readings = []
        if any(span is None for span in bounds.values()):
            actions = copy.deepcopy(env.action_space)
            actions.seed(0)
            over = True
            for step in range(STEPS_TO_FIND_RANGES):
                if over:
                    readings.append(self._senses(env.reset(seed=3 * step)[0]))
                seen, _, terminated, truncated, _ = env.step(actions.sample())
                readings.append(self._senses(seen))
                over = terminated or truncated
        return {
            name: bounds_around([reading[at] for reading in readings]) if span is None else span
            for at, (name, span) in enumerate(bounds.items())
        }

    def _act(self, actor: Actor, seen: Any) -> Any:
        holding = (
            [name for name, test in self._guards.items() if test(seen)] if self._guards else ()
        )
        actor.tick(self._senses(seen), self._events(seen), holding)
        return self._choose(actor)

    def _play(self, actor: Actor, seed: int, **parameters: Any) -> Result:
        key = repr(parameters)
        if key not in self._environments:
            made = self._new_environment(parameters)
            if shapes(made) != shapes(self._environments["{}"]):
                raise InputError(
                    f"the parameters {key} change the environment's spaces; for those, give "
                    "GymWorld a function that makes the environment"
                )
            self._environments[key] = made
        env = self._environments[key]
        seen, _ = env.reset(seed=seed)
        score = 0.0
        for _ in range(self._max_steps or own_limit(env)):
            seen, reward, terminated, truncated, _ = env.step(self._act(actor, seen))
            score += float(reward)
            if terminated or truncated:
                break
        return score

    def _settings(self) -> dict[str, Any]:
        # It cuts its episodes off by itself.
        return {"world.max_ticks": 10**9}

    # A run stores only the constructor's arguments, so that later releases can play it too.
    def __getstate__(self) -> dict[str, Any]:
        return {"arguments": self._given, "registered": self._registered}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if spec := state["registered"]:
            gymnasium.registry.setdefault(spec.id, spec)
        GymWorld.__init__(self, **state["arguments"])

    def __repr__(self) -> str:
        return f"GymWorld({self._name!r})"


class Policy:
    """Call it with each observation for the action, and reset() it before each episode."""

    def __init__(self, world: GymWorld, chart: Chart) -> None:
        self._world = world
        self._chart = chart
        self.reset()

    def reset(self) -> None:
        self._actor = actor_for(self._chart, self._world.palette)

    def __call__(self, observation: Any) -> Any:
        return self._world._act(self._actor, observation)

    def __reduce__(self) -> tuple[Any, ...]:
        return Policy, (self._world, self._chart)


def _functions(given: Any, what: str) -> Functions:
    if given is not None and not (
        isinstance(given, Mapping) and all(map(callable, given.values()))
    ):
        raise InputError(f"here {what} must be a dict from names to functions of an observation")
    return dict(given or {})
