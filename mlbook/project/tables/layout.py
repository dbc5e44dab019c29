"""Find the table on a sheet: its header, its rows, and what is neither."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, compress, islice, zip_longest

from xlsxwriter.utility import xl_col_to_name as letters
from xlsxwriter.utility import xl_rowcol_to_cell as address

from mlbook import Array
from mlbook.language import say
from mlbook.project.tables import files, numbers, strays
from mlbook.project.tables.cells import Cell, filled, key, quote, some, tidy
from mlbook.project.tables.files import Sheet


@dataclass(frozen=True)
class Column:
    """A column of a table: its name, its place on the sheet and its cells."""

    name: str
    place: int
    cells: Sequence[Cell]
    named: bool = True

    @cached_property
    def found(self) -> Array:
        """Each cell read as a number."""
        return numbers.read(self.cells)


@dataclass(frozen=True)
class Table:
    """The rows of a sheet that describe examples, and what reading them has shown."""

    sheet: Sheet
    header: int
    rows: list[int]  # on the sheet, counted from 0
    columns: list[Column]
    decimal: str  # the mark that the user named, if any
    lang: str
    remarks: dict[str, list[str]] = field(default_factory=dict)  # what each note names
    marks: dict[int, str] = field(default_factory=dict)  # decimal, by a column's place

    def remark(self, note: str, named: Iterable[str]) -> None:
        """Add to what a note names."""
        for each in named:
            self.remarks.setdefault(note, []).append(each)

    def name_rows(self, note: str, odd: Iterable[bool]) -> None:
        """Name the `odd` rows in a note, by their numbers on the sheet."""
        self.remark(note, (str(row + 1) for row in compress(self.rows, odd)))

    def notes(self) -> list[str]:
        """One line for each kind of remark."""
        return [n.format(some(x, self.lang, 10)) for n, x in self.remarks.items()]

    def only(self, kept: Array) -> "Table":
        """The table without some of its rows."""
        if all(flags := kept.tolist()):
            return self
        cut = [replace(c, cells=list(compress(c.cells, flags))) for c in self.columns]
        return replace(self, rows=list(compress(self.rows, flags)), columns=cut)

    def named(self, name: str) -> list[Column]:
        """The columns with exactly this name, or else with another spelling of it."""
        exact = [column for column in self.columns if column.name == tidy(name)]
        return exact or [c for c in self.columns if key(c.name) == key(name)]

    def find(self, name: str, taken: Collection[str] = ()) -> Column:
        """The one column with this name, in a spelling that is not `taken`."""
        lang, found = self.lang, [c for c in self.named(name) if c.name not in taken]
        if not found:
            raise self.fault(say("there is no column {}.", lang), quote(name, lang))
        if len(found) > 1:
            problem = say("{}: the name {} is in cells {}. Rename one of them.", lang)
            cells = some((address(self.header, c.place) for c in found), lang)
            raise ValueError(problem.format(self.sheet.file, quote(name, lang), cells))
        return found[0]

    def fault(self, problem: str, *details: object) -> ValueError:
        """An error that goes on to list the columns, and what else may explain it."""
        names = some((quote(c.name, self.lang) for c in self.columns), self.lang, 50)
        listing = say("The columns are: {}.", self.lang).format(names)
        parts = [f"{self.sheet.file}:", problem.format(*details), listing]
        return ValueError(" ".join(parts + self.sheet.notes))

    def fault_at(self, row: int, column: int, problem: str) -> ValueError:
        """An error that names a cell."""
        where = say("{}, cell {}: ", self.lang)
        return ValueError(where.format(self.sheet.file, address(row, column)) + problem)


def read(
    source: files.Source,
    names: Sequence[str],
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str = "",
    lang: str = "en",
    known: Collection[Cell] | None = None,
) -> Table:
    """The table whose header holds most of these names, on the first such sheet.

    New rows come with `known`, the values in the labelled table: they mark no total.
    A DataFrame of new rows keeps them all, so that answers fit it by position.
    """
    wanted, title = set(map(key, names)), None if sheet is None else str(sheet)
    best: tuple[tuple[int, bool], Sheet, int] | None = None
    for each in files.sheets(source, title, encoding, "".join(names), lang):
        for score, header in _headers(each, wanted):
            if best is None or score > best[0]:
                best = score, each, header
        if best and best[0] == (len(wanted), True) and len(best[1].rows) > best[2] + 1:
            break
    if best is None:
        problem = say("{}: the table is empty. Check that it was saved.", lang)
        file = "DataFrame" if hasattr(source, "columns") else source
        raise ValueError(problem.format(file))
    _, found, header = best
    grid = _unmerged(found, header)
    body, extras = strays.sift(grid, header, known or (), lang)
    if known is not None and not found.path:
        body, extras = list(range(header + 1, len(grid))), {}
    if not body:
        problem = say("{}: there are no rows under the header in row {}.", lang)
        raise ValueError(problem.format(found.file, header + 1))
    columns = _columns(_names(grid, header), [grid[i] for i in body], lang)
    files.check_size(found.file, len(body), len(columns), lang)
    table = Table(found, header, body, columns, decimal, lang)
    hidden = say("Rows hidden on the sheet, read like the others: {}.", lang)
    extras[hidden] = found.looks.hidden_rows.intersection(body)
    for note, rows in extras.items():
        table.remark(note, (str(i + 1) for i in sorted(rows)))
    if found.path:
        _check_header(table, wanted)
    if found.separator:
        _check_lengths(table)
    return table


def _headers(sheet: Sheet, wanted: set[str]) -> Iterator[tuple[tuple[int, bool], int]]:
    """Each early row, scored by the names in it and by being as wide as a table."""
    grid = _unmerged(sheet, -1)
    early = list(islice((i for i, row in enumerate(grid) if filled(row)), files.MARGIN))
    widest = max((len(filled(grid[i])) for i in early), default=0)
    tall = (m for m in sheet.looks.merges if m[0][0] in early)
    feet = {
        top: min(bottom, len(grid) - 1)  # a header ends where its merged names do
        for (top, left), (bottom, _) in tall
        if bottom > top and wanted & set(map(key, grid[top][left : left + 1]))
    }
    for i in early:
        names = filled(_names(grid, i))
        found = len(wanted.intersection(map(key, names + grid[i])))
        yield (found, 2 * len(names) > widest), feet.get(i, i)
        if found == len(wanted) and 2 * len(names) > widest:
            return


def _unmerged(sheet: Sheet, header: int) -> list[list[Cell]]:
    """The rows, with a tall merged cell's value in each, but not across the header."""
    rows = list(sheet.rows)
    for (top, left), (bottom, _) in sheet.looks.merges:
        last = min(bottom, len(rows) - 1, header if top <= header else bottom)
        for i in range(top + 1, last + 1):
            if left < len(rows[i]) and (i <= header or filled(rows[i])):
                rows[i] = [*rows[i][:left], rows[top][left], *rows[i][left + 1 :]]
    return rows


def _names(grid: list[list[Cell]], header: int) -> list[str]:
    """A row as names. Those that repeat take the heading over them: Autumn Maths."""
    names = list(map(tidy, grid[header]))
    above = [*map(tidy, grid[header - 1] if header else ()), *[""] * len(names)]
    headings: Iterator[str] = accumulate(above, lambda left, heading: heading or left)
    full = [f"{a} {b}".strip() for a, b in zip(headings, names, strict=False)]
    count, full_count = Counter(names), Counter(full)
    pairs = zip(names, full, strict=True)
    return [b if a and count[a] > full_count[b] == 1 else a for a, b in pairs]


def _columns(names: list[str], rows: list[list[Cell]], lang: str) -> list[Column]:
    columns = []
    for place, (title, *cells) in enumerate(zip_longest(names, *rows, fillvalue="")):
        if title or any(map(tidy, cells)):
            name = title or say("column {}", lang).format(letters(place))
            columns.append(Column(name, place, cells, named=bool(title)))
    return columns


def _check_header(table: Table, wanted: set[str]) -> None:
    """Names are not numbers (but for 1, 2, 3 or years), nor their columns' values."""
    lang, names = table.lang, [c.name for c in table.columns if c.named]
    counted = [int(name) for name in names if re.fullmatch(r"\d{1,4}", name)]
    rising = len(counted) > 2 and counted == sorted(set(counted))
    if rising and wanted <= set(map(key, names)):
        return
    header = set(table.sheet.rows[table.header])
    for i in [] if counted else table.rows:
        if header.issuperset(row := table.sheet.rows[i]) and header == set(row):
            problem = say("the header recurs in another order. Use one order.", lang)
            raise table.fault_at(i, 0, problem)
    again = {c.name for c in table.columns if c.name in map(tidy, c.cells[:100])}
    values = [name for name in names if name in again or numbers.is_number(name)]
    found = wanted and wanted <= set(map(key, set(names) - again))
    if 2 * len(values) >= len(names) and not (found and len(set(names)) == len(names)):
        problem = say("{}: the header seems to be missing. Add a row of names.", lang)
        raise ValueError(problem.format(table.sheet.file))


def _check_lengths(table: Table) -> None:
    """In a text file, a separator inside a value shifts all the cells after it."""
    sheet, lang = table.sheet, table.lang
    width = len(sheet.rows[table.header])
    ends = [sheet.rows[i][-1] for i in table.rows if len(sheet.rows[i]) == width]
    open_ended = bool(ends) and not filled(ends)  # a shift would fill the last column
    for i in table.rows:
        if len(row := sheet.rows[i]) > width and filled(row[width - open_ended :]):
            problem = say(
                "{}, row {}: there are more cells ({}) than the header has ({}). "
                "If a value holds the separator {}, put it in quotation marks.",
                lang,
            )
            mark = quote(repr(sheet.separator)[1:-1], lang)
            raise ValueError(problem.format(sheet.file, i + 1, len(row), width, mark))
