"""The loss of every straight line as a map, and the descent over it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook import Array, linear
from mlbook.descent import trail
from mlbook.figures.shapes import key, tag
from mlbook.figures.style import BLUE, INK, ORANGE, canvas, styled
from mlbook.language import number, say


@styled
def draw_landscape(X: Array, y: Array, *, lang: str) -> Figure:
    """The loss of every line on one feature, as a map with labelled contours."""
    figure, [ax] = canvas(lang, height=2.9)
    best, levels = _contours(ax, X, y)
    least = linear.mse(X, y, best)
    # Straight above the lowest point, the loss rises by mean(x²)·(change in w)².
    for level in levels[:3]:
        height = best[1] + np.sqrt((level - least) / np.mean(X**2))
        tag(ax, best[0], height, number(level, lang), color=BLUE)
    words = say("least loss: {}", lang).format(number(least, lang, ".0f"))
    below = (3 * ax.get_ylim()[0] + 2 * best[1]) / 5
    ax.plot([best[0]] * 2, [best[1], below], color=INK, lw=0.7)
    tag(ax, best[0], below, words)
    ax.set(xlabel=say("Intercept b", lang), ylabel=say("Weight w", lang))
    return figure


@styled
def draw_descents(
    X: Array, y: Array, rates: Sequence[float], count: int, *, lang: str
) -> Figure:
    """The first `count` steps over the map of the loss: a panel for each rate."""
    height = 0.8 + 1.7 * len(rates)
    figure, panels = canvas(lang, height, len(rates), sharex=True)
    for ax, rate in zip(panels, rates, strict=True):
        _contours(ax, X, y)
        path = np.array(trail(linear.gradient, X, y, rate, count))
        low, high = ax.get_ylim()
        outside = np.flatnonzero((path[:, 1] < low) | (path[:, 1] > high))
        if len(outside):
            path = path[: outside[0] + 1]
            words = say("off the map at step {}", lang).format(outside[0])
            tag(ax, 0.98, 0.87, words, transform=ax.transAxes, ha="right", color=ORANGE)
        ax.plot(*path.T, "o-", color=ORANGE, lw=0.9, ms=3, mew=0)
        ax.plot(*path[0], "s", color=INK, ms=5)
        ax.set_title(say("Learning rate {}", lang).format(number(rate, lang)))
        ax.set_ylabel(say("Weight w", lang))
    panels[-1].set_xlabel(say("Intercept b", lang))
    keys = [
        key(say("first guess", lang), "s", INK, ms=5),
        key(say("best line", lang), "*", INK, ms=9),
    ]
    figure.legend(handles=keys, loc="outside upper center", ncols=2)
    return figure


def _contours(ax: Axes, X: Array, y: Array) -> tuple[Array, list[float]]:
    """Map the loss round zero and the best line; return that line and the levels."""
    best = linear.fit(X, y)
    least, worst = linear.mse(X, y, best), linear.mse(X, y, np.zeros(2))
    reach = np.sqrt((worst - least) / np.array([1, np.mean(X**2)]))
    b = best[0] + reach[0] * np.linspace(-1, 0.6, 49)
    w = best[1] + reach[1] * np.linspace(-1.25, 1.25, 49)
    losses = [[linear.mse(X, y, np.array([i, j])) for i in b] for j in w]
    rises = (worst - least) * (np.arange(1, 8) / 4) ** 2
    levels = [float(f"{least + rise:.2g}") for rise in rises]
    levels = sorted({level for level in levels if level > least})
    ax.contour(b, w, losses, levels, colors=BLUE, linewidths=0.7, alpha=0.55)
    ax.plot(*best, "*", color=INK, ms=11, mew=0, zorder=3)
    ax.set(xlim=(b[0], b[-1]), ylim=(w[0], w[-1]))
    return best, levels
