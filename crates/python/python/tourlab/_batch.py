"""Solving many problems at once."""

import operator
import os
import sys
import time
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._inputs import is_scalar
from ._problem import Problem
from ._solution import Solution
from ._solve import take_solver, warn_of_unused_prizes

# For these keywords, the dimensions of one instance's value. One more makes it a value for each.
DIMENSIONS = {"data": 2, "matrix": 2, "budget": 0, "start": 0, "end": 0, "routes": 0} | {
    key: 1 for key in ("lat", "lon", "prizes", "service", "opens", "closes", "latest", "required")
}
# A labelled set may hold these beside its problems. Any other array could be a rule that is missed.
LABELS = {"route", "length", "status", "bound", "gap"}


class Batch:
    """The solutions of `solve_batch`, in order.

    `status`, `length`, `prize`, `longest`, `bound`, `gap` and `seconds` are arrays with an entry
    for each instance, NaN where there is none. An instance that was refused has the status "error"
    and its message in `errors`, and indexing it raises that message. A slice is a `Batch`.
    """

    def __init__(self, results: list[Solution | str]) -> None:
        self._results = results
        self.errors = {at: error for at, error in enumerate(results) if isinstance(error, str)}
        self.status = np.array([getattr(result, "status", "error") for result in results])
        self.length = self._numbers("length")
        self.prize = self._numbers("prize")
        self.longest = self._numbers("longest")
        self.bound = self._numbers("bound")
        self.gap = self._numbers("gap")
        self.seconds = self._numbers("seconds")

    def _numbers(self, name: str) -> NDArray[np.float64]:
        return np.array([getattr(result, name, None) for result in self._results], np.float64)

    @cached_property
    def route(self) -> NDArray[np.int64]:
        """A row for each instance's single route, filled up with -1."""
        routes = [getattr(result, "route", None) for result in self._results]
        found = {at: route for at, route in enumerate(routes) if route is not None}
        table = np.full((len(routes), max(map(len, found.values()), default=0)), -1, np.int64)
        for at, route in found.items():
            table[at, : len(route)] = route
        return table

    def __len__(self) -> int:
        return len(self._results)

    @overload
    def __getitem__(self, at: int) -> Solution: ...
    @overload
    def __getitem__(self, at: slice) -> "Batch": ...
    def __getitem__(self, at: int | slice) -> "Solution | Batch":
        if isinstance(at, slice):
            return Batch(self._results[at])
        result = self._results[operator.index(at)]
        if isinstance(result, str):
            raise ValueError(f"instance {at}: {result}")
        return result

    def __iter__(self) -> Iterator[Solution]:
        return (self[at] for at in range(len(self)))

    def __repr__(self) -> str:
        statuses, counts = np.unique(self.status, return_counts=True)
        tally = ", ".join(f"{n} {status}" for status, n in zip(statuses, counts, strict=True))
        return f"<tourlab.Batch: {tally}>"


def solve_batch(
    data: object = None,
    *,
    progress: bool | None = None,
    **keywords: Any,
) -> Batch:
    """Solves many problems, one on each core at a time.

    It takes the keywords of `solve`, but for `initial`, `callback` and `output`. Arrays have a
    leading dimension, or are lists where sizes differ; a value without one holds for every
    instance. `data` may also be a list of `Problem`, an .npy file, or an .npz file or mapping with
    rl4co's arrays `locs` (or `loc`) and, for orienteering, `depot`, `prize` and `max_length`.

    Each instance gets the answer that `solve` gives it, and the whole `time_limit`. `progress`
    shows a bar, by default on a terminal or in a notebook.
    """
    solver = take_solver(keywords)
    if isinstance(data, str | os.PathLike):
        data = np.load(data)
        if isinstance(data, np.lib.npyio.NpzFile):
            with data as arrays:
                data = dict(arrays)
    values = (_data_set(data) if isinstance(data, Mapping) else {"data": data}) | keywords
    each: dict[str, Any] = {key: value for key, value in values.items() if _is_for_each(key, value)}
    counts = {key: len(value) for key, value in each.items()}
    if not counts.keys() & {"data", "matrix", "lat"}:
        raise ValueError("a batch needs points of the shape (count, n, 2), or a stack of matrices")
    if len(set(counts.values())) > 1:
        raise ValueError(f"the leading dimensions differ: {counts}")

    results: list[Any] = []
    for own in zip(*each.values(), strict=True):
        try:
            results.append(_problem(values | dict(zip(each, own, strict=True))))
        except ValueError as error:
            results.append(str(error))
    problems = {at: problem for at, problem in enumerate(results) if isinstance(problem, Problem)}
    if results and not problems:
        raise ValueError(f"instance 0: {results[0]}")
    if any(len(problem._native.budgets()) > 1 for problem in problems.values()):
        raise ValueError("each instance of a batch takes one budget")
    for problem in list(problems.values())[:1]:
        warn_of_unused_prizes(problem)

    bar = _Bar(len(problems), progress)
    try:
        solved = _native.solve_batch(solver, [own._native for own in problems.values()], bar.draw)
    finally:
        bar.clear()
    for (at, problem), found in zip(problems.items(), solved, strict=True):
        results[at] = found if isinstance(found, str) else Solution(problem, **found)
    return Batch(results)


def _problem(values: dict[str, Any]) -> Problem:
    if not isinstance(values["data"], Problem):
        return Problem(**values)
    if unused := values.keys() - {"data", "threads"}:
        raise TypeError(f"a batch of Problems takes no keyword argument {unused.pop()!r}")
    return values["data"]


def _is_for_each(key: str, value: Any) -> bool:
    if key not in DIMENSIONS or value is None:
        return False
    if not isinstance(value, list | tuple):
        return bool(np.ndim(value) > DIMENSIONS[key])
    if not value or (key == "data" and isinstance(value[0], Problem | str | os.PathLike)):
        return key in ("data", "matrix", "lat")
    return (0 if is_scalar(value[0]) else np.ndim(value[0])) >= DIMENSIONS[key]


def _data_set(arrays: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords for a set in the layout of rl4co and of Kool, van Hoof and Welling (2019)."""
    unknown = arrays.keys() - {"locs", "loc", "depot", "prize", "max_length"} - LABELS
    if unknown or not arrays.keys() & {"locs", "loc"}:
        raise ValueError(f"expected locs, and perhaps depot, prize and max_length: {[*arrays]}")
    points, prizes = np.asarray(arrays.get("locs", arrays.get("loc"))), arrays.get("prize")
    if "depot" in arrays:
        depots = np.asarray(arrays["depot"]).reshape(len(points), 1, -1)
        points = np.concatenate([depots, points], axis=1)
        prizes = None if prizes is None else np.pad(prizes, [(0, 0), (1, 0)])
    budgets = arrays.get("max_length")
    budgets = None if budgets is None else np.broadcast_to(np.ravel(budgets), len(points))
    return {"data": points, "prizes": prizes, "budget": budgets}


class _Bar:
    """A progress bar on standard error. Quick work shows none."""

    WIDTH = 30
    PAUSE = 0.25

    def __init__(self, total: int, is_wanted: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._is_shown = is_watched if is_wanted is None else is_wanted
        self._total, self._line = total, ""
        self._began = self._drawn = time.monotonic()

    def draw(self, done: int) -> None:
        now = time.monotonic()
        if self._is_shown and now - self._drawn >= self.PAUSE:
            filled = "#" * (self.WIDTH * done // max(self._total, 1))
            self._line = f"[{filled:{self.WIDTH}}] {done}/{self._total}, {now - self._began:.0f} s"
            self._drawn = now
            print("\r" + self._line, end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._line:
            print("\r" + " " * len(self._line), end="\r", file=sys.stderr, flush=True)
