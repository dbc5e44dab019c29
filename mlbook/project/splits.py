"""Decide which rows teach, which choose the model, and which test it."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from mlbook import Array
from mlbook.language import say
from mlbook.project import groups, repeats, timeline
from mlbook.project.encoding import Data, is_date, is_number
from mlbook.project.models import LARGE
from mlbook.project.reading import Reading
from mlbook.project.tables.cells import key, quote
from mlbook.project.wording import quoted

OFF = "none"  # as --group or --time
SMALL = 500  # with fewer independent rows than this, every row is tested
NESTED_FOLDS = 5
FOLDS = 3
BLOCKS = 50  # stretches of time, within which misses may be alike

Parts = tuple[int, ...]
Round = tuple[Parts, int]  # the parts to learn from, and the part held out


@dataclass(frozen=True)
class Ties:
    """What must be respected when the rows are parted."""

    units: Array  # rows with the same number stay together
    repeats: int
    group: str = ""
    fixed: list[str] = field(default_factory=list)  # why the group was taken for one
    time: str = ""
    moments: Array | None = None
    familiar: str = ""  # a column of groups that the new rows belong to as well


@dataclass(frozen=True)
class Plan:
    """The part that each row is in, and what is done with the parts."""

    parts: Array
    units: Array
    clusters: Array  # rows whose misses are not independent
    choice: list[Round]  # chooses the model that answers
    tests: dict[Round, list[Round]]  # each test, and the rounds that choose its model

    def rows(self, parts: Parts | int) -> Array:
        """The rows of one part, or of several."""
        return np.flatnonzero(np.isin(self.parts, parts))


def ties(read: Reading, group: str | None, time: str | None, lang: str) -> Ties:
    """The ties that were named, or else those that the table shows."""
    columns = dict([*read.aside.items(), *read.X.items()])
    by, when = (_named(read, name, list(columns), lang) for name in (group, time))
    y = pd.Series(read.y, read.X.index, object if read.classes else float, read.label)
    fixed: list[str] = []
    familiar = ""
    if time is None and not by:
        own = timeline.own_time(read.X, read.aside, read.queries)
        if own is not None:
            when = str(own.name)
            columns[when] = own
    search = group is None and not (time and when)
    if search and (found := groups.find(read.X, read.aside, y, read.queries)):
        column = columns[found.name]
        if _are_familiar(read, y, column, found.fixed, when):
            familiar = found.name
        elif not when or not _is_the_day(read, column, found.fixed, when):
            by, fixed, when = found.name, found.fixed, ""
    # Rows of different pupils, or days, are no copies even if their features agree.
    named = {name: columns[name] for name in (by, when) if name}
    table = pd.DataFrame(dict(read.X.items()) | named)
    units = copies = repeats.exact(table) if named else repeats.copies(table, y)
    moments = _moments(read, columns[when], lang) if when else None
    if by:
        members = pd.factorize(columns[by])[0]
        units = pd.factorize(np.where(members < 0, -1 - copies, members))[0]
    elif when:
        units = pd.factorize(moments)[0]
    if units.max() + 1 < NESTED_FOLDS:
        problem = say(
            "{}: {} has too few different values to part the rows by. "
            "At least {} are needed.",
            lang,
        )
        name = quote(by or when, lang)
        raise ValueError(problem.format(read.file, name, NESTED_FOLDS))
    count = int(len(copies) - copies.max() - 1)
    return Ties(units, count, by, fixed, when, moments, familiar)


def _named(read: Reading, name: str | None, names: list[str], lang: str) -> str:
    if name is None:
        return ""
    found = [each for each in names if each == name]
    found += [each for each in names if key(each) == key(str(name))]
    if found or str(name).lower() in (OFF, ""):
        return found[0] if found else ""
    problem = say("{}: the rows cannot be parted by {}. Name one of these: {}.", lang)
    raise ValueError(problem.format(read.file, quote(name, lang), quoted(names, lang)))


def _is_the_day(read: Reading, column: pd.Series, fixed: list[str], when: str) -> bool:
    """Whether the groups are only the days, as those of a day's temperature are."""
    numbered = column.name in read.X and is_number(column)
    return column.name == when or (when in fixed and numbered)


def _are_familiar(
    read: Reading, y: pd.Series, column: pd.Series, fixed: list[str], when: str
) -> bool:
    """Whether the new rows are further rows of known groups, such as the same shops."""
    feature = column.name in read.X
    marks = [column.name] if feature else [name for name in fixed if name in read.X]
    settled = (y.groupby(column, observed=True).nunique() == 1).mean() > 0.8
    thing = feature and not groups.PERSON.search(str(column.name))
    if not marks or not (thing or when) or (settled and fixed != [read.label]):
        return False
    fresh = read.queries[~repeats.known(read.queries, read.X)]  # a copy shows nothing
    return bool(repeats.known(fresh[marks], read.X).sum() > 0.8 * len(fresh))


def _moments(read: Reading, column: pd.Series, lang: str) -> Array:
    """The rows' order in time. A row with no date counts as the earliest."""
    if not (is_date(column) or is_number(column)):
        words = column.astype(object)
        column = pd.to_numeric(words, errors="coerce")
        if column.count() < words.count():
            column = pd.to_datetime(words, errors="coerce", format="ISO8601")
        if column.count() < words.count():
            problem = say(
                "{}: --time needs dates or numbers, but {} holds words.", lang
            )
            raise ValueError(problem.format(read.file, quote(words.name, lang)))
    return column.rank(method="dense").fillna(0).to_numpy()


def plan(data: Data, tied: Ties, seed: int) -> Plan:
    """Nested folds for a small table; for any other, a fifth is kept for the test."""
    units, large = tied.units, len(data.y) > LARGE
    if tied.moments is not None:
        return _forward(units, tied.moments, large)
    # Units are dealt out class by class, so that each part gets its share of each.
    order = np.random.default_rng(seed).permutation(units.max() + 1)
    evidence = len(order)
    if data.classes:
        rarest = pd.Series(data.y).groupby(units).max().to_numpy()
        order = order[np.argsort(rarest[order], kind="stable")]
        evidence = min(evidence, 5 * int(np.count_nonzero(rarest)))
    turn = np.argsort(order)[units]
    if evidence < SMALL and (not large or len(order) < 50):
        choice = _folds(tuple(range(NESTED_FOLDS)))
        tests = {(train, part): _folds(train) for train, part in choice}
        return Plan(turn % NESTED_FOLDS, units, units, choice, tests)
    work = tuple(range(8 if large else FOLDS))
    parts = np.where(turn % 5 == 4, len(work), (turn - turn // 5) % len(work))
    choice = _folds(work)[: 1 if large else None]
    return Plan(parts, units, units, choice, {(work, len(work)): choice})


def _folds(parts: Parts) -> list[Round]:
    return [(tuple(other for other in parts if other != part), part) for part in parts]


def _forward(units: Array, moments: Array, large: bool) -> Plan:
    """Every round learns from the past alone, and the latest rows are the test."""
    order = np.argsort(pd.Series(moments).groupby(units).mean().to_numpy(), stable=True)
    sizes = np.bincount(units)[order]
    middles = (np.cumsum(sizes) - sizes / 2) / len(units)
    work = 1 - np.clip(100 / len(units), 1 / 5, 1 / 3)
    stretch = np.searchsorted(work * np.array([0.4, 0.6, 0.8, 1]), middles)
    # However uneven the dates, there is a part to learn, one to choose, one to test.
    stretch = np.concatenate([[0], stretch[1:-2].clip(0, 4), [max(stretch[-2], 3), 4]])
    if len(set(stretch.tolist())) < 3:
        stretch[1] = 1
    turn = np.argsort(order)[units]
    parts = np.unique(stretch, return_inverse=True)[1][turn]
    rounds = [(tuple(range(part)), part) for part in range(1, parts.max() + 1)]
    choice = rounds[-2:-1] if large else rounds[:-1]
    blocks = (middles * BLOCKS).astype(int)[turn]
    return Plan(parts, units, blocks, choice, {rounds[-1]: choice})
