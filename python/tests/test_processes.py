"""Signals and forks."""

import multiprocessing
import os
import signal

import gymnasium
import numpy as np
import pytest

import fourfive

pytestmark = [
    pytest.mark.skipif(os.name != "posix", reason="it needs fork and timers"),
    pytest.mark.filterwarnings("ignore::fourfive.DataWarning", "ignore::DeprecationWarning"),
]


def in_a_fork(work):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_ctrl_c_during_a_vectors_step_is_raised():
    envs = gymnasium.make_vec("fourfive/Blocks-v0", num_envs=4096, threads=1)
    envs.reset(seed=1)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for _ in range(10):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
                for _ in range(500):
                    envs.step(np.zeros(4096, int))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_a_fork_reads_logs_as_its_parent_did_and_leaves_an_open_one_alone(program, tmp_path):
    env = fourfive.BlocksEnv(log_dir=tmp_path)
    env.reset(seed=1)

    def finish():
        env.step(fourfive.Key.HARD_DROP)
        env.close()

    def read():
        assert list(fourfive.read_study(tmp_path)["games"]["pieces"]) == [2]
        assert len(list(fourfive.decisions(tmp_path))) == 2

    env.step(fourfive.Key.HARD_DROP)
    in_a_fork(finish)
    finish()
    program("verify", tmp_path)
    read()
    in_a_fork(read)
