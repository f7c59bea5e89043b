"""Unwraps the containers of NumPy, pandas, polars, Arrow and Dask without losing a missing value.

`np.asarray` alone is not safe for that. It drops a masked array's mask, and it gives a null in an
Arrow or polars column whatever value happens to be stored for that row. So each container is asked
for its nulls before it is converted. It also turns a boolean among integers into 0 or 1.
"""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

# An array of numbers, or a list of rows in which a missing value is None, NaN or pandas's NA.
Unwrapped = NDArray[Any] | list[Any]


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


def _as_integer_array(items: list[Any]) -> NDArray[Any] | None:
    """Converts integers, or lists or arrays of them. Returns None for anything else.

    Any other type of row, such as a masked array, could hide a missing value from NumPy.
    """
    if not items or isinstance(items[0], str):
        return None
    types = set(map(type, items))
    if types <= {list, tuple} and len(set(map(len, items))) == 1:
        flat = _as_integer_array(list(chain.from_iterable(items)))
        return None if flat is None else flat.reshape(len(items), -1, *flat.shape[1:])
    if types == {np.ndarray}:
        types = {dtype.type for dtype in {array.dtype for array in items}}
    if bool in types or not all(issubclass(kind, int | np.integer) for kind in types):
        return None
    try:
        ids = np.asarray(items)
    except ValueError:  # the arrays differ in length
        return None
    return ids if ids.dtype.kind in "iu" else None
