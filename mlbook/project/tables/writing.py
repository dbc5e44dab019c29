"""Write a sheet again with more columns, its own cells as the user saw them."""

import csv
import io
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from math import isfinite
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from mlbook.language import rules, say
from mlbook.project.tables import columns, numbers
from mlbook.project.tables.cells import Cell, Shown, key, text
from mlbook.project.tables.layout import Table

type Rows = Iterator[list[Cell]]

FORMATS = (".xlsx", ".csv", ".tsv")
LONGEST = 32_767  # the most characters that Excel keeps in a cell
SAVED = datetime(2000, 1, 1)  # each run writes the same bytes, and knows its own file
_HARMLESS = re.compile(r"\s*[-+]([.,]?\d[\d\s.,]*(e[-+]?\d+)?%?)?\s*", re.IGNORECASE)
_EXACT = re.compile(r"-?(0|[1-9]\d{0,9}|[1-9]\d{0,2}(\W\d{3}){1,3})([.,]\d+)?%?")
_DATES = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def extended(
    table: Table,
    added: Mapping[str, Sequence[Cell]],
    suffix: str,
    lang: str,
    progress: Callable[[float], None],
    about: Sequence[str] = (),
) -> bytes:
    """A file of the table's whole sheet, with the `added` columns on its right.

    In a workbook, the lines `about` the answers make a second sheet.
    """
    sheet = table.sheet
    width = max(table.columns[-1].place + 1, *map(_used, sheet.rows))
    taken = {key(column.name) for column in table.columns}
    extra = dict(zip(table.rows, zip(*added.values(), strict=True), strict=True))
    extra[table.header] = tuple(_unused(name, taken) for name in added)

    def rows() -> Rows:
        for i, row in enumerate(sheet.rows):
            if i % 1000 == 0:
                progress(i / len(sheet.rows))
            padding = [""] * (width - len(row))
            yield [*row[:width], *padding, *extra.get(i, [""] * len(added))]

    if suffix.lower() == ".xlsx":
        return _workbook(table, rows(), range(width, width + len(added)), about, lang)
    usual = ";" if rules(lang).decimal == "," else ","
    separator = sheet.separator if sheet.separator in (",", ";") else usual
    tabs = suffix.lower() == ".tsv"
    mark = "," if separator == ";" or (tabs and usual == ";") else "."
    file = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", "replace", "")  # as Excel needs
    csv.writer(file, delimiter="\t" if tabs else separator).writerows(
        [_shown(cell, mark) for cell in row] for row in rows()
    )
    return file.detach().getvalue()


def _used(row: list[Cell]) -> int:
    return next((j for j in range(len(row), 0, -1) if row[j - 1] != ""), 0)


def _unused(name: str, taken: set[str]) -> str:
    names = (name, *(f"{name} {n}" for n in range(2, len(taken) + 2)))
    return next(each for each in names if key(each) not in taken)


def _shown(cell: Cell, mark: str) -> str:
    """A cell of a text file: as the user saw it, and never a formula."""
    word = text(cell)
    if isinstance(cell, float):
        return word.replace(".", mark)
    formula = word.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + word if formula and not _HARMLESS.fullmatch(word) else word


def _workbook(
    table: Table, rows: Rows, added: range, about: Sequence[str], lang: str
) -> bytes:
    file = io.BytesIO()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            options = {"constant_memory": True, "remove_timezone": True}
            with Workbook(file, {**options, "tmpdir": folder}) as book:
                book.set_properties({"created": SAVED})
                name = _fill(book, table, rows, added, lang)
                if about:
                    title = _unused(say("About the answers", lang), {key(name)})
                    page = book.add_worksheet(title)
                    page.set_column(0, 0, 110)
                    wrapped = book.add_format({"text_wrap": True})
                    for i, line in enumerate(about):
                        _write(page, i, 0, line[:LONGEST], wrapped)
    except (OSError, FileCreateError, UnicodeDecodeError):  # of a draft cut short
        problem = say("The answers cannot be saved: the disk may be full.", lang)
        raise ValueError(problem) from None
    return file.getvalue()


def _fill(book: Any, table: Table, rows: Rows, added: range, lang: str) -> str:
    """Add the sheet of answers, and return its name."""
    source, looks = table.sheet, table.sheet.looks
    sheet = book.add_worksheet(re.sub(r"[][:*?/\\']", " ", source.name)[:31] or None)
    style = cache(lambda f, bold: book.add_format({"num_format": f, "bold": bold}))
    widths = {j: 16 if j < added[-1] else 70 for j in added}
    marks = {}  # of a text file's columns, but for those of codes
    for column in table.columns:
        longest = max(len(text(c)) for c in (column.name, *column.cells[:100]))
        widths[column.place] = min(longest + 3, 40)
        if source.separator and not columns.are_codes(column):
            shown = numbers.marks(numbers.read(column.cells[:1000]))
            marks[column.place] = table.marks.get(column.place, "".join(shown))
    for j in range(added.stop):
        hidden = j in looks.hidden_columns and j not in added
        sheet.set_column(j, j, widths.get(j), None, {"hidden": hidden})
    sheet.freeze_panes(table.header + 1 if table.header < 10 else 0, 0)
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            if isinstance(cell, str) and len(cell) > LONGEST:
                problem = say("too long for Excel. Save the answers as .csv.", lang)
                raise table.fault_at(i, j, problem)
            if cell != "":
                form = looks.formats.get((i, j)) if j not in added else None
                if j in marks and i > table.header:
                    cell, form = _as_number(cell, marks[j])
                elif j in added and isinstance(cell, Shown):  # an answer like 1:30
                    form = "[h]:mm:ss" if cell.words.count(":") == 2 else "[h]:mm"
                    cell = timedelta(hours=cell)
                dated = (f for kind, f in _DATES.items() if isinstance(cell, kind))
                form = form or next(dated, "General")
                _write(sheet, i, j, cell, style(form, i == table.header))
    return str(sheet.name)


@lru_cache(4096)
def _as_number(word: str, mark: str) -> tuple[Cell, str | None]:
    """A text file's number, and the format that shows it as typed. 007 stays text."""
    point, comma, unit = numbers.reading(word)
    fits = {m: value for m, value in ((".", point), (",", comma)) if isfinite(value)}
    mark = mark if abs(point - comma) > 0 else next(iter(fits), "")
    if mark not in fits or not _EXACT.fullmatch(word.strip()):
        return word, None
    places = len(word.strip(" %").partition(mark)[2])
    form = ("0." + "0" * min(places, 15) if places else "0") + unit
    return fits[mark] / (100 if unit else 1), form


def _write(sheet: Any, i: int, j: int, cell: Cell, style: Any) -> None:
    """Write by type, so that text is never taken for a formula or a link."""
    exact = isfinite(cell) if isinstance(cell, float) else isinstance(cell, (*_DATES,))
    if exact or (isinstance(cell, int) and abs(cell) < 1e15):
        sheet.write(i, j, cell, style)
    elif (word := text(cell)).startswith("<r>"):  # XlsxWriter would take it for markup
        sheet.write_rich_string(i, j, word[0], word[1], word[2:], style)
    else:
        sheet.write_string(i, j, word, style)
