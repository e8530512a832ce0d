"""Steps a second, beside tetris-gymnasium and beside the Rust core, on one thread.

    pip install tetris-gymnasium
    python speed.py

All play on 10x20 with hold and a bag, take uniformly random keys or allowed placements, return
their default observation, and start again when a game ends. The rounds take turns; the best counts.
"""

import os
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from tetris_gymnasium.envs import Tetris
from tetris_gymnasium.wrappers.grouped import GroupedActionsObservations

from fourfive import Key

ROUNDS, GAMES = 5, 256
#: The peer's eight actions, in its order.
KEYS = np.array(
    [
        Key.LEFT,
        Key.RIGHT,
        Key.SOFT_DROP,
        Key.ROTATE_CLOCKWISE,
        Key.ROTATE_ANTICLOCKWISE,
        Key.HARD_DROP,
        Key.HOLD,
        Key.NONE,
    ]
)
#: The peer's piece falls a row in every step, and so does ours in a second.
BY_KEY: dict[str, Any] = {"id": "fourfive/Blocks-v0", "step_ms": 1000, "previews": 4}
BY_PLACEMENT: dict[str, Any] = {"id": "fourfive/BlocksPlacement-v0", "previews": 4}

Run = Callable[[], float]
random = np.random.default_rng(0)


def keys(env: Any, actions: list[int]) -> Run:
    def run() -> float:
        env.reset(seed=1)
        start = time.perf_counter()
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return len(actions) / (time.perf_counter() - start)

    return run


def vector_keys(env: Any, actions: NDArray[Any]) -> Run:
    def run() -> float:
        env.reset(seed=1)
        start = time.perf_counter()
        for row in actions:
            env.step(row)
        return actions.size / (time.perf_counter() - start)

    return run


def allowed(mask: NDArray[Any]) -> int:
    return int(random.choice(np.flatnonzero(mask))) if mask.any() else 0


def placements(env: Any, steps: int, with_afterstates: bool = False) -> Run:
    """Choosing among the allowed ones is the agent's time, and is not counted."""

    def run() -> float:
        spent, (_, info) = 0.0, env.reset(seed=1)
        for _ in range(steps):
            mask = info["action_mask"]
            action = allowed(mask) if mask.ndim == 1 else np.array([allowed(row) for row in mask])
            start = time.perf_counter()
            _, _, terminated, _, info = env.step(action)
            if mask.ndim == 1 and terminated:
                _, info = env.reset()
            if with_afterstates:
                env.unwrapped.afterstates()
            spent += time.perf_counter() - start
        return steps * int(getattr(env, "num_envs", 1)) / spent

    return run


def core(options: dict[str, Any], choose: Callable[[dict[str, Any]], int], games: int) -> Run:
    """The same kind of games, played again within one call, with no observation."""
    env: Any = gymnasium.make(**options).unwrapped
    native, history = env._games.native, []
    for seed in range(games):
        (_, info), terminated = env.reset(seed=seed), False
        while not terminated:
            _, _, terminated, _, info = env.step(choose(info))
        history += native.history()

    def run() -> float:
        start = time.perf_counter()
        native.restore(history)
        return sum(len(actions) for _, actions in history) / (time.perf_counter() - start)

    return run


def compare(title: str, runs: dict[str, Run]) -> None:
    best = np.max([[run() for run in runs.values()] for _ in range(ROUNDS)], axis=0)
    print(f"{title:44}   steps/s  of the first")
    for name, speed in zip(runs, best, strict=True):
        print(f"  {name:42}{speed:10,.0f}  {speed / best[0]:8.1f}")


def main() -> None:
    one, many = random.integers(8, size=50_000), random.integers(8, size=(1000, GAMES))
    cores = os.cpu_count()

    def ours(options: dict[str, Any], threads: int | None) -> Any:
        return gymnasium.make_vec(**options, num_envs=GAMES, threads=threads)

    peer_id = "tetris_gymnasium/Tetris"
    compare(
        "Keys",
        {
            "tetris-gymnasium, one": keys(gymnasium.make(peer_id), one[:10_000].tolist()),
            "tetris-gymnasium, 256": vector_keys(gymnasium.make_vec(peer_id, GAMES), many[:40]),
            "fourfive, one": keys(gymnasium.make(**BY_KEY), KEYS[one].tolist()),
            "fourfive, 256": vector_keys(ours(BY_KEY, 1), KEYS[many]),
            f"fourfive, 256 on {cores} threads": vector_keys(ours(BY_KEY, None), KEYS[many]),
            "the Rust core": core(BY_KEY, lambda _: int(random.choice(KEYS)), 1000),
        },
    )
    compare(
        "Placements",
        {
            "tetris-gymnasium, one, with afterstates": placements(
                GroupedActionsObservations(Tetris()), 200
            ),
            "fourfive, one, with afterstates": placements(
                gymnasium.make(**BY_PLACEMENT), 3000, with_afterstates=True
            ),
            "fourfive, 256, with afterstates": placements(
                ours(BY_PLACEMENT, 1), 30, with_afterstates=True
            ),
            "fourfive, one": placements(gymnasium.make(**BY_PLACEMENT), 3000),
            "fourfive, 256": placements(ours(BY_PLACEMENT, 1), 30),
            f"fourfive, 256 on {cores} threads": placements(ours(BY_PLACEMENT, None), 30),
            "the Rust core": core(BY_PLACEMENT, lambda info: allowed(info["action_mask"]), 300),
        },
    )


if __name__ == "__main__":
    main()
