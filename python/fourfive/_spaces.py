"""The shapes of observations, actions and afterstates."""

from enum import IntEnum
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native

Observation: TypeAlias = dict[str, NDArray[Any]]

#: The columns of an afterstate's ``features``.
FEATURES = tuple(_native.FEATURES)


class Key(IntEnum):
    """The actions of ``fourfive/Blocks-v0``."""

    NONE = 0
    LEFT = 1
    RIGHT = 2
    ROTATE_ANTICLOCKWISE = 3
    ROTATE_CLOCKWISE = 4
    ROTATE_HALF = 5
    SOFT_DROP = 6
    HARD_DROP = 7
    HOLD = 8


def observation_space(rows: int, width: int, pieces: int, by_key: bool) -> spaces.Dict:
    grids = ["board", "falling"] if by_key else ["board"]
    parts: dict[str, spaces.Space[Any]] = {
        name: spaces.Box(0, 1, (rows, width), np.uint8) for name in grids
    }
    parts["pieces"] = spaces.MultiDiscrete([8] * pieces)
    parts["status"] = spaces.Box(0, np.array([1, 1, 20, 20], np.uint8), dtype=np.uint8)
    return spaces.Dict(parts)


@cache
def afterstate_type(rows: int, width: int) -> np.dtype[np.void]:
    """The record that ``sight.rs`` writes."""
    return np.dtype(
        [
            ("action", np.uint32),
            ("lines", np.uint32),
            ("features", np.float32, (len(FEATURES),)),
            ("board", np.uint8, (rows, width)),
        ]
    )
