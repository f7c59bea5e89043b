"""Unwraps the containers of NumPy, pandas, polars, Arrow and Dask without losing a missing value.

`np.asarray` alone is not safe for that. It drops a masked array's mask, and it gives a null in an
Arrow or polars column whatever value happens to be stored for that row. So each container is asked
for its nulls before it is converted. It also turns a boolean among integers into 0 or 1.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import chain
from operator import getitem, length_hint
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluator.errors import is_boolean

# An array of numbers, or a list of rows in which a missing value is None, NaN or pandas's NA.
Unwrapped = NDArray[Any] | list[Any]

_PLAIN_ROW_TYPES = {list, tuple, np.ndarray}


def frame_library(given: object) -> str | None:
    """The name of the DataFrame library that this comes from, if any."""
    for base in type(given).__mro__:
        package = base.__module__.partition(".")[0]
        if package in ("pandas", "polars", "pyarrow"):
            return package
    return None


def computed(given: Any) -> Any:
    """Turns a Dask collection into the NumPy or pandas object that it stands for."""
    return given.compute() if hasattr(given, "__dask_graph__") else given


def unwrap(given: Any) -> Unwrapped:
    """Returns an array if the values are numbers in rows of one length, and otherwise a list."""
    if isinstance(given, list | tuple):
        rows = list(given)
    else:
        array = _as_array(computed(given))
        holds_text_or_objects = array.dtype.kind in "OUT"
        if array.ndim == 0 or not holds_text_or_objects:
            return array
        rows = array.tolist()
    ids = _as_integer_array(rows)
    return rows if ids is None else ids


def _as_array(given: Any) -> NDArray[Any]:
    if np.ma.is_masked(given):
        values: NDArray[Any] = given.data.astype(object)
        values[given.mask] = None
        return values
    library = frame_library(given)
    if library == "pyarrow":
        return _from_arrow(given)
    if library == "polars":
        return _from_polars(given)
    return np.asarray(given)


def _from_polars(given: Any) -> NDArray[Any]:
    if hasattr(given, "get_columns"):
        return _from_polars_table(given)
    if not hasattr(given, "dtype"):  # such as a LazyFrame, which is refused later
        return np.asarray(given)
    if hasattr(given.dtype, "fields"):  # a struct, whose null rows have nulls in every field
        return _from_polars_table(given.struct.unnest())
    return _object_array(given.to_list()) if _has_polars_null(given) else np.asarray(given)


def _from_polars_table(table: Any) -> NDArray[Any]:
    columns = table.get_columns()
    has_booleans = any(column.dtype.to_python() is bool for column in columns)
    if has_booleans or any(map(_has_polars_null, columns)):
        return _side_by_side([_from_polars(column) for column in columns])
    return np.asarray(table)


def _has_polars_null(column: Any) -> bool:
    """Looks inside lists too, because `null_count` counts only whole rows."""
    if column.null_count() > 0:
        return True
    is_list_column = hasattr(column.dtype, "inner")
    return is_list_column and _has_polars_null(column.explode())


def _from_arrow(given: Any) -> NDArray[Any]:
    if hasattr(given, "columns"):
        return _side_by_side([_from_arrow_column(column) for column in given.columns])
    return _from_arrow_column(given)


def _from_arrow_column(column: Any) -> NDArray[Any]:
    if column.null_count > 0:
        return _object_array(column.to_pylist())
    is_list_column = hasattr(column.type, "value_field")
    if not is_list_column:
        return np.asarray(column)

    if hasattr(column, "combine_chunks"):
        column = column.combine_chunks()
    lengths = np.asarray(column.value_lengths())
    if len(lengths) == 0 or lengths.min() != lengths.max():
        return _object_array(column.to_pylist())
    values = _from_arrow_column(column.flatten())
    return values.reshape(len(lengths), lengths[0], *values.shape[1:])


def _side_by_side(columns: list[NDArray[Any]]) -> NDArray[Any]:
    """Joins the columns of a table."""
    is_uniform = len({(column.dtype, column.shape) for column in columns}) == 1
    if is_uniform:
        return np.stack(columns, axis=1)
    return _object_array(list(zip(*(column.tolist() for column in columns), strict=True)))


def _object_array(items: list[Any]) -> NDArray[Any]:
    """One element for each item, even if the items are lists."""
    return np.fromiter(items, object, len(items))


def _as_integer_array(rows: list[Any]) -> NDArray[Any] | None:
    """Converts nested lists or arrays of integers. Returns None for anything else."""
    first: Any = rows
    depth = 0
    while type(first) in _PLAIN_ROW_TYPES and length_hint(first) > 0:
        first = first[0]
        depth += 1
    if not isinstance(first, int | np.integer):
        return None
    if not _has_only_plain_rows(rows, depth):
        return None

    try:
        ids = np.asarray(rows)
    except ValueError:  # the rows differ in length
        return None
    if ids.dtype.kind not in "iu" or _had_a_boolean(rows, ids):
        return None
    return ids


def _had_a_boolean(rows: list[Any], ids: NDArray[Any]) -> bool:
    suspects = np.argwhere((ids == 0) | (ids == 1)).tolist()
    return any(is_boolean(reduce(getitem, position, rows)) for position in suspects)


def _has_only_plain_rows(rows: list[Any], depth: int) -> bool:
    """Any other type of row, such as a masked array, could hide a missing value from NumPy."""
    for level in range(1, depth):  # the integers themselves are at `depth`
        if not set(map(type, _items_at(level, rows))) <= _PLAIN_ROW_TYPES:
            return False
    return True


def _items_at(level: int, rows: Iterable[Any]) -> Iterable[Any]:
    """Level 1 is the rows, level 2 is their items, and so on."""
    for _ in range(level - 1):
        rows = chain.from_iterable(rows)
    return rows
