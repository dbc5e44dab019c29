"""Check the options, read the tables, learn, and save."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from mlbook import datasets
from mlbook.language import say
from mlbook.project import account, options, reading, saving
from mlbook.project.result import Result
from mlbook.project.tables import numbers, writing
from mlbook.project.tables.cells import Cell
from mlbook.project.tables.files import Source

type Target = str | os.PathLike[str] | None


def run(
    table: Source = None,
    label: str | None = None,
    *,
    new: Source = None,
    out: Target = None,
    report: Target = None,
    model: str | None = None,
    task: str | None = None,
    ignore: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    group: str | None = None,
    time: str | None = None,
    sheet: str | int | None = None,
    new_sheet: str | int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    seed: int = 0,
    lang: str = "en",
    progress: Callable[[str, float], None] = lambda step, done: None,
) -> Result:
    """Learn the column `label` of a table, assess the model, and label the `new` rows.

    A table is a file's path or a DataFrame; with none, the book's archive is used.
    The other arguments are the options of `mlbook run`, and `progress` is told each
    step's name and the share of it that is done. A fault raises ValueError.
    """
    options.check(model, task, decimal, seed, lang)
    if table is None:
        table = datasets.path(f"archive_{lang}.xlsx")
        label = say("Cheated?", lang) if label is None else label
        new = datasets.path(f"new_students_{lang}.xlsx") if new is None else new
    out, report = (None if p is None else Path(p).expanduser() for p in (out, report))
    options.check_targets(table, new, out, report, lang)
    keep = options.names(keep)
    read = reading.read(
        table,
        label,
        new,
        task=task,
        ignore=options.names(ignore),
        keep=keep,
        sheet=sheet,
        new_sheet=new_sheet,
        decimal=decimal,
        encoding=encoding,
        lang=lang,
        progress=partial(progress, say("Reading", lang)),
    )
    if out and not read.new:
        problem = say(
            "--out saves the answers for new rows: name their table with --new.", lang
        )
        raise ValueError(problem)

    from mlbook.project import learning  # scikit-learn is slow to load

    with learning.calm(len(read.y)):
        result, winner = learning.learn(
            read, model, group, time, keep, int(seed), lang, progress
        )
    answers = [numbers.as_typed(answer, read.unit) for answer in result.predictions]
    baseline = numbers.as_typed(result.baseline, read.unit)
    result = replace(result, predictions=answers, baseline=baseline)
    contents = {}
    if out and read.new:
        told = partial(progress, say("Saving", lang))
        contents[out] = writing.extended(
            read.new, _added(result), out.suffix, lang, told, about=_about(result)
        )
    if report:
        from mlbook.project.report import page  # and so is matplotlib

        progress(say("Drawing the report", lang), 0)
        contents[report] = page(result, winner, read.new).encode("utf-8", "replace")
    saving.save(contents, lang)
    return replace(result, saved=[str(path) for path in contents])


def _added(result: Result) -> dict[str, Sequence[Cell]]:
    """The columns that the table of answers gains."""
    lang = result.lang
    labels = ["" if label is None else label for label in result.predictions]
    if not result.classes:
        labels = [float(f"{x:.12g}") if type(x) is float else x for x in labels]
    return {
        say("Prediction", lang): labels,
        **{
            title: ["" if chance is None else round(chance, 3) for chance in chances]
            for title, chances in account.chances(result).items()
        },
        say("Reason", lang): result.reasons,
    }


def _about(result: Result) -> list[str]:
    """The verdict and the account, for whoever gets only the workbook."""
    lines = list(account.verdict(result))
    for title, section in result.sections():
        lines += ["", title, *section]
    return lines
