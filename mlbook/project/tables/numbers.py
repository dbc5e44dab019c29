"""Read numbers as people type them: 28,5, 1 200,5, (1,200.5), 45%, 12 ч, 1:30."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from math import nan

import numpy as np

from mlbook import Array
from mlbook.project.tables import cells
from mlbook.project.tables.cells import Cell, Shown, plain, text

LARGEST = 1e50  # sums of fourth powers stay finite
UNKNOWN, WORD = "?", "…"  # in place of the unit, where there is no number
CLOCKS = ":", "::"  # the units of 1:30 and of 1:30:00
BARE = "", *CLOCKS  # no unit is named
# A cell's value if the decimal mark is a point and if it is a comma, or else NaN.
READING = np.dtype([(".", float), (",", float), ("unit", object)])

_PLAIN = re.compile(r"-?(?:([1-9]\d?\d?[.,]\d{3})|\d{1,15}(?:[.,]\d{1,20})?)", re.ASCII)
MONEY = "[$£¥₠-₿]"
_TYPED = re.compile(
    rf"(?P<sign>[-+−–]?) ?(?P<before>{MONEY}|usd|eur|rub|) ?(?P<later>[-−–]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d))*(?:e[-+]?\d+)?) ?"
    rf"(?P<after>{MONEY}|%|°[cf]?|[^\W\d]{{1,10}}(?:/[^\W\d]{{1,5}}|(?<=[mм])[23])?|)\.?"
)
_OWED = re.compile(rf"^({MONEY}? ?)\((.+)\)|^({MONEY}?)(.+\d)-$")  # accountants' minus
# A unit bends with its number: 1 hour, 2 hours; 1 час, 2 часа, 5 часов.
_ENDING = re.compile(r"(?<=\w{3})(?:s|[аяыиь]|ов|е[вй])$")
_SAME = {"лет": "год", "дня": "ден", "дней": "ден", "минут": "мин"}
_SAME |= {"р": "₽", "руб": "₽", "рубл": "₽", "rub": "₽", "usd": "$", "eur": "€"}
_CLOCK = re.compile(r"(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?")
_FORMS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([ '’{other}])\d{{3}}(?:\1\d{{3}})*)"
        rf"(?:[{mark}]\d*)?(?:e[-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


def reading(cell: Cell) -> tuple[float, float, str]:
    """One cell's READING."""
    if type(cell) in (float, int):
        return (cell, cell, "") if abs(cell) <= LARGEST else (nan, nan, WORD)
    if isinstance(cell, float):  # as a workbook shows it
        percent = text(cell).endswith("%")
        return (100 * cell, 100 * cell, "%") if percent else (cell, cell, "")
    if type(cell) is str and (simple := _PLAIN.fullmatch(cell)):
        value = float(cell.replace(",", "."))
        other = round(1000 * value) if simple[1] else nan  # 1,234 may be thousands
        return other if "," in cell else value, other if "." in cell else value, ""
    word = plain(cell)
    if clock := _CLOCK.fullmatch(word):
        hours = sum(float(part) / 60**i for i, part in enumerate(clock.groups("0")))
        return hours, hours, ":" * word.count(":")
    if typed := _TYPED.fullmatch(_OWED.sub(r"-\1\2\3\4", word)):
        sign = 1 if typed["sign"] + typed["later"] in "+" else -1
        point, comma = (sign * _value(typed["digits"], mark) for mark in ".,")
        if abs(point) <= LARGEST or abs(comma) <= LARGEST:
            return point, comma, unit(typed["before"] + typed["after"])
    unknown = cells.is_unknown(word) or cells.may_be_unknown(word)
    return nan, nan, UNKNOWN if unknown else WORD


def unit(word: str) -> str:
    """One form for all the spellings of a unit."""
    stem = _ENDING.sub("", word)
    return _SAME.get(stem, stem)


def as_typed(answer: Cell, unit: str) -> Cell:
    """An answer in the form of its column's cells, if those are times."""
    if unit not in CLOCKS or not isinstance(answer, float) or answer < 0:
        return answer
    clock, steps = Shown(answer), 60 ** len(unit)
    clock.words = text(timedelta(hours=round(answer * steps) / steps))
    clock.words = clock.words.removesuffix(":00" if unit == ":" else "")
    return clock


def _value(digits: str, mark: str) -> float:
    if not (form := _FORMS[mark].fullmatch(digits)):
        return nan
    return float(digits.replace(form[1] or " ", "").replace(mark, "."))


def is_number(cell: Cell) -> bool:
    """Whether the cell holds a number, with a unit or without."""
    return reading(cell)[2] not in (UNKNOWN, WORD)


def read(typed: Sequence[Cell]) -> Array:
    """The READING of each cell."""
    once = reading if len(set(typed[:999])) > 800 else lru_cache(None, True)(reading)
    return np.fromiter(map(once, typed), READING, len(typed))


def values(found: Array) -> Array:
    """The values, NaN where there is none. In doubt, the decimal mark is a point."""
    pointed = found["."]
    unread = np.isnan(pointed)
    return np.where(unread, found[","], pointed)


def marks(found: Array) -> set[str]:
    """The decimal marks that some cell leaves no doubt about."""
    gap = {mark: np.isnan(found[mark]) for mark in ".,"}
    return {a for a, b in (".,", ",.") if np.any(gap[b] & ~gap[a])}
