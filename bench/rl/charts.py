"""Evolves a chart for a task with default settings, and prints a line of JSON as ppo.py does."""

import argparse
import json
import os
import runpy
import statistics
import time
from pathlib import Path

import gymnasium

import evochart
from unseen import UNSEEN_SEEDS

ROOMS = Path(__file__).parents[2] / "examples/gym/rooms.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task")
    parser.add_argument("seed", type=int)
    parser.add_argument("--steps", type=int, default=10_000_000)
    parser.add_argument("--episodes", type=int, default=len(UNSEEN_SEEDS))
    parser.add_argument("--processes", type=int, default=0)
    parser.add_argument("--chart", type=Path, help="where to write the champion")
    asked = parser.parse_args()
    began = time.monotonic()
    if asked.task.startswith("MiniGrid"):
        rooms = runpy.run_path(str(ROOMS))
        world, env = rooms["world"](asked.task), rooms["environment"](asked.task, view=7)
    else:
        world, env = evochart.GymWorld(asked.task), gymnasium.make(asked.task)
    run = evochart.evolve(world, seed=asked.seed, steps=asked.steps, processes=asked.processes)
    seconds, cpu_seconds = time.monotonic() - began, sum(os.times()[:4])

    champion = run.champion
    if asked.chart:
        champion.write(asked.chart)
    policy = world.policy(champion)
    scores = []
    for seed in range(UNSEEN_SEEDS.start, UNSEEN_SEEDS.start + asked.episodes):
        policy.reset()
        observation, score, over = env.reset(seed=seed)[0], 0.0, False
        while not over:
            observation, reward, terminated, truncated, _ = env.step(policy(observation))
            score, over = score + float(reward), terminated or truncated
        scores.append(score)
    print(
        json.dumps(
            {
                "task": asked.task,
                "seed": asked.seed,
                "score": statistics.fmean(scores),
                "share_above_0": statistics.fmean(score > 0 for score in scores),
                "steps": run.history["ticks"][-1],
                "cpu_seconds": round(cpu_seconds),
                "seconds": round(seconds),
                "size": champion.size,
                "comparisons": champion.comparisons,
            }
        )
    )


if __name__ == "__main__":
    main()
