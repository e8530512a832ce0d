"""What a single environment and a vector share: arguments, spaces, pictures and pickling."""

import hashlib
import math
import os
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._arguments import AnyPath, dealer_argument, to_json, whole
from ._spaces import afterstate_type, observation_space

RENDER_MODES = ["ansi", "rgb_array"]
STEP_MS = 100

_CELL_PIXELS = 16
_EMPTY, _OTHER = (24, 26, 33), (128, 132, 142)
_PIECE_COLOURS = {
    "I": (86, 180, 233),
    "J": (0, 114, 178),
    "L": (230, 159, 0),
    "O": (240, 228, 66),
    "S": (0, 158, 115),
    "T": (204, 121, 167),
    "Z": (213, 94, 0),
}


class _Pickled(TypedDict):
    arguments: dict[str, Any]
    threads: int
    render_mode: str | None
    history: list[tuple[int, list[int]]]


class Games:
    """The native games behind an environment. A copy plays them again, and writes no logs."""

    def __init__(
        self,
        step_ms: float | None,
        threads: int,
        /,
        *,
        rules: str = "modern",
        dealer: AnyPath | None = None,
        dealer_settings: Mapping[str, Any] | None = None,
        reward: Literal["lines", "score", "attack"] = "lines",
        max_episode_steps: int | None = None,
        log_dir: AnyPath | None = None,
        agent: str = "agent",
        render_mode: str | None = None,
        **changes: Any,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        if reward not in ("lines", "score", "attack"):
            raise ValueError(f"reward must be 'lines', 'score' or 'attack', not {reward!r}")
        if step_ms is not None and not (math.isfinite(step_ms) and 1 <= step_ms <= 60_000):
            raise ValueError(f"step_ms must be from 1 to 60000, not {step_ms}")
        if dealer is None and dealer_settings:
            raise ValueError("dealer_settings need a script as the dealer")
        if max_episode_steps is not None:
            max_episode_steps = whole("max_episode_steps", max_episode_steps, 1, 2**31 - 1)
        for name, text in (("rules", rules), ("agent", agent)):
            if not isinstance(text, str):
                raise TypeError(f"{name} must be a name, not {text!r}")
        if isinstance(changes.get("starting_board"), str):
            changes["starting_board"] = changes["starting_board"].split()
        dealt_by = None if dealer is None else dealer_argument(dealer, dealer_settings)
        unusual = [changes, dealt_by, None if step_ms == STEP_MS else step_ms]
        variant = hashlib.sha256(to_json(unusual).encode()).hexdigest()[:8]
        arguments = {
            "rules": rules,
            "changes": changes,
            "dealer": dealt_by,
            "step_us": None if step_ms is None else round(step_ms * 1000),
            "reward": reward,
            "max_steps": max_episode_steps,
            "log_dir": None if log_dir is None else os.path.abspath(log_dir),
            "agent": agent,
            "condition": f"{agent}-{rules}-{variant}" if any(unusual) else f"{agent}-{rules}",
        }
        self.__setstate__(
            {"arguments": arguments, "threads": threads, "render_mode": render_mode, "history": []}
        )

    def __getstate__(self) -> _Pickled:
        history = self.native.history()
        # One that has not begun is on its way to a worker, and is to log there.
        log_dir = None if history else self._arguments["log_dir"]
        return {
            "arguments": {**self._arguments, "log_dir": log_dir},
            "threads": self._threads,
            "render_mode": self.render_mode,
            "history": history,
        }

    def __setstate__(self, state: _Pickled) -> None:
        self._arguments, self._threads = state["arguments"], state["threads"]
        self.render_mode = state["render_mode"]
        self.native = _native.Games(to_json(self._arguments), self._threads)
        self.native.restore(state["history"])
        self._rows, self._width, self._pieces, self._actions = self.native.sizes()

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """Those of one game's observations and actions."""
        by_key = self._arguments["step_us"] is not None
        seen = observation_space(self._rows, self._width, self._pieces, by_key)
        return seen, spaces.Discrete(self._actions)

    def afterstates(self) -> tuple[NDArray[np.void], list[int]]:
        """Those of all games, and how many each has."""
        records, counts = self.native.afterstates()
        return np.frombuffer(records, afterstate_type(self._rows, self._width)), counts

    def render(self) -> list[Any]:
        """A picture of each game."""
        pictures = self.native.pictures()
        if self.render_mode == "ansi":
            return ["\n".join(rows) + "\n" for rows in pictures]
        return [_pixels(rows) for rows in pictures]


def _pixels(rows: list[str]) -> NDArray[np.uint8]:
    cells = [
        [_EMPTY if cell == "." else _PIECE_COLOURS.get(cell.upper(), _OTHER) for cell in row]
        for row in rows
    ]
    image = np.array(cells, np.uint8).repeat(_CELL_PIXELS, 0).repeat(_CELL_PIXELS, 1)
    image[::_CELL_PIXELS] = image[:, ::_CELL_PIXELS] = 0
    return image
