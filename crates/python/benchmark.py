"""Times the package in CPU seconds on one core: `benchmark.py JOB [COUNT]`.

features      each feature at a tiny size, a usual one and ten times that; it needs pandas
overhead      a whole call on three stops, and the memory that a large matrix takes
environments  512 environments of 100 stops, beside rl4co's and Jumanji's if those are installed
tours         COUNT uniform tours of 100 stops against LKH; it needs elkai
orienteering  the first COUNT instances of each test set of Kool, van Hoof and Welling (2019)
"""

import importlib.util
import os
import pickle
import resource
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gymnasium
import numpy as np

import tourlab
import tourlab.envs

ENVIRONMENTS, STOPS, CALLS = 512, 100, 1010
# The default method proves the smallest sets. The efforts were chosen on another seed, for cost.
SETTINGS: dict[int, dict[str, Any]] = {
    20: {},
    50: {"method": "search", "set": {"effort": 0.2}},
    100: {"method": "search", "set": {"effort": 0.12}},
}
QUICK = {"method": "nearest-neighbour"}
random = np.random.default_rng(1)


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, float]:
    """A result, and the CPU seconds that it took."""
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def of_stops(stops: int, folder: str) -> dict[str, Callable[[], object]]:
    """The features whose work grows with the stops."""
    import pandas

    points = random.random((stops, 2))
    lat, lon = (points + 50).T
    names = [f"Shop {at}" for at in range(stops)]
    frame = pandas.DataFrame({"name": names, "lat": lat, "lon": lon, "prize": np.ones(stops)})
    frame.to_csv(path := os.path.join(folder, "stops.csv"), index=False)
    best = tourlab.solve(lat=lat, lon=lon, names=names, **QUICK)
    marks = np.arange(stops) % 2 == 0
    return {
        "points": partial(tourlab.Problem, points),
        "nested lists": partial(tourlab.Problem, points.tolist()),
        "named degrees": partial(tourlab.Problem, lat=lat, lon=lon, names=names),
        "a required mask": partial(tourlab.Problem, points, budget=9, start=1, required=marks),
        "a data frame": partial(tourlab.Problem, frame),
        "a file": partial(tourlab.Problem, path),
        "solve": partial(tourlab.solve, points, **QUICK),
        "check": partial(best.problem.check, best.route),
        "pickling": lambda: pickle.loads(pickle.dumps(best)),
        "the summary": best.__str__,
        "to_dict": best.to_dict,
        "to_frame": best.to_frame,
        "to_svg": best.to_svg,
        "GeoJSON": lambda: best.__geo_interface__,
        "write": partial(best.write, os.path.join(folder, "route.csv")),
    }


def of_matrix(stops: int, _: str) -> dict[str, Callable[[], object]]:
    """The features whose work grows with the square of the stops."""
    import pandas

    points = random.random((stops, 2))
    costs, names = tourlab.Problem(points).costs(), [f"Shop {at}" for at in range(stops)]
    frame = pandas.DataFrame(costs, index=names, columns=names)
    return {
        "a matrix": partial(tourlab.Problem, matrix=costs),
        "a matrix in a frame": partial(tourlab.Problem, matrix=frame),
        "costs": tourlab.Problem(points).costs,
        "a learner's table": partial(tourlab.solve, points, method="q-learning", episodes=1),
    }


def of_count(count: int, _: str) -> dict[str, Callable[[], object]]:
    """The features whose work grows with a number of problems of 20 stops."""
    points = random.random((count, 20, 2))
    envs = gymnasium.make_vec("tourlab/Orienteering-v0", num_envs=count)
    return {
        "solve_batch": lambda: tourlab.solve_batch(points, **QUICK).route,
        "make_vec": partial(gymnasium.make_vec, "tourlab/Orienteering-v0", num_envs=count),
        "reset and step": lambda: (envs.reset(), envs.step(np.ones(count, int))),
    }


def features() -> None:
    """Milliseconds at each size: the least of a few runs, or of one if that is slow."""
    families = {
        of_stops: (10, 10_000, 100_000),
        of_matrix: (10, 200, 2_000),
        of_count: (1, 1_000, 10_000),
    }
    for family, sizes in families.items():
        rows: dict[str, str] = {}
        for size in sizes:
            with tempfile.TemporaryDirectory() as folder:
                for name, work in family(size, folder).items():
                    seconds = [timed(work)[1]]
                    seconds += [timed(work)[1] for _ in range(4 if seconds[0] < 0.1 else 0)]
                    rows[name] = rows.get(name, "") + f"{1e3 * min(seconds):10.2f}"
        print(f"{'ms':20}" + "".join(f"{size:10,}" for size in sizes))
        print(*(f"{name:20}{row}" for name, row in rows.items()), sep="\n")


def peak_bytes() -> int:
    """The most memory that this process has held."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def overhead() -> None:
    """A whole call bounds what the binding adds."""
    call = partial(tourlab.solve, np.eye(3, 2), **QUICK)
    seconds = min(timeit.repeat(call, timer=time.process_time, number=1000))
    print(f"a call: {1e3 * seconds:.0f} microseconds")
    costs = random.random((5000, 5000))
    before = peak_bytes()
    problem = tourlab.Problem(matrix=costs, start=7)
    print(f"a matrix, read: {(peak_bytes() - before) / costs.nbytes:.2f} times its size")
    tourlab.solve(problem, **QUICK)
    print(f"solved: {(peak_bytes() - before) / costs.nbytes:.2f} times")


def any_open(mask: np.ndarray) -> np.ndarray:
    """A uniformly random policy."""
    return (random.random(mask.shape) * mask).argmax(1)


# For each call of an environment: its seconds, and the episodes in which it made a move.
Calls = Iterator[tuple[float, int]]


def own_calls(name: str) -> Calls:
    """An episode that ends gets a new problem in its next step."""
    envs = gymnasium.make_vec(f"tourlab/{name}-v0", num_envs=ENVIRONMENTS, stops=STOPS)
    (observation, _), ended = envs.reset(seed=0), np.zeros(ENVIRONMENTS, bool)
    while True:
        moves = (~ended).sum()
        (observation, _, ended, *_), seconds = timed(
            envs.step, any_open(observation["action_mask"])
        )
        yield seconds, moves


def rl4co_calls(name: str) -> Calls:
    """All episodes get new problems together, once the last has ended."""
    import rl4co.envs
    import torch

    torch.set_num_threads(1)
    env = getattr(rl4co.envs, name)(generator_params={"num_loc": STOPS})
    while True:
        state, reset = timed(partial(env.reset, batch_size=[ENVIRONMENTS]))
        while moves := int((~state["done"]).sum()):
            state["action"] = torch.from_numpy(any_open(state["action_mask"].numpy()))
            state, seconds = timed(env.step, state)
            yield reset + seconds, moves
            state, reset = state["next"], 0.0


def jumanji_calls() -> Calls:
    """Under jit and vmap, reusing the state's memory. It has no orienteering."""
    import jax
    from jumanji.environments.routing.tsp import TSP, generator

    env = TSP(generator.UniformGenerator(STOPS))
    begin, move = jax.jit(jax.vmap(env.reset)), jax.jit(jax.vmap(env.step), donate_argnums=0)
    while True:
        keys = jax.random.split(jax.random.PRNGKey(random.integers(2**31)), ENVIRONMENTS)
        (state, seen), reset = timed(lambda keys: jax.block_until_ready(begin(keys)), keys)
        for _ in range(STOPS):
            actions = jax.device_put(any_open(np.asarray(seen.observation.action_mask)))
            (state, seen), seconds = timed(
                lambda *given: jax.block_until_ready(move(*given)), state, actions
            )
            yield reset + seconds, ENVIRONMENTS
            reset = 0.0


def environments() -> None:
    """New problems are timed, the policy and compiling are not. The racers take turns."""
    racers = {f"tourlab {name}": own_calls(name) for name in ("Tour", "Orienteering")}
    if importlib.util.find_spec("rl4co"):
        racers |= {f"rl4co {name}": rl4co_calls(name) for name in ("TSPEnv", "OPEnv")}
    if importlib.util.find_spec("jumanji"):
        racers["Jumanji TSP"] = jumanji_calls()
    rounds = [[[next(calls) for _ in range(CALLS)] for calls in racers.values()] for _ in range(4)]
    for name, (seconds, moves) in zip(racers, np.sum(rounds[1:], (0, 2)) / 3, strict=True):
        steps = CALLS * ENVIRONMENTS
        print(
            f"{name}: {steps / seconds:,.0f} steps a second, {moves / seconds:,.0f} of them moves"
        )


def tours(count: int = 1000) -> None:
    """Uniform tours of 100 stops, against one run of LKH."""
    import elkai

    points = random.random((count, STOPS, 2))
    batch, seconds = timed(partial(tourlab.solve_batch, points, method="search"))
    print(f"tourlab: {batch.length.mean():.5f} in {seconds:.2f} s")
    cities = [{str(at): tuple(xy) for at, xy in enumerate((1e6 * own).tolist())} for own in points]
    routes, seconds = timed(lambda: [elkai.Coordinates2D(own).solve_tsp(runs=1) for own in cities])
    visits = np.take_along_axis(points, np.array(routes).astype(int)[..., None], axis=1)
    lengths = np.linalg.norm(np.diff(visits, axis=1), axis=2).sum(1)
    print(f"LKH: {lengths.mean():.5f} in {seconds:.2f} s")


def kool_set(stops: int, kind: str, count: int, seed: int = 1234) -> dict[str, np.ndarray]:
    """The first instances of a test set of Kool, van Hoof and Welling (2019)."""
    legacy = np.random.RandomState(seed)
    depot, loc = legacy.uniform(size=(10_000, 2)), legacy.uniform(size=(10_000, stops, 2))
    distance = np.linalg.norm(loc - depot[:, None], axis=2)
    prize = {
        "constant": np.ones((10_000, stops)),
        "uniform": (1 + legacy.randint(0, 100, size=(10_000, stops))) / 100,
        "distance": (1 + np.floor(99 * distance / distance.max(1, keepdims=True))) / 100,
    }[kind]
    arrays = {"depot": depot, "loc": loc, "prize": prize}
    budget = np.array({20: 2.0, 50: 3.0, 100: 4.0}[stops])
    return {key: values[:count] for key, values in arrays.items()} | {"max_length": budget}


def greedy_prize(arrays: dict[str, np.ndarray]) -> float:
    """The mean of their greedy baseline, after Tsiligirides: the most prize for the distance."""
    loc, here, left = arrays["loc"], arrays["depot"], arrays["max_length"]
    prize, rows, total = arrays["prize"].copy(), np.arange(len(loc)), 0.0
    home = np.linalg.norm(loc - here[:, None], axis=2)
    while prize.any():
        leg = np.linalg.norm(loc - here[:, None], axis=2)
        prize *= leg + home <= np.reshape(left, (-1, 1))
        best = (prize / np.maximum(leg, 1e-12)).argmax(1)
        total += prize[rows, best].mean()
        here, left, prize[rows, best] = loc[rows, best], left - leg[rows, best], 0
    return total


def orienteering(count: int = 10_000) -> None:
    """Mean prizes, and the time for an instance."""
    print(f"greedy, distance 100: {greedy_prize(kool_set(100, 'distance', count)):.4f}")
    for stops, settings in SETTINGS.items():
        for kind in ("constant", "uniform", "distance"):
            solve = partial(tourlab.solve_batch, **settings)
            batch, seconds = timed(solve, kool_set(stops, kind, count))
            each = 1e3 * seconds / count
            print(f"{kind} {stops}: {batch.prize.mean():.4f}, {each:.1f} ms", flush=True)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (features, overhead, environments, tours, orienteering)}
    if len(sys.argv) < 2 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    jobs[sys.argv[1]](*map(int, sys.argv[2:]))
