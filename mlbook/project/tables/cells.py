"""What a cell says, whatever way it was typed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from mlbook.language import number, say

type Cell = Any  # text, a number, a truth value, a date or a time; "" if empty

# Latin letters that look like Cyrillic ones in either case; ё is often typed as е.
_ALIKE = str.maketrans("abcehkmoptxyё", "авсенкмортхуе")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_TRUTH = {"истина": "true", "ложь": "false"}
_UNKNOWN = re.compile(
    r"|\?+|н[/\\.]д\.?|n[/.]a\.?|nan|нет данных|#[\w/ ]+[!?]|#n/a|#н/д"
)
_PERHAPS_UNKNOWN = re.compile(r"[-–—−]+|na|null|нд")


class Shown(float):
    """A number that is shown in another way: 0.45 as 45%, 7 as 00007, 1.5 as 1:30."""

    words: str


def text(cell: Cell) -> str:
    """A cell as a spreadsheet would show it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, Shown):
        return cell.words
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell)


def tidy(cell: Cell) -> str:
    """The text of a cell on one line, without stray spaces or unseen signs."""
    return " ".join(
        unicodedata.normalize("NFC", _INVISIBLE.sub("", text(cell))).split()
    )


def plain(cell: Cell) -> str:
    """`tidy`, in small letters of the ordinary width."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


def key(cell: Cell) -> str:
    """One form for all the spellings of a word: "Нет", " НЕТ.", "Heт"."""
    word = plain(cell)
    word = word.removesuffix(".") or word
    return _TRUTH.get(word, word).translate(_ALIKE)


def is_blank(cell: Cell) -> bool:
    """Whether the cell looks empty."""
    return isinstance(cell, str) and not cell.strip()


def filled(cells: Iterable[Cell]) -> list[Cell]:
    """The cells that do not look empty."""
    return [cell for cell in cells if not is_blank(cell)]


def is_unknown(cell: Cell) -> bool:
    """Whether the cell is empty, holds an error, or says that nothing is known."""
    return bool(_UNKNOWN.fullmatch(plain(cell)))


def may_be_unknown(cell: Cell) -> bool:
    """Whether it is a sign like "-" or "NA", which some tables use as a real value."""
    return bool(_PERHAPS_UNKNOWN.fullmatch(plain(cell)))


def slips(rows: int) -> int:
    """How many odd cells among these rows may be slips of the finger."""
    return max(1 if rows < 40 else 2, rows // 100)


def short(word: str, most: int) -> str:
    """The word, cut to this many characters."""
    return word if len(word) <= most else word[: most - 1] + "…"


def quote(cell: Cell, lang: str) -> str:
    """A cell or a name, cut short and in quotation marks, for a message."""
    return say("“{}”", lang).format(short(tidy(cell), 60))


def some(items: Iterable[object], lang: str, most: int = 5) -> str:
    """The first few items, and how many more there are."""
    words = list(map(str, items))
    shown = ", ".join(words[:most])
    if len(words) <= most:
        return shown
    return say("{} and {} more", lang).format(shown, number(len(words) - most, lang))
