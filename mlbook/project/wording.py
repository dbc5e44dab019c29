"""Numbers, classes and models as the account, the reasons and the report write them."""

from collections.abc import Callable, Iterable
from math import ceil, log10

from mlbook import Label
from mlbook.language import number, say
from mlbook.project.tables.cells import Shown, quote, some, text


def speaker(lang: str) -> Callable[..., str]:
    """`say` for one language, which also fills in the text's gaps, counts included."""

    def filled(english: str, *values: object) -> str:
        words = (number(v, lang) if isinstance(v, int) else v for v in values)
        return say(english, lang).format(*words)

    return filled


def amount(value: float, lang: str, digits: int) -> str:
    """A number to so many significant digits, but with all its whole ones."""
    if 10**digits <= abs(value) < 1e15:
        return number(round(value), lang)
    return number(float(f"{value:.{digits}g}"), lang, ".15g")


def percent(share: float, lang: str) -> str:
    """A share in per cent, always to a tenth."""
    return number(share, lang, ".1%")


def shown(label: Label, lang: str, spread: float = 0) -> str:
    """A class or a value in full, or an estimate to a small part of its `spread`."""
    if isinstance(label, str | int | Shown):
        return text(label)
    digits = 2 + ceil(log10(max(abs(label) / spread, 100))) if spread else 12
    return amount(label, lang, min(digits, 12))


def quoted(names: Iterable[Label], lang: str, most: int = 40) -> str:
    """A list of columns or classes."""
    return some((quote(name, lang) for name in names), lang, most)


def model_name(model: str, option: int, lang: str) -> str:
    """A model with its hyperparameter."""
    names = {
        "tree": say("a tree of depth {}", lang),
        "knn": say("nearest neighbours, k = {}", lang),
        "linear": say("a linear model, penalty {}", lang),
        "forest": say("a forest of {} trees", lang),
        "boosting": say("boosting, {} rounds", lang),
    }
    return names[model].format(option)
