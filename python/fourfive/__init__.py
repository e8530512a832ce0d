"""Blocks and Gomoku as learning environments, and their studies as data frames.

Importing this registers ``fourfive/Blocks-v0`` and ``fourfive/BlocksPlacement-v0`` with Gymnasium.
"""

import gymnasium

from . import gomoku
from ._decisions import Decision, decisions
from ._env import BlocksEnv, BlocksPlacementEnv
from ._simulate import Simulation, simulate
from ._spaces import FEATURES, Key
from ._tables import DataWarning, read_study
from ._vector import BlocksPlacementVectorEnv, BlocksVectorEnv

__all__ = [
    "FEATURES",
    "BlocksEnv",
    "BlocksPlacementEnv",
    "BlocksPlacementVectorEnv",
    "BlocksVectorEnv",
    "DataWarning",
    "Decision",
    "Key",
    "Simulation",
    "decisions",
    "gomoku",
    "read_study",
    "simulate",
]

for _name in ("Blocks", "BlocksPlacement"):
    gymnasium.register(
        f"fourfive/{_name}-v0",
        entry_point=f"fourfive:{_name}Env",
        vector_entry_point=f"fourfive:{_name}VectorEnv",
    )
