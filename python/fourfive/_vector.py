"""Many games of Blocks, stepped together in Rust."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arguments import LARGEST_SEED, thread_count, whole
from ._games import RENDER_MODES, STEP_MS, Games
from ._spaces import Observation

_MOST_GAMES = 65_536


class _VectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    metadata = {
        "render_modes": RENDER_MODES,
        "render_fps": 10,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(self, num_envs: int, games: Games) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_GAMES)
        self._games, self._has_begun = games, False
        self.render_mode = games.render_mode
        self.single_observation_space, self.single_action_space = games.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the games, or those of ``options["reset_mask"]``. Game i gets ``seed + i``."""
        chosen = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        seeds = self._seeds(seed)
        if not self._has_begun:
            drawn = self.np_random.integers(LARGEST_SEED, size=self.num_envs, dtype=np.uint64)
            seeds = [int(drawn[game]) if it is None else it for game, it in enumerate(seeds)]
        first = self._games.native.reset(seeds, chosen.tolist(), True)
        self._has_begun = True
        return first

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"{self.num_envs} games need as many seeds, not {len(seed)}")
            return [None if it is None else whole("seed", it, 0, LARGEST_SEED) for it in seed]
        first = whole("seed", seed, 0, LARGEST_SEED)
        super().reset(seed=first)
        return [(first + game) & LARGEST_SEED for game in range(self.num_envs)]

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {actions.dtype}")
        if actions.ndim != 1:
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {actions.shape}")
        return self._games.native.step_all(actions.astype(np.int64, copy=False))

    def render(self) -> Any:
        return tuple(self._games.render()) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes one whose arguments were refused.
        if hasattr(self, "_games"):
            self._games.native.close()


class BlocksVectorEnv(_VectorEnv):
    """``num_envs`` games of `BlocksEnv`, on ``threads`` threads or on all cores."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        threads: int | None = None,
        step_ms: float = STEP_MS,
        **options: Any,
    ) -> None:
        super().__init__(num_envs, Games(float(step_ms), thread_count(threads), **options))


class BlocksPlacementVectorEnv(_VectorEnv):
    """``num_envs`` games of `BlocksPlacementEnv`, on ``threads`` threads or on all cores."""

    def __init__(self, num_envs: int = 1, *, threads: int | None = None, **options: Any) -> None:
        super().__init__(num_envs, Games(None, thread_count(threads), **options))

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each game."""
        return self._games.native.masks().view(np.bool_)

    def afterstates(self) -> tuple[NDArray[np.void], NDArray[np.intp]]:
        """The afterstates of all games in one array, and the game that each belongs to."""
        records, counts = self._games.afterstates()
        return records, np.repeat(np.arange(self.num_envs), counts)
