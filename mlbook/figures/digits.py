"""Handwritten digits: their pixels, and their nearest neighbours."""

from collections.abc import Iterable

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mlbook import Array
from mlbook.figures.pictures import picture, tile
from mlbook.figures.shapes import label
from mlbook.figures.style import BLUE, INK, LARGE, ORANGE, RULE, WASH, sheet, styled
from mlbook.language import number, say

SIDE = 8  # pixels
FULL = 16  # the ink in a solid pixel


@styled
def draw_pixels(pixels: Array, *, lang: str) -> Figure:
    """One digit as a picture, as a square of numbers, and as a row of X."""
    figure, ax = sheet(18, 12.3)
    titles = say("What we see", lang), say("What the program sees", lang)
    for left, title in zip((0.5, 9.5), titles, strict=True):
        ax.text(left + 4, 0.65, title, ha="center")
        ax.add_patch(Rectangle((left, 1), SIDE, SIDE, fc=WASH, ec="none"))
        ax.add_patch(Rectangle((left, 1), SIDE, 1, fill=False, ec=BLUE, zorder=3))
    picture(ax, pixels, (0.5, 1), SIDE, full=FULL)
    for (row, column), ink in np.ndenumerate(np.reshape(pixels, (SIDE, SIDE))):
        label(
            ax,
            10 + column,
            1.56 + row,
            number(ink, lang),
            size=11.5,
            alpha=1 if ink else 0.65,
        )
    ax.text(9, 10.5, say("The same pixels as one row of X", lang), ha="center")
    width = 17 / SIDE**2
    for i, ink in enumerate(np.ravel(pixels)):
        for colour in WASH, (INK, min(ink / FULL, 1)):
            corner = 0.5 + i * width, 10.9
            ax.add_patch(Rectangle(corner, width, 0.9, fc=colour, ec=RULE, lw=0.4))
    ax.add_patch(Rectangle((0.5, 10.9), SIDE * width, 0.9, fill=False, ec=BLUE))
    return figure


@styled
def draw_lookalikes(
    X: Array, y: Array, cases: Iterable[tuple[int, Array]], *, lang: str
) -> Figure:
    """A line for each case: a row of X, then the rows that are its neighbours.

    A neighbour of another class is orange and framed.
    """
    cases = list(cases)
    span = 0.7 + 1.15 * len(cases[0][1])
    width = max(span + 3, 8.5)
    left = (width - span - 1) / 2
    figure, ax = sheet(width, 0.5 + 1.62 * len(cases))
    ax.text(left + 0.5, 0.3, say("To read", lang), ha="center")
    heading = say("Neighbours, nearest first", lang)
    ax.text(left + 1.28 + span / 2, 0.3, heading, ha="center")
    for line, (query, neighbours) in enumerate(cases):
        for place, row in enumerate([query, *neighbours]):
            x, top = left + 1.15 * place + 0.7 * bool(place), 0.5 + 1.62 * line
            colour = INK if y[row] == y[query] else ORANGE
            tile(ax, X[row], (x, top), FULL, colour)
            label(ax, x + 0.5, top + 1.24, str(y[row]), size=LARGE, color=colour)
    return figure
