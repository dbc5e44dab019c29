"""Read a workbook, a text file or a DataFrame into rows of cells."""

import codecs
import csv
import io
import os
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
import python_calamine as calamine

from mlbook.language import number, say
from mlbook.project.tables import markup
from mlbook.project.tables.cells import Cell, Shown, is_blank, key, quote, some, text

type Source = Any  # a path, or a pandas DataFrame

MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000  # two such tables and their models fit in 4 GB
MAX_MEGABYTES = 100
MARGIN = 100  # rows and columns over the limits, for titles, notes and totals
EXCEL_ROWS = 2**20  # Excel may save this many empty ones

_USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"]
ENCODINGS = {"en": [*_USUAL, "cp1252"], "ru": _USUAL}  # by language
_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    """Every cell as it was typed, from A1 on. Rows may differ in length."""

    file: str
    rows: list[list[Cell]]
    name: str = ""
    separator: str = ""  # of a text file
    notes: list[str] = field(default_factory=list)  # they may explain a fault, too
    looks: markup.Markup = field(default_factory=markup.Markup)
    path: Path | None = None


def sheets(
    source: Source, name: str | None, encoding: str | None, names: str, lang: str
) -> Iterator[Sheet]:
    """The sheet with this name or number, or else each visible sheet in turn."""
    if not isinstance(source, str | os.PathLike):
        yield _frame(source, lang)
        return
    path = Path(source).expanduser()
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MEGABYTES * 2**20 + 1)
    except FileNotFoundError:
        problem = say("{}: there is no such file. Check its name and folder.", lang)
        raise ValueError(problem.format(path)) from None
    except OSError as error:
        problem = say("{}: cannot be read ({}). Name a file that you can open.", lang)
        raise ValueError(problem.format(path, error.strerror)) from None
    if len(content) > MAX_MEGABYTES * 2**20:
        raise _too_big(path.name, lang)
    if content.startswith((_ZIP, _OLD_EXCEL)):
        yield from _workbook(path, content, name, lang)
    elif path.suffix.lower() in (".xlsx", ".ods") and content:
        raise _damaged(path, lang)
    else:
        yield (sheet := _text(path, content, encoding, names, lang))
        if sheet.separator == ",":  # or is it one column, with cells like 28,5?
            rows = [[",".join(row)] for row in sheet.rows]
            yield replace(sheet, rows=rows, separator=";")


def check_size(file: str, rows: int, columns: int, lang: str, margin: int = 0) -> None:
    """Refuse a table that is past the limits."""
    cells = max(rows - margin, 0) * columns
    if rows > MAX_ROWS + margin or columns > MAX_COLUMNS + margin or cells > MAX_CELLS:
        raise _too_big(file, lang)


def _too_big(file: str, lang: str) -> ValueError:
    problem = say(
        "{}: the table is too big. The limits are {} rows, {} columns, {} cells and "
        "{} MB, unpacked. Keep a part, and delete any stray cells far from the table.",
        lang,
    )
    limits = MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_MEGABYTES
    return ValueError(problem.format(file, *(number(each, lang) for each in limits)))


def _damaged(path: Path, lang: str) -> ValueError:
    problem = say(
        "{}: the file is damaged, or is not a table. "
        "Open it in a spreadsheet program and save it as .xlsx or UTF-8 CSV.",
        lang,
    )
    return ValueError(problem.format(path.name))


def _workbook(path: Path, raw: bytes, name: str | None, lang: str) -> Iterator[Sheet]:
    try:
        packed = zipfile.ZipFile(io.BytesIO(raw)) if raw[:4] == _ZIP else None
        if packed and sum(f.file_size for f in packed.filelist) > MAX_MEGABYTES * 2**20:
            raise _too_big(path.name, lang)
        with calamine.load_workbook(io.BytesIO(raw)) as book:
            shown = calamine.SheetVisibleEnum.Visible
            visible = [s.name for s in book.sheets_metadata if s.visible == shown]
            merged = not packed or "content.xml" not in packed.namelist()  # not .ods
            for title in visible if name is None else [_named(path, book, name, lang)]:
                found = book.get_sheet_by_name(title, load_merged_cells=merged)
                size = [last + 1 for last in found.end or (0, 0)]
                check_size(path.name, size[0], size[1], lang, MARGIN)
                looks = markup.read(packed, title, *size) if packed else markup.Markup()
                looks.merges.extend(found.merged_cell_ranges if merged else ())
                others = [quote(other, lang) for other in visible if other != title]
                unsaved = say(
                    "Formulas with no saved value, read as empty: {}. "
                    "Open the file in a spreadsheet program and save it.",
                    lang,
                )
                lists = {say("Other sheets, not used: {}.", lang): others}
                lists[unsaved] = looks.unsaved
                notes = [n.format(some(x, lang)) for n, x in lists.items() if x]
                rows = _cells(found, looks)
                yield Sheet(path.name, rows, title, "", notes, looks, path)
    except calamine.PasswordError:
        problem = say("{}: the file has a password. Save a copy without one.", lang)
        raise ValueError(problem.format(path.name)) from None
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        refusal = "limit exceeded" in str(error)
        raise _too_big(path.name, lang) if refusal else _damaged(path, lang) from None


def _named(path: Path, book: calamine.CalamineWorkbook, name: str, lang: str) -> str:
    titles = {str(i): title for i, title in enumerate(book.sheet_names, 1)}
    titles |= {key(title): title for title in book.sheet_names}
    if key(name) not in titles:
        problem = say("{}: there is no sheet {}. The sheets are: {}.", lang)
        known = some((quote(title, lang) for title in book.sheet_names), lang, 30)
        raise ValueError(problem.format(path.name, quote(name, lang), known))
    return titles[key(name)]


def _cells(sheet: calamine.CalamineSheet, looks: markup.Markup) -> list[list[Cell]]:
    rows: list[list[Cell]] = [
        [cell.value if type(cell) is calamine.CellError else cell for cell in row]
        for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    for (i, j), form in looks.formats.items():
        percent = form in (9, 10) or re.search("[0#] ?%", str(form))
        if percent or re.fullmatch("00+", str(form)):
            cell = rows[i][j] if i < len(rows) and j < len(rows[i]) else ""
            if type(cell) is float:
                rows[i][j] = shown = Shown(cell)
                padded = text(cell).zfill(len(str(form)))
                shown.words = f"{100 * cell:.12g}%" if percent else padded
    return rows


def _text(path: Path, raw: bytes, encoding: str | None, names: str, lang: str) -> Sheet:
    # Imported here: they take a tenth of a second, which a workbook need not wait.
    from chardet import detect
    from clevercsv import Detector

    notes = []
    if not encoding or raw.startswith(_MARKS):
        allowed = ENCODINGS["ru" if re.search("[А-я]", names) else lang]
        found = detect(raw, max_bytes=len(raw) + 1, include_encodings=allowed)
        if (encoding := found["encoding"]) is None:
            raise _damaged(path, lang)
        if not encoding.lower().startswith("utf") and not raw.isascii():
            note = say("Read as {}; if the letters look wrong, use --encoding.", lang)
            notes.append(note.format(encoding))
    try:
        decoded = raw.decode(encoding).removeprefix("\ufeff").replace("\0", "")
    except (LookupError, UnicodeError):
        problem = say("{}: the text is not in the encoding {}. Check --encoding.", lang)
        raise ValueError(problem.format(path.name, encoding)) from None
    lines = io.StringIO(decoded, newline="").readlines()
    declared = re.match(r'"?sep=(.)"?[\r\n]', decoded)  # Excel obeys and hides it
    lines, marks = (lines[1:], declared[1]) if declared else (lines, ",;\t|")
    dialect = Detector().detect("".join(lines[:60])[:10_000], delimiters=marks)
    if dialect is None:
        raise _damaged(path, lang)
    separator = dialect.delimiter or ";"  # it finds none in a single column
    rows = _rows(path.name, lines, separator, lang)
    return Sheet(path.name, rows, separator=separator, notes=notes, path=path)


def _rows(file: str, lines: list[str], separator: str, lang: str) -> list[list[Cell]]:
    """The cells of a text file. A stray quotation mark never swallows rows."""
    rows: list[list[Cell]] = []
    shared: dict[str, str] = {}  # equal cells are kept once
    at = width = 0
    while at < len(lines):
        rest, spaced = range(at, len(lines)), f'{separator} "' in lines[at]
        options: dict[str, Any] = {"delimiter": separator, "skipinitialspace": spaced}
        reader = csv.reader(map(lines.__getitem__, rest), strict=True, **options)
        try:
            row, taken = next(reader), lines[at : at + reader.line_num]
            whole = sum(line.count(separator) >= width - 1 > 0 for line in taken)
            stray = whole > max(1, 0.7 * len(taken))
        except csv.Error:  # "Ромашка" ООО is read as typed
            row, taken = lines[at].rstrip("\r\n").split(separator), lines[at : at + 1]
            stray = any(cell.count('"') % 2 for cell in row)
        if stray:
            problem = say(
                "{}, line {}: a quotation mark is out of place. "
                "Mend the line, or save the table as .xlsx.",
                lang,
            )
            raise ValueError(problem.format(file, at + 1))
        rows.append(list(map(shared.setdefault, row, row)) if len(row) > 20 else row)
        at, width = at + len(taken), max(width, len(row))
        if len(rows) > EXCEL_ROWS or not all(map(is_blank, row)):
            check_size(file, len(rows), width, lang, MARGIN)
    return rows


def _frame(frame: Any, lang: str) -> Sheet:
    if not hasattr(frame, "to_numpy") or not hasattr(frame, "columns"):
        problem = say("A table is a file's path or a DataFrame, not {}.", lang)
        raise ValueError(problem.format(type(frame).__name__))
    check_size("DataFrame", len(frame), len(frame.columns), lang)
    columns = (c.astype(object).where(c.notna(), "") for _, c in frame.items())
    rows = zip(*(map(_cell, column.tolist()) for column in columns), strict=True)
    return Sheet("DataFrame", [list(map(str, frame.columns)), *map(list, rows)])


def _cell(value: Any) -> Cell:
    """A DataFrame's value as a spreadsheet could hold it."""
    if type(value) in (str, float, int, bool):
        return value
    if isinstance(value, np.integer | np.floating | np.bool_ | Decimal):
        return float(value) if isinstance(value, Decimal) else value.item()
    return value if isinstance(value, date | time | timedelta) else str(value)
