"""Trains Stable-Baselines3's PPO on a task, and prints a line of JSON as charts.py does.

The settings are those of hyperparams/ppo.yml in DLR-RM/rl-baselines3-zoo.
"""

import argparse
import json
import statistics
import time
from typing import Any

import gymnasium
import numpy
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecEnv, VecNormalize

from unseen import UNSEEN_SEEDS

SETTINGS: dict[str, dict[str, Any]] = {
    "CartPole-v1": dict(
        envs=8,
        steps=100_000,
        n_steps=32,
        batch_size=256,
        gae_lambda=0.8,
        gamma=0.98,
        n_epochs=20,
        learning_rate=lambda left: 0.001 * left,
        clip_range=lambda left: 0.2 * left,
    ),
    "MountainCar-v0": dict(
        envs=16,
        steps=1_000_000,
        normalize=True,
        n_steps=16,
        gae_lambda=0.98,
        gamma=0.99,
        n_epochs=4,
    ),
    "Acrobot-v1": dict(
        envs=16,
        steps=1_000_000,
        normalize=True,
        n_steps=256,
        gae_lambda=0.94,
        gamma=0.99,
        n_epochs=4,
    ),
    "Pendulum-v1": dict(
        envs=4,
        steps=100_000,
        n_steps=1024,
        gae_lambda=0.95,
        gamma=0.9,
        n_epochs=10,
        learning_rate=0.001,
        use_sde=True,
        sde_sample_freq=4,
    ),
}


def unseen_scores(task: str, model: PPO) -> list[float]:
    """Plays all the episodes side by side, always taking the likeliest action."""
    envs = [gymnasium.make(task) for _ in UNSEEN_SEEDS]
    running = {at: envs[at].reset(seed=seed)[0] for at, seed in enumerate(UNSEEN_SEEDS)}
    scores = [0.0] * len(envs)
    normalizer = model.get_vec_normalize_env()
    while running:
        seen: Any = numpy.array(list(running.values()))
        seen = normalizer.normalize_obs(seen) if normalizer else seen
        actions = model.predict(seen, deterministic=True)[0]
        for at, action in zip(list(running), actions, strict=True):
            running[at], reward, terminated, truncated, _ = envs[at].step(action)
            scores[at] += float(reward)
            if terminated or truncated:
                del running[at]
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=SETTINGS)
    parser.add_argument("seed", type=int)
    asked = parser.parse_args()
    torch.set_num_threads(1)
    settings = SETTINGS[asked.task]
    began = time.process_time()
    envs: VecEnv = make_vec_env(asked.task, settings.pop("envs"), seed=asked.seed)
    if settings.pop("normalize", False):
        envs = VecNormalize(envs, gamma=settings["gamma"])
    steps = settings.pop("steps")
    model = PPO("MlpPolicy", envs, seed=asked.seed, device="cpu", **settings).learn(steps)
    seconds = time.process_time() - began
    acting = [
        *model.policy.mlp_extractor.policy_net.parameters(),
        *model.policy.action_net.parameters(),
    ]
    print(
        json.dumps(
            {
                "task": asked.task,
                "seed": asked.seed,
                "score": statistics.fmean(unseen_scores(asked.task, model)),
                "steps": model.num_timesteps,
                "cpu_seconds": round(seconds),
                "weights": sum(weights.numel() for weights in acting),
            }
        )
    )


if __name__ == "__main__":
    main()
