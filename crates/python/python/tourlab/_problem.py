"""A problem: its stops, its costs and what is asked of its routes."""

import json
import os
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _inputs, _native
from ._inputs import is_path, is_scalar, text, whole

ARRAYS = ("prizes", "opens", "closes", "latest", "names", "fixed_edges")
TEXTS = ("sheet", "matrix_sheet", "no_road", "unit", "speed", "service", "depart")
SWITCHES = ("directed", "through", "free_start", "free_end", "no_areas")


@dataclass(frozen=True)
class Report:
    """What the checker measured, with every rule that is broken."""

    valid: bool
    length: float
    service: float
    longest: float
    prize: float | None
    faults: list[str]


class Problem:
    """A routing problem that has been read and validated. It can be solved many times.

    The stops are `data`: an (n, 2) or (n, 3) array, a data frame, or a file's path. Or they are
    `lat` and `lon`. `matrix` gives the costs: an array in which infinity forbids an arc, a data
    frame, or a file.

    `prizes`, `service`, `opens`, `closes`, `latest` and `names` hold a value for each stop, and
    `fixed_edges` pairs of indices that must follow each other.
    `start`, `end` and `required` take indices from 0 or names, and `required` a mask too. The other
    keywords are the command line's flags: `budget`, `routes`, `service`, `depart`, `speed`, `unit`,
    `scale`, `free_start`, `free_end`, `through`, `directed`, `no_road`, `junctions`, `column` (a
    dictionary), `sheet`, `matrix_sheet` and `no_areas`.

    Raises ValueError or TypeError for bad input.
    """

    def __init__(
        self,
        data: object = None,
        *,
        matrix: object = None,
        lat: object = None,
        lon: object = None,
        threads: int | None = None,
        **keywords: Any,
    ) -> None:
        keywords = {key: value for key, value in keywords.items() if value is not None}
        given = {key: keywords.pop(key) for key in ARRAYS if key in keywords}
        if not is_scalar(keywords.get("service", 0)):
            given["service"] = keywords.pop("service")
        stops: dict[str, Any] = {
            key: keywords.pop(key) for key in ("start", "end", "required") if key in keywords
        }
        options = {key: _option(key, value) for key, value in keywords.items()}
        threads = None if threads is None else whole(threads, "threads", 1)

        paths: list[Any] = [data, matrix, keywords.get("junctions")]
        self._files = [os.path.abspath(path) for path in paths if is_path(path)]
        self._options = json.dumps(options) if options else "{}"
        self._sources = _inputs.sources(data, matrix, lat, lon, given, self._options)
        if stops:
            self._options = json.dumps(options | self._by_name(stops, threads))
        self._native = _native.Problem(*self._sources, self._options, threads)
        junctions = options.get("junctions")
        self._junctions = None if junctions is None else _native.Source.open(str(junctions))
        for message in self._native.warnings():
            warnings.warn(message, stacklevel=2)

    def _by_name(self, stops: dict[str, Any], threads: int | None) -> dict[str, Any]:
        """The library takes stops by name, so an index needs a table's names read first."""
        known = self._sources[0].as_problem()

        def plain() -> _native.Problem:
            nonlocal known
            if known is None:
                known = _native.Problem(*self._sources, self._options, threads)
            return known

        def name(stop: object, key: str) -> str:
            if isinstance(stop, str):
                return stop
            if key != "required" and not is_scalar(stop):
                return ",".join(map(text, _inputs.floats(stop, key, 1)))
            return plain().name(whole(stop, key))

        named: dict[str, Any] = {key: name(stops[key], key) for key in stops if key != "required"}
        if "required" in stops:
            required = stops["required"]
            is_one = is_scalar(required) and not isinstance(required, set | frozenset)
            required = [required] if is_one else list(required)
            if required and all(isinstance(mark, bool | np.bool_) for mark in required):
                if len(required) != plain().size():
                    raise ValueError(f"expected {plain().size()} marks, found {len(required)}")
                required = np.flatnonzero(required)
            named["required"] = [name(stop, "required") for stop in required]
        return named

    def __len__(self) -> int:
        """The number of stops."""
        return self._native.size()

    def __repr__(self) -> str:
        return f"<tourlab.Problem of {len(self)} stops: {self.reading}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._sources, self._junctions, self._options, self._files

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        (stops, matrix), self._junctions, self._options, self._files = state
        self._sources = stops, matrix
        if self._junctions is None:
            self._native = _native.Problem(stops, matrix, self._options, None)
            return
        # The library takes junctions by path, and their own file may have changed or gone.
        with tempfile.TemporaryDirectory() as folder:
            _, (_, content) = self._junctions.recipe()
            path = Path(folder, "junctions")
            path.write_bytes(content)
            options = json.loads(self._options) | {"junctions": str(path)}
            self._native = _native.Problem(stops, matrix, json.dumps(options), None)

    @property
    def names(self) -> list[str]:
        """Each stop's name."""
        return self._native.names()

    @property
    def reading(self) -> str:
        """How the input was read: which column is what, the unit, and what went unused."""
        return self._native.reading()

    def costs(self) -> NDArray[np.float64]:
        """The cost from each stop to each, for up to 10,000 stops."""
        return self._native.costs()

    def check(self, routes: object) -> Report:
        """Measures a route, several routes, a solution or a route file, as `tourlab check` does."""
        return Report(**self._native.check(self._routes(routes)))

    def _routes(self, routes: Any) -> list[list[int]]:
        if is_path(routes):
            return self._native.read_routes(routes)
        routes = list(getattr(routes, "routes", routes))
        routes = [routes] if routes and is_scalar(routes[0]) else routes
        return [[whole(stop, "a route's stop") for stop in route] for route in routes]


def _amount(value: object) -> str:
    # NaN must be refused by the library, not taken for a missing value.
    return text(value) or str(value)


def _option(key: str, value: Any) -> object:
    """A keyword's value as the library's options hold it."""
    if key == "budget":
        return [_amount(one) for one in ([value] if is_scalar(value) else value)]
    if key in TEXTS:
        return _amount(value)
    if key in SWITCHES:
        return bool(value)
    if key == "routes":
        return whole(value, key, 1)
    if key == "scale":
        if not np.isfinite(float(value)):
            raise ValueError(f"scale must be a number above 0, not {value}")
        return float(value)
    if key == "junctions":
        return os.path.abspath(value)
    if key == "column":
        return {field: text(heading) or "none" for field, heading in dict(value).items()}
    raise TypeError(f"unexpected keyword argument {key!r}")
