"""k-means at work: on a number line, on pictures and on a plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from mlbook import Array
from mlbook.figures.pictures import tile
from mlbook.figures.shapes import scatter
from mlbook.figures.style import INK, MARKERS, PAPER, RULE, SMALL, canvas, sheet, styled
from mlbook.kmeans import State
from mlbook.language import number, say


def _stage(step: int, lang: str) -> str:
    return say("step {}", lang).format(step) if step else say("at first", lang)


@styled
def draw_line(X: Array, states: Sequence[State], name: str, *, lang: str) -> Figure:
    """Rows with the one feature `name`, and their centres: a line for each state."""
    figure, [ax] = canvas(lang, height=0.7 + 0.7 * len(states))
    for step, state in enumerate(states):
        ax.axhline(step, color=RULE, lw=1, zorder=0)
        for j, [centre] in enumerate(state.centres):
            own = X[state.clusters == j]
            colour = scatter(ax, np.insert(own, 1, step, axis=1), j, 8).get_color()
            for [value] in own:
                ax.plot([value, centre], [step, step - 0.42], color=colour, lw=0.6)
            ax.plot(centre, step - 0.42, "X", color=colour, ms=11, mec=PAPER, mew=0.8)
            ax.text(centre, step - 0.56, number(centre, lang), ha="center", size=SMALL)
    ax.set_yticks(range(len(states)), [_stage(i, lang) for i in range(len(states))])
    ax.set(xlabel=name, ylim=(len(states) - 0.7, -0.8), xticks=np.unique(X))
    ax.tick_params(axis="y", length=0, labelcolor=INK)
    ax.spines["left"].set_visible(False)
    return figure


@styled
def draw_centres(states: Sequence[State], *, lang: str) -> Figure:
    """Centres as pictures over their clusters' sizes: a column for each state.

    Of a long run, it shows the first four states and the last.
    """
    shown = sorted({*range(min(4, len(states))), len(states) - 1})
    width, pitch = 6, 1.38
    figure, ax = sheet(width, 0.36 + pitch * len(states[0].centres))
    for column, step in enumerate(shown):
        x = (width - 1.18 * len(shown) + 0.18) / 2 + 1.18 * column
        ax.text(x + 0.5, 0.24, _stage(step, lang), ha="center")
        for j, centre in enumerate(states[step].centres):
            y = 0.38 + pitch * j
            tile(ax, centre, (x, y))
            size = number(int((states[step].clusters == j).sum()), lang)
            ax.text(x + 0.5, y + 1.2, size, ha="center")
    return figure


@styled
def draw_groups(
    X: Array, clusters: Array, y: Array, names: Sequence[str], *, lang: str
) -> Figure:
    """Two features, marked by cluster and by true class.

    A class takes the look of the cluster that holds most of it, if that is free.
    """
    figure, panels = canvas(lang, height=3.9, columns=2, sharex=True, sharey=True)
    found = {
        j: (say("cluster {}", lang).format(j), clusters == j)
        for j in range(clusters.max() + 1)
    }
    true: dict[int, tuple[str, Array]] = {}
    for label in np.unique(y):
        counts = np.bincount(clusters[y == label], minlength=len(MARKERS))
        counts[list(true)] = -1
        true[int(counts.argmax())] = str(label), y == label
    titles = say("Found by k-means", lang), say("True classes", lang)
    for ax, title, groups in zip(panels, titles, (found, true), strict=True):
        for j, (name, rows) in sorted(groups.items()):
            scatter(ax, X[rows], j, 3.4, alpha=0.8, label=name)
        ax.legend(title=title, loc=(0, 1.03), markerscale=1.7, frameon=True)
        ax.locator_params(nbins=4)
    figure.supxlabel(names[0])
    panels[0].set_ylabel(names[1])
    return figure
