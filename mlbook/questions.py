"""Find the question that leaves a group of rows least mixed.

Each label is written as a row of marks, so that a group's impurity follows from the
totals of its marks. A class has a mark for every class: 1 for its own and 0 for the
others, and their totals are the counts. A number has two: itself and its square.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook import Array, checks, information

TIE = 1e-11  # scores that differ by less are equal but for rounding
BATCH = 20_000  # about how many cells, or marks, are worked on at once


@dataclass(frozen=True)
class Settings:
    """What stays the same at every node of a tree."""

    criterion: str  # "entropy", "gini" or "squared_error"
    min_leaf: int  # no question may make a smaller group
    text: tuple[bool, ...]  # which columns are categorical
    words: dict[int, list[Any]]  # the values of each of those, from the top down
    names: checks.Names  # of the columns
    rng: Any = None  # a forest's random numbers


@dataclass(frozen=True)
class Question:
    """A column to ask about and, if it holds numbers, a threshold."""

    column: int
    threshold: float | None
    score: float  # the weighted impurity that it leaves; infinity if not allowed


def best_question(
    X: Array, y: Array, columns: list[int], settings: Settings
) -> Question | None:
    """The best question about any of these columns."""
    best, least = None, np.inf
    for question in contenders(X, y, columns, settings):
        # A later question must win by more than a rounding error.
        if question.score < least - TIE:
            best, least = question, question.score
    return best


def contenders(
    X: Array, y: Array, columns: list[int], settings: Settings
) -> list[Question]:
    """The best question about each column, from left to right."""
    if len(y) < 2 * settings.min_leaf:  # too few rows for two groups
        return []
    y = as_numbers(y, settings.criterion)
    found, numeric = [], []
    for column in columns:
        if settings.text[column]:
            found.append(by_category(X, y, column, settings))
        else:
            numeric.append(column)
    for batch in batches(numeric, len(y)):
        found += by_threshold(X, y, batch, settings)
    return sorted(found, key=lambda question: question.column)


def by_category(X: Array, y: Array, column: int, settings: Settings) -> Question:
    """The question with a branch for each value."""
    groups = divide(X[:, column], None).values()
    sizes = np.array([len(rows) for rows in groups])
    if len(sizes) == 1 or sizes.min() < settings.min_leaf:
        return Question(column, None, np.inf)
    total = 0.0
    for marks in marks_of(y, settings.criterion):
        totals = np.array([marks[rows].sum(axis=0) for rows in groups])
        total += weigh(totals, sizes, settings.criterion).sum()
    return Question(column, None, total / len(y))


def by_threshold(
    X: Array, y: Array, columns: list[int], settings: Settings
) -> list[Question]:
    """The best threshold for each column. They are searched side by side."""
    table = X[:, columns].astype(float)
    values = np.sort(table, axis=0)  # each column by itself
    labels = y[table.argsort(axis=0)]  # beside each value, its label

    scores = np.zeros_like(values[1:])  # a row for each cut
    for marks in marks_of(labels, settings.criterion):
        scores += cut_scores(marks, settings.criterion)

    # Equal values cannot be parted, and no group may be too small.
    scores[values[:-1] == values[1:]] = np.inf
    sizes = np.arange(1, len(y))
    scores[np.minimum(sizes, len(y) - sizes) < settings.min_leaf] = np.inf

    # Of a column's best cuts, `argmax` finds the first. `item` reads one number.
    best = scores <= scores.min(axis=0) + TIE
    found = []
    for i, cut in enumerate(best.argmax(axis=0).tolist()):
        threshold = halfway(values.item(cut, i), values.item(cut + 1, i))
        found.append(Question(columns[i], threshold, scores.item(cut, i)))
    return found


def cut_scores(marks: Array, criterion: str) -> Array:
    """The score of a cut after each row but the last."""
    running = marks.cumsum(axis=0)
    left = running[:-1]
    right = running[-1] - left
    sizes = np.arange(1, len(marks))
    on_left = weigh(left, sizes, criterion)
    on_right = weigh(right, len(marks) - sizes, criterion)
    return (on_left + on_right) / len(marks)


def halfway(low: float, high: float) -> float:
    """The middle, or `low` if the two are so close that no float lies between."""
    middle = (low + high) / 2
    return middle if middle < high else low


def divide(values: Array, threshold: float | None) -> dict[Any, Any]:
    """The numbers of the rows that give each reply."""
    if threshold is not None:
        low = values <= threshold
        return {"≤": low.nonzero()[0], ">": (~low).nonzero()[0]}
    groups: dict[Any, list[int]] = {}
    for row, value in enumerate(values):
        groups.setdefault(value, []).append(row)
    return groups


def weigh(totals: Array, sizes: Array, criterion: str) -> Array:
    """Each group's impurity times its size, from the totals of its marks."""
    # NumPy matches `sizes` with the last axis, so `.T` turns the groups to it.
    means = totals.T / sizes  # for classes, these are the shares
    if criterion == "entropy":
        impurity = information.mean_surprise(means.T).T
    elif criterion == "gini":
        impurity = information.chance_to_differ(means.T).T
    else:
        impurity = squared_error(means[0], means[1])
    return (impurity * sizes).T


def squared_error(mean: Array, mean_square: Array) -> Array:
    """A group's MSE, from the means of y and of y squared."""
    return mean_square - mean**2


def as_numbers(y: Array, criterion: str) -> Array:
    """Classes as 0, 1, 2 and so on; numbers from 0 to 1, whatever their units."""
    if criterion == "squared_error":
        return (y - y.min()) / (y.max() - y.min())
    labels = y.tolist()
    number = {label: i for i, label in enumerate(dict.fromkeys(labels))}
    return np.array([number[label] for label in labels])


def marks_of(y: Array, criterion: str) -> Iterator[Array]:
    """y with a row of marks in place of each label, handed over by `yield`.

    Entropy and Gini impurity are sums over the classes, so to save memory the
    classes may come in batches. That shifts every score of a node alike.
    """
    # An array that is built on its side, and turned back, is quicker to add up.
    turned = y.T.copy()
    if criterion == "squared_error":
        yield np.array([turned, turned**2]).T
    else:
        for classes in batches(list(range(y.max() + 1)), len(y)):
            yield np.equal.outer(classes, turned).T  # each label against each class


def batches(items: list[int], rows: int) -> list[list[int]]:
    """The items a few at a time: the more rows, the fewer."""
    step = 2 + BATCH // rows
    return [items[start : start + step] for start in range(0, len(items), step)]
