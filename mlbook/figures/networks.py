"""A neural network: its plan, its boundary as it learns, and its hidden units."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from mlbook import Array, network
from mlbook.figures.digits import FULL
from mlbook.figures.pictures import signed_tile, tile
from mlbook.figures.shapes import boundary, key, label, scatter
from mlbook.figures.style import BLUE, MUTED, ORANGE, PAPER, canvas, sheet, styled
from mlbook.language import number, say
from mlbook.linear import line


@styled
def draw_network(sizes: Sequence[int], *, lang: str) -> Figure:
    """So many features, hidden units and classes, with a link for each weight."""
    height = max(sizes) + 1.6
    figure, ax = sheet(11, height)
    columns = [
        [(x, height / 2 + i - (size - 1) / 2) for i in range(size)]
        for x, size in zip((1.5, 5.5, 9.5), sizes, strict=True)
    ]
    for left, right in pairwise(columns):
        for link in product(left, right):
            ax.plot(*np.transpose(link), color=MUTED, lw=0.6, zorder=1)
    titles = say("The features", lang), say("Hidden layer", lang), say("Output", lang)
    bends = "", "ReLU", "softmax"
    for column, title, bend in zip(columns, titles, bends, strict=True):
        label(ax, column[0][0], 0.45, title)
        label(ax, column[0][0], column[-1][1] + 0.8, bend, color=MUTED)
        for centre in column:
            ax.add_patch(Circle(centre, 0.38, fc=PAPER, ec=MUTED, zorder=2))
    for x, y in columns[1]:
        hinge = [x - 0.24, x, x + 0.2], [y + 0.1, y + 0.1, y - 0.16]
        ax.plot(*hinge, color=BLUE, zorder=3)
    for letter, column in ("x", columns[0]), ("p", columns[2]):
        for i, (x, y) in enumerate(column, 1):
            label(ax, x, y, f"{letter}{i}")
    return figure


@styled
def draw_boundaries(
    X: Array, y: Array, models: Mapping[int, network.Model], *, lang: str
) -> Figure:
    """Two classes on a plane, and the boundary after each of four numbers of steps."""
    figure, panels = canvas(lang, 4, 2, 2, sharex=True, sharey=True)
    across, up = np.linspace(X.min(axis=0) - 0.2, X.max(axis=0) + 0.2, 90).T
    points = np.column_stack([axis.ravel() for axis in np.meshgrid(across, up)])
    for ax, (steps, model) in zip(panels, models.items(), strict=True):
        boundary(ax, across, up, network.probabilities(model, points)[:, 1], 1.1)
        for kind, name in enumerate(model.classes):
            scatter(ax, X[y == name], kind, 3)
        ax.set_title(say("After {} steps", lang).format(number(steps, lang)))
    figure.supxlabel(say("Feature 1", lang))
    figure.supylabel(say("Feature 2", lang))
    return figure


@styled
def draw_hidden_units(
    model: network.Model, X: Array, count: int, *, lang: str
) -> Figure:
    """The weights of the first units, over the digits of X that excite each most."""
    width = 1.15 * count + 0.15
    figure, ax = sheet(width, 5.7)
    responses = line(X, model.layers[0])
    # A pixel counts by how far it can move the unit: at the edges there is no ink.
    sways = model.layers[0][1:].T * X.std(axis=0)
    for unit in range(count):
        x = 0.15 + 1.15 * unit
        signed_tile(ax, sways[unit], (x, 0.6), [BLUE, ORANGE])
        for place, row in enumerate(np.argsort(-responses[:, unit])[:3]):
            tile(ax, X[row], (x, 2.25 + 1.15 * place), full=FULL)
    keys = [
        key(say("ink raises the unit", lang), "s", BLUE),
        key(say("ink lowers it", lang), "s", ORANGE),
    ]
    ax.legend(handles=keys, loc="upper center", ncols=2, borderaxespad=0.2)
    label(ax, width / 2, 2, say("The digits that raise it most", lang))
    return figure
