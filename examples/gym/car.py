"""Evolves a chart for Gymnasium's MountainCar, and then drives the car with it."""

import gymnasium

import evochart

world = evochart.GymWorld("MountainCar-v0")
run = evochart.evolve(world, seed=1, steps=1_000_000)
print(run.champion)
print(run.results["champion"])

policy = world.policy(run.champion)
env = gymnasium.make("MountainCar-v0")
observation = env.reset(seed=0)[0]
policy.reset()
steps, over = 0, False
while not over:
    observation, reward, terminated, truncated, info = env.step(policy(observation))
    steps, over = steps + 1, terminated or truncated
print(f"The episode took {steps} steps.")
