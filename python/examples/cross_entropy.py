"""Learns a policy's weights on the 10x10 board by the cross-entropy method.

python cross_entropy.py           # on this machine's cores
python cross_entropy.py --ray     # the same games and result, on Ray
"""

import argparse
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import fourfive

POPULATION, ELITE, GAMES = 100, 10, 5

Weights = dict[str, float]


def lines(weights: Weights, seed: int) -> float:
    return fourfive.simulate(weights, games=GAMES, seed=seed, threads=1).mean_lines


def on_threads(candidates: list[Weights], seed: int) -> list[float]:
    # The simulator leaves the GIL free, so threads fill the cores.
    with ThreadPoolExecutor() as pool:
        return list(pool.map(lines, candidates, [seed] * len(candidates)))


def on_ray(candidates: list[Weights], seed: int) -> list[float]:
    import ray

    task = ray.remote(lines)
    return list(ray.get([task.remote(weights, seed) for weights in candidates]))


def learn(rate: Callable[[list[Weights], int], list[float]], generations: int) -> Weights:
    random = np.random.default_rng(0)
    mean, spread = np.zeros(len(fourfive.FEATURES)), np.full(len(fourfive.FEATURES), 10.0)
    for generation in range(generations):
        samples = random.normal(mean, spread, (POPULATION, len(mean)))
        candidates = [dict(zip(fourfive.FEATURES, row, strict=True)) for row in samples.tolist()]
        scores = np.array(rate(candidates, generation))
        best = np.argsort(scores, kind="stable")[-ELITE:]
        # The added variance keeps the search from settling too soon.
        mean, spread = samples[best].mean(0), np.sqrt(samples[best].var(0) + 4)
        print(f"generation {generation + 1}: the elite clear {scores[best].mean():,.0f} lines")
    return dict(zip(fourfive.FEATURES, mean.round(2).tolist(), strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Learns weights by the cross-entropy method.")
    parser.add_argument("--generations", type=int, default=10)
    parser.add_argument("--ray", action="store_true", help="use Ray, at RAY_ADDRESS if it is set")
    arguments = parser.parse_args()
    learned = learn(on_ray if arguments.ray else on_threads, arguments.generations)
    print(*(f"{name} = {weight}" for name, weight in learned.items()), sep="\n")
    test = fourfive.simulate(learned, games=200, seed=1_000_000)
    print(f"On 200 new games: {test.mean_lines:,.0f} +- {test.ci95:,.0f} lines")
