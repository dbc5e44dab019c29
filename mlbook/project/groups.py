"""Find the column that says whom a row is about: a pupil, and not a branch.

A test that parts one pupil's rows asks the model what it has already been told.
"""

import re
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

from mlbook import Array
from mlbook.project.encoding import is_date, is_number
from mlbook.project.repeats import fingerprints

FEWEST_NAMES = 5  # of groups, in a column that is no feature
FEWEST_GROUPS = 8
MANY_GROUPS = 20
PAIRS = 1_000  # of rows from one group, compared to see what stays fixed

PERSON = re.compile(
    r"(^|[\W_])(pupil|student|patient|subject|person|participant|respondent|customer"
    r"|client|user|employee|player|child|учени[кц]а?|учащийся|студент|пациент|клиент"
    r"|участник|сотрудник)а?[ _-]?(id|name|no|code|number|#)?$"
    r"|^(name|имя|фамилия|фио)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Group:
    """A column that says whom a row is about, and the columns that bear it out."""

    name: str
    fixed: list[str]
    members: Array


def codes(column: pd.Series) -> Array:
    """The same number for equal values, and a number of its own for each blank."""
    found = pd.factorize(column)[0]
    return np.where(found < 0, len(found) + np.arange(len(found)), found)


def find(
    X: pd.DataFrame, aside: pd.DataFrame, y: pd.Series, queries: pd.DataFrame
) -> Group | None:
    """The repeating column within which the most features stay fixed, or the label.

    `aside` holds the columns that are not features, such as names, and `y` the labels.
    """
    rows = np.unique(fingerprints(X), return_index=True)[1]  # copies prove nothing
    rows = np.random.default_rng(0).permutation(np.sort(rows))
    columns = [*(column for _, column in X.items()), y]
    values = np.column_stack(
        [pd.factorize(column, sort=True)[0][rows].astype("i4") for column in columns]
    )
    amounts = np.array(list(map(is_number, columns)))
    strangers = values[: 5 * PAIRS]
    usual = np.abs(strangers - np.roll(strangers, 1, axis=0))
    usual_change, usual_step = np.mean(usual > 0, axis=0), usual.mean(axis=0)
    found = []
    for name, column in [*aside.items(), *X.items()]:
        naming = name in aside and not is_measured(column)
        members = codes(column)[rows]
        order = np.argsort(members, kind="stable")
        twins = np.flatnonzero(np.diff(members[order]) == 0)
        few = len(rows) - len(twins) < (FEWEST_NAMES if naming else FEWEST_GROUPS)
        if few or is_date(column) or len(twins) < len(rows) / 10:
            continue
        twins = twins[:: 1 + len(twins) // PAIRS]
        first, second = order[twins], order[twins + 1]
        gaps = values[first] - values[second]
        steps = np.abs(gaps)
        # How much each column varies within a group: 0 is not at all, 1 as usual.
        changes = np.mean(steps > 0, axis=0) / usual_change
        spread = np.where(amounts, steps.mean(axis=0) / usual_step, changes)
        # A height that is measured afresh each time is all but fixed.
        steady = (changes <= 0.05) | (naming & amounts & (spread <= 0.1))
        others = np.array([each.name != name for each in columns])
        telling = others & (usual_change * len(twins) >= 8)  # and not by mere chance
        fixed = [columns[j] for j in np.flatnonzero((steady & telling)[:-1])]
        names = _telling(column, fixed, spread[-1] <= 0.45, naming)
        rank = not is_measured(column), len(names), naming, not is_number(column)
        alike = bool(np.any((telling & (spread <= 0.5))[:-1]))
        steady_label = telling[-1] and spread[-1] <= 0.5
        if not names and steady_label and _is_who(column, y, queries, naming, alike):
            names = [str(y.name)]
        if names:
            found.append((rank, Group(name, names, members)))
    found.sort(key=lambda pair: pair[0], reverse=True)
    return reduce(_wider, (each for _, each in found)) if found else None


def _is_who(
    column: pd.Series, y: pd.Series, queries: pd.DataFrame, naming: bool, alike: bool
) -> bool:
    """Whether a column within which the label is steady is more than a good feature.

    `alike` says that some feature, too, varies little within it.
    """
    if PERSON.search(str(column.name)):
        return True
    many = column.nunique() >= MANY_GROUPS
    if is_number(column):
        return many and naming and not _follows(y[_firsts(column)])
    if column.name in queries and len(asked := queries[column.name].dropna()) >= 3:
        return bool(asked.isin(column).mean() < 0.5)
    return many and (naming or alike)


def _firsts(column: pd.Series) -> pd.Index:
    """A row for each value, in the order of the values."""
    return column.dropna().drop_duplicates().sort_values().index


def _wider(one: Group, other: Group) -> Group:
    """The other if it holds the first's groups whole, as a patient does the visits."""
    count, wider = len(set(one.members)), len(set(other.members))
    pairs = len(set(zip(one.members, other.members, strict=True)))
    return other if pairs == count and MANY_GROUPS <= wider <= count / 2 else one


def is_measured(column: pd.Series) -> bool:
    """Whether the column has fractions, as no name or number of a thing does."""
    return is_number(column) and bool((column % 1).any())


def _telling(
    column: pd.Series, fixed: list[pd.Series], steady_label: bool, naming: bool
) -> list[str]:
    """The names of those `fixed` features that mark a column's values as individuals.

    A charge follows from the minutes, and a region from the town; neither tells so.
    """
    if not fixed:
        return []
    each = _firsts(column)
    many = len(each) >= MANY_GROUPS
    if is_number(column):
        fixed = [other for other in fixed if not _follows(other[each])]
    broad = not (many or naming) and len(column) > 150 * len(each)
    if broad or not fixed:
        return []
    marks = pd.concat([other[each] for other in fixed], axis=1).drop_duplicates()
    fine = len(marks) > len(each) / 2 or len(marks) >= MANY_GROUPS
    # Coarse features count only if the label, too, is all but the group's own.
    enough = fine or (many and (naming or steady_label))
    return [str(other.name) for other in fixed] if enough else []


def _follows(column: pd.Series) -> bool:
    """Whether the values keep to a curve: they seldom turn back, or never far."""
    ranks = pd.Series(pd.factorize(column, sort=True)[0])
    steps = np.sign(np.diff(ranks))
    turns = np.count_nonzero(np.diff(steps[steps != 0]))
    return bool(
        turns < len(ranks) / 5 or abs(ranks.corr(ranks.index.to_series())) > 0.9
    )
