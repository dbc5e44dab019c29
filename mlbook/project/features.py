"""Decide which columns describe a row, and which only name or number it."""

import re
from collections import Counter

import numpy as np

from mlbook import Array
from mlbook.language import say
from mlbook.project.tables import cells, columns
from mlbook.project.tables.columns import Both

MAX_CATEGORIES = 100
MAX_CHOICES = 30

_IDENTIFIER = re.compile(
    r"(no|#|nr|номер)\.?( ?п/?п)?|п/?п|uuid|ид|(.+[ _.-])?id|id[ _.-].+|unnamed: \d+"
    r"|((first|last|full|student)[ _]?|sur)?name|идентификатор.*"
    r"|(имя|фамилия|отчество|ф\.? ?и\.? ?о)\b.*"
)
_NUMBERED = (  # things that have a number, and no amount
    "ticket|parcel|serial|tracking|booking|voucher|policy|reference|ref|sku|zip|pid"
    "|isbn|билет|талон|посылка|отправление|накладная|полис|артикул|трек|инн|табельный"
)
_EITHER = (  # things that have both
    "order|invoice|receipt|account|card|transaction|index"
    "|заказ|чек|сч[её]т|квитанция|договор|транзакция|(почтовый )?индекс"
)
_CODE = re.compile(  # over whole numbers, these names mean codes and not amounts
    r"(no|номер|код|code|row)\b(?!\.? of).*|n|.+[ _](no\.?|#)"
    r"|.*(телефон|паспорт|снилс|зач[её]тк|phone|passport|number$|номер$|code$|код$).*"
    rf"|(.+[ _])?({_NUMBERED}|({_NUMBERED}|{_EITHER})(no|nr|[ _]?num))"
)


def unfit(both: Both, kept: bool, alone: bool) -> str:
    """Why a column of labelled cells cannot help with a new row, if that is so."""
    lang, own, name = both.lang, both.cells, cells.plain(both.name)
    if all(map(cells.is_unknown, own)):
        return say("it is empty", lang)
    if all(cells.tidy(cell) == cells.tidy(own[0]) for cell in own):
        return say("it is the same in every row", lang)
    if kept:
        return ""
    identifier = say("it seems to name or number the rows", lang)
    if _IDENTIFIER.fullmatch(name) or re.search(r"[a-z]I[dD]$", both.name):
        return identifier
    if not both.column.named:
        return say("it has no name", lang)
    if _is_beside(both):
        return say("it seems to belong to another table", lang)
    if columns.are_dates(both):
        return ""
    if _are_amounts(both):
        return identifier if _is_numbering(both, alone) else ""
    distinct = len(set(map(cells.key, set(own))) - {""})
    if distinct <= min(MAX_CATEGORIES, max(len(own) / 2, 5)) or choices(both):
        return ""
    if both.numeric or columns.are_codes(both.column):
        return identifier
    return say("too many different words, as in names or comments", lang)


def _is_beside(both: Both) -> bool:
    """Whether an empty column parts this one from the table, and it ends far sooner."""
    every, lower = both.table.columns, slice(len(both.cells) // 3, None)
    long = (c for c in reversed(every) if any(map(cells.tidy, c.cells[lower])))
    between = range(next(long, both.column).place, both.column.place)
    return not {column.place for column in every}.issuperset(between)


def _is_numbering(both: Both, alone: bool) -> bool:
    """Whether whole numbers that hardly ever repeat serve to tell the rows apart."""
    values = both.known
    if np.any(values % 1) or not len(np.unique(values)) >= 0.95 * len(values) > 5:
        return False
    counting = np.mean(np.diff(values) == 1) > 0.8
    shuffled = np.ptp(values) < 1.1 * len(values) > 22  # hardly a number is skipped
    serial = values.min() >= 10**8 and np.ptp(np.log10(values) // 1) == 0
    numbering = (counting or shuffled or serial) and not alone
    return bool(numbering) or _named_as_code(cells.plain(both.name), values)


def _named_as_code(name: str, values: Array) -> bool:
    """Under "Invoice", numbers of about one length are codes, and others are sums."""
    alike = values.max() < 10 * values.min()
    return bool(_CODE.fullmatch(name) or (alike and re.fullmatch(_EITHER, name)))


def _are_amounts(both: Both) -> bool:
    """Whether the column holds numbers, and not long ones under the name of a code."""
    values, name = both.known, cells.plain(both.name)
    if not both.numeric or both.unit or np.any(values % 1):
        return both.numeric
    large = values.min() >= (100 if re.search("code|код", name) else 1000)
    return not (large and _named_as_code(name, values))


def typed(both: Both, kept: bool) -> Array:
    """The column as dates, as numbers or as words, with its odd cells named."""
    lang, old = both.lang, both.old
    if columns.are_dates(both):
        values = columns.moments(both)
        gaps, note = np.isnat(values), say("Not dates, taken as empty: {}.", lang)
    elif both.numeric if kept else _are_amounts(both):
        values = columns.amounts(both)
        gaps, note = np.isnan(values), say("Not numbers, taken as empty: {}.", lang)
        if gaps[~old].all() and np.sum(~old) >= 10 and gaps[old].mean() < 0.1:
            problem = say(
                "{} has no numbers. Fill it in, or leave it out with --ignore.", lang
            )
            new, *_ = both.parts[1]
            raise new.fault(problem, cells.quote(both.name, lang))
        low, high = np.nanmin(values[old]), np.nanmax(values[old])
        far = (values < 2 * low - high) | (values > 2 * high - low)
        both.note(say("Far outside the labelled range: {}.", lang), far)
    else:
        values = columns.words(both)
        gaps, note = ~values.astype(bool), say("Taken as empty: {}.", lang)
        _name_odd_words(both, values)
    blank = gaps.copy()
    blank[gaps] = [cells.is_blank(both.cells[i]) for i in np.flatnonzero(gaps)]
    both.note(note, gaps & ~blank)
    both.note(say("Empty cells: {}.", lang), blank)
    return values


def _name_odd_words(both: Both, values: Array) -> None:
    lang, counts, filled = both.lang, Counter(values[both.old]), values.astype(bool)
    seen = np.array([counts[word] for word in values])
    both.note(say("Values that no labelled row has: {}.", lang), filled & (seen == 0))
    filled &= both.old
    rare = filled & (seen <= 2)
    if counts.total() >= 20 and rare.sum() <= 2 * cells.slips(counts.total()):
        both.note(say("Rare values; check for typing slips: {}.", lang), rare)
    fewer = min(filled & (both.units == ""), filled & (both.units != ""), key=np.sum)
    note = say("Numbers and words together, all read as categories: {}.", lang)
    both.note(note, fewer)


def choices(both: Both) -> dict[str, Array]:
    """A column of zeros and ones for each choice, if cells list them: Art, Maths."""
    if both.numeric or not any(re.search("[,;]", str(c)) for c in set(both.cells)):
        return {}
    typed, known = list(map(cells.text, both.cells)), len(both.column.cells)
    parts = {word: map(cells.tidy, re.split("[,;]", word)) for word in set(typed)}
    lists = {word: list(filter(None, each)) for word, each in parts.items()}
    answers = [lists[word] for word in typed[:known]]
    counts = Counter(choice for answer in answers for choice in answer)
    common = sorted(c for c in counts if counts[c] > cells.slips(known))
    # Unlike the parts of "Perm, Russia", a choice may stand first or later.
    later = {choice for answer in answers for choice in answer[1:]}
    free = later.intersection(common, (answer[0] for answer in answers if answer))
    several = sum(len(answer) > 1 for answer in answers) > cells.slips(known)
    covered = sum(counts[choice] for choice in common) >= 0.8 * counts.total()
    if not (free and several and covered and len(common) <= MAX_CHOICES):
        return {}
    keys = {word: set(map(cells.key, answer)) for word, answer in lists.items()}
    names = {cells.key(c): c for c in sorted(common, key=counts.__getitem__)}
    odd = np.array([not keys[word] <= names.keys() for word in typed])
    both.note(say("Choices too rare to use: {}.", both.lang), odd)
    return {
        f"{both.name}: {names[k]}": np.array([k in keys[w] for w in typed], dtype=float)
        for k in sorted(names, key=names.__getitem__)
    }
