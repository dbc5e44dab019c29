"""Give a column one reading, as numbers, dates or words, in both tables.

Where two readings fit and differ, stop. A cell that does not fit is named, and a
column where many do not fit is text. No two values are merged without being named.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import chain, filterfalse

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell as address

from mlbook import Array
from mlbook.language import number, say
from mlbook.project.tables import cells, dates, numbers
from mlbook.project.tables.cells import plain, quote, slips, text
from mlbook.project.tables.layout import Column, Table
from mlbook.project.tables.numbers import BARE, UNKNOWN, WORD

_CODE = re.compile(r"0\d+|0\d\.\d\d|\d{16,}")  # zeros that count, or too many digits
_BESIDE = {",": ".", ";": ","}  # the decimal mark that goes with a separator


class Both:
    """A column of the labelled table, continued by its namesake among the new rows.

    The mask `old` picks the labelled cells, and `known` holds their numbers.
    """

    def __init__(self, *parts: tuple[Table, Column]) -> None:
        self.table, self.column = parts[0]
        self.name, self.lang = self.column.name, self.table.lang
        self.cells = list(chain(*(column.cells for _, column in parts)))
        self.rows = list(chain(*(table.rows for table, _ in parts)))
        self.old = np.arange(len(self.cells)) < len(self.column.cells)
        sides = zip(parts, (self.old, ~self.old), strict=False)
        self.parts = [(table, column, side) for (table, column), side in sides]
        self.found = np.concatenate([column.found for _, column in parts])
        self.values, self.units = numbers.values(self.found), self.found["unit"]
        self.known = self.values[self.old & ~np.isnan(self.values)]

    @cached_property
    def unit(self) -> str:
        """The unit that the header names, or that many cells carry."""
        named = ["%", *map(numbers.unit, re.findall(r"\w+|\S", plain(self.name)))]
        for part in self.old, ~self.old:
            units = Counter(self.units[part & ~np.isnan(self.values)].tolist())
            enough = min(units.total(), max(2, units.total() / 4))
            for each, count in units.most_common():
                fits = count >= enough and (part is self.old or self._may_be_in(each))
                if each and (each in named or fits):
                    return str(each)
        return ""

    def _may_be_in(self, unit: str) -> bool:
        """Whether the header and the sizes allow a unit that only new cells carry."""
        sizes = np.abs(self.values)
        old, new = sizes[self.old & (sizes > 0)], np.median(sizes[self.units == unit])
        another = re.search(r"[,(\[] ?[^\d\s]{1,7}$", self.name)  # Weight, kg
        return not another and bool(np.any(old <= new) and np.any(old >= new))

    @cached_property
    def numeric(self) -> bool:
        """Whether the labelled cells are amounts, and neither words nor codes."""
        fits = self.old & np.isin(self.units, [*BARE, self.unit])
        odd = np.flatnonzero(self.old & ~fits & (self.units != UNKNOWN))
        total = int(fits.sum()) + len(odd)
        if len(np.unique(self.values[fits])) <= min(20, total / 3):
            most: float = slips(total)  # as with rooms: 1, 2, 3 and "studio"
        else:  # one or two words, however common, may stand for "none"
            most = total / (5 if len({self.cells[i] for i in odd}) > 2 else 2)
        return bool(fits.any() and len(odd) <= most) and not are_codes(self.column)

    def note(self, note: str, odd: Array, read: Array | None = None) -> None:
        """Name the `odd` cells in their table's remarks, and how each was `read`."""
        show = number if read is not None and read.dtype == float else quote
        for table, column, part in self.parts:
            places, cited = np.flatnonzero(odd & part), []
            for i in places[:5]:
                words = [address(self.rows[i], column.place)]
                words += [quote(c, self.lang) for c in cells.filled([self.cells[i]])]
                words += [] if read is None else ["→", show(read[i], self.lang)]
                cited.append(" ".join(words))
            if cited:
                listed = cells.some(cited + [""] * (len(places) - 5), self.lang)
                table.remark(note, [f"{quote(self.name, self.lang)} ({listed})"])

    def stop(self, problem: str, odd: Array) -> ValueError:
        """An error that names the first of the `odd` cells."""
        i = int(np.argmax(odd))
        table, column, _ = self.parts[0 if self.old[i] else 1]
        problem = problem.format(quote(self.cells[i], self.lang))
        return table.fault_at(self.rows[i], column.place, problem)


def are_codes(column: Column) -> bool:
    """Whether reading as numbers would lose something: 007, or 1.1 beside 1.10."""
    first = column.cells[:2000]
    typed = Counter(text(cell).strip() for cell in first if type(cell) is not float)
    odd = sum(count for word, count in typed.items() if _CODE.fullmatch(word))
    if len(typed) <= min(50, typed.total() / 2):
        twins = (w for w in typed if re.fullmatch(r"\d+\.\d+", w) and w + "0" in typed)
        odd += sum(min(typed[word], typed[word + "0"]) for word in twins)
    return odd > slips(typed.total()) or 0 < odd == typed.total()


def amounts(both: Both) -> Array:
    """The numbers in one unit, with NaN where there is none."""
    lang, units, old, values = both.lang, both.units, both.old, _settled(both)
    unmarked = np.isin(units, BARE) & (values != 0)
    if (unlike := unmarked & (units != units[np.argmax(unmarked)])).any():
        problem = say(
            "{} may be hours, minutes or seconds. Write all of the column's times "
            "alike, such as 0:45:00, or leave it out with --ignore.",
            lang,
        )
        raise both.stop(problem, unlike)
    fits = np.isin(units, [*BARE, both.unit])
    if (other := ~old & ~np.isnan(values)).any() and not fits[~old].any():
        problem = say("{} is not in the column's unit. Use one unit.", lang)
        raise both.stop(problem, other)
    values[~fits] = np.nan
    bare, marked = units == "", (units == both.unit) & (units != "")
    usual = bare[old].sum() > marked[old].sum()
    largest = np.abs(values[bare & old if usual else bare]).max(initial=0)
    if both.unit == "%" and 0 < largest <= 1:
        if not usual:
            problem = say("{} may be a share or per cent. Write it with %.", lang)
            raise both.stop(problem, unmarked)
        values[marked] /= 100  # beside 0.45 it is 0.8, but beside 45 it is 80
    fewer = min(marked, bare, key=np.sum)
    both.note(say("Taken to be in the column's unit: {}.", lang), fewer, values)
    if both.unit in numbers.CLOCKS:
        first = unmarked & (np.cumsum(unmarked) == 1)
        both.note(say("Times are counted as numbers: {}.", lang), first, values)
    return values


def _settled(both: Both) -> Array:
    """The values, with cells like 1,234 read by what the other cells show."""
    found, values, lang = both.found, both.values.copy(), both.lang
    for table, column, part in both.parts:
        for typed, other in ".,", ",.":
            odd = part & (np.abs(found[typed]) < np.abs(found[other]))
            if not odd.any():
                continue
            votes = numbers.marks(found[part])
            if len(votes) != 1:
                votes = set(table.decimal) or _votes(both, table, odd, typed, other)
            if len(votes) > 1:
                problem = say(
                    "{} may be a fraction or thousands. "
                    "Name the decimal mark: --decimal comma or --decimal point.",
                    lang,
                )
                raise both.stop(problem, odd)
            [mark] = votes
            values[odd], table.marks[column.place] = found[mark][odd], mark
            if mark == other:
                both.note(say("Read as thousands: {}.", lang), odd, values)
    return values


def _votes(both: Both, table: Table, odd: Array, typed: str, other: str) -> set[str]:
    """The decimal marks that the other cells, or else the separator, speak for."""
    gaps = both.found["."] - both.found[","]
    doubtful = np.abs(gaps) > 0
    sizes = np.abs(both.values[~doubtful & (np.abs(both.values) > 0)])
    shown = numbers.marks(both.found) or _marks(table)
    usual = _BESIDE.get(table.sheet.separator, "." if len(sizes) else other)
    money = re.search(numbers.MONEY, both.unit + both.name)  # it has no thousandths
    votes = shown or {typed, other if money else usual}
    if len(sizes):
        below = np.abs(both.found[typed][odd]).max() < sizes.min()
        if sizes.max() < 100:
            votes.add(typed)
        elif below or not np.any(sizes % 1):
            votes.add(other)
    elif not shown:
        note = say("Read as fractions; for thousands, use --decimal: {}.", both.lang)
        both.note(note, odd)
    return votes


def _marks(table: Table) -> set[str]:
    """What the numbers typed as text show; a workbook's own numbers show nothing."""
    found = (numbers.read(column.cells[:200]) for column in table.columns)
    numeric = (each for each in found if 2 * np.sum(each["unit"] == WORD) < len(each))
    return {mark for each in numeric for mark in numbers.marks(each)}


def _days(both: Both) -> Array:
    """Under the name "date", the days as a spreadsheet counts them; NaN elsewhere."""
    named = bool(re.search(r"(\b|_)(date|дата)(\b|_)", plain(both.name)))
    return np.where(
        named & (np.abs(both.values - 45_000) < 35_000), both.values, np.nan
    )


def are_dates(both: Both) -> bool:
    """Whether nearly all of the first labelled cells are dates."""
    first = np.flatnonzero(both.old & (both.units != UNKNOWN))[:100]
    typed = ~np.isnat(dates.read([both.cells[i] for i in first] or [""])).all(axis=1)
    return bool(len(first) and np.mean(typed | (_days(both)[first] > 0)) >= 0.8)


def moments(both: Both) -> Array:
    """The dates, with NaT where there is none."""
    found = dates.read(both.cells)
    lost = np.isnat(found).sum(axis=0)
    differ = ~np.isnat(found).any(axis=1) & (found[:, 0] != found[:, 1])
    dotted = "." in str(both.cells[np.argmax(differ)])[:3]
    if lost[0] == lost[1] and differ.any() and not dotted:
        problem = say(
            "in {}, either the day or the month may come first. "
            "Write dates as 2024-01-31, or leave the column out with --ignore.",
            both.lang,
        )
        raise both.stop(problem, differ)
    typed = found[:, np.argmin(lost)]
    if dates.may_lack_years(both.cells, typed):
        problem = say(
            "in {}, the number may be the day or the year. "
            "Write dates as 2024-01-31, or leave the column out with --ignore.",
            both.lang,
        )
        raise both.stop(problem, ~np.isnat(typed))
    counted = dates.DAY_ZERO + (_days(both) * 86_400).round().astype("m8[s]")
    return np.where(np.isnat(typed), counted, typed)


def words(both: Both, label: bool = False) -> Array:
    """Each cell's word, or None. Variants take the commonest spelling.

    In a feature only rare ones do, for AA, Aa and aa may be three things.
    """
    shown = list(map(text, both.cells))
    tidied = {word: cells.tidy(word) for word in set(shown)}
    typed = np.array([tidied[word] for word in shown], dtype=object)
    counts = Counter(typed[both.old])
    variants: dict[str, list[str]] = {}
    for word, _ in counts.most_common():
        variants.setdefault(cells.key(word), []).append(word)
    spelling = {}
    for word in filterfalse(cells.is_unknown, set(typed)):
        usual, *others = variants.get(cells.key(word), [word])
        rare = sum(counts[other] for other in others) <= max(2, counts[usual] / 10)
        spelling[word] = usual if label or rare or word not in counts else word
    spelt = np.array(list(map(spelling.get, typed)), dtype=object)
    merged = (spelt != typed) & spelt.astype(bool)
    first = {typed[i]: i for i in np.flatnonzero(merged)[::-1]}  # each is named once
    once = np.isin(np.arange(len(typed)), list(first.values()))
    both.note(say("Spellings taken for one: {}.", both.lang), once, spelt)
    return spelt
