"""Information, entropy and Gini impurity, in pictures."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from mlbook.figures.shapes import box, label, scatter
from mlbook.figures.style import BLUE, CLASS_COLOURS, MUTED, PAPER, sheet, styled
from mlbook.information import entropy
from mlbook.language import number, say


@styled
def draw_halving(secret: int, questions: int = 3, *, lang: str) -> Figure:
    """Finding a number from 1 to 2 ** questions by halving what is left."""
    count = 2**questions
    figure, ax = sheet(100, 2 + 11 * (questions + 1))
    side = 56 / count
    for asked in range(questions + 1):
        left, y = count >> asked, 2 + 11 * asked
        first = (secret - 1) // left * left + 1
        for n in range(1, count + 1):
            x = 29 + side * (n - 1)
            alive = first <= n < first + left
            if alive:
                box(ax, x, y, side - 1, 8, BLUE)
            label(ax, x + (side - 1) / 2, y + 4.2, str(n) if alive else "·")
        text = say("At first", lang)
        if asked:
            middle = (secret - 1) // (2 * left) * 2 * left + left
            reply = say("Yes", lang) if secret > middle else say("No", lang)
            text = say("Above {}? {}", lang).format(middle, reply)
        label(ax, 1, y + 4.2, text, ha="left")
        label(ax, 99, y + 4.2, f"{left}/{count}", ha="right", color=MUTED)
    return figure


@styled
def draw_boxes(boxes: Sequence[Sequence[int]], *, lang: str) -> Figure:
    """Boxes of blue, orange and green balls, each over its entropy."""
    rows = -(-max(map(sum, boxes)) // 3)
    figure, ax = sheet(100 * len(boxes) / 3, 13 + 8 * rows)
    for i, counts in enumerate(boxes):
        middle = 100 * (i + 0.5) / 3
        box(ax, middle - 14, 1, 28, 4 + 8 * rows, MUTED)
        for n, kind in enumerate(np.repeat(range(len(counts)), counts)):
            x, y = middle + 8 * (n % 3 - 1), 8 * (rows - n // 3) - 1
            ax.add_artist(Circle((x, y), 3.5, fc=CLASS_COLOURS[kind], ec="none"))
            scatter(ax, np.array([x, y]), kind, 7, color=PAPER)
        bits = number(round(float(entropy(counts)), 2), lang)
        label(ax, middle, 9.5 + 8 * rows, f"H = {bits}")
    return figure


@styled
def draw_pairs(counts: Mapping[str, int], *, lang: str) -> Figure:
    """Every pair of draws as a square, coloured where the two classes match."""
    kinds = np.repeat(range(len(counts)), list(counts.values()))
    edges = np.linspace(0, 60, len(kinds) + 1)
    figure, ax = sheet(100, 74)
    ax.add_artist(Rectangle((26, 13), 60, 60, fc=MUTED, alpha=0.16, lw=0))
    for kind, name in enumerate(counts):
        own = np.flatnonzero(kinds == kind)
        start, side = edges[own[0]], edges[len(own)]
        block = Rectangle((26 + start, 13 + start), side, side, alpha=0.7, lw=0)
        ax.add_artist(block).set(fc=CLASS_COLOURS[kind])
        along = edges[own] + edges[1] / 2
        x, y = [*(26 + along), *[23] * len(own)], [*[10] * len(own), *(13 + along)]
        scatter(ax, np.transpose([x, y]), kind, 6)
        label(ax, 20, 13 + along.mean(), name, ha="right")
    ax.vlines(26 + edges, 13, 73, PAPER, lw=2, zorder=2)
    ax.hlines(13 + edges, 26, 86, PAPER, lw=2, zorder=2)
    label(ax, 56, 3.5, say("Second draw", lang))
    label(ax, 90, 43, say("First draw", lang), rotation=-90)
    return figure
