"""Check a table in which categorical features may stand beside numbers."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks


def as_table(X: ArrayLike, name: str = "X") -> Array:
    """Rows and columns, with each cell of the type that it was given in."""
    table = np.asarray(X, dtype=object if isinstance(X, Sequence) else None)
    return checks.shaped(table, name)


def read(X: ArrayLike, name: str = "X") -> tuple[Array, tuple[bool, ...]]:
    """The checked table, and which columns hold words (or True and False)."""
    table = as_table(X, name)
    if table.dtype.kind in "iuf":  # nothing but numbers
        return checks.features(table, name), (False,) * table.shape[1]
    text = tuple(_holds_words(table, i, name) for i in range(table.shape[1]))
    table = table.astype(object)
    numbers = checks.features(np.where(text, 0, table), name)
    return np.where(text, table, numbers) if any(text) else numbers, text


def queries(
    rows: ArrayLike, text: Sequence[bool], names: checks.Names, name: str
) -> Array:
    """A table with the columns of the training rows, in their order."""
    table, found = read(checks.by_name(rows, names, name), name)
    checks.same_width(len(found), len(text), name)
    for i, words in enumerate(text):
        if found[i] != words:
            ours, theirs = ("words", "numbers") if words else ("numbers", "words")
            raise ValueError(
                f"column {i} holds {theirs} in {name} but {ours} in the training rows"
            )
    return table


def _holds_words(table: Array, column: int, name: str) -> bool:
    """Whether a column holds words. If not, it must hold numbers."""
    cells = table[:, column]
    first = _kind(cells[0])
    types = set(map(type, cells))
    if types <= {float, int} or types <= {str, bool}:  # the usual case: be quick
        return first == "word"
    for row, cell in enumerate(cells):
        kind = _kind(cell)
        if kind is None:
            raise ValueError(
                f"{name} has {cell} in row {row}, column {column}; "
                "every value must be a word or a number"
            )
        if kind != first:
            raise ValueError(
                f"{name} mixes words and numbers: it has {cell!r} in row {row}, "
                f"column {column}, but {cells[0]!r} in row 0"
            )
    return first == "word"


def _kind(cell: Any) -> str | None:
    if isinstance(cell, (str, bool, np.bool_)):
        return "word"
    number = isinstance(cell, (Real, Decimal))
    if number and cell == cell and not isinstance(cell, np.timedelta64):  # NaN != NaN
        return "number"
    return None
