"""The plane of hours missed and mean grade, which several chapters draw on."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mlbook import Array
from mlbook.figures.shapes import boundary, key, scatter
from mlbook.figures.style import BLUE, ORANGE
from mlbook.language import say

EDGES = (-3, 103)  # both features run from 0 to 100


def dots(
    ax: Axes, X: Array, y: Array, lang: str, size: float, alpha: float = 1
) -> None:
    """Honest students as blue circles, cheats as orange triangles."""
    cheated = y == say("Yes", lang)
    scatter(ax, X[~cheated], 0, size, alpha=alpha)
    scatter(ax, X[cheated], 1, size, alpha=alpha)


def plane(figure: Figure, lang: str, *extra: Line2D) -> None:
    """Name the axes, and the two classes above them."""
    across, up = say("Hours missed", lang), say("Mean seminar grade", lang)
    if len(figure.axes) == 1:
        figure.axes[0].set(xlabel=across, ylabel=up)
    else:
        figure.supxlabel(across)
        figure.supylabel(up)
    honest, cheated = say("honest", lang), say("cheated", lang)
    keys = [key(honest, "o", BLUE), key(cheated, "^", ORANGE), *extra]
    legend = figure.legend(handles=keys, loc="outside upper center", ncols=len(keys))
    for line in legend.get_lines():
        line.set_markersize(min(line.get_markersize(), 10))


def grid(steps: Array) -> Array:
    """A row for each point of a square whose sides are marked at these steps."""
    return np.column_stack([axis.ravel() for axis in np.meshgrid(steps, steps)])


def regions(
    ax: Axes, answer: Callable[[Array], Array], lang: str, fineness: int = 160
) -> None:
    """Tint each point of the plane by the answer that a model gives there."""
    steps = np.linspace(*EDGES, fineness)
    boundary(ax, steps, steps, answer(grid(steps)) == say("Yes", lang), 0.7)
    ax.set(xlim=EDGES, ylim=EDGES, aspect=1, xticks=[0, 50, 100], yticks=[0, 50, 100])
