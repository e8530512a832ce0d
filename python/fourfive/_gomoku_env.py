"""Gomoku as a PettingZoo environment, in which the agents take turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _native
from ._arguments import LARGEST_SEED, whole

_COLOURS = ["black", "white"]
_POINT_PIXELS = 25


class GomokuEnv(AECEnv):  # type: ignore[misc]
    """Made by `fourfive.gomoku.env`. An action is ``row * size + column``, from the top left."""

    metadata = {
        "name": "fourfive_gomoku_v0",
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self, rule: str, size: int, level: int | None, colour: str, render_mode: str | None
    ) -> None:
        super().__init__()
        if colour not in _COLOURS:
            raise ValueError(f"colour must be 'black' or 'white', not {colour!r}")
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f"render_mode must be 'ansi' or 'rgb_array', not {render_mode!r}")
        self._rule, self._size, self._level = rule, whole("size", size, 0, 255), level
        self._game = _native.Gomoku(rule, size)
        if level is not None:
            # An unknown level is refused here, and not in the first step.
            self._game.level_move(str(level), 0)
        self._random = np.random.default_rng()
        self.render_mode = render_mode
        self.possible_agents = list(_COLOURS) if level is None else [colour]
        self.agents: list[str] = []
        self.action_spaces = {it: spaces.Discrete(size * size) for it in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size, size, 3), np.int8),
                action_mask=spaces.Box(0, 1, (size * size,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def moves(self) -> list[str]:
        """The game so far, as the functions of `fourfive.gomoku` take it."""
        return [self._game.name(number) for number in self._game.moves()]

    def action(self, name: str) -> int:
        """The action that takes a point such as ``"h8"``."""
        return self._game.number(name)

    def sgf(self) -> str:
        """The game so far, as a record that the program opens."""
        return self._game.sgf()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(whole("seed", seed, 0, LARGEST_SEED))
        self._game = _native.Gomoku(self._rule, self._size)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"illegal_action": False} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._let_the_computer_move()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """The planes are the agent's stones, the other's, and ones if the agent is Black."""
        own, moves = _COLOURS.index(agent), self._game.moves()
        planes = np.zeros((self._size**2, 3), np.int8)
        planes[moves[own::2], 0] = planes[moves[1 - own :: 2], 1] = 1
        planes[:, 2] = own == 0
        mask = np.zeros(self._size**2, np.int8)
        if agent == self._to_move() and agent in self.agents and not self.terminations[agent]:
            mask[self._game.legal()] = 1
        return {"observation": planes.reshape(self._size, self._size, 3), "action_mask": mask}

    def step(self, action: Any) -> None:
        if not self.agents:
            raise RuntimeError("call reset first")
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        point = whole("an action", action, 0, self._size**2 - 1)
        self._cumulative_rewards[agent] = 0
        if point in self._game.legal():
            self._game.play(point)
            self._let_the_computer_move()
            if not self._game.legal():
                self._end(self._game.winner())
        else:
            self.infos[agent] = {"illegal_action": True}
            self._end(1 - _COLOURS.index(agent))
        self.agent_selection = self.agents[(self.agents.index(agent) + 1) % len(self.agents)]
        self._accumulate_rewards()

    def _to_move(self) -> str:
        return _COLOURS[len(self._game.moves()) % 2]

    def _let_the_computer_move(self) -> None:
        if self._to_move() not in self.agents and self._game.legal():
            point = self._game.level_move(str(self._level), int(self._random.integers(2**63)))
            if point is not None:
                self._game.play(point)

    def _end(self, winner: int | None) -> None:
        for agent in self.agents:
            self.terminations[agent] = True
            if winner is not None:
                self.rewards[agent] = 1 if agent == _COLOURS[winner] else -1

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode != "rgb_array":
            return self._game.diagram() if self.render_mode else None
        y, x = np.ogrid[:_POINT_PIXELS, :_POINT_PIXELS]
        middle = _POINT_PIXELS // 2
        empty = np.where(((x == middle) | (y == middle))[..., None], (90, 66, 30), (222, 184, 120))
        disc = (np.hypot(x - middle, y - middle) < middle)[..., None]
        tiles = np.array([empty, np.where(disc, 20, empty), np.where(disc, 245, empty)], np.uint8)
        stones = self.observe("black")["observation"]
        side = self._size * _POINT_PIXELS
        image: NDArray[np.uint8] = tiles[stones[..., 0] + 2 * stones[..., 1]]
        return image.swapaxes(1, 2).reshape(side, side, 3)

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_game": self._game.moves()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._game = _native.Gomoku(self._rule, self._size)
        for point in state["_game"]:
            self._game.play(point)
