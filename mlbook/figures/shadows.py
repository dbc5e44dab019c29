"""Principal components: projections on a line, a map of digits, rebuilt pictures."""

from collections.abc import Sequence

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from numpy.typing import ArrayLike

from mlbook import Array
from mlbook.figures.pictures import signed_tile, tile
from mlbook.figures.shapes import scatter
from mlbook.figures.style import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PURPLE,
    RULE,
    canvas,
    sheet,
    styled,
)
from mlbook.language import number, say
from mlbook.pca import Model, restore, shadow

# Digits share a colour only with one that looks quite unlike them.
DIGIT_COLOURS = BLUE, PURPLE, GREEN, ORANGE, GREEN, INK, ORANGE, BLUE, GOLD, PURPLE


@styled
def draw_shadows(
    X: Array, directions: ArrayLike, y: Array | None = None, *, lang: str
) -> Figure:
    """Points of a plane and their projections: a panel for each unit direction."""
    directions = np.asarray(directions)
    figure, panels = canvas(lang, 2.9, columns=len(directions), sharey=True)
    mean = X.mean(axis=0)
    reach = 1.2 * np.abs(X - mean).max()
    classes = np.zeros(len(X)) if y is None else y
    size, shade = (7, MUTED) if len(X) < 20 else (4, RULE)
    for ax, direction in zip(panels, directions, strict=True):
        Z = shadow(X, mean, direction[None])
        feet = restore(Z, mean, direction[None])
        ax.axline(tuple(mean), tuple(mean + direction), color=INK, lw=0.8, zorder=1)
        rays = list(np.stack([X, feet], axis=1))
        ax.add_collection(LineCollection(rays, colors=shade, lw=0.6, zorder=0))
        for kind, name in enumerate(np.unique(classes)):
            scatter(ax, feet[classes == name], kind, 1.3 * size, mfc="none", mew=0.7)
            scatter(ax, X[classes == name], kind, 0.85 * size)
        variance = number(round(Z.var(), 1), lang)
        ax.set(title=say("Variance: {}", lang).format(variance), aspect=1)
        ax.set(xlim=mean[0] + [-reach, reach], ylim=mean[1] + [-reach, reach])
        ax.set_xlabel(say("Feature {}", lang).format(1))
        ax.locator_params(nbins=4)
    panels[0].set_ylabel(say("Feature {}", lang).format(2))
    return figure


@styled
def draw_map(Z: Array, digits: Array, *, lang: str) -> Figure:
    """Each row's digit, written where its first two components put it."""
    figure, [ax] = canvas(lang, height=4.5)
    for digit in np.unique(digits):
        glyph = TextPath((0, 0), str(digit))
        middle = glyph.get_extents().get_points().mean(axis=0)
        marker = Path(glyph.vertices - middle, glyph.codes)
        colour = DIGIT_COLOURS[digit]
        points = Z[digits == digit, :2].T
        ax.plot(*points, ls="", marker=marker, color=colour, ms=7, mew=0.25)
    name = say("Component {}", lang)
    ax.set(xlabel=name.format(1), ylabel=name.format(2), aspect=1)
    return figure


@styled
def draw_components(model: Model, full: float, *, lang: str) -> Figure:
    """The mean picture, and the components: orange adds ink, blue takes it away."""
    count = len(model.components)
    width = 1.15 * (count + 1) + 0.15
    line = 0.05 * width
    figure, ax = sheet(width, 1 + 2.6 * line)
    top = 1.3 * line
    ax.text(0.65, 0.9 * line, say("average", lang), ha="center")
    tile(ax, model.mean, (0.15, top), full)
    for i, component in enumerate(model.components):
        x, share = 1.3 + 1.15 * i, number(model.shares[i], lang, ".0%")
        ax.text(x + 0.5, 0.9 * line, str(i + 1), ha="center")
        signed_tile(ax, component, (x, top), [ORANGE, BLUE])
        ax.text(x + 0.5, top + 1 + 0.85 * line, share, ha="center")
    return figure


@styled
def draw_rebuilt(
    X: Array, rebuilt: Sequence[Array], counts: Sequence[int], full: float, *, lang: str
) -> Figure:
    """A row for each picture: rebuilt from each count of components, and whole."""
    width = 1.12 * (len(counts) + 1) + 0.3
    top = 0.1 * width
    figure, ax = sheet(width, top + 1.12 * len(X))
    heading = say("Components kept", lang)
    ax.text(0.56 * len(counts), 0.38 * top, heading, ha="center", color=MUTED)
    titles = [*(number(count, lang) for count in counts), say("original", lang)]
    for i, (title, pictures) in enumerate(zip(titles, [*rebuilt, X], strict=True)):
        x = 0.1 + 1.12 * i + 0.15 * (i == len(counts))
        ax.text(x + 0.5, 0.85 * top, title, ha="center")
        for row, pixels in enumerate(pictures):
            tile(ax, pixels, (x, top + 1.12 * row), full)
    return figure
