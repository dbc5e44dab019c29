"""The first step: from the user's two tables to labelled rows and queries."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from mlbook import Array, Label
from mlbook.language import number, say
from mlbook.project import features, labels
from mlbook.project.tables import columns, layout, numbers
from mlbook.project.tables.cells import quote, slips, some
from mlbook.project.tables.columns import Both
from mlbook.project.tables.files import Source
from mlbook.project.tables.layout import Column, Table

if TYPE_CHECKING:
    from pandas import DataFrame

MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class Reading:
    """Both tables, typed, and what became of everything else in them.

    A frame's index holds the rows' numbers on the sheet. Its columns are numbers,
    categories or dates, and an empty cell is missing in each.
    """

    file: str
    sheet: str
    label: str
    classes: list[Label]  # none in regression
    X: "DataFrame"
    y: Array
    aside: "DataFrame"  # the columns that are not features, such as names
    ignored: dict[str, str]  # why each is not
    notes: list[str]
    new: Table | None
    queries: "DataFrame"  # the new rows that can be answered
    new_y: Array  # their own labels, or None
    new_notes: list[str]
    unit: str  # of the label


def read(
    table: Source,
    label: object,
    new: Source = None,
    *,
    task: str | None = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    sheet: str | int | None = None,
    new_sheet: str | int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    lang: str = "en",
    progress: Callable[[float], None] = lambda done: None,
) -> Reading:
    """Read a labelled table and the `new` rows: by default, those without a label."""
    mark, names = MARKS.get(decimal or "", ""), [] if label is None else [str(label)]
    old = layout.read(table, names, sheet, encoding, mark, lang)
    if label is None:
        raise old.fault(say("name the column to predict with --label.", lang))
    target = Both((old, old.find(str(label))))
    progress(0.2)
    old, y, classes, fresh = _labelled(target, task, ask=new is None)
    quiet = replace(old, remarks={}, marks={})  # for readings that are not reported
    kept = {old.find(name).place for name in keep}
    ignored = _ignored(quiet, target.column, ignore, kept)
    others = [column for column in old.columns if column.place in ignored]
    used = [c for c in old.columns if c.place not in (*ignored, target.column.place)]
    progress(0.4)
    if new is not None:
        known = set().union(*(column.cells for column in old.columns[:4]))
        names = [column.name for column in used]
        fresh = layout.read(new, names, new_sheet, encoding, mark, lang, known)
    values: dict[str, Array] = {}
    for done, column in enumerate(used):
        progress(0.6 + 0.4 * done / len(used))
        values |= _feature(column.name, old, fresh, column.place in kept)
    frame = _frame(values, old.rows + (fresh.rows if fresh else []))
    taught, asked = _described(frame, old, fresh)
    if new is not None and fresh and not asked.any():
        problem = say("every feature is empty in every row. Fill them in.", lang)
        raise fresh.fault(problem)
    labels.check(target, y[taught], [])  # once more, without the empty rows
    new_y = _new_labels(target.name, quiet, fresh, classes)[asked]
    fresh = fresh if asked.any() else None
    aside = {column.name: _aside(Both((quiet, column))) for column in others}
    about_new = fresh.sheet.notes if fresh and new is not None else []
    return Reading(
        file=old.sheet.file,
        sheet=old.sheet.name,
        label=target.name,
        classes=[each for each in classes if np.any(y[taught] == each)],
        X=frame.iloc[: len(taught)].loc[taught],
        y=np.array(y[taught].tolist()),
        aside=_frame(aside, old.rows).loc[taught],
        ignored={column.name: ignored[column.place] for column in others},
        notes=old.sheet.notes + old.notes(),
        new=fresh,
        queries=frame.iloc[len(taught) :].loc[asked],
        new_y=new_y,
        new_notes=about_new + (fresh.notes() if fresh else []),
        unit=target.unit,
    )


def _labelled(
    target: Both, task: str | None, ask: bool
) -> tuple[Table, Array, list[Label], Table | None]:
    """The labelled rows, their labels, the classes, and the rows that `ask` for one."""
    table, lang = target.table, target.lang
    y, classes = labels.read(target, task)
    labelled = np.array([label is not None for label in y])
    blank = ~labelled & (target.units == numbers.UNKNOWN) & ask
    lost = ~labelled & ~blank
    note = say("Rows without a label, left out: {}, in {{}}.", lang)
    target.note(note.format(number(lost.sum(), lang)), lost)
    note = say("Rows without a label, taken as the new rows: {}, in {{}}.", lang)
    target.note(note.format(number(blank.sum(), lang)), blank)
    if not classes:
        totals = labels.totals(y)
        table.name_rows(say("Rows of totals, left out: {}.", lang), totals)
        y[totals], labelled[totals] = None, False
    labels.check(target, y, classes)
    fresh = replace(table, remarks={}).only(blank) if blank.any() else None
    return table.only(labelled), y[labelled], classes, fresh


def _ignored(
    table: Table, label: Column, ignore: Sequence[str], kept: set[int]
) -> dict[int, str]:
    """Why each column that is no feature is not, by its place."""
    lang, reasons = table.lang, {}
    unwanted = {c.place for n in ignore for c in table.named(n) or [table.find(n)]}
    others = [column for column in table.columns if column.place != label.place]
    alone = len(others) == 1
    for column in others:
        if column.place in unwanted:
            reasons[column.place] = say("you asked to ignore it", lang)
        elif why := features.unfit(Both((table, column)), column.place in kept, alone):
            reasons[column.place] = why
    if len(reasons) == len(others):
        problem = say(
            "no column can serve as a feature: {}. Add one, or name one with --keep.",
            lang,
        )
        listed = (f"{quote(c.name, lang)} ({reasons[c.place]})" for c in others)
        raise table.fault(problem, some(listed, lang, 50) or "—")
    return reasons


def _feature(name: str, old: Table, new: Table | None, kept: bool) -> dict[str, Array]:
    """What a column gives: its values in the labelled rows, and then in the new."""
    taken = {column.name for column in old.columns} - {name}  # b is not B if both are
    parts = [(table, table.find(name, taken)) for table in (old, new) if table]
    both = Both(*parts)
    for _, column in parts:
        del vars(column)["found"]  # it takes three times the memory of the values
    return features.choices(both) or {name: features.typed(both, kept)}


def _aside(both: Both) -> Array:
    """A column that is no feature may still tell which rows go together, or when."""
    if numbers.WORD not in both.units or columns.are_dates(both):
        with suppress(ValueError):  # it has two readings, and nothing hangs on them
            return features.typed(both, kept=True)
    return columns.words(both)


def _frame(values: dict[str, Array], rows: list[int]) -> "DataFrame":
    import pandas as pd  # slow to load, and a refusal should not wait for it

    typed = {
        n: pd.Categorical(c) if c.dtype == object else c for n, c in values.items()
    }
    return pd.DataFrame(typed, index=np.array(rows) + 1)


def _described(frame: "DataFrame", old: Table, new: Table | None) -> list[Array]:
    """Which labelled and which new rows have a feature. Name the others."""
    lang, usable = old.lang, frame.notna().any(axis=1).to_numpy()
    if np.sum(~usable[: len(old.rows)]) > slips(len(old.rows)):
        usable = np.ones(len(frame), bool)  # then a blank is an answer, like no tick
    taught, asked = np.split(usable, [len(old.rows)])
    old.name_rows(say("Rows with no features, left out: {}.", lang), ~taught)
    if new:
        note = say("Rows with no features, left without an answer: {}.", lang)
        new.name_rows(note, ~asked)
    return [taught, asked]


def _new_labels(
    name: str, old: Table, new: Table | None, classes: list[Label]
) -> Array:
    """The labels that the new rows already have, in the labelled table's spelling."""
    if not new or len(new.named(name)) != 1:
        return np.full(len(new.rows) if new else 0, None)
    both = Both((old, old.find(name)), (new, new.find(name)))
    return labels.read(both, "classification" if classes else "regression")[0][
        ~both.old
    ]
