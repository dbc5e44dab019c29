"""Refuse a wrong option before any work is done."""

import os
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path

from mlbook.language import rules, say
from mlbook.project import saving
from mlbook.project.reading import MARKS
from mlbook.project.tables import writing
from mlbook.project.tables.cells import quote
from mlbook.project.tables.files import Source

MODELS = ("tree", "knn", "linear", "forest", "boosting")
CHOICES = {
    "--model": MODELS,
    "--task": ("classification", "regression"),
    "--decimal": tuple(MARKS),
}


def names(given: object) -> list[str]:
    """No name, one, or several. A DataFrame's columns may be named by numbers."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(map(str, given))
    return [] if given is None else [str(given)]


def check(
    model: str | None, task: str | None, decimal: str | None, seed: int, lang: str
) -> None:
    """Each of these must be a value that the command offers."""
    rules(lang)
    for (name, allowed), value in zip(
        CHOICES.items(), (model, task, decimal), strict=True
    ):
        if value is not None and value not in allowed:
            problem = say("{} must be {} or {}, not {}.", lang)
            listed = ", ".join(allowed[:-1]), allowed[-1]
            raise ValueError(problem.format(name, *listed, quote(value, lang)))
    if not isinstance(seed, Integral) or seed < 0:
        problem = say("--seed must be a whole number from 0 up, not {}.", lang)
        raise ValueError(problem.format(quote(seed, lang)))


def check_targets(
    table: Source, new: Source, out: Path | None, report: Path | None, lang: str
) -> None:
    """The files to save must be possible, and must not be the inputs."""
    named = (s for s in (table, new) if isinstance(s, str | os.PathLike))
    inputs = [Path(source).expanduser() for source in named]
    for path, suffixes in (out, writing.FORMATS), (report, (".html", ".htm")):
        if path:
            saving.check_target(path, suffixes, inputs, lang)
