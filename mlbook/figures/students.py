"""The students on the plane of hours missed and mean grade."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle
from numpy.typing import ArrayLike

from mlbook import Array, knn
from mlbook.figures.plane import EDGES, dots, plane, regions
from mlbook.figures.shapes import tag
from mlbook.figures.style import INK, MUTED, canvas, styled
from mlbook.language import number, say
from mlbook.neighbours import distances, nearest


def _star(ax: Axes, point: Array, size: float, lang: str) -> Line2D:
    name = say("new student", lang)
    return ax.plot(*point, "*", color=INK, ms=size, mew=0, label=name)[0]


def _ring(ax: Axes, points: Array, size: float, name: str) -> Line2D:
    return ax.plot(*points.T, "o", mfc="none", mec=INK, mew=0.8, ms=size, label=name)[0]


def _close_up(ax: Axes, X: Array, centre: Array, reach: float) -> Array:
    """Show only what is within reach of the centre, and say which rows those are."""
    low, high = centre - reach, centre + reach
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect=1)
    return (np.abs(X - centre) < reach * 0.96).all(axis=1)


def _circle(ax: Axes, X: Array, query: Array, k: int) -> Array:
    """Join the query to its neighbours and draw the circle that just holds them."""
    rows = nearest(X, query, k)
    radius = distances(X[rows], query)[-1]
    ax.add_patch(Circle(tuple(query), radius, fill=False, ec=MUTED, lw=0.8, ls="--"))
    for point in X[rows]:
        ax.plot(*np.transpose([query, point]), color=MUTED, lw=0.7, zorder=1)
    return rows


@styled
def draw_neighbours(
    X: Array, y: Array, query: ArrayLike, k: int, *, lang: str
) -> Figure:
    """A close-up of one query, with its k neighbours numbered by nearness."""
    figure, [ax] = canvas(lang, height=4.1)
    query = np.asarray(query, dtype=float)
    rows = _circle(ax, X, query, k)
    away = distances(X[rows], query)
    reach = 2 * max(away[-1], 1)
    seen = _close_up(ax, X, query, reach)
    dots(ax, X[seen], y[seen], lang, size=7)
    for place, (point, length) in enumerate(zip(X[rows], away, strict=True), 1):
        outwards = (point - query) / length if length else 0.75
        x, level = point + 0.1 * reach * outwards
        tag(ax, x, level, str(place), zorder=1.5)  # over the circle, under the points
    plane(figure, lang, _star(ax, query, 13, lang))
    return figure


@styled
def draw_units(X: Array, y: Array, query: ArrayLike, k: int, *, lang: str) -> Figure:
    """Who the neighbours are when absence is in hours, and when it is in minutes."""
    figure, panels = canvas(lang, height=3.1, columns=2, sharey=True)
    query = np.asarray(query, dtype=float)
    cases = {say("Counted in hours", lang): 1, say("Counted in minutes", lang): 60}
    found = [nearest(X * [unit, 1], query * [unit, 1], k) for unit in cases.values()]
    reach = 1.15 * np.abs(X[np.concatenate(found)] - query).max()
    for ax, title, rows in zip(panels, cases, found, strict=True):
        seen = _close_up(ax, X, query, reach)
        dots(ax, X[seen], y[seen], lang, size=3.5, alpha=0.35)
        dots(ax, X[rows], y[rows], lang, size=5)
        ringed = _ring(ax, X[rows], 9, say("neighbour", lang))
        _star(ax, query, 10, lang)
        ax.set_title(title)
    plane(figure, lang, ringed)
    return figure


@styled
def draw_mistakes(X: Array, y: Array, predicted: Array, *, lang: str) -> Figure:
    """Every student, with a ring round those whom the model gets wrong."""
    figure, [ax] = canvas(lang, height=4.3)
    wrong = predicted != y
    dots(ax, X[~wrong], y[~wrong], lang, size=3.6, alpha=0.35)
    dots(ax, X[wrong], y[wrong], lang, size=4)
    ax.set(xlim=EDGES, ylim=EDGES, aspect=1)
    plane(figure, lang, _ring(ax, X[wrong], 8.5, say("wrong answer", lang)))
    return figure


@styled
def draw_exception(X: Array, y: Array, row: int, k: int, *, lang: str) -> Figure:
    """A close-up of one student of the archive, and of the k who vote on them."""
    figure, [ax] = canvas(lang, height=3.7)
    rows = _circle(ax, X, X[row], k)
    seen = _close_up(ax, X, X[row], 2.2 * max(distances(X[rows], X[row])[-1], 1))
    dots(ax, X[seen], y[seen], lang, size=7)
    plane(figure, lang, _ring(ax, X[[row]], 15, say("wrong answer", lang)))
    return figure


@styled
def draw_seen_and_unseen(X: Array, y: Array, row: int, *, lang: str) -> Figure:
    """One student's nearest neighbour, with and without them in the archive."""
    figure, (seen, unseen) = canvas(lang, height=3.4, columns=2, sharey=True)
    rest_X, rest_y = np.delete(X, row, axis=0), np.delete(y, row)
    reach = 1.6 * max(np.sort(distances(rest_X, X[row]))[3], 1)
    cases = (
        (seen, say("A. In the archive", lang), X, y),
        (unseen, say("B. Not in the archive", lang), rest_X, rest_y),
    )
    for ax, title, known, labels in cases:
        near = _close_up(ax, known, X[row], reach)
        dots(ax, known[near], labels[near], lang, size=7)
        [neighbour] = _circle(ax, known, X[row], 1)
        ringed = _ring(ax, known[[neighbour]], 14, say("neighbour", lang))
        answer = say("Answer: {}", lang).format(labels[neighbour])
        ax.set_title(f"{title}\n{answer}")
    plane(figure, lang, _star(unseen, X[row], 11, lang), ringed)
    return figure


@styled
def draw_regions(X: Array, y: Array, ks: Sequence[int], *, lang: str) -> Figure:
    """The answer of kNN at every point of the plane: a panel for each k."""
    columns = min(len(ks), 2)
    rows = -(-len(ks) // columns)
    height = 4.3 if columns == 1 else 0.7 + 2.2 * rows
    figure, panels = canvas(lang, height, rows, columns, sharex=True, sharey=True)
    for ax, k in zip(panels, ks, strict=False):
        # A large k is slow to ask, and has no fine detail to miss.
        regions(ax, partial(knn.predict, X, y, k=k), lang, 160 if k < 100 else 40)
        dots(ax, X, y, lang, size=3.6 / columns, alpha=0.75)
        ax.set_title(f"k = {number(k, lang)}")
    for ax in panels[len(ks) :]:
        ax.remove()
    plane(figure, lang)
    return figure
