"""Read the label column: classes or numbers, and which rows have none."""

from collections import Counter
from math import isclose

import numpy as np

from mlbook import Array, Label
from mlbook.language import say
from mlbook.project.tables import columns, numbers
from mlbook.project.tables.cells import may_be_unknown, quote, some
from mlbook.project.tables.columns import Both

MIN_ROWS = 10
MAX_CLASSES = 100
FEW_VALUES = 10  # so few whole numbers are taken for classes, like school marks
RARE = 2  # a class with no more rows than this may be a slip of the finger


def read(both: Both, task: str | None) -> tuple[Array, list[Label]]:
    """Each row's label or None, and the classes: none in regression."""
    known = both.known
    mostly = len(known) > np.sum(both.units[both.old] == numbers.WORD)
    if task == "regression" and not mostly:
        problem = say("regression needs numbers, but {} holds words.", both.lang)
        raise both.table.fault(problem, quote(both.name, both.lang))
    few = 2 if np.any(known % 1) else max(2, min(FEW_VALUES, len(known) / 3))
    classed = task == "classification" or (not task and len(np.unique(known)) <= few)
    vast = np.any(np.abs(known) >= 1e15)  # as classes, they keep every digit
    if not classed and (task or both.numeric or (mostly and vast)):
        values = columns.amounts(both)
        return np.where(np.isnan(values), np.array(None), values), []
    if both.numeric and not (vast or both.unit):
        values = columns.amounts(both)
        kind = float if np.any(np.nan_to_num(values) % 1) else int
        labels = np.array([None if np.isnan(x) else kind(x) for x in values], object)
        return labels, sorted(set(labels[both.old]) - {None})
    labels = _words(both)
    classes = set(labels[both.old]) - {None}
    return labels, sorted(classes, key=lambda word: (str(word).lower(), word))


def _words(both: Both) -> Array:
    labels = columns.words(both, label=True)
    counts = Counter(labels[both.old])
    for word in filter(may_be_unknown, set(labels)):
        # Beside "+", or in many rows, a dash or "NA" is an answer.
        if "+" not in counts and counts[word] < counts.total() / 10:
            labels[labels == word] = None
    kinds = {type(cell) for cell in both.column.cells if cell != ""}
    if kinds == {bool} and not both.table.sheet.path:  # a DataFrame's own
        labels[:] = [word and word == "TRUE" for word in labels]
    return labels


def totals(labels: Array) -> Array:
    """Which numbers are sums of those above, if the table closes with such a sum."""
    found = np.zeros(len(labels), bool)
    block = whole = largest = 0.0
    for row, value in enumerate(np.nan_to_num(labels.astype(float)).tolist()):
        large = abs(value) > 2 * largest > 0
        if large and (isclose(value, block) or isclose(value, whole)):
            found[row], block = True, 0.0
        else:
            block, whole = block + value, whole + value
            largest = max(largest, abs(value))
    return found & found[-1]


def check(both: Both, labels: Array, classes: list[Label]) -> None:
    """Refuse labels that cannot be learnt, and name the classes that may be slips."""
    table, lang, name = both.table, both.lang, quote(both.name, both.lang)
    counts = Counter(label for label in labels.tolist() if label is not None)
    if counts.total() < MIN_ROWS:
        problem = say(
            "too few rows have a label in {}: {}. At least {} are needed, "
            "to learn from some and test on others.",
            lang,
        )
        raise table.fault(problem, name, counts.total(), MIN_ROWS)
    if len(counts) == 1:
        problem = say(
            "{} has only one class or value, so there is nothing to tell apart. "
            "Add rows with another; an empty cell is not a label.",
            lang,
        )
        raise table.fault(problem, name)
    if len(classes) > min(MAX_CLASSES, max(5, counts.total() / 2)):
        problem = say(
            "{} has too many different values to be classes: {}. Is it the label?", lang
        )
        values = some((quote(label, lang) for label in classes), lang, 3)
        raise table.fault(problem, name, values)
    if classes:
        note = say("Classes too rare to learn; check for typing slips: {}.", lang)
        both.note(note, np.array([0 < counts[label] <= RARE for label in labels]))
