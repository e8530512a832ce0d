import json
import pickle
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pandas as pd
import pytest

import fourfive

pytestmark = pytest.mark.filterwarnings("ignore::fourfive.DataWarning")
BOTH_GAMES = Path(__file__).parents[2] / "crates/analysis/tests/tables/format-1"
STUDY = """
name = "short"
[[condition]]
name = "007"
time_limit_s = 30
[[condition]]
name = "=NA"
rules = "modern"
time_limit_s = 30
[[step]]
type = "games"
"""


@pytest.fixture(scope="module")
def data(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "short.toml").write_text(STUDY)
    for name in ("007", "NA"):
        arguments = ["--bot", "skilled", "--participant", name, "--data", folder / "data"]
        program("study", "run", folder / "short.toml", *arguments)
    return folder / "data"


@pytest.mark.parametrize("rules", ["classic", "modern", "nes"])
def test_an_agents_episodes_verify_and_are_walked_as_it_played_them(rules, program, tmp_path):
    env = fourfive.BlocksPlacementEnv(rules=rules, log_dir=tmp_path, agent="mine")
    random, steps = np.random.default_rng(0), []
    for seed in range(3):
        seen, info = env.reset(seed=seed)
        for _ in range(10):
            action = random.choice(np.flatnonzero(info["action_mask"]))
            steps.append((seen, info["action_mask"], action))
            seen, _, terminated, _, info = env.step(action)
            if terminated:
                break
    pickle.loads(pickle.dumps(env)).close()
    env.close()
    assert len(list(tmp_path.iterdir())) == 3
    program("verify", tmp_path)
    for (seen, mask, action), it in zip(steps, fourfive.decisions(tmp_path), strict=True):
        assert all((seen[part] == it.observation[part]).all() for part in seen)
        assert (mask == it.action_mask).all()
        assert action == it.action == it.afterstates[it.chosen]["action"]
    games = fourfive.read_study(tmp_path)["games"]
    assert games["pieces"].sum() == len(steps) and games["bot"].all()


def test_a_truncated_episode_counts_and_agents_are_not_pooled(tmp_path):
    for agent, steps in (("short", 2), ("long", 3)):
        env = fourfive.BlocksEnv(log_dir=tmp_path, agent=agent, max_episode_steps=steps)
        env.reset(seed=0)
        while not env.step(fourfive.Key.HARD_DROP)[3]:
            pass
    games = fourfive.read_study(tmp_path)["games"].query("included")
    assert games.groupby("condition")["pieces"].mean().to_dict() == {
        "short-modern": 2,
        "long-modern": 3,
    }


def test_an_agents_different_tasks_are_not_pooled(script, tmp_path):
    dealer = script("game.settings.piece")
    tasks = [{}, {"width": 6, "hold": False}, {"dealer": "nicetris"}, {"step_ms": 50}]
    tasks += [{"dealer": dealer, "dealer_settings": {"piece": piece}} for piece in "IO"]
    for task in [*tasks, {"hold": False, "width": 6}]:
        env = fourfive.BlocksEnv(log_dir=tmp_path / "logs", **task)
        env.reset(seed=0)
        env.step(fourfive.Key.HARD_DROP)
        env.close()
    conditions = list(fourfive.read_study(tmp_path / "logs")["games"]["condition"])
    assert len(set(conditions)) == len(tasks)
    assert (conditions[0], conditions[-1]) == ("agent-modern", conditions[1])


def test_a_dig_race_is_reported_as_a_game_with_a_goal(program, tmp_path):
    env = gymnasium.make("fourfive/Blocks-v0", dig_rows=3, log_dir=tmp_path / "logs")
    env.reset(seed=1)
    while not env.step(fourfive.Key.HARD_DROP)[2]:
        pass
    program("study", "report", tmp_path / "logs", "--out", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert 'id="goal-reached"' in page and 'id="survival"' not in page


def test_logging_changes_no_game_of_a_vector_with_a_script(program, script, tmp_path):
    options = {"num_envs": 3, "dealer": script('game.pick(["I", "L", "T"])')}
    actions, scores = np.random.default_rng(0).integers(9, size=(300, 3)), []
    for log_dir in (None, tmp_path / "logs"):
        envs = gymnasium.make_vec("fourfive/Blocks-v0", log_dir=log_dir, **options)
        envs.reset(seed=1)
        scores.append([list(envs.step(row)[4]["score"]) for row in actions])
        envs.close()
    assert scores[0] == scores[1] and len(list(log_dir.iterdir())) > 3
    program("verify", log_dir)


def test_the_tables_have_the_exports_values_in_their_own_types(data, program, tmp_path):
    tables = fourfive.read_study(data)
    assert list(tables["participants"]["participant"]) == ["007", "NA"]
    games = tables["games"]
    assert set(games["condition"]) == {"007", "=NA"}
    types = [str(games[it].dtype) for it in ("lines", "included", "seed", "first_top_out_us")]
    assert types == ["Int64", "boolean", "string", "Int64"]
    program("study", "export", data, "--out", tmp_path)
    for name, table in tables.items():
        exported = pd.read_csv(tmp_path / f"{name}.csv", dtype=object)
        assert exported.shape == table.shape
        for column in table.select_dtypes("number"):
            ours, theirs = table[column].astype(float), exported[column].astype(float)
            assert np.array_equal(ours, theirs, equal_nan=True), column


def test_each_decision_names_its_row_of_the_pieces(data):
    key = ["subject", "game", "attempt", "piece_number"]
    pieces = fourfive.read_study(data)["pieces"].set_index(key)
    found = list(fourfive.decisions(data))
    assert len(found) == pieces["cells"].notna().sum() > 50
    for it in found:
        row = pieces.loc[it.subject, it.game, it.attempt, it.piece_number]
        chosen = it.afterstates[it.chosen]
        assert (row["cleared"], row["eroded_cells"]) == (chosen["lines"], chosen["features"][1])


def test_gomoku_has_a_table_and_no_decisions():
    assert len(fourfive.read_study(BOTH_GAMES)["moves"]) == 27
    assert {it.game for it in fourfive.decisions(BOTH_GAMES)} == {1}


def test_a_damaged_log_is_warned_of_and_missing_data_raise(data, tmp_path):
    log = (data / "NA/game-02.jsonl").read_text()
    shutil.copytree(data / "NA", tmp_path, dirs_exist_ok=True)
    (tmp_path / "game-02.jsonl").write_text(log.replace('"lines":0', '"lines":9', 1))
    with pytest.warns(fourfive.DataWarning, match="game-02"):
        assert {it.game for it in fourfive.decisions(tmp_path)} == {1}
    for read in (fourfive.read_study, fourfive.decisions):
        with pytest.raises(OSError, match="absent"):
            read(tmp_path / "absent")


def test_the_simulator_gives_the_commands_games(program, script):
    for dealer in ("bust-head", script('game.pick(["S", "Z", "I"])')):
        flags = ["--policy", "dellacherie", "--dealer", dealer, "--games", 20, "--seed", 3]
        printed = json.loads(program("blocks", "simulate", *flags, "--max-pieces", 500, "--json"))
        weights = dict(zip(fourfive.FEATURES, [-1, 1, -1, -1, -4, -1], strict=False))
        for policy in ("dellacherie", weights):
            ours = fourfive.simulate(policy, dealer, games=20, seed=3, max_pieces=500)
            assert ours.mean_lines == printed["mean_lines"] == ours.lines.mean()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"policy": "best"}, "bcts"),
        ({"policy": {"hoels": 1}}, "holes"),
        ({"policy": {"holes": np.inf}}, "finite"),
        ({"height": 300}, "height"),
        ({"games": 0}, "games"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
    ],
)
def test_the_simulator_names_a_bad_argument(options, words):
    with pytest.raises(ValueError, match=words):
        fourfive.simulate(**options)
