"""Decision trees, for classes and for numbers.

A categorical feature splits into a branch for each value, as in ID3; a numeric one
splits in two at a threshold, as in CART. Ties: of equally good questions the earlier
column wins, then the lower threshold; of equally common classes in a node, the one
met first. A value with no branch gets the answer of the node that asked about it.
"""

# This file checks the arguments. The learning is in `growing` and `questions`.

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, categories, checks, information
from mlbook.growing import DEPTH_LIMIT, Node, build, prepare
from mlbook.questions import contenders, divide
from mlbook.rules import Condition, Rule, depth, explain, from_sklearn, rules, walk

__all__ = [
    "Candidate",
    "Condition",
    "Node",
    "Rule",
    "candidates",
    "depth",
    "errors_by_depth",
    "explain",
    "from_sklearn",
    "grow",
    "predict",
    "rules",
    "walk",
]


def grow(
    X: ArrayLike,
    y: ArrayLike,
    criterion: str = "entropy",
    max_depth: int | None = None,
    min_leaf: int = 1,
) -> Node:
    """The root of a tree, grown by "entropy", "gini" or "squared_error".

    No question may make a group of fewer than `min_leaf` rows.
    """
    X, y, settings = prepare(X, y, criterion, min_leaf)
    limit = DEPTH_LIMIT + 1
    if max_depth is not None:
        limit = min(limit, checks.whole(max_depth, "max_depth", 0))
    root = build(X, y, limit, settings)
    if limit > DEPTH_LIMIT and depth(root) > DEPTH_LIMIT:
        raise ValueError(
            f"these rows need a tree more than {DEPTH_LIMIT} questions deep; "
            f"give a max_depth of {DEPTH_LIMIT} or less"
        )
    return root


def predict(root: Node, X: ArrayLike) -> Array:
    """The tree's answer for each row of X."""
    checks.instance(root, Node, "root")
    X = categories.queries(X, root.text, root.names, "X")
    answers = list(_answers_by_depth(root, X))[-1]
    return checks.labels(answers.tolist())


def errors_by_depth(
    X: ArrayLike,
    y: ArrayLike,
    X_valid: ArrayLike,
    y_valid: ArrayLike,
    depths: Iterable[int],
    criterion: str = "entropy",
    min_leaf: int = 1,
) -> Array:
    """The error at each `max_depth`, from one tree, grown once.

    It is the error rate or, for "squared_error", the mean squared error.
    """
    depths = [checks.whole(d, "depth", 0) for d in checks.listed(depths, "depth")]
    root = grow(X, y, criterion, max(depths), min_leaf)
    X_valid = categories.queries(X_valid, root.text, root.names, "X_valid")
    y_valid = checks.answers(y, y_valid, len(X_valid), "y_valid")
    if criterion == "squared_error":
        y_valid = checks.numbers(y_valid, name="y_valid")

    errors = []
    for answers in _answers_by_depth(root, X_valid):
        if criterion == "squared_error":
            errors.append(np.mean((answers - y_valid) ** 2))
        else:
            errors.append(np.mean(answers != y_valid))
    # Below its deepest leaf, a tree's answers stay as they are.
    return np.array([errors[min(each, len(errors) - 1)] for each in depths])


def _answers_by_depth(root: Node, X: Array) -> Iterator[Array]:
    """The answers after no question, after one, and so on, in one reused array."""
    answers = np.empty(len(X), dtype=object)
    level = [(root, np.arange(len(X)))]  # each node, with the rows that reach it
    while level:
        below = []
        for node, rows in level:
            answers[rows] = node.answer
            if node.branches:
                groups = divide(X[rows, node.column], node.threshold)
                for reply, group in groups.items():
                    if len(group) > 0 and reply in node.branches:
                        below.append((node.branches[reply], rows[group]))
        yield answers  # hands them over, and carries on when more are asked for
        level = below


@dataclass(frozen=True)
class Candidate:
    """The best question about one column, and how it would part the rows."""

    column: int
    threshold: float | None
    parts: dict[Any, Array]  # the row numbers that give each reply
    impurities: dict[Any, float]  # of each part
    weighted: float  # their mean, weighted by the sizes of the parts
    gain: float


def candidates(
    X: ArrayLike, y: ArrayLike, criterion: str = "entropy"
) -> list[Candidate]:
    """The questions that compete for the root: one for each column that varies.

    For any other node, pass the rows that reach it. Rows that share one label
    need no question, and get none.
    """
    X, y, settings = prepare(X, y, criterion)
    if (y == y[0]).all():
        return []
    found = []
    for best in contenders(X, y, list(range(X.shape[1])), settings):
        if best.score == np.inf:
            continue
        parts, mixed, after = {}, {}, 0.0
        for reply, rows in divide(X[:, best.column], best.threshold).items():
            parts[reply] = np.array(rows)
            mixed[reply] = _impurity(y[rows], criterion)
            after += len(rows) * mixed[reply] / len(y)
        gain = max(_impurity(y, criterion) - after, 0.0)
        found.append(Candidate(best.column, best.threshold, parts, mixed, after, gain))
    return found


def _impurity(y: Array, criterion: str) -> float:
    if criterion == "squared_error":
        return float(y.var())
    measure = information.gini if criterion == "gini" else information.entropy
    return float(measure(list(Counter(y.tolist()).values())))
