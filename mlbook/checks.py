"""Turn what a caller passes into arrays, or say what is wrong with it.

The checks live here so that the functions the book shows can stay short.
Rows are paired by position: a pandas index is ignored. Columns are paired by
name when both tables have names, and otherwise by position.
"""

from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array

Names = tuple[Hashable, ...] | None  # of columns; a plain array has none
LARGEST = 1e150  # the square of anything bigger may overflow


def floats(values: ArrayLike, name: str) -> Array:
    """Numbers in any shape."""
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":  # NumPy would make a number even of NaT
            raise TypeError(f"it holds {given.dtype}")
        return given.astype(float, order="C", copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must hold only numbers, in rows of one length: {error}"
        ) from None


def shaped(table: Array, name: str) -> Array:
    """The array, if it has rows and columns."""
    if table.shape[:1] == (0,):
        raise ValueError(f"{name} has 0 rows; at least 1 is needed")
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(
            f"{name} must be a table of rows and columns, such as [[1, 2]], "
            f"in rows of one length, but its shape is {table.shape}"
        )
    return table


def features(X: ArrayLike, name: str = "X") -> Array:
    """A table of finite numbers, a row for each object."""
    table = shaped(floats(X, name), name)
    if not -LARGEST <= table.min() <= table.max() <= LARGEST:  # NaN fails too
        row, column = np.argwhere(~(np.abs(table) <= LARGEST))[0]
        raise ValueError(
            f"{name} has {table[row, column]} in row {row}, column {column}; "
            f"every value must be finite, and at most {LARGEST:g} in size"
        )
    return table


def names(X: object) -> Names:
    """The column names of a DataFrame, or of the one that gave these `Parameters`."""
    columns = getattr(X, "columns", None)
    return None if columns is None else tuple(columns)


def by_name(rows: Any, trained: Names, name: str) -> Any:
    """A DataFrame with its columns in the order of training; other rows as they are."""
    given = names(rows)
    if given is None or trained is None or given == trained:
        return rows
    if set(given) != set(trained) or not len(given) == len(set(given)) == len(trained):
        raise ValueError(
            f"the columns are {list(given)} in {name} "
            f"but {list(trained)} in the training rows"
        )
    return rows[list(trained)]


def queries(rows: ArrayLike, trained: Names, width: int, name: str = "X") -> Array:
    """`features` with the columns that a model has learnt from, in their order."""
    table = features(by_name(rows, trained, name), name)
    same_width(table.shape[1], width, name)
    return table


def tables(X: ArrayLike, rows: ArrayLike, name: str = "queries") -> tuple[Array, Array]:
    """`features` of X, and `queries` with its columns."""
    table = features(X)
    return table, queries(rows, names(X), table.shape[1], name)


class Parameters(np.ndarray[Any, Any]):
    """An array that remembers the column names of the table it was learnt from."""

    columns: Names = None

    def __array_finalize__(self, source: Any) -> None:
        self.columns = names(source)

    def __array_wrap__(self, array: Any, _: Any = None, lone: bool = False) -> Any:
        """Arithmetic on parameters gives plain arrays and numbers."""
        return array[()] if lone else np.asarray(array)


def remembering(parameters: Array, columns: Names) -> Array:
    """The parameters, from which `names` can read the columns if there were any."""
    if columns is None:
        return parameters
    marked = parameters.view(Parameters)
    marked.columns = columns
    return marked


def same_width(width: int, trained: int, name: str) -> None:
    """Refuse a table with other columns than the model has learnt from."""
    if width != trained:
        raise ValueError(
            f"the number of columns is {width} in {name} "
            f"but {trained} in the training rows"
        )


def labels(y: ArrayLike, rows: int | None = None, name: str = "y") -> Array:
    """One label for each of `rows` objects, none of them missing."""
    column = np.asarray(y)
    if column.ndim != 1:
        raise ValueError(
            f"{name} must be a single column of labels, but its shape is {column.shape}"
        )
    if column.dtype.kind in "Uf" and isinstance(y, Sequence):
        given = np.asarray(y, dtype=object)
        if given.tolist() != column.tolist():
            column = given  # or NumPy would turn 1 into "1", and round 2**63 + 1
    if rows is not None and len(column) != rows:
        raise ValueError(f"{name} has {len(column)} labels for {rows} rows")
    if len(column) == 0:
        raise ValueError(f"{name} has 0 labels; at least 1 is needed")
    if column.dtype.kind in "mM":  # in nanoseconds, they would turn into numbers
        column = column.astype(f"{column.dtype.kind}8[us]").astype(object)
    if column.dtype == object:
        for kind in set(map(type, column)):
            if not issubclass(kind, Hashable):
                raise ValueError(f"{name} holds a {kind.__name__}, which is no label")
        missing = np.array([_is_missing(label) for label in column])
    else:
        missing = column != column
    if missing.any():
        raise ValueError(f"{name} has no label in row {missing.argmax()}")
    return column


def _is_missing(value: Any) -> bool:
    """Whether this is None, NaN, or pandas' NA or NaT."""
    same = value == value
    return value is None or not (isinstance(same, bool | np.bool_) and same)


def flags(y: ArrayLike, rows: int | None = None, name: str = "y") -> Array:
    """True or False for each of `rows` objects; 1 and 0 will do."""
    column = labels(y, rows, name)
    for value in dict.fromkeys(column.tolist()):
        if value not in (True, False):
            raise ValueError(
                f"{name} must hold only True and False, but it holds {value!r}; "
                f'compare it with the class that you seek, as in {name} == "Yes"'
            )
    return column.astype(bool)


def two_classes(y: ArrayLike, rows: int | None = None) -> Array:
    """Like `flags`, with at least one of each."""
    y = flags(y, rows)
    if y.all() or not y.any():
        raise ValueError(f"y must hold both True and False, but it is all {y[0]}")
    return y


def numbers(y: ArrayLike, rows: int | None = None, name: str = "y") -> Array:
    """A finite number for each of `rows` objects."""
    return features(labels(y, rows, name)[:, None], name)[:, 0]


def answers(y: ArrayLike, other: ArrayLike, rows: int | None, name: str) -> Array:
    """Like `labels`, for labels that will be compared with those of `y`."""
    column = labels(other, rows, name)
    ours, theirs = _kinds(labels(y)), _kinds(column)
    if not ours & theirs:
        raise ValueError(
            f"y holds {ours.pop()} but {name} holds {theirs.pop()}, "
            "so no two labels can be equal"
        )
    return column


def _kinds(column: Array) -> set[str]:
    different = set(column.tolist())
    return {"numbers" if isinstance(v, Real | np.bool_) else "words" for v in different}


def whole(value: Any, name: str, low: int, high: float = np.inf) -> int:
    """A whole number from `low` to `high`."""
    number = isinstance(value, Integral) and not isinstance(value, bool)
    if number and low <= value <= high:
        return int(value)
    span = f"of at least {low}" if high == np.inf else f"from {low} to {high}"
    raise _wrong(name, f"a whole number {span}", value)


def row_numbers(rows: ArrayLike, count: int) -> Array:
    """For each query, a list of numbers of the `count` training rows."""
    rows = np.asarray(rows)
    table = rows.ndim == 2 and rows.size and rows.dtype.kind in "iu"
    if not (table and 0 <= rows.min() <= rows.max() < count):
        raise ValueError(
            f"rows must hold a list of row numbers from 0 to {count - 1} "
            "for each query, as neighbour_rows gives them"
        )
    return rows


def listed(values: Iterable[int], name: str) -> list[int]:
    """The values of the hyperparameter `name` that are to be tried."""
    if not np.iterable(values):
        raise _wrong(f"{name}s", "a list, such as [1, 3]", values)
    values = list(values)
    if not values:
        raise ValueError(f"{name}s is empty; give at least one {name} to try")
    return values


def share(value: Any, name: str, *, zero: bool = False, one: bool = False) -> float:
    """A number between 0 and 1, which may be either end only if that is allowed."""
    number = float(value) if isinstance(value, Real) else np.nan
    if 0 < number < 1 or (zero and number == 0) or (one and number == 1):
        return number
    low, high = "at least" if zero else "above", "at most" if one else "below"
    raise _wrong(name, f"{low} 0 and {high} 1", value)


def amount(value: Any, name: str, *, zero: bool = False) -> float:
    """A finite number above 0, which may be 0 only if that is allowed."""
    number = float(value) if isinstance(value, Real) else np.nan
    if 0 < number < np.inf or (zero and number == 0):
        return number
    raise _wrong(name, "0 or a positive number" if zero else "a positive number", value)


def generator(seed: int) -> "np.random.Generator":
    """The random numbers that this seed gives."""
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise _wrong("seed", "a whole number of at least 0", seed) from None


def instance(value: object, kind: type, name: str) -> None:
    """Refuse something else in a model's place, as when arguments are swapped."""
    if not isinstance(value, kind):
        given = type(value).__name__
        raise ValueError(f"{name} must be a {kind.__name__}, but its type is {given}")


def _wrong(name: str, wanted: str, value: object) -> ValueError:
    shown = repr(value) if isinstance(value, str) else value
    return ValueError(f"{name} must be {wanted}, but it is {shown}")
