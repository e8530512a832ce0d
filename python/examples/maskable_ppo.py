"""Trains sb3-contrib's MaskablePPO, as it comes, on a small board.

pip install sb3-contrib
python maskable_ppo.py
"""

import argparse
from typing import Any

import gymnasium
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

import fourfive  # noqa: F401  It registers the environments.

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Trains MaskablePPO on a 6x8 board.")
    parser.add_argument("--steps", type=int, default=30_000)
    steps = parser.parse_args().steps

    board: dict[str, Any] = {"width": 6, "height": 8, "hold": False, "previews": 0}
    env = Monitor(gymnasium.make("fourfive/BlocksPlacement-v0", max_episode_steps=500, **board))
    model = MaskablePPO("MultiInputPolicy", env, seed=0)
    before, _ = evaluate_policy(model, env, n_eval_episodes=200)
    model.learn(steps)
    after, _ = evaluate_policy(model, env, n_eval_episodes=200)
    print(f"Lines a game: {before:.2f} before, and {after:.2f} after {steps:,} steps")
