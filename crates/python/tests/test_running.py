"""Callbacks, Ctrl-C, threads, forks and batches."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tourlab

MANY = np.random.default_rng(0).random((600, 2))
SETS = np.random.default_rng(1).random((6, 15, 2))


def test_a_callback_sees_better_routes_and_can_stop_the_run():
    seen = []
    best = tourlab.solve(MANY, method="search", set={"effort": 0.2}, callback=seen.append)
    lengths = [solution.length for solution in seen]
    assert len(seen) > 1 and lengths == sorted(set(lengths), reverse=True)
    assert best.problem.check(seen[-1]).length == best.length

    stopped = tourlab.solve(MANY, time_limit=300, callback=lambda _: True)
    assert stopped.stop_reason == "interrupted" and len(stopped.route) == len(MANY)
    with pytest.raises(ZeroDivisionError):
        tourlab.solve(MANY, time_limit=300, callback=lambda _: 1 / 0)


@pytest.mark.parametrize("solve", [tourlab.solve, lambda x, **k: tourlab.solve_batch([x] * 9, **k)])
def test_ctrl_c_raises_and_leaves_nothing_computing(solve):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only because the GIL is released.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        solve(MANY, time_limit=300)
    before = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - before < 0.1


def length_of(points):
    return tourlab.solve(points).length


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_forks_and_batches_agree():
    lengths = [length_of(points) for points in SETS]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(length_of, SETS)) == lengths
    with multiprocessing.get_context("fork").Pool(2) as workers:
        assert workers.map_async(length_of, SETS).get(timeout=120) == lengths
    for threads in (1, 2):
        assert tourlab.solve_batch(SETS, threads=threads).length.tolist() == lengths


def test_one_bad_instance_does_not_lose_the_others():
    points = SETS.copy()
    points[2, 4, 0] = np.nan
    batch = tourlab.solve_batch(points)
    assert list(batch.errors) == [2] and batch.status[2] == "error"
    assert np.isnan(batch.length).tolist() == [at == 2 for at in range(6)]
    assert (batch.route[2] == -1).all() and (batch.route[3] == batch[3].route).all()
    with pytest.raises(ValueError, match='instance 2: .*stop "4"'):
        batch[2]


def test_values_are_shared_or_one_for_each(tmp_path):
    prizes, budgets = np.random.default_rng(2).random((6, 15)), np.linspace(1, 2, 6)
    prizes[:, 0] = 0
    alone = zip(SETS, prizes, budgets, strict=True)
    expected = [tourlab.solve(x, prizes=p, budget=b).prize for x, p, b in alone]
    assert tourlab.solve_batch(SETS, prizes=prizes, budget=budgets).prize.tolist() == expected
    assert tourlab.solve_batch(SETS, prizes=prizes[0], budget=1).prize[0] == expected[0]

    path = tmp_path / "op14.npz"
    np.savez(path, locs=SETS[:, 1:], depot=SETS[:, 0], prize=prizes[:, 1:], max_length=budgets)
    assert tourlab.solve_batch(path).prize.tolist() == expected
    assert [len(best.route) for best in tourlab.solve_batch([SETS[0][:4], SETS[1]])] == [4, 15]
    with pytest.raises(ValueError, match="leading dimensions"):
        tourlab.solve_batch(SETS, budget=[1, 2])
    with pytest.raises(ValueError, match="one budget"):
        tourlab.solve_batch(SETS, budget=[[1, 2]] * 6)


def test_a_labelled_set_is_solved_again_from_its_file(tmp_path):
    batch = tourlab.solve_batch(SETS)[:2]
    np.save(tmp_path / "set.npy", SETS[:2])
    np.savez(tmp_path / "set.npz", locs=SETS[:2], route=batch.route, gap=batch.gap)
    for name in ("set.npy", "set.npz"):
        assert (tourlab.solve_batch(tmp_path / name).route == batch.route).all()
    with pytest.raises(ValueError, match="demand"):
        tourlab.solve_batch({"locs": SETS, "demand": np.ones((6, 15))})


def test_a_budget_may_be_a_tensor():
    class Tensor:
        ndim = 0

        def __array__(self, dtype=None, copy=None):
            return np.array(1.5, np.float32)

    assert tourlab.solve(SETS[0], budget=Tensor()).budget == 1.5


def test_a_long_batch_draws_its_bar(capsys):
    tourlab.solve_batch([MANY] * 2, time_limit=0.4, threads=1, progress=True)
    assert "/2" in capsys.readouterr().err
