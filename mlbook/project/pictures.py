"""The figures of the report, each with its caption."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mlbook import Label
from mlbook.figures import style
from mlbook.figures.losses import draw_losses
from mlbook.figures.trees import draw_tree
from mlbook.language import say
from mlbook.project import account
from mlbook.project.encoding import Data
from mlbook.project.models import Model, Tree
from mlbook.project.reasons import Question, field_name, weekday
from mlbook.project.result import Result
from mlbook.project.tables.cells import short
from mlbook.project.wording import shown, speaker
from mlbook.tree import Node

SHOWN_CLASSES = 12
SHOWN_FEATURES = 10
SHOWN_DEPTH = 3
SHOWN_POINTS = 1_000

Pictures = Iterator[tuple[Figure, str]]


def abridged(labels: list[Label], most: int, lang: str) -> list[str]:
    """Names cut short, and in the middle if that is needed to keep them apart."""
    names = [shown(label, lang) for label in labels]
    cut = [short(name, most) for name in names]
    if len(set(cut)) < len(cut):
        half = most // 2
        cut = [n if len(n) <= most else f"{n[: half - 1]}…{n[-half:]}" for n in names]
    if len(set(cut)) < len(cut):
        cut = [f"{name} ({i})" for i, name in enumerate(cut, 1)]
    return cut


def table(r: Result, data: Data) -> Pictures:
    """A scatter plot, if two numeric features hold all that the model sees."""
    flat = [bool(field.words or field.part) for field in data.fields] == [False, False]
    if flat and 0 < len(r.classes) <= len(style.MARKERS):
        rows = np.random.default_rng(r.seed).permutation(r.rows)[:SHOWN_POINTS]
        caption = speaker(r.lang)(
            "Labelled rows as points: {} of {}.", len(rows), r.rows
        )
        yield _draw_rows(r, data.part(rows)), caption


@style.styled
def _draw_rows(r: Result, data: Data) -> Figure:
    figure, [ax] = style.canvas(r.lang, height=3.6)
    size = 3.5 if len(data.y) > 200 else 5.5
    for i in range(len(data.classes)):
        points, colour = data.X[data.y == i].T, style.CLASS_COLOURS[i]
        ax.plot(*points, style.MARKERS[i], color=colour, ms=size, mew=0, alpha=0.75)
    ax.set(xlabel=short(r.features[0], 40), ylabel=short(r.features[1], 32))
    names = abridged(data.classes, 16, r.lang)
    figure.legend(ax.lines, names, loc="outside upper center", ncols=3, markerscale=1.5)
    return figure


def choice(r: Result, model: Model) -> Pictures:
    """The curves of the tree and the neighbours, and the tree itself if it won."""
    lang = r.lang
    if "tree" in r.validation:
        caption = say("The tree at each depth. The best is circled.", lang)
        yield _draw_curve(r, "tree", say("Depth of the tree", lang)), caption
    if "knn" in r.validation:
        caption = say("The neighbours at each k. The best is circled.", lang)
        yield _draw_curve(r, "knn", "k"), caption
    if isinstance(model, Tree):
        fields = model.train.fields
        names = abridged([field_name(field, lang) for field in fields], 40, lang)
        labels = abridged(model.train.classes, 16, lang)
        root = _node(model, 0, labels, lang)
        figure = draw_tree(
            root, names, lang=lang, max_depth=SHOWN_DEPTH, classes=labels or None
        )
        yield figure, say("The chosen tree. Read it from the top down.", lang)


@style.styled
def _draw_curve(r: Result, name: str, axis: str) -> Figure:
    power = 1 if r.classes else 0.5
    losses = r.validation[name]
    curve = {say("validation", r.lang): [loss**power for loss in losses.values()]}
    shares = bool(r.classes) and r.rare is None
    figure = draw_losses(list(losses), curve, axis, lang=r.lang, shares=shares)
    [ax] = figure.axes
    if not r.classes:
        ax.set_ylabel(say("Typical miss (RMSE)", r.lang))
    elif not shares:
        ax.set_ylabel("1 − ROC AUC")
    top = max(max(each.values()) for each in r.validation.values()) ** power
    ax.set_ylim(0, 1.1 * top or 1)  # one scale for both
    return figure


def _node(model: Tree, index: int, labels: list[str], lang: str) -> Node:
    """The tree from one node down, in the table's own columns and units."""
    nodes, fields = model.fitted.tree_, model.train.fields
    size, text = int(nodes.n_node_samples[index]), (False,) * len(fields)
    if model.numeric:
        node = Node(model.values[index] * model.spread + model.centre, size, {}, text)
    else:
        counts = dict(zip(labels, map(int, model.counts[index]), strict=True))
        node = Node(labels[model.values[index].argmax()], size, counts, text)
    if nodes.children_left[index] < 0:
        return node
    question = Question(model, index, lang)
    field, threshold = fields[question.j], None
    replies = "≤", ">"
    if question.word == -1:
        replies = say("filled in", lang), say("blank", lang)
    elif question.word is not None:
        words = [weekday(w, lang) if field.part else str(w) for w in field.words]
        word = words.pop(question.word)
        alone = len(words) == 1 and not field.blanks
        replies = words[0] if alone else f"≠ {word}", word
    elif field.part == "date":
        day = question.words[question.short]
        replies = f"≤ {day}", f"> {day}"
    else:
        threshold = question.short
    children = nodes.children_left[index], nodes.children_right[index]
    branches: dict[Any, Node] = {
        reply: _node(model, child, labels, lang)
        for reply, child in zip(replies, children, strict=True)
    }
    return replace(node, column=question.j, threshold=threshold, branches=branches)


def importance(r: Result) -> Pictures:
    """The features that matter, if several do."""
    lang = r.lang
    if len(shares := account.important(r, SHOWN_FEATURES)) > 1:
        caption = say(
            "How much the model suffers when each column is shuffled, "
            "as a share of the total.",
            lang,
        )
        yield _draw_importance(shares, lang), caption


@style.styled
def _draw_importance(shares: dict[str, float], lang: str) -> Figure:
    figure, [ax] = style.canvas(lang, height=0.6 + 0.3 * len(shares))
    ax.barh(
        range(len(shares)), list(shares.values()), 0.6, color=style.GREEN, alpha=0.7
    )
    ax.set_yticks(range(len(shares)), abridged(list(shares), 26, lang))
    ax.tick_params(axis="y", length=0, labelcolor=style.INK)
    ax.xaxis.set_major_formatter(style.ticks(lang, "%"))
    ax.invert_yaxis()
    return figure
