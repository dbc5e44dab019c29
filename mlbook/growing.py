"""Grow a tree: ask the best question, then do the same in each branch."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, Label, categories, checks
from mlbook.knn import vote
from mlbook.questions import Question, Settings, best_question, divide

CRITERIA = ("entropy", "gini", "squared_error")
DEPTH_LIMIT = 200  # `build` calls itself, which Python allows only so often


@dataclass(frozen=True)
class Node:
    """A group of training rows, their answer, and the question that parts them.

    A leaf has no branches. A node that asks about a categorical feature has a branch
    for each value and no threshold; any other has the branches "≤" and ">".
    """

    answer: Label  # the commonest class, or the mean
    size: int
    counts: dict[Label, int]  # of each class; empty in a regression tree
    text: tuple[bool, ...] = field(repr=False)  # which columns are categorical
    column: int = -1
    threshold: float | None = None
    branches: dict[Any, "Node"] = field(default_factory=dict)
    names: checks.Names = field(default=None, repr=False, compare=False)


def build(X: Array, y: Array, depth: int, settings: Settings) -> Node:
    """The tree for these rows, at most `depth` questions deep."""
    node = leaf(y, settings)
    if depth == 0 or (y == y[0]).all():
        return node
    columns = columns_to_try(X, settings)
    question = best_question(X, y, columns, settings)
    if question is None:  # nothing can divide these rows
        return node
    branches = {}
    groups = divide(X[:, question.column], question.threshold)
    for reply, rows in groups.items():
        branches[reply] = build(X[rows], y[rows], depth - 1, settings)
    return asking(node, question, branches, settings)


def leaf(y: Array, settings: Settings) -> Node:
    """A node that predicts the commonest class of its rows, or their mean."""
    if settings.criterion == "squared_error":
        # Measured from the first label, the mean of equal labels is exact.
        answer, counts = float(y[0] + (y - y[0]).mean()), {}
    else:
        labels = y.tolist()
        answer, counts = vote(labels), dict(Counter(labels))
    return Node(answer, len(y), counts, settings.text, names=settings.names)


def asking(
    node: Node, question: Question, branches: dict[Any, Node], settings: Settings
) -> Node:
    """The node with its question, and its branches in the order of the whole table."""
    column, threshold = question.column, question.threshold
    if threshold is None:
        words = settings.words[column]
        branches = {word: branches[word] for word in words if word in branches}
    return replace(node, column=column, threshold=threshold, branches=branches)


def columns_to_try(X: Array, settings: Settings) -> list[int]:
    """Every column; in a forest, a random few of those that vary."""
    width = X.shape[1]
    if settings.rng is None:  # an ordinary tree
        return list(range(width))
    varies = (X[0] != X).any(axis=0)
    shuffled = settings.rng.permutation(np.flatnonzero(varies))
    few = int(np.sqrt(width))
    return shuffled[:few].tolist()


def prepare(
    X: ArrayLike, y: ArrayLike, criterion: str = "entropy", min_leaf: int = 1
) -> tuple[Array, Array, Settings]:
    """Check the arguments, and turn them into those of `build`."""
    if criterion not in CRITERIA:
        raise ValueError(f"criterion must be one of {CRITERIA}, not {criterion!r}")
    table, text = categories.read(X)
    if criterion == "squared_error":
        labels = checks.numbers(y, len(table))
    else:
        labels = checks.labels(y, len(table))
    min_leaf = checks.whole(min_leaf, "min_leaf", 1)
    words = {}
    for column in range(len(text)):
        if text[column]:
            words[column] = list(dict.fromkeys(table[:, column]))  # without repeats
    return table, labels, Settings(criterion, min_leaf, text, words, checks.names(X))
