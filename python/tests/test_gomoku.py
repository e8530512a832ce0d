import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from fourfive import gomoku

#: Black would make two open threes at h8.
DOUBLE_THREE = "f8 a1 g8 o1 h6 a15 h7 o15"


def point(name):
    return (15 - int(name[1:])) * 15 + ord(name[0]) - ord("a")


def after(moves, **options):
    env = gomoku.env(**options)
    env.reset(seed=0)
    for name in moves.split():
        env.step(point(name))
    return env


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("opponent", [{}, {"level": 1}, {"level": 2, "colour": "white"}])
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
def test_pettingzoo_accepts_it(rule, opponent):
    api_test(gomoku.env(rule=rule, size=9, **opponent), num_cycles=100)
    seed_test(lambda: gomoku.env(rule=rule, size=9, **opponent), num_cycles=20)


def test_the_mask_follows_the_rule_and_a_masked_point_loses():
    assert after(DOUBLE_THREE).last()[0]["action_mask"][point("h8")]
    env = after(DOUBLE_THREE, rule="renju")
    assert env.observe("black")["action_mask"].sum() == 225 - 9
    assert not env.observe("white")["action_mask"].any()
    env.step(env.action("h8"))
    assert env.rewards == {"black": -1, "white": 1} and env.infos["black"]["illegal_action"]


@pytest.mark.parametrize(("rule", "wins"), [("freestyle", True), ("standard", False)])
def test_six_in_a_row_win_only_in_freestyle(rule, wins):
    env = after("a8 a1 b8 a3 c8 a5 e8 c1 f8 c3 d8", rule=rule)
    assert env.last()[1:3] == (-wins, wins)


def test_the_computer_beats_random_play_and_a_pickle_plays_on_alike():
    env = after("h8", level=3, render_mode="rgb_array")
    games = []
    for it in (pickle.loads(pickle.dumps(env)), env):
        random = np.random.default_rng(0)
        while not it.last()[2]:
            it.step(random.choice(np.flatnonzero(it.last()[0]["action_mask"])))
        games.append((it.last()[1], it.moves))
    assert games[0] == games[1] and games[0][0] == -1
    assert list(env.render()[187, 187]) == [20] * 3 and env.sgf().count(";B[") >= 5


def test_the_engine_and_the_solver_find_the_win():
    four = "h8 g8 i8 a1 j8 a3 k8 a5"
    assert gomoku.move(four, level=4) == gomoku.analyse(four, seconds=0.2)[0].move == "l8"
    assert gomoku.analyse("h8 i9", seconds=1e-6)
    solution = gomoku.solve(DOUBLE_THREE)
    assert solution.result == "win" and len(solution.line) > 1
    assert gomoku.solve(DOUBLE_THREE, fours_only=True).result == "none"
    assert gomoku.move(f"{four} l8", level=1) is None and gomoku.analyse(f"{four} l8") == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gomoku.solve("h8 h8"), "move 2"),
        (lambda: gomoku.solve("z99"), "move 1"),
        (lambda: gomoku.analyse("h8", seconds=-1), "seconds"),
        (lambda: gomoku.env(rule="go"), "renju"),
        (lambda: gomoku.env(size=3), "3"),
        (lambda: gomoku.env(level=99), "99"),
        (lambda: after("").step(225), "224"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
