"""Sort unlabelled rows into k clusters, each gathered round its centroid.

`steps` repeats `assign` and `move` until the centroids rest, and `fit` keeps the
best of several starts. A row equally near to two centroids joins the earlier one.
A cluster left empty takes over the row that lies farthest from its own centroid.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from mlbook import Array, checks
from mlbook.neighbours import distances

BATCH = 5000  # rows assigned at a time, so that their distances take little memory


@dataclass(frozen=True)
class State:
    """The centroids, and for each row the number of the nearest one."""

    centres: Array
    clusters: Array


def assign(X: Array, centres: Array) -> Array:
    """For each row of X, the number of the nearest centroid."""
    away = [distances(X, centre) for centre in centres]
    return np.argmin(away, axis=0)


def move(X: Array, clusters: Array, k: int) -> Array:
    """New centroids: the mean of each cluster's rows."""
    centres = []
    for j in range(k):
        members = X[clusters == j]
        centres.append(members.mean(axis=0))
    return np.array(centres)


def steps(X: ArrayLike, centres: ArrayLike) -> Iterator[State]:
    """The state at the start and after each move, until the centroids rest."""
    names = checks.names(X)
    X, centres = checks.tables(X, centres, "centres")
    _check_count(X, len(centres))
    return _steps(X, centres.copy(), names)


def _steps(X: Array, centres: Array, names: checks.Names) -> Iterator[State]:
    # The centroids repeat when they rest, or if rounding sends them in a circle.
    visited = set()
    while centres.tobytes() not in visited:
        visited.add(centres.tobytes())
        clusters = _assign_in_batches(X, centres)
        # `yield` hands over a state, and carries on when the next is asked for.
        yield State(checks.remembering(centres, names), clusters)
        centres = move(X, _none_empty(X, centres, clusters), len(centres))


def spread_out(X: Array, k: int, rng: Generator) -> Array:
    """The k-means++ start: k rows that are likely to lie far apart."""
    centres = [X[rng.integers(len(X))]]
    gaps = np.full(len(X), np.inf)
    while len(centres) < k:
        # A row's chance grows with its squared distance to the nearest so far.
        gaps = np.minimum(gaps, distances(X, centres[-1]) ** 2)
        centres.append(X[rng.choice(len(X), p=gaps / gaps.sum())])
    return np.array(centres)


def fit(X: ArrayLike, k: int, seed: int = 0, starts: int = 10) -> State:
    """The final state with the least loss, of several k-means++ starts."""
    names = checks.names(X)
    X = checks.features(X)
    _check_count(X, k)
    rng = checks.generator(seed)
    best = _last(_steps(X, spread_out(X, k, rng), names))
    for _ in range(checks.whole(starts, "starts", 1) - 1):
        other = _last(_steps(X, spread_out(X, k, rng), names))
        if loss(X, other) < loss(X, best):
            best = other
    return best


def predict(state: State, X: ArrayLike) -> Array:
    """`assign` for any table: the cluster of each of its rows."""
    return _assign_in_batches(_matched(X, state), state.centres)


def loss(X: ArrayLike, state: State) -> float:
    """The mean squared distance from a row to the centroid of its cluster."""
    X = _matched(X, state)
    checks.labels(state.clusters, len(X), "the state")
    return float(np.mean(distances(X, state.centres[state.clusters]) ** 2))


def _last(states: Iterator[State]) -> State:
    for state in states:
        last = state
    return last


def _assign_in_batches(X: Array, centres: Array) -> Array:
    batches = np.array_split(X, 1 + len(X) // BATCH)
    return np.concatenate([assign(batch, centres) for batch in batches])


def _none_empty(X: Array, centres: Array, clusters: Array) -> Array:
    """The clusters, with one far row handed to each that has no rows."""
    filled = clusters.copy()
    for j in range(len(centres)):
        if j not in filled:
            gaps = distances(X, centres[clusters])
            sizes = np.bincount(filled)
            gaps[sizes[filled] == 1] = -1  # a cluster's only row stays in it
            filled[gaps.argmax()] = j
    return filled


def _matched(X: ArrayLike, state: State) -> Array:
    """X as an array, with the columns that the centroids have."""
    checks.instance(state, State, "state")
    return checks.queries(X, checks.names(state.centres), state.centres.shape[1])


def _check_count(X: Array, k: int) -> None:
    """Refuse more clusters than X has different rows."""
    checks.whole(k, "k", 1)
    left = X
    for found in range(k):
        if len(left) == 0:
            raise ValueError(f"{k} clusters need {k} different rows, but X has {found}")
        left = left[distances(left, left[0]) > 0]  # drop a row and its copies
