"""Diagrams of the first project: its table, its split and its seven steps."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mlbook import Array
from mlbook.figures.shapes import arrow, box, label
from mlbook.figures.style import (
    BLUE,
    GREEN,
    MUTED,
    ORANGE,
    PURPLE,
    SMALL,
    sheet,
    styled,
)
from mlbook.language import number, say


@styled
def draw_table(X: Array, y: Array, *, lang: str) -> Figure:
    """The first and last rows of the archive, with X and y marked on them."""
    figure, ax = sheet(100, 67)
    columns = 20, 38, 62, 88.5
    header = ["№", say("Hours\nmissed", lang), say("Mean seminar\ngrade", lang)]
    for x, title in zip(columns, [*header, say("Cheated?", lang)], strict=True):
        label(ax, x, 5.5, title, size=SMALL)
    for i, row in enumerate([0, 1, 2, 3, None, len(y) - 2, len(y) - 1]):
        cells = ["…"] * 4
        if row is not None:
            features = number(X[row, 0], lang), number(X[row, 1], lang, ".1f")
            cells = [str(row), *features, str(y[row])]
        for x, cell in zip(columns, cells, strict=True):
            label(ax, x, 16 + 5.7 * i, cell, color=MUTED if x == columns[0] else None)
    box(ax, 27, 12, 49, 42, PURPLE)
    box(ax, 78, 12, 21, 42, GREEN)
    ax.add_artist(Rectangle((16, 24.6), 83.6, 5.2, fill=False, ls="--", lw=0.7))
    label(ax, 7.5, 27, say("one\nexample", lang), size=SMALL)
    shape = " × ".join(number(side, lang) for side in X.shape)
    label(ax, 51.5, 58.5, say("features X", lang), color=PURPLE, size=12)
    label(ax, 51.5, 63.5, shape, color=PURPLE, size=SMALL)
    label(ax, 88.5, 58.5, say("labels y", lang), color=GREEN, size=12)
    label(ax, 88.5, 63.5, number(len(y), lang), color=GREEN, size=SMALL)
    return figure


@styled
def draw_split(train: Array, valid: Array, test: Array, *, lang: str) -> Figure:
    """The three parts of the data, to scale, and what each is for."""
    figure, ax = sheet(100, 37)
    parts = (
        (train, PURPLE, say("Training: the model learns", lang)),
        (valid, GREEN, say("Validation: you choose k", lang)),
        (test, ORANGE, say("Test: one final assessment", lang)),
    )
    left, total = 1.0, len(train) + len(valid) + len(test)
    for i, (rows, colour, purpose) in enumerate(parts):
        width = 98 * len(rows) / total
        middle, level = left + width / 2, 18 + 7 * i
        box(ax, left + 0.3, 1, width - 0.6, 10, colour)
        label(ax, middle, 6.2, number(len(rows), lang))
        ax.plot([middle, middle, middle - 2], [11, level, level], color=colour, lw=0.8)
        text = purpose.replace(": ", ":\n") if i == 0 else purpose
        label(ax, middle - 3, level, text, ha="right", color=colour)
        left += width
    return figure


@styled
def draw_folds(count: int, *, lang: str) -> Figure:
    """Cross-validation: a row for each round, in which one fold is held out."""
    figure, ax = sheet(100, 9 + 4.4 * count)
    width = 78 / count
    for turn in range(count):
        top = 8 + 4.4 * turn
        text = say("round {}", lang).format(turn + 1)
        label(ax, 19, top + 1.8, text, ha="right", size=SMALL, color=MUTED)
        for fold in range(count):
            colour = GREEN if fold == turn else PURPLE
            box(ax, 21 + fold * width, top, width - 0.8, 3.5, colour)
        ax.plot(20.6 + (turn + 0.5) * width, top + 1.75, "D", color=GREEN, ms=5)
    ax.plot(23, 3.6, "D", color=GREEN, ms=5)
    label(ax, 26, 3.5, say("validation", lang), ha="left", color=GREEN)
    box(ax, 55, 1.8, 7, 3.5, PURPLE)
    label(ax, 64, 3.5, say("training", lang), ha="left", color=PURPLE)
    return figure


@styled
def draw_steps(choices: Sequence[str], *, lang: str) -> Figure:
    """The seven steps of a project, each over the choice that we made in it."""
    steps = (
        (say("Pose the task, pick an algorithm", lang), MUTED),
        (say("Pick a metric", lang), MUTED),
        (say("Split the data", lang), MUTED),
        (say("Train", lang), PURPLE),
        (say("Choose k on validation", lang), GREEN),
        (say("Assess on the test set", lang), ORANGE),
        (say("Apply to new examples", lang), BLUE),
    )
    figure, ax = sheet(100, 102)
    for i, ((step, colour), choice) in enumerate(zip(steps, choices, strict=True)):
        top = 1 + 14.8 * i
        box(ax, 1, top, 76, 11, colour)
        label(ax, 6.5, top + 5.8, str(i + 1), size=16, color=colour)
        label(ax, 12, top + 3.5, step, ha="left", size=11)
        label(ax, 12, top + 8, choice, ha="left", size=SMALL, color=MUTED)
        if i:
            arrow(ax, (39, top - 3.8), (39, top))
    arrow(ax, (77, 66), (77, 51), GREEN, bend=0.7)
    label(ax, 84, 58.5, say("try\nanother k", lang), ha="left", size=SMALL, color=GREEN)
    return figure
