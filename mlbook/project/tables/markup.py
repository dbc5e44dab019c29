"""What a workbook's XML says and calamine does not: formats, merges, what is hidden.

Only single tags are needed, so they are searched for: a sheet may be 100 MB of XML.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from zipfile import ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol

type Place = tuple[int, int]  # a row and a column, from 0

_HIDDEN = r"""hidden=["'][1t]"""
_UNSAVED = (  # after a cell's tag: a formula, and no value
    r"(?<!/>)\s*<(?:\w+:)?f\b[^<]*(?:</[\w:]+>)?\s*"
    r"(?:<(?:\w+:)?v ?(?:/>|></[\w:]+>)\s*)?</(?:\w+:)?c>"
)


@dataclass(frozen=True)
class Markup:
    """All that matters about a sheet besides its values."""

    merges: list[tuple[Place, Place]] = field(default_factory=list)  # two corners
    formats: dict[Place, str | int] = field(default_factory=dict)  # or built-in ones
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    unsaved: list[str] = field(default_factory=list)  # formulas without a value


def read(packed: ZipFile, title: str, rows: int, columns: int) -> Markup:
    """The markup of a sheet of this size, in an .xlsx or .ods file."""

    def part(name: str) -> str:
        found = (n for n in packed.namelist() if n.lower().endswith(name.lower()))
        return "".join(packed.read(n).decode(errors="replace") for n in found)

    if "content.xml" in packed.namelist():
        return _ods(part("content.xml"), title, rows, columns)
    ids = [t.get("id") for t in _tags(part("/workbook.xml"), "sheet", name=title)]
    links = (t for t in _tags(part("workbook.xml.rels"), "Relationship"))
    xml = "".join(part(t["Target"].lstrip("/")) for t in links if t["Id"] in ids)
    styles = part("/styles.xml")
    codes = {t["numFmtId"]: t.get("formatCode") for t in _tags(styles, "numFmt")}
    used = [t.get("numFmtId") for t in _tags(styles.partition("cellXfs")[2], "xf")]
    shown = {str(s): codes.get(n) or int(n) for s, n in enumerate(used) if n and int(n)}
    styled = _tags(xml, "c", rf'\bs="(?:{"|".join(shown)})"') if shown else ()
    spans = ((int(t["min"]), int(t["max"])) for t in _tags(xml, "col", _HIDDEN))
    unsaved = _tags(xml, "c", after=_UNSAVED) if re.search(r"[<:]f[ >]", xml) else ()
    return Markup(
        formats={xl_cell_to_rowcol(t["r"]): shown[t["s"]] for t in styled if "r" in t},
        hidden_rows={int(t.get("r", 0)) - 1 for t in _tags(xml, "row", _HIDDEN)},
        hidden_columns={j for a, b in spans for j in range(a - 1, min(b, columns))},
        unsaved=[t["r"] for t in unsaved if "r" in t and t.get("t") != "str"],
    )


def _tags(
    xml: str, tag: str, having: str = "", after: str = "", name: str = ""
) -> Iterator[dict[str, str]]:
    """The attributes of each such tag, and under "" the tag's own name."""
    pattern = rf"<(?:\w+:)?({tag})(?=[\s/>])(?=[^>]*?{having})([^>]*)>{after}"
    for found in re.finditer(pattern, xml):
        pairs = re.findall(r"""([\w-]+)=(["'])(.*?)\2""", found[2])
        attributes = {"": found[1]} | {key: unescape(word) for key, _, word in pairs}
        if not name or attributes.get("name") == name:
            yield attributes


def _ods(xml: str, title: str, rows: int, columns: int) -> Markup:
    found, inside, row, column = Markup(), False, 0, 0
    for t in _tags(xml, "table|table-row|table-column|(?:covered-)?table-cell"):
        down = int(t.get("number-rows-repeated", 1))
        across = int(t.get("number-columns-repeated", 1))
        hidden = inside and t.get("visibility", "visible") != "visible"
        if t[""] == "table":
            inside, row, column = t.get("name") == title, 0, 0
        elif t[""] == "table-row":
            if hidden:
                found.hidden_rows.update(range(rows)[row : row + down])
            row, column = row + down, 0
        else:
            if hidden:
                found.hidden_columns.update(range(columns)[column : column + across])
            if inside and (tall := int(t.get("number-rows-spanned", 1))) > 1:
                found.merges.append(((row - 1, column), (row + tall - 2, column)))
            column += across
    return found
