"""Words and numbers in the reader's language.

English text in the source is the key; `locales/<lang>/*.toml` translates it.
Nothing falls back to English, so rewording a text exposes its old translation.
"""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Language:
    """How a language writes numbers, and which form of a noun follows one."""

    decimal: str
    thousands: str
    grouped_from: int
    forms: int
    form: Callable[[float], int]


def _russian_form(n: float) -> int:
    if n % 10 == 1 and n % 100 != 11:
        return 0
    if n % 1 or (n % 10 in (2, 3, 4) and n % 100 not in (12, 13, 14)):
        return 1
    return 2


LANGUAGES = {
    "en": Language(".", ",", 1_000, 2, lambda n: int(n != 1)),
    "ru": Language(",", "\N{NO-BREAK SPACE}", 10_000, 3, _russian_form),
}


def rules(lang: str) -> Language:
    """The rules of a language that the book is written in."""
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {list(LANGUAGES)}, but it is {lang!r}")
    return LANGUAGES[lang]


@cache
def catalogue(lang: str) -> dict[str, str]:
    """Every translation into a language, by its English text."""
    rules(lang)
    texts = {}
    for file in sorted((Path(__file__).parent / "locales" / lang).glob("*.toml")):
        texts.update(tomllib.loads(file.read_text("utf-8")))
    return texts


def say(text: str, lang: str) -> str:
    """The English text in the given language."""
    if lang == "en":
        return text
    if text not in catalogue(lang):
        raise LookupError(f"mlbook/locales/{lang}/ has no translation of {text!r}")
    return catalogue(lang)[text]


def number(value: float, lang: str, spec: str = "") -> str:
    """A number as the language writes it; `spec` is a format such as ".1%".

    A bare "%" rounds to a tenth of a per cent, and drops a tenth that is zero.
    """
    marks = rules(lang)
    if spec == "%":
        return number(round(100 * value, 1), lang) + "%"
    spec = spec or (".0f" if value % 1 == 0 else "g")
    grouping = "," if abs(value) >= marks.grouped_from else ""
    text = format(float(value), f"z{grouping}{spec}")
    signs = {",": marks.thousands, ".": marks.decimal, "-": "−"}
    return text.translate(str.maketrans(signs))


def plural(n: float, forms: Sequence[str], lang: str, written: str = "") -> str:
    """The number, or its `written` form, with the noun that agrees with it."""
    language = rules(lang)
    if len(forms) != language.forms:
        raise ValueError(f"{lang} needs {language.forms} forms, not {list(forms)}")
    noun = forms[language.form(abs(n))]
    return f"{written or number(n, lang)}\N{NO-BREAK SPACE}{noun}"
