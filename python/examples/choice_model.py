"""Fits a conditional logit model to the placements in a study's logs.

The study's bots choose by Dellacherie's weights and noise, so their logs show that it works:

    fourfive study run pytris --bot casual --data data    # once for each participant
    python choice_model.py data
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import fourfive

DELLACHERIE = {
    "landing_height": -1,
    "eroded_cells": 1,
    "row_transitions": -1,
    "column_transitions": -1,
    "holes": -4,
    "wells": -1,
}
Floats = NDArray[np.float64]


def is_straight_drop(decision: fourfive.Decision) -> NDArray[np.bool_]:
    """For each option, whether it is the highest place of its orientation and column."""
    rows, width = decision.observation["board"].shape
    actions = decision.afterstates["action"]
    straight = np.zeros(len(actions), np.bool_)
    straight[np.unique(actions // (rows * width) * width + actions % width, True)[1]] = True
    return straight


def choices(path: str) -> list[Floats]:
    """For each placement, the features of its options less those of the chosen one."""
    columns, found = [fourfive.FEATURES.index(name) for name in DELLACHERIE], []
    for decision in fourfive.decisions(path):
        # The model is of a player who thinks of no tucks, and has room to reach every column.
        considered = is_straight_drop(decision)
        if considered[decision.chosen] and not decision.observation["board"][:-12].any():
            features = decision.afterstates["features"][:, columns].astype(np.float64)
            found.append(features[considered] - features[decision.chosen])
    return found


def fit(options: list[Floats]) -> tuple[Floats, Floats]:
    """The weights of most likelihood, by Newton's method, and their standard errors."""
    x, sizes = np.concatenate(options), [len(it) for it in options]
    starts, weights = np.cumsum([0, *sizes[:-1]]), np.zeros(x.shape[1])
    for _ in range(100):
        utility = x @ weights
        odds = np.exp(utility - np.maximum.reduceat(utility, starts).repeat(sizes))
        weighted = x * (odds / np.add.reduceat(odds, starts).repeat(sizes))[:, None]
        expected = np.add.reduceat(weighted, starts)
        information = x.T @ weighted - expected.T @ expected
        step = np.linalg.solve(information, expected.sum(0))
        # A full step overshoots while the weights are still far off.
        weights -= step / max(1, 10 * np.abs(step).max())
    return weights, np.sqrt(np.diag(np.linalg.inv(information)))


def in_dellacheries_unit(weights: Floats) -> float:
    """Choices tell weights only up to a factor, which is how consistent the player is."""
    return sum(map(abs, DELLACHERIE.values())) / float(np.abs(weights).sum())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fits a choice model to a study's logs.")
    parser.add_argument("data", help="a study's data folder")
    placements = choices(parser.parse_args().data)
    fitted, errors = fit(placements)
    unit = in_dellacheries_unit(fitted)
    print(f"{len(placements):,} placements\n{'':20}fitted    SE  Dellacherie")
    for (name, known), weight, error in zip(DELLACHERIE.items(), fitted, errors, strict=True):
        print(f"{name:20}{weight * unit:6.2f}{error * unit:6.2f}{known:6}")
