"""Read dates as people type them: 2024-01-31, 31.01.24, Jan 31, 2024, Jan-24."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from itertools import compress

import numpy as np

from mlbook import Array
from mlbook.project.tables.cells import Cell, plain

DAY_ZERO = np.datetime64("1899-12-30", "us")  # spreadsheets count days from it
_MONTHS = (
    *("jan|янв", "feb|фев", "mar|мар", "apr|апр", "may|ма[йя]", "jun|июн"),
    *("jul|июл", "aug|авг", "sep|сен", "oct|окт", "nov|ноя", "dec|дек"),
)
_MONTH, _DAY = rf"(?:{'|'.join(_MONTHS)})[^\W\d]*\.?", r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(
    r"(?:[^\W\d]{2,11}\.?,? )??"  # the day of the week
    rf"(?P<date>\d{{4}}[-./]\d\d?[-./]\d\d?|{_YEAR}\d{{4}}"
    r"|\d\d?(?:[-/]\d\d?[-/]|\.\d\d\.|\.\d\.(?=\d{4}))(?:\d\d){1,2}"
    rf"|(?:{_DAY}|\d{{4}})[ ./-]?{_MONTH},?[ /-]?\d{{2,4}}|{_MONTH} {_DAY},? \d{{4}}"
    rf"|{_YEAR}[-./m]\d\d|(?:\d\d\.|\d\d?[-/]){_YEAR}"  # a whole month
    rf"|{_YEAR}[ -]{_MONTH}|{_MONTH}(?:[ ,/-]*{_YEAR}|(?: ?['-]|(?<=\.))\d\d))"
    r"(?: ?г\.?| года)?"
    r"(?:[ t,:]+(?P<h>\d\d?):(?P<m>\d\d)(?::(?P<s>\d\d))? ?(?P<half>[ap]m)?.*)?"
)


def read(cells: Sequence[Cell]) -> Array:
    """Two columns: each date if the day comes before the month, and if after."""
    return np.array(list(map(cache(_readings), cells)), "datetime64[us]")


def may_lack_years(cells: Sequence[Cell], found: Array) -> bool:
    """Whether cells like Jan-05, `found` to be months, may as well be days.

    Months come several to a year or in an unbroken run, and days several to a month.
    """
    typed = (plain(cell) for cell in compress(cells, ~np.isnat(found)))
    if not all(re.fullmatch(rf"{_MONTH}-?(0[1-9]|[12]\d|3[01])", x) for x in typed):
        return False
    months = np.unique(found[~np.isnat(found)].astype("M8[M]")).astype(int)
    unbroken = np.all(np.diff(months) == 1)
    return not unbroken and np.ptp(months // 12) >= len(set(months % 12))


def _readings(cell: Cell) -> list[datetime | None]:
    if not (found := _DATE.fullmatch(plain(cell))):
        return [None, None]
    date, (h, m, s) = found["date"], (int(found[part] or 0) for part in "hms")
    h = h % 12 + 12 * (found["half"] == "pm") if found["half"] else h
    parts = re.findall(r"^\d{4}|\d\d" if date.isdigit() else r"\d+", date)
    named = [str(i) for i, name in enumerate(_MONTHS, 1) if re.search(name, date)][:1]
    if len(parts + named) == 2:  # a month stands for its first day
        month, year = sorted(named + parts, key=len)
        return [_moment(0, int(year), int(month), 1)] * 2
    a, b, c = parts[0], (named or parts[1:])[0], parts[-1]
    orders = [(a, b, c)] * 2 if len(a) == 4 else [(c, b, a), (c, a, b)]
    orders = orders[:1] * 2 if named else orders
    return [_moment(3600 * h + 60 * m + s, *map(int, order)) for order in orders]


def _moment(seconds: int, year: int, month: int, day: int) -> datetime | None:
    century = 0 if year > 99 else 2000 if year < 50 else 1900
    try:
        return datetime(century + year, month, day) + timedelta(seconds=seconds)
    except (ValueError, OverflowError):
        return None
