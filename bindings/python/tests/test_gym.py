import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy
import pytest
from conftest import json_of
from gymnasium import spaces

import evochart
from evochart import Chart, GymWorld


def total_reward(env, policy, seed):
    policy.reset()
    observation, total, over = env.reset(seed=seed)[0], 0.0, False
    while not over:
        action = policy(observation)
        assert env.action_space.contains(action)
        observation, reward, terminated, truncated, _ = env.step(action)
        total, over = total + float(reward), terminated or truncated
    return total


def with_spaces(observations, actions):
    class Spaces(gymnasium.Env):
        observation_space, action_space = observations, actions

        def reset(self, *, seed=None, options=None):
            observations.seed(seed)
            return observations.sample(), {}

        def step(self, action):
            return observations.sample(), 1, False, False, {}

    return Spaces


@pytest.mark.parametrize("name", ["CartPole-v1", "Pendulum-v1", "FrozenLake-v1", "Blackjack-v1"])
def test_a_name_is_enough_and_the_policy_scores_as_the_run_did(name):
    world = GymWorld(name)
    run = evochart.evolve(world, generations=2, settings={"scoring.test_episodes": 5})
    scored, env = run.score(episodes=5), gymnasium.make(name)
    policy = pickle.loads(pickle.dumps(world.policy(run.champion)))
    totals = [total_reward(env, policy, seed) for seed in scored.seeds]
    assert totals == pytest.approx(scored.each, abs=5e-4)
    assert scored.score == run.results["champion"].score


def test_any_number_of_processes_gives_one_result():
    world = GymWorld("CartPole-v1")
    one, three = (evochart.evolve(world, generations=3, processes=n).history for n in (1, 3))
    assert one == three


def test_spaces_become_a_palette():
    pole = GymWorld("CartPole-v1").palette
    assert list(pole.activities) == ["push_left", "push_right"]
    assert pole.senses["position"] == (-4.8, 4.8)
    assert -10 < pole.senses["spin"][0] < -1 and 1 < pole.senses["spin"][1] < 10
    assert GymWorld("Pendulum-v1").palette.activities == {"push": {"torque": (-2, 2)}}
    lake = GymWorld("FrozenLake-v1").palette
    assert (lake.events, lake.senses) == ([f"at_{cell}" for cell in range(16)], {})


def test_nested_observations_and_several_choices():
    seen = spaces.Dict(
        {"hit points": spaces.Discrete(4, start=1), "map": spaces.Box(0, 1, (1, 2))}
        | {"task": spaces.Text(5)}
    )
    world = GymWorld(with_spaces(seen, spaces.MultiDiscrete([2, 3], start=[-1, 0])))
    assert world.palette.senses == {"hit_points": range(1, 5), "map0": (0, 1), "map1": (0, 1)}
    policy = world.policy(Chart("R:\n - when hit_points > 2 >> B\n A:\n B:\n  - do action1_2"))
    observation = {"hit points": 1, "map": numpy.zeros((1, 2)), "task": "go"}
    assert policy(observation).tolist() == [-1, 0]
    assert policy(observation | {"hit points": 3}).tolist() == [-1, 2]
    # Nothing else ends its episodes.
    assert world.score(Chart("Idle:")) == 1000


def test_names_functions_and_chosen_actions():
    world = GymWorld(
        "MountainCar-v0",
        senses={"speed": lambda seen: abs(seen[1])},
        events={"rolls_back": lambda seen: seen[1] < 0},
        guards={"high": lambda seen: seen[0] > 0},
        activities={"on": 2, "back": 0},
    )
    assert 0.005 < world.palette.senses["speed"][1] < 0.07
    chart = Chart("R:\n - rolls_back [!high] >> Back\n On:\n Back:\n  - do back")
    policy = world.policy(chart)
    assert [policy(seen) for seen in ([-1, 0.01], [0.1, -0.01], [-1, -0.01])] == [2, 2, 0]
    policy.reset()
    assert policy([-1, 0.01]) == 2
    named = GymWorld("Pendulum-v1", senses=["a", "b", "c"], activities=["go"], arguments=["how"])
    assert named.policy(Chart("R:\n - do go(how = 1.5)"))([0, 0, 0]).tolist() == [1.5]


def test_an_environment_registered_here_reaches_the_workers_and_takes_parameters():
    gymnasium.register(
        "Puddle-v0",
        "gymnasium.envs.toy_text:FrozenLakeEnv",
        max_episode_steps=5,
        kwargs={"desc": ["SG"]},
    )
    slippery = {"world.parameters.is_slippery": False}
    run = evochart.evolve(GymWorld("Puddle-v0"), generations=1, settings=slippery, out="puddle")
    assert run.results["champion"].score == 1
    assert json_of("score", "puddle", "--trust", "--episodes", 3)["score"] == 1


@pytest.mark.parametrize(
    ("environment", "given", "cause"),
    [
        ("CartPole-v1", {"senses": ["a"]}, "has 4 senses, but 1"),
        ("CartPole-v1", {"senses": ["a", "a", "b", "c"]}, "one name"),
        ("CartPole-v1", {"activities": {"jump": 5}}, "not in Discrete"),
        ("CartPole-v1", {"ranges": {"sped": (0, 1)}}, "'sped'"),
        ("CartPole-v1", {"guards": ["tilted"]}, "functions"),
        (with_spaces(spaces.Box(0, 1, (84, 84)), spaces.Discrete(2)), {}, "7,056 numbers"),
        (with_spaces(spaces.Discrete(2), spaces.Text(3)), {}, "need names"),
    ],
)
def test_what_does_not_fit_is_refused(environment, given, cause):
    with pytest.raises(evochart.InputError, match=cause):
        GymWorld(environment, **given)


SCRIPT = """
import gymnasium
import evochart

class Coin(gymnasium.Env):
    observation_space = action_space = gymnasium.spaces.Discrete(2)

    def __init__(self, divisor=1):
        self.divisor = divisor

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {}

    def step(self, action):
        return 0, action / self.divisor, False, False, {}

gymnasium.register("Coin-v0", "__main__:Coin", max_episode_steps=3)
for environment in ("Coin-v0", lambda: gymnasium.Wrapper(gymnasium.make("Coin-v0"))):
    print(evochart.evolve(evochart.GymWorld(environment), generations=1).results["champion"].score)
evochart.evolve(evochart.GymWorld("Coin-v0"), settings={"world.parameters.divisor": 0})
"""


def test_a_scripts_own_environment_plays_and_its_exception_comes_through_the_wrappers():
    Path("coin.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, "coin.py"], capture_output=True, text=True)
    assert done.stdout.split() == ["3.0", "3.0"]
    assert "action / self.divisor" in done.stderr
    assert done.stderr.splitlines()[-1].startswith("ZeroDivisionError")


def test_an_episode_ends_at_the_limit_that_was_asked_for():
    idle, endless = Chart("Idle:"), with_spaces(spaces.Discrete(2), spaces.Discrete(2))
    assert GymWorld(lambda: gymnasium.wrappers.TimeLimit(endless(), 3000)).score(idle) == 3000
    assert GymWorld(endless, max_steps=7).score(idle) == 7
    assert GymWorld("MountainCar-v0", max_steps=500).score(idle) == -500
    assert GymWorld("MountainCar-v0").score(idle, max_episode_steps=300) == -300


@pytest.mark.parametrize(
    "actions",
    [
        spaces.Box(2, numpy.inf),
        spaces.Box(-numpy.inf, -5, (2, 2)),
        spaces.Box(numpy.float32([3, 0]), numpy.float32([3, 1])),
        spaces.Box(1, 4, (2,), int),
        spaces.Discrete(1, start=4),
        spaces.MultiDiscrete([1, 3], start=[5, 0]),
    ],
)
def test_actions_lie_in_their_space(actions):
    policy = GymWorld(with_spaces(spaces.Discrete(2), actions)).policy(Chart("Idle:"))
    assert actions.contains(policy(0))


def test_inner_keys_that_repeat_name_different_senses():
    inner = spaces.Dict(at=spaces.Box(0, 1))
    seen = spaces.Dict({"a": inner, "b": spaces.Tuple([inner]), "a at": inner["at"]})
    world = GymWorld(with_spaces(seen, spaces.Discrete(2)), max_steps=2)
    assert list(world.palette.senses) == ["a_at", "a_at_", "b_0_at"]
    assert world.score(Chart("Idle:")) == 2


def test_what_would_spoil_a_run_is_told():
    with pytest.raises(evochart.InputError, match="change the environment's spaces"):
        GymWorld("FrozenLake-v1").score(Chart("Idle:"), map_name="8x8")
    with pytest.warns(UserWarning, match="will not repeat"):
        GymWorld(lambda: gymnasium.wrappers.NormalizeReward(gymnasium.make("CartPole-v1")))
