"""Turns Python's values into what the library reads: arrays, columns of cells or a file."""

import datetime
import math
import numbers
import operator
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Source

# The keywords that hold a value for each stop, and the heading that each stands for.
NUMERIC_COLUMNS = {
    "prizes": "prize",
    "service": "service",
    "opens": "opens",
    "closes": "closes",
    "latest": "latest",
}


def restore(constructor: str, arguments: tuple[Any, ...]) -> Source:
    """Unpickles a source."""
    source: Source = getattr(Source, constructor)(*arguments)
    return source


def is_path(value: object) -> bool:
    """Whether a value names a file."""
    return isinstance(value, str | os.PathLike)


def is_frame(value: object) -> bool:
    """Whether a value is a data frame with headings, or a mapping of columns."""
    headings = getattr(value, "columns", None)
    if headings is None:
        return isinstance(value, Mapping)
    return any(isinstance(heading, str) for heading in headings)


def is_scalar(value: object) -> bool:
    """Whether a value is one amount, and not one for each stop."""
    return isinstance(value, str | float | int) or np.ndim(value) == 0  # type: ignore[arg-type]


def whole(value: object, name: str, least: int = 0) -> int:
    """A whole number that the library can hold."""
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number < 2**64:
        raise ValueError(f"{name} must be a whole number from {least}, not {number}")
    return number


def floats(value: object, name: str, dimensions: int, missing: float = np.nan) -> NDArray[Any]:
    """An array of float64, which is the given one if that will do."""
    array = np.asanyarray(value)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if isinstance(array, np.ma.MaskedArray):
        array = np.ma.filled(array.astype(np.float64), missing)
    elif array.dtype.kind == "O":
        array = np.where(np.equal(array, np.array(None)), missing, array)
    if array.size == 0 and array.ndim < dimensions:
        array = array.reshape((0,) * dimensions)
    if array.ndim != dimensions:
        raise ValueError(f"{name} must have {dimensions} dimensions, not the shape {array.shape}")
    try:
        array = np.asarray(array, np.float64)
    except OverflowError as error:
        raise ValueError(f"{name}: {error}") from None
    return array if array.flags.aligned else array.copy()


def text(value: object) -> str:
    """A value as a cell or a flag would hold it. A missing one is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    # One number in an array, or in a tensor of PyTorch or JAX.
    if getattr(value, "ndim", None) == 0 and not isinstance(value, np.generic):
        return "" if value is np.ma.masked else text(np.asarray(value)[()])
    # pandas' NA and NaT, told apart without importing pandas.
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, datetime.timedelta | np.timedelta64):
        seconds = float(np.timedelta64(value) / np.timedelta64(1, "s"))
        return "" if np.isnan(seconds) else f"{seconds / 60!r}min"
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        return "" if math.isnan(value) else repr(float(value)).removesuffix(".0")
    return str(value)


def frame_columns(frame: object) -> list[tuple[str, Any]]:
    """A frame's headings and columns. An index of labels comes first."""
    table: Any = frame
    if hasattr(table, "items"):
        columns = [(str(heading), column) for heading, column in table.items()]
    else:
        columns = [(str(heading), table[heading]) for heading in table.columns]
    index = None if isinstance(frame, Mapping) else getattr(frame, "index", None)
    if index is not None and index.name not in [heading for heading, _ in columns]:
        is_square = len(index) == len(columns) and [*map(str, index)] == [*dict(columns)]
        if is_square or index.name is not None or index.dtype.kind not in "iu":
            columns.insert(0, ("" if is_square else str(index.name or "name"), index))
    return columns


def cells_of(column: Any) -> NDArray[np.float64] | list[str]:
    """A column as numbers, if float64 holds them exactly, or else as text."""
    dtype = getattr(column, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind in "fiu":
        array = floats(column, "a column", 1)
        if dtype.kind == "f" or np.abs(array).max(initial=0) < 2**53:
            return array
    values = column.to_list() if hasattr(column, "to_list") else list(column)
    kinds = set(map(type, values))
    if kinds == {float}:
        return np.array(values)
    return values if kinds == {str} else [text(value) for value in values]


def of_columns(columns: list[tuple[str, Any]]) -> Source:
    """A table of cells."""
    return Source.of_columns([(heading, cells_of(column)) for heading, column in columns])


def points_of(data: object, lat: object, lon: object) -> NDArray[Any] | None:
    """The coordinates, latitude first if they are degrees."""
    if lat is not None or lon is not None:
        if lat is None or lon is None or data is not None:
            raise TypeError("lat and lon go together, and in place of other stops")
        return np.stack([floats(lat, "lat", 1), floats(lon, "lon", 1)], axis=1)
    if data is None:
        return None
    if getattr(data, "ndim", None) == 3:
        raise ValueError("the points have 3 dimensions; solve_batch takes many problems at once")
    points = floats(data, "the points", 2)
    if points.size and points.shape[1] not in (2, 3):
        raise ValueError(
            f"the points must have the shape (n, 2) or (n, 3), not {points.shape}; "
            "give costs as matrix="
        )
    return points


def holds_text(column: object) -> bool:
    """Whether a column has cells such as "08:00", which only the reader of tables knows."""
    array = np.asarray(column)
    if array.dtype.kind == "O":
        return not all(cell is None or isinstance(cell, numbers.Real) for cell in array.flat)
    return array.dtype.kind in "Um"


def cost_source(matrix: object, options: str) -> Source:
    """Costs that stand beside the stops."""
    if isinstance(matrix, str | os.PathLike):
        return Source.open(matrix)
    if is_frame(matrix):
        return of_columns(frame_columns(matrix))
    cells = floats(matrix, "the matrix", 2, np.inf)
    return Source.of_arrays(None, False, cells, [None] * 5, None, [], options)


def sources(
    data: object, matrix: object, lat: object, lon: object, given: dict[str, Any], options: str
) -> tuple[Source, Source | None]:
    """The stops, and their costs if those are apart. `given` has the other arrays."""
    if data is None and lat is None and lon is None:
        if matrix is None:
            raise TypeError("give points, a data frame, a file, lat and lon, or a matrix")
        if not given and (is_path(matrix) or is_frame(matrix)):
            return cost_source(matrix, options), None
    if isinstance(data, str | os.PathLike):
        if given or lat is not None or lon is not None:
            raise TypeError("a file has its own columns, which column= can choose among")
        return Source.open(data), None if matrix is None else cost_source(matrix, options)

    is_table = is_frame(data) and lat is None and lon is None
    points = None if is_table else points_of(data, lat, lon)
    is_plain = not (is_table or is_path(matrix) or is_frame(matrix))
    if is_plain and not any(holds_text(given[key]) for key in NUMERIC_COLUMNS if key in given):
        cells = None if matrix is None else floats(matrix, "the matrix", 2, np.inf)
        amounts = [floats(given[key], key, 1) if key in given else None for key in NUMERIC_COLUMNS]
        names = [text(name) for name in given["names"]] if "names" in given else None
        edges = [(whole(a, "a stop"), whole(b, "a stop")) for a, b in given.get("fixed_edges", [])]
        degrees = lat is not None
        return Source.of_arrays(points, degrees, cells, amounts, names, edges, options), None
    if "fixed_edges" in given:
        raise TypeError("fixed_edges goes with arrays of numbers")

    columns = frame_columns(data) if is_table else []
    if points is not None:
        axes = ("lat", "lon") if lat is not None else ("x", "y", "z")
        columns += zip(axes, points.T, strict=False)
    columns += [(NUMERIC_COLUMNS.get(key, "name"), column) for key, column in given.items()]
    return of_columns(columns), None if matrix is None else cost_source(matrix, options)
