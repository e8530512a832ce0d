"""Gomoku: the engine, the solver and, with the extra ``pettingzoo``, an environment.

A position is its moves from Black's first on, as in ``"h8 i9 h9"`` or a list of such names.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from . import _native
from ._arguments import LARGEST_SEED, thread_count, whole

if TYPE_CHECKING:
    from ._gomoku_env import GomokuEnv

__all__ = ["Candidate", "Solution", "analyse", "env", "move", "solve"]

Rule: TypeAlias = Literal["freestyle", "standard", "renju"]
Moves: TypeAlias = str | Sequence[str]


@dataclass(frozen=True)
class Candidate:
    move: str
    #: That the side to move wins with it, from 0 to 1.
    chance: float
    line: list[str]


@dataclass(frozen=True)
class Solution:
    #: "none" says that no win by threats exists, and "unknown" that the time ran out.
    result: Literal["win", "none", "unknown"]
    line: list[str]


def _position(moves: Moves, rule: Rule, size: int) -> _native.Gomoku:
    game = _native.Gomoku(rule, whole("size", size, 0, 255))
    names = moves.replace(",", " ").split() if isinstance(moves, str) else moves
    for number, name in enumerate(names, 1):
        try:
            game.play(game.number(str(name)))
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from None
    return game


def analyse(
    moves: Moves,
    *,
    rule: Rule = "freestyle",
    size: int = 15,
    seconds: float = 1.0,
    lines: int = 3,
    threads: int | None = 1,
) -> list[Candidate]:
    """The best moves, best first. A finished game has none."""
    game = _position(moves, rule, size)
    lines, threads = whole("lines", lines, 1, size * size), thread_count(threads)
    found = game.analyse(lines, seconds, threads)
    # The time may be up before the first result, as on a busy machine.
    while not found and game.legal() and seconds < 60:
        seconds = max(2 * seconds, 0.01)
        found = game.analyse(lines, seconds, threads)
    return [Candidate(*candidate) for candidate in found]


def solve(
    moves: Moves,
    *,
    rule: Rule = "freestyle",
    size: int = 15,
    seconds: float = 10.0,
    fours_only: bool = False,
) -> Solution:
    """Looks for a forced win of the side to move, by fours and threes."""
    line, ran_out = _position(moves, rule, size).solve(seconds, fours_only)
    if line is not None:
        return Solution("win", line)
    return Solution("unknown" if ran_out else "none", [])


def move(
    moves: Moves, *, level: int, rule: Rule = "freestyle", size: int = 15, seed: int = 0
) -> str | None:
    """What the computer plays at this level, unless the game is over. A seed repeats it."""
    game = _position(moves, rule, size)
    number = game.level_move(str(level), whole("seed", seed, 0, LARGEST_SEED))
    return None if number is None else game.name(number)


def env(
    *,
    rule: Rule = "freestyle",
    size: int = 15,
    level: int | None = None,
    colour: Literal["black", "white"] = "black",
    render_mode: str | None = None,
) -> GomokuEnv:
    """A PettingZoo environment. With a ``level``, ``colour`` is the only agent."""
    try:
        from ._gomoku_env import GomokuEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error}: install it with `pip install pettingzoo`") from None
    return GomokuEnv(rule, size, level, colour, render_mode)
