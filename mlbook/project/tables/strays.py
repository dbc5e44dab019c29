"""Tell a table's own rows from its titles, units, totals and notes."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from itertools import takewhile
from typing import Any

import numpy as np

from mlbook import Array
from mlbook.language import say
from mlbook.project.tables.cells import Cell, filled, is_blank, plain, text
from mlbook.project.tables.numbers import WORD, is_number, read, values

type Rows = dict[int, list[Cell]]  # by their place on the sheet

_SUMMARIES: list[Any] = [np.sum, np.mean, np.median, np.min, np.max]
_WORD = re.compile(  # a group for each of them
    r"(?i)\b(?:((?:sub)?totals?|итог[ио]?|всего|сумма|sum|all|σ)"
    r"|(average|mean|avg|средн(?:ее|ем|ий|яя))|(median|медиана)"
    r"|(minimum|lowest|минимум|^(?:min|мин)(?=\W?$))"
    r"|(maximum|highest|максимум|^(?:max|макс)(?=\W?$)))\b"
)
_NAMES = "Min", "Max", "Мин", "Макс"  # of pupils, too
_TOTAL = re.compile(r"(итого?|всего|(grand |sub-?)totals?)\b.*|totals?( for .+|:.*)?")
_EDGE = re.compile(
    r"(сумма|(в )?средне[ем]( значение)?|средн\w+ (балл|оценка)|медиана|[σ∑]|размах"
    r"|количество|качество знаний|успеваемость|минимум|максимум|макс\S* баллы?"
    r"|sum|(class )?average|mean|avg|median|count|st\.? ?dev|std|sd|range|pass rate"
    r"|minimum|maximum|highest|lowest|total|max\S* (points|score|mark)s?"
    r"|points possible|out of)\.?( (по|за|of|for|by) .+)?:?"
)


def sift(
    grid: list[list[Cell]], header: int, known: Collection[Cell], lang: str
) -> tuple[list[int], dict[str, Collection[int]]]:
    """The table's own rows, and the others under the note that names them."""
    below = range(header + 1, len(grid))
    body = {i: grid[i] for i in below if not all(map(is_blank, grid[i]))}
    above = [i for i in range(header) if filled(grid[i])]
    empty = [i for i in range(header + 1, max(body, default=0)) if i not in body]
    extras: dict[str, Collection[int]] = {}
    extras[say("Rows above the header, left out: {}.", lang)] = above
    extras[say("Empty rows, left out: {}.", lang)] = empty

    def leave(note: str, rows: Collection[int]) -> None:
        extras[note] = rows
        for i in rows:
            del body[i]

    repeats = [i for i, row in body.items() if row == grid[header]]
    leave(say("Rows that repeat the header, left out: {}.", lang), repeats)
    notes = _footnotes(body, known) if len(filled(grid[header])) > 2 else []
    leave(say("Rows of notes under the table, left out: {}.", lang), notes)
    leave(say("A row of units, left out: {}.", lang), _units(body))
    computed = _computed(body, known)
    pupils = {i for i in computed if _may_be_pupil(body, i)}
    totals = _titled(body, known, computed - pupils)
    extras[say("Rows that may be totals, read as data: {}.", lang)] = pupils - totals
    leave(say("Rows of totals, left out: {}.", lang), totals)
    return list(body), extras


def _footnotes(body: Rows, known: Collection[Cell]) -> list[int]:
    """The last rows, if each is a lone piece of text unlike those in its column."""
    last = list(takewhile(lambda i: len(filled(body[i])) == 1, reversed(body)))[:100]
    found = []
    for i in last:
        [cell] = filled(body[i])
        j = body[i].index(cell)
        column = (row[j] for k, row in body.items() if k < last[-1] and j < len(row))
        above = filled(column)[-1000:]
        longest = max(map(len, map(text, above)), default=0)
        apart = any(row - 1 not in body for row in range(last[-1], i + 1))
        unlike = apart or len(text(cell)) > 1.5 * longest or is_number(above[0])
        if unlike and not (is_number(cell) or cell in above or cell in known):
            found.append(i)
    return found if len(last) < len(body) else []


def _computed(body: Rows, known: Collection[Cell]) -> set[int]:
    """The rows with a word like "total", if in each the numbers are what it says."""

    @cache
    def column(j: int) -> Array:
        cells = [row[j] if j < len(row) else "" for row in body.values()]
        return values(read(cells))

    words = {c for row in body.values() for c in row[:6] if isinstance(c, str)}
    found = {w: list[int]() for w in words if _WORD.search(w) and w not in known}
    data, start = np.ones(len(body), bool), 0  # a block starts after a total
    for at, (i, row) in enumerate(body.items()):
        if word := next((cell for cell in row[:6] if cell in found), ""):
            later = map(column, range(row.index(word) + 1, len(row))[:20])
            own = [each for each in later if abs(each[at]) > 0]
            above = np.flatnonzero(data[:at])
            if _agree(word, own, at, above[start:]) or _agree(word, own, at, above):
                data[at] = False
                found[word].append(i)
            else:
                del found[word]  # it is a name or a category
        if at and data[at] and not data[at - 1]:
            start = int(data[:at].sum())
    return {i for rows in found.values() for i in rows}


def _agree(word: str, columns: list[Array], at: int, block: Array) -> bool:
    """Whether most numbers in a row are the word's summary of a block of rows."""
    summary = _SUMMARIES[list(map(bool, _WORD.findall(word)[0])).index(True)]
    rounding, agreeing = 0.02 if summary is np.mean else 0.001, 0
    for column in columns:
        above = column[block][~np.isnan(column[block])]
        if len(above) > (summary is not np.sum):
            agreeing += np.isclose(column[at], summary(above), rounding)
    return 2 * agreeing > len(columns)


def _may_be_pupil(body: Rows, i: int) -> bool:
    """Whether a Max or Min continues a list of names, and is filled in like them."""
    j = next((j for j, cell in enumerate(body[i]) if cell in _NAMES), None)
    if j is None or i - 1 not in body:
        return False
    above = [body[k] for k in range(i - 20, i) if k in body]
    names = {cell for row in above for cell in row[j : j + 1]}
    kinds = [read(row)["unit"].tolist() for row in (body[i], *above)]
    return len(names) >= 0.8 * len(above) and kinds[0] in kinds[1:]


def _titled(body: Rows, known: Collection[Cell], computed: set[int]) -> set[int]:
    """With those, rows that open with "Total", or with "Average" at the table's edge.

    Among categories, "Average" is a level. Max is a pupil, unless Min is near.
    """
    firsts = {i: next(c for c in row if not is_blank(c)) for i, row in body.items()}
    counts = Counter(firsts.values())
    rare = {c for c in counts if counts[c] <= max(1, len(body) / 8) and c not in known}
    levels = ("average", "среднее") if len(counts) < 0.8 * len(body) else ()
    titles = {i: plain(cell) for i, cell in firsts.items() if cell in rare}
    sure = {i for i, word in titles.items() if _TOTAL.fullmatch(word)}
    likely = {i for i, w in titles.items() if _EDGE.fullmatch(w) and w not in levels}
    pair = {i for i, w in titles.items() if re.fullmatch(r"(min|max|мин|макс)\W?", w)}
    likely |= pair & {k + step for k in pair for step in (-2, -1, 1, 2)}
    data = sorted(body.keys() - computed - sure - likely)
    outer = (i for i in sure | likely if data and not data[0] < i < data[-1])
    edge = {i for i in outer if counts[firsts[i]] == 1}
    rest = {i: read(filled(body[i])[1:])["unit"] for i in sure | edge}
    return computed | (sure & edge) | {i for i in rest if WORD not in rest[i]}


def _units(body: Rows) -> list[int]:
    """The first row, if it has only words, and only over columns of numbers."""
    early = list(body)[:3]
    if len(early) < 3 or any(map(is_number, body[early[0]])):
        return []
    places = [j for j, cell in enumerate(body[early[0]]) if not is_blank(cell)]
    under = [cell for i in early[1:] for j in places for cell in body[i][j : j + 1]]
    return early[:1] if under and all(map(is_number, under)) else []
