"""The simulator of ``fourfive blocks simulate``."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import LARGEST_SEED, AnyPath, dealer_argument, thread_count, to_json, whole
from ._spaces import FEATURES

_MOST_GAMES = 100_000_000


@dataclass(frozen=True, eq=False)
class Simulation:
    """The results of some games. The arrays have an entry for each."""

    mean_lines: float
    #: Half the width of the mean's 95% interval, which one game does not have.
    ci95: float | None
    lines: NDArray[np.int64]
    pieces: NDArray[np.int64]
    #: False for a game that ``max_pieces`` cut short.
    topped_out: NDArray[np.bool_]


def simulate(
    policy: str | Mapping[str, float] = "bcts",
    dealer: AnyPath = "true-random",
    *,
    dealer_settings: Mapping[str, Any] | None = None,
    height: int = 10,
    games: int = 100,
    seed: int = 0,
    first_game: int = 0,
    max_pieces: int | None = None,
    threads: int | None = None,
) -> Simulation:
    """Lets a published policy, or weights by the names in `FEATURES`, play simplified games.

    Game k depends only on the seed and k. The GIL is free meanwhile, and Ctrl+C stops the run.
    """
    first = whole("first_game", first_game, 0, LARGEST_SEED - _MOST_GAMES)
    if max_pieces is not None:
        max_pieces = whole("max_pieces", max_pieces, 1, LARGEST_SEED)
    mean, ci95, played = _native.simulate(
        policy if isinstance(policy, str) else _weights_text(policy),
        to_json(dealer_argument(dealer, dealer_settings)),
        (whole("height", height, 4, 64), whole("seed", seed, 0, LARGEST_SEED), max_pieces),
        (first, first + whole("games", games, 1, _MOST_GAMES)),
        thread_count(threads),
    )
    lines, pieces, topped_out = np.array(played, np.int64).T
    return Simulation(math.nan if mean is None else mean, ci95, lines, pieces, topped_out != 0)


def _weights_text(weights: Mapping[str, float]) -> str:
    if weights == {}:
        raise ValueError("policy has no weights")
    if not isinstance(weights, Mapping):
        raise TypeError("policy must be a name, or a dict of weights by feature")
    for name, weight in weights.items():
        if name not in FEATURES:
            raise ValueError(f"{name!r} is no feature; they are {', '.join(FEATURES)}")
        if not math.isfinite(weight):
            raise ValueError(f"the weight of {name} must be finite, not {weight}")
    return "\n".join(f"{name} = {float(weight)!r}" for name, weight in weights.items())
