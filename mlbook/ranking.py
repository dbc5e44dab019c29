"""Put examples in order: learn a score from pairs, and measure the list it makes.

`y` holds each example's relevance: the greater, the higher it belongs. Where
scores tie, a metric is the mean over every order of the tied examples, so the
order of the rows never matters.
"""

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks, logistic

CELLS = 400_000  # about the most numbers that a table of pairs may hold


def dcg(relevance: Array) -> float:
    """Total relevance, with later places counting for less."""
    total = 0.0
    for place, gain in enumerate(relevance, start=1):
        total += gain / np.log2(place + 1)
    return float(total)


def differences(X: Array, y: Array) -> Array:
    """A row for each pair: the higher example minus the lower."""
    pairs = []
    for i in range(len(X)):
        lower = X[y < y[i]]
        pairs.append(X[i] - lower)
    return np.concatenate(pairs)


def fit(X: ArrayLike, y: ArrayLike) -> Array:
    """A weight for each column, by logistic regression on the pairs' differences.

    The weights are in the units of X. A large table has too many pairs, so it is
    dealt into groups, and only the pairs within each group are used.
    """
    names = checks.names(X)
    X = checks.features(X)
    y = checks.numbers(y, len(X))
    if y.min() == y.max():
        raise ValueError(f"every value of y is {y[0]:g}, so there is no pair to order")
    pairs = np.concatenate([differences(X[rows], y[rows]) for rows in _groups(X, y)])
    both_ways = np.concatenate([pairs, -pairs])
    right_way = np.arange(len(both_ways)) < len(pairs)
    # With every pair both ways round, the intercept is zero.
    return checks.remembering(logistic.fit(both_ways, right_way)[1:], names)


def score(weights: ArrayLike, X: ArrayLike) -> Array:
    """The weighted sum of each row of any table. Sort by it, highest first."""
    names = checks.names(weights)
    weights = checks.numbers(weights, name="weights")
    return checks.queries(X, names, len(weights)) @ weights


def ranked(y: Array, scores: Array) -> Array:
    """y by falling score; tied examples share their mean."""
    # Equal scores form a tie. `tie` is each example's, counting from the top.
    _, tie, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    totals = np.bincount(tie, weights=y)  # of y, in each tie
    return np.repeat(totals / sizes, sizes)


def precision_at(y: ArrayLike, scores: ArrayLike, k: int) -> float:
    """The share of relevant examples among the k with the highest scores."""
    return float(_top(checks.flags(y), scores, k).mean())


def ndcg(y: ArrayLike, scores: ArrayLike, k: int) -> float:
    """The `dcg` of the first k places as a share of the best possible.

    When nothing is relevant it is 0, as in scikit-learn.
    """
    y = checks.numbers(y)
    top = _top(y, scores, k)
    if y.min() < 0:
        raise ValueError(f"relevance cannot be negative, but y has {y.min():g}")
    best = dcg(np.sort(y)[::-1][:k])
    return min(dcg(top) / best, 1.0) if best else 0.0


def _top(y: Array, scores: ArrayLike, k: int) -> Array:
    """The relevance in the first k places."""
    scores = checks.numbers(scores, len(y), "scores")
    return ranked(y, scores)[: checks.whole(k, "k", 1, len(y))]


def _groups(X: Array, y: Array) -> list[Array]:
    """Row numbers, dealt out like cards, so that each group has a like mix of y."""
    size = max(4, CELLS // X.size)
    count = max(1, len(X) // size)
    pack = np.lexsort(np.column_stack([X, y]).T)  # sorted by y, and then by X
    return [pack[i::count] for i in range(count)]
