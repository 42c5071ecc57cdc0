from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Environments",
    "Problem",
    "Solver",
    "Source",
    "command",
    "render",
    "solve_batch",
    "table",
    "write",
]

VERSION: str

@final
class Source:
    @staticmethod
    def open(path: str | PathLike[str]) -> Source: ...
    @staticmethod
    def of_bytes(name: str, bytes: bytes) -> Source: ...
    @staticmethod
    def of_columns(columns: list[tuple[str, NDArray[np.float64] | list[str]]]) -> Source: ...
    @staticmethod
    def of_arrays(
        points: NDArray[np.float64] | None,
        are_degrees: bool,
        matrix: NDArray[np.float64] | None,
        columns: Sequence[NDArray[np.float64] | None],
        names: Sequence[str] | None,
        fixed_edges: list[tuple[int, int]],
        json: str,
    ) -> Source: ...
    def as_problem(self) -> Problem | None: ...
    def recipe(self) -> tuple[str, tuple[Any, ...]]: ...

@final
class Problem:
    def __new__(
        cls, stops: Source, matrix: Source | None, json: str, threads: int | None
    ) -> Problem: ...
    def size(self) -> int: ...
    def name(self, stop: int) -> str: ...
    def names(self) -> list[str]: ...
    def budgets(self) -> list[float]: ...
    def reading(self) -> str: ...
    def warnings(self) -> list[str]: ...
    def has_unused_prizes(self) -> bool: ...
    def costs(self) -> NDArray[np.float64]: ...
    def read_routes(self, path: str | PathLike[str]) -> list[list[int]]: ...
    def check(self, routes: list[list[int]]) -> dict[str, Any]: ...

@final
class Solver:
    def __new__(
        cls,
        method: str,
        settings: list[tuple[str, str]],
        seed: int,
        threads: int | None,
        time_limit: float | None,
        target: float | None,
        table: NDArray[np.float64] | None,
    ) -> Solver: ...
    def solve(
        self,
        problem: Problem,
        initial_routes: list[list[int]],
        callback: Callable[[dict[str, Any]], object] | None,
    ) -> list[dict[str, Any]]: ...

@final
class Environments:
    @staticmethod
    def of_problem(count: int, problem: Problem) -> Environments: ...
    @staticmethod
    def of_set(count: int, name: str, stops: int, budget: float | None) -> Environments: ...
    def reset(self, seed: int) -> dict[str, NDArray[Any]]: ...
    def step(
        self, actions: NDArray[np.int64], is_strict: bool
    ) -> tuple[
        dict[str, NDArray[Any]], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]
    ]: ...
    def route(self, at: int) -> list[int] | None: ...

def solve_batch(
    solver: Solver, problems: list[Problem], on_progress: Callable[[int], object]
) -> list[dict[str, Any] | str]: ...
def render(problem: Problem, fields: dict[str, Any], extension: str | None) -> str: ...
def write(
    problem: Problem, fields: dict[str, Any], path: str | PathLike[str], inputs: list[str]
) -> None: ...
def table(problem: Problem, fields: dict[str, Any]) -> dict[str, list[Any]]: ...
def command(program: str, words: list[str]) -> int: ...
