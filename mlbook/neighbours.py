"""Which rows lie nearest to a query.

`distances` and `nearest` are the whole idea. `search` asks `nearest` about many
queries, and saves time by showing it only the rows that stand a chance.
"""

from collections.abc import Iterator

import numpy as np

from mlbook import Array

CELLS = 200_000  # about so many distances are held in memory at a time


def distances(X: Array, query: Array) -> Array:
    """The distance from the query to each row of X."""
    squares = (X - query) ** 2
    return np.sqrt(squares.sum(axis=1))


def nearest(X: Array, query: Array, k: int) -> Array:
    """The numbers of the k nearest rows, nearest first."""
    # A stable sort keeps equally distant rows in order.
    order = np.argsort(distances(X, query), kind="stable")
    return order[:k]


def search(X: Array, queries: Array, k: int) -> Iterator[Array]:
    """`nearest` for each query in turn."""
    for query, rows in zip(queries, _shortlists(X, queries, k), strict=True):
        places = nearest(X[rows], query, k)  # in the shortlist
        # `yield` hands over an answer, and carries on when the next is asked for.
        yield rows[places]


def _shortlists(X: Array, queries: Array, k: int) -> Iterator[Array]:
    """For each query, a few row numbers that are sure to include its k nearest.

    As (x − q)² = x² − 2xq + q², one matrix product compares all the rows for a
    whole batch of queries; q² is the same for every row, and is left out.
    """
    centre = X.mean(axis=0)  # small numbers lose less to rounding
    X, queries = X - centre, queries - centre
    squares = (X**2).sum(axis=1)
    size = max(8, CELLS // len(X))
    for start in range(0, len(queries), size):
        batch = queries[start : start + size]
        rough = -2 * batch @ X.T
        rough += squares
        # The k-th nearest of every third row is no nearer than the k-th nearest of
        # all, and is quicker to find. `partition` sorts just enough to place it.
        some = rough[:, :: min(3, len(X) // k)]
        limits = np.partition(some, k - 1, axis=1)[:, k - 1]
        # Allow for more than rounding can have added to a rough distance.
        rounding = 1e-12 * (squares.max() + (batch**2).sum(axis=1)) + 1e-300
        for row, limit in zip(rough, limits + rounding, strict=True):
            yield (row <= limit).nonzero()[0]
