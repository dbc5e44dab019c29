"""Neighbours beside a tree: the boundary that each draws."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.figure import Figure

from mlbook import Array
from mlbook.figures.plane import grid
from mlbook.figures.shapes import boundary, scatter
from mlbook.figures.style import MUTED, canvas, styled
from mlbook.language import say


@styled
def draw_borders(
    X: Array, y: Array, models: Mapping[str, Callable[[Array], Array]], *, lang: str
) -> Figure:
    """How each model parts the unit square; y is true above its diagonal."""
    figure, panels = canvas(lang, height=3.25, columns=len(models), sharey=True)
    steps = np.linspace(0, 1, 120)
    for ax, (name, answer) in zip(panels, models.items(), strict=True):
        boundary(ax, steps, steps, 1 - answer(grid(steps)), 1.1)
        [truth] = ax.plot([0, 1], [0, 1], "--", color=MUTED, lw=0.9)
        scatter(ax, X[y], 0, 3.2)
        scatter(ax, X[~y], 1, 3.2)
        ax.set(title=name, xlabel="a", aspect=1, xlim=(0, 1), ylim=(0, 1))
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    panels[0].set_ylabel("b")
    words = [say("the true boundary", lang)]
    figure.legend([truth], words, loc="outside upper center", handletextpad=0.6)
    return figure
