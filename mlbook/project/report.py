"""A run's result as one web page, with its figures and font inside."""

import warnings
from base64 import b64encode
from html import escape
from importlib.resources import files
from itertools import chain

import numpy as np

from mlbook.figures.losses import draw_confusion, draw_misses
from mlbook.figures.style import SETTINGS
from mlbook.figures.svg import COLOURS, to_svg
from mlbook.language import number
from mlbook.project import account, pictures
from mlbook.project.models import Model
from mlbook.project.result import Result
from mlbook.project.tables.cells import Cell, key, quote, short, tidy
from mlbook.project.tables.layout import Column, Table
from mlbook.project.wording import model_name, speaker

SHOWN_ROWS = 200
SHOWN_NAMES = 3  # columns that are not features
SHOWN_COLUMNS = 5

PAGE = """<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="generator" content="mlbook">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@font-face {{ font-family: "Fira Sans"; src: url(data:font/ttf;base64,{font}); }}
:root {{ {colours} }}
{style}</style>
<main>
<h1>{title}</h1>
{body}
</main>
<footer>{footer}</footer>
</html>
"""


def page(result: Result, model: Model, new: Table | None) -> str:
    """The page; `model` is the winner, and `new` the table that it answered."""
    say = speaker(result.lang)
    with warnings.catch_warnings():
        # The browser draws the text, with its own fonts for signs that ours lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib .* not support")
        extras = [
            _gallery(pictures.table(result, model.train)),
            _gallery(pictures.choice(result, model)),
            _gallery(chain(_mistakes(result), pictures.importance(result))),
            _answers(result, new) if new else "",
        ]
    body = [_headline(result)]
    for (title, lines), extra in zip(result.sections(), extras, strict=True):
        body += [_tag("h2", title), *(_tag("p", line) for line in lines), extra]
    font = files("mlbook.figures").joinpath("FiraSans.ttf").read_bytes()
    footer = say(
        "A prediction is a reason to look again, never evidence. "
        "Made by mlbook run, with the seed {}.",
        str(result.seed),
    )
    return PAGE.format(
        lang=result.lang,
        title=escape(say("Predicting {}", quote(result.label, result.lang))),
        colours=" ".join(f"--fig-{name}: {value};" for name, value in COLOURS.items()),
        font=b64encode(font).decode(),
        style=files("mlbook.project").joinpath("report.css").read_text("utf-8"),
        body="\n".join(body),
        footer=footer,
    )


def _tag(name: str, words: str) -> str:
    return f"<{name}>{escape(words)}</{name}>"


def _headline(r: Result) -> str:
    lang, say = r.lang, speaker(r.lang)
    title = say("Error rate on the test rows")
    if not r.classes:
        title = say("Typical miss on the test rows")
    losses = r.test_loss, *r.test_interval, r.baseline_loss
    score, low, high, base = (account.loss_words(r, loss) for loss in losses)
    if r.auc is not None and r.auc_interval:
        title = say("Ranking of the test rows, ROC AUC")
        areas = r.auc, *r.auc_interval, 0.5
        score, low, high, base = (number(area, lang, ".2f") for area in areas)
    guess = quote(account.answer(r, r.baseline), lang)
    model = model_name(r.model, r.hyperparameter, lang)
    facts = (
        (title, score, say("95% interval: {} to {}", low, high)),
        (say("The baseline"), base, say("always answers {}", guess)),
        (say("The model"), model, say("labelled rows: {}", r.rows)),
    )
    items = "".join(
        f"<div>{_tag('dt', name)}<dd>{value}{_tag('small', remark)}</dd></div>"
        for name, value, remark in facts
    )
    good = " good" if r.useful and not r.giveaways else ""
    words = escape(" ".join(account.verdict(r)))
    return f'<p class="verdict{good}">{words}</p><dl>{items}</dl>'


def _gallery(figures: pictures.Pictures) -> str:
    items = "".join(
        f'<figure><div role="img" aria-label="{escape(caption)}">'
        f"{to_svg(figure, SETTINGS)}</div>{_tag('figcaption', caption)}</figure>"
        for figure, caption in figures
    )
    return f'<div class="figures">{items}</div>' if items else ""


def _mistakes(r: Result) -> pictures.Pictures:
    """The test's mistakes, drawn as in the book."""
    lang, say = r.lang, speaker(r.lang)
    if not r.classes:
        caption = say("How far the test answers missed. Zero is a right answer.")
        yield draw_misses(r.misses, lang=lang), caption
    elif len(r.classes) <= pictures.SHOWN_CLASSES:
        names = pictures.abridged(r.classes, 16, lang)
        figure = draw_confusion(np.array(r.confusion), names, lang=lang)
        if max(map(len, names)) * len(names) > 36:
            figure.axes[0].tick_params(axis="x", labelrotation=90)
            figure.set_figheight(figure.get_figheight() + 1)
        caption = say("Test rows by label and answer. Orange cells are mistakes.")
        yield figure, caption


def _columns(r: Result, new: Table) -> list[Column]:
    """Those that say who a row is, then the features that matter most."""
    weights = {key(name): rise for name, rise in r.importance.items()}
    others = [c for c in new.columns if key(c.name) not in {*weights, key(r.label)}]
    # A name is a word, and differs from row to row.
    others.sort(key=lambda c: -len({*filter(_is_word, c.cells[:SHOWN_ROWS])}))
    features = [c for c in new.columns if key(c.name) in weights]
    features.sort(key=lambda c: -weights[key(c.name)])
    chosen = [*others[:SHOWN_NAMES], *features][:SHOWN_COLUMNS]
    return sorted(chosen, key=lambda column: column.place)


def _cell(cell: Cell, lang: str) -> str:
    return number(cell, lang, ".12g") if type(cell) is float else short(tidy(cell), 80)


def _is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell))


def _answers(r: Result, new: Table) -> str:
    """A table in which each reason has a line of its own, to fit any page."""
    lang, say = r.lang, speaker(r.lang)
    columns, chances = _columns(r, new), account.chances(r)
    titles = [say("Sheet row"), *(c.name for c in columns), say("Prediction"), *chances]
    order = list(range(len(r.new_rows)))
    counts = min(len(order), SHOWN_ROWS), len(order)
    caption = say("Rows shown: {} of {}.", *counts)
    if r.rare is not None:
        order.sort(key=lambda i: -(r.risks[i] or 0))
        caption = say("Rows shown, from the highest risk down: {} of {}.", *counts)
    caption += " " + say("To save every row and column, use --out.")
    groups = []
    for i in order[:SHOWN_ROWS]:
        label = r.predictions[i]
        cells = [str(r.new_rows[i])]
        cells += [_cell(column.cells[i], lang) for column in columns]
        cells.append("" if label is None else account.answer(r, label))
        for each in (column[i] for column in chances.values()):
            cells.append("" if each is None else number(each, lang, ".0%"))
        line = "".join(
            f'<td data-title="{escape(title)}"{" class=answer" * (j > len(columns))}>'
            f"{escape(cell)}</td>"
            for j, (title, cell) in enumerate(zip(titles, cells, strict=True))
        )
        reason = escape(f"{say('Reason')} — {r.reasons[i]}")
        groups.append(
            f'<tbody><tr>{line}</tr><tr><td class="reason" colspan="{len(titles)}">'
            f"{reason}</td></tr></tbody>"
        )
    head = "".join(_tag("th", title) for title in titles)
    body = "\n".join(groups)
    return (
        f"<table>{_tag('caption', caption)}<thead><tr>{head}</tr></thead>{body}</table>"
    )
