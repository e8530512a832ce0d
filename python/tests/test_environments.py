import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import fourfive
from fourfive import Key

KEYS, PLACEMENTS = BOTH = "fourfive/Blocks-v0", "fourfive/BlocksPlacement-v0"
RULES = ["classic", "modern", "nes"]
DELLACHERIE = np.array([-1, 1, -1, -1, -4, -1, 0, 0, 0, 0])


def choose(random, info, count=None):
    if "action_mask" not in info:
        return random.integers(len(Key), size=count)
    return (random.random(info["action_mask"].shape) * info["action_mask"]).argmax(-1)


def play(env, info, steps, seed=0):
    random, results = np.random.default_rng(seed), []
    for _ in range(steps):
        results.append(env.step(choose(random, info, getattr(env, "num_envs", None))))
        info = results[-1][4]
    return results


def same(one, other):
    return data_equivalence(tuple(one), tuple(other), exact=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", BOTH)
def test_gymnasium_accepts_it(name, rules):
    check_env(gymnasium.make(name, rules=rules).unwrapped)


@pytest.mark.parametrize("name", BOTH)
def test_a_seed_repeats_and_a_copy_goes_on_alike(name, script):
    path = script('game.pick(["I", "T", "S"])')
    env = gymnasium.make(name, dealer=path)
    runs = [play(env, env.reset(seed=seed)[1], 8) for seed in (6, 5, 5)]
    assert same(runs[1], runs[2]) and not same(runs[0], runs[1])
    path.unlink()
    envs = [pickle.loads(pickle.dumps(env)), copy.deepcopy(env), env]
    first, *others = [play(it, runs[2][-1][4], 60) + [it.reset()] for it in envs]
    assert all(same(first, it) for it in others)


@pytest.mark.parametrize("rules", RULES)
def test_every_afterstate_is_what_its_action_leads_to(rules):
    env, random = fourfive.BlocksPlacementEnv(rules=rules), np.random.default_rng(1)
    (_, info), tried = env.reset(seed=1), 0
    while tried < 3000:
        after = env.afterstates()
        assert list(after["action"]) == list(np.flatnonzero(info["action_mask"]))
        for state in after:
            seen, reward, _, _, then = copy.deepcopy(env).step(state["action"])
            assert (seen["board"] == state["board"]).all() and reward == state["lines"]
            assert then["pieces"] == info["pieces"] + 1
        tried += len(after)
        rating = after["features"] @ DELLACHERIE + random.normal(0, 9, len(after))
        _, _, terminated, _, info = env.step(after["action"][rating.argmax()])
        if terminated:
            _, info = env.reset()


def test_a_t_spin_double_is_offered_and_scored():
    board = "####......\n###...####\n####.#####"
    env = fourfive.BlocksPlacementEnv(
        dealer="sequence:T", starting_board=board, hold=False, reward="attack"
    )
    env.reset(seed=0)
    (double,) = env.afterstates()[env.afterstates()["lines"] == 2]
    _, attack, _, _, info = env.step(double["action"])
    assert (attack, info["score"] >= 1200) == (4, True)


def test_keys_do_what_they_say_and_the_picture_shows_it():
    env = gymnasium.make(KEYS, dealer="sequence:IO", render_mode="ansi")
    seen, _ = env.reset(seed=0)
    assert list(seen["pieces"][:3]) == [1, 0, 4]
    for key in [Key.LEFT] * 4 + [Key.HARD_DROP, Key.HOLD, Key.ROTATE_CLOCKWISE]:
        seen, *_ = env.step(key)
    assert env.render().splitlines()[-1] == "IIII......" and env.render().count("i") == 4
    assert list(seen["pieces"][:2]) == [1, 4] and list(seen["falling"].sum(0)).count(4) == 1
    assert list(seen["board"][-1]) == [1] * 4 + [0] * 6


def test_a_masked_placement_ends_the_episode_and_says_so():
    env = gymnasium.make(PLACEMENTS)
    _, info = env.reset(seed=0)
    _, reward, terminated, _, info = env.step(info["action_mask"].argmin())
    assert (reward, terminated, info["illegal_action"], info["pieces"]) == (0, True, True, 0)


@pytest.mark.parametrize("name", BOTH)
def test_a_vector_plays_what_single_games_play_on_any_number_of_threads(name):
    count = 600 if name == KEYS else 16
    runs = []
    for threads in (1, 3):
        envs = gymnasium.make_vec(name, count, threads=threads)
        assert isinstance(envs, fourfive.BlocksVectorEnv | fourfive.BlocksPlacementVectorEnv)
        runs.append(play(envs, envs.reset(seed=10)[1], 200))
    assert same(*runs) and all(step[0] in envs.observation_space for step in runs[0])

    env, random = gymnasium.make(name), np.random.default_rng(0)
    env.reset(seed=13)
    info, terminated, steps = envs.reset(seed=10)[1], False, iter(runs[0])
    while not terminated:
        seen, reward, terminated, _, _ = env.step(choose(random, info, count)[3])
        all_seen, rewards, ends, _, info = next(steps)
        assert (reward, terminated) == (rewards[3], ends[3])
        assert all((seen[part] == all_seen[part][3]).all() for part in seen)
    seen, _, ends, _, info = next(steps)
    assert not (seen["board"][3].any() or ends[3] or info["pieces"][3])
    assert (seen["pieces"][3] == env.reset()[0]["pieces"]).all()


def test_a_vector_resets_some_pickles_and_takes_gymnasiums_wrappers():
    envs = gymnasium.make_vec(PLACEMENTS, 3, max_episode_steps=4, render_mode="rgb_array")
    play(envs, envs.reset(seed=0)[1], 2)
    _, info = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert list(info["pieces"]) == [2, 0, 2]
    after, games = envs.afterstates()
    assert np.array_equal([games, after["action"]], envs.action_masks().nonzero())
    assert same(play(pickle.loads(pickle.dumps(envs)), info, 9), play(envs, info, 9))
    assert [it.shape for it in envs.render()] == [(23 * 16, 160, 3)] * 3
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    last = play(envs, envs.reset(seed=0)[1], 4)[-1]
    assert last[3].all() and list(last[4]["episode"]["l"]) == [4] * 3


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"rules": "moderm"}, ValueError, "modern"),
        ({"rules": 3}, TypeError, "rules"),
        ({"dealer": "kind"}, ValueError, "nicetris"),
        ({"dealer": "absent.rhai"}, FileNotFoundError, "absent.rhai"),
        ({"dealer": "nes", "dealer_settings": {"a": 1}}, ValueError, "script"),
        ({"widht": 8}, TypeError, "width"),
        ({"width": 1}, ValueError, "wid"),
        ({"height": -4}, ValueError, "height"),
        ({"hold": "yes"}, ValueError, "hold"),
        ({"garbage_rows": 2}, ValueError, "garbage_every_ms"),
        ({"garbage_every_ms": 2000}, ValueError, "garbage_rows"),
        ({"step_ms": 0}, ValueError, "step_ms"),
        ({"step_ms": float("nan")}, ValueError, "step_ms"),
        ({"reward": "joy"}, ValueError, "reward"),
        ({"render_mode": "film"}, ValueError, "render_mode"),
    ],
)
def test_a_bad_argument_is_named(options, error, words):
    with pytest.raises(error, match=words):
        fourfive.BlocksEnv(**options)


def test_a_bad_action_raises_and_changes_nothing():
    env, envs = fourfive.BlocksEnv(), fourfive.BlocksVectorEnv(2)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=0), envs.reset(seed=0)
    for action in (-1, 9, 2**70, 1.5, "left", None):
        with pytest.raises((TypeError, ValueError)):
            env.step(action)
        with pytest.raises((TypeError, ValueError)):
            envs.step([Key.HARD_DROP, action])
    for actions in ([7], [7, 7, 7], [[7, 7]]):
        with pytest.raises(ValueError, match="2"):
            envs.step(actions)
    assert env.step(0)[4]["pieces"] == 0 and not envs.step([0, 0])[4]["pieces"].any()


def test_a_scripts_settings_reach_it_and_its_fault_is_raised(script):
    with pytest.raises(ValueError, match="mine.rhai:1: at once"):
        fourfive.BlocksEnv(dealer=script('throw "at once"'))
    path = script('if game.count > 2000 { throw "no more" } game.settings.piece')
    env = fourfive.BlocksPlacementEnv(dealer=path, dealer_settings={"piece": "O"})
    assert env.reset(seed=0)[0]["pieces"][0] == 4
    with pytest.raises(RuntimeError, match="no more"):
        for _ in range(2000):
            after = env.afterstates()
            env.step(after["action"][(after["features"] @ DELLACHERIE).argmax()])
