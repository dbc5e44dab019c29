"""How often a model is wrong: error curves, the confusion matrix, and misses."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike

from mlbook import Array
from mlbook.figures.lettering import width
from mlbook.figures.shapes import label
from mlbook.figures.style import (
    BLUE,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    PURPLE,
    SMALL,
    canvas,
    styled,
    ticks,
)
from mlbook.language import number, say


@styled
def draw_losses(
    options: Sequence[int],
    curves: Mapping[str, ArrayLike],
    name: str = "k",
    *,
    lang: str,
    shares: bool = True,
) -> Figure:
    """Loss against the hyperparameter `name`; the last curve's least is circled."""
    figure, [ax] = canvas(lang, height=3.2)
    looks = [(MUTED, "v"), (PURPLE, "s"), (GREEN, "D")][-len(curves) :]
    if len(curves) == 1:
        looks = [(INK, "o")]  # a colour would name a part of the data
    for (part, losses), (colour, marker) in zip(curves.items(), looks, strict=True):
        ax.plot(
            options, losses, f"{marker}-", c=colour, ms=3.5, label=part, clip_on=False
        )
    best = int(np.argmin(losses))
    least = options[best], np.asarray(losses)[best]
    ax.plot(*least, "o", mfc="none", mec=INK, ms=11, clip_on=False)
    if max(options) > 50 * max(min(options), 1):
        ax.set_xscale("log")
        ax.xaxis.set(major_locator=LogLocator(subs=(1, 3)), minor_locator=NullLocator())
        ax.xaxis.set_major_formatter(ticks(lang))
    else:
        ax.xaxis.set_major_locator(MaxNLocator(10, integer=True))
    if shares:
        ax.yaxis.set_major_formatter(ticks(lang, "%"))
    title = say("Error rate", lang) if shares else say("Loss", lang)
    ax.set(xlabel=name, ylabel=title, ylim=(0, None))
    ax.grid(axis="y")
    figure.legend(
        loc="outside upper center", ncols=min(len(curves), 2), handletextpad=0.6
    )
    return figure


@styled
def draw_confusion(
    counts: Array,
    classes: Sequence[Any],
    names: Sequence[Sequence[str]] | None = None,
    *,
    lang: str,
) -> Figure:
    """A confusion matrix: right answers blue, mistakes orange, and cells' `names`."""
    size = len(classes)
    figure, [ax] = canvas(lang, height=min(1.6 + 0.45 * size, 4.6))
    # The type is as large as the longest count allows.
    points = np.clip(200 / size / width(number(counts.max(), lang), 1), SMALL, 16)
    for (row, column), count in np.ndenumerate(counts):
        share = count / max(counts[row].sum(), 1)
        colour = BLUE if row == column else ORANGE
        tint = 0.12 + 0.2 * share**0.5 if count else 0.03
        corner = column - 0.48, row - 0.47
        ax.add_patch(Rectangle(corner, 0.96, 0.94, fc=colour, ec="none", alpha=tint))
        if count or size < 4:
            level = row - 0.12 * bool(names)
            label(ax, column, level, number(count, lang), size=points)
        if names:
            label(ax, column, row + 0.24, names[row][column], size=SMALL)
    labels = list(map(str, classes))
    ax.set_xticks(range(size), labels)
    ax.set_yticks(range(size), labels)
    ax.set(xlim=(-0.5, size - 0.5), ylim=(size - 0.5, -0.5))
    ax.set(xlabel=say("Prediction", lang), ylabel=say("True label", lang))
    ax.xaxis.set_label_position("top")
    ax.xaxis.tick_top()
    ax.tick_params(
        length=0, labelcolor=INK, labelsize=11 if max(map(len, labels)) < 4 else SMALL
    )
    ax.spines[:].set_visible(False)
    return figure


@styled
def draw_misses(misses: list[float], *, lang: str) -> Figure:
    """A histogram of answers minus labels."""
    figure, [ax] = canvas(lang, height=2.8)
    reach = max(map(abs, misses)) or 1
    ax.hist(misses, bins=21, range=(-reach, reach), color=GREEN, ec=PAPER, alpha=0.7)
    ax.axvline(0, color=INK, lw=0.8)
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.set(xlabel=say("Answer minus label", lang), ylabel=say("Test rows", lang))
    return figure
