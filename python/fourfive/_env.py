"""One game of Blocks as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._arguments import LARGEST_SEED, whole
from ._games import RENDER_MODES, STEP_MS, Games
from ._spaces import Observation


class _Env(gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 10}

    def __init__(self, games: Games) -> None:
        self._games, self._has_begun = games, False
        self.render_mode = games.render_mode
        self.observation_space, self.action_space = games.spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a game. A seed is the game's own, so it deals what it deals in the program."""
        if seed is not None:
            seed = whole("seed", seed, 0, LARGEST_SEED)
        super().reset(seed=seed)
        if seed is None and not self._has_begun:
            seed = int(self.np_random.integers(LARGEST_SEED, dtype=np.uint64))
        first = self._games.native.reset([seed], [True], False)
        self._has_begun = True
        return first

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        return self._games.native.step(action)

    def render(self) -> Any:
        return self._games.render()[0] if self.render_mode else None

    def close(self) -> None:
        self._games.native.close()


class BlocksEnv(_Env):
    """An action is a `Key`, after which ``step_ms`` of the game's time pass."""

    def __init__(self, *, step_ms: float = STEP_MS, **options: Any) -> None:
        super().__init__(Games(float(step_ms), 1, **options))
        self.metadata = {**self.metadata, "render_fps": max(1, round(1000 / step_ms))}


class BlocksPlacementEnv(_Env):
    """An action is a placement, of those that ``info["action_mask"]`` allows."""

    def __init__(self, **options: Any) -> None:
        super().__init__(Games(None, 1, **options))

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib asks for."""
        mask: NDArray[np.bool_] = self._games.native.masks()[0].view(np.bool_)
        return mask

    def afterstates(self) -> NDArray[np.void]:
        """A record for each allowed action: ``action``, ``lines``, ``features`` and ``board``."""
        return self._games.afterstates()[0]
