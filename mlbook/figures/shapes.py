"""What several figures draw: boxes, labels, arrows, points and boundaries."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch

from mlbook import Array
from mlbook.figures.style import CLASS_COLOURS, INK, MARKERS, MUTED, PAPER


def box(
    ax: Axes, x: float, y: float, width: float, height: float, colour: str
) -> FancyBboxPatch:
    """A tinted, rounded box on a `sheet`, from its top left corner."""
    patch = FancyBboxPatch((x, y), width, height, "round,pad=0,rounding_size=0.8")
    ax.add_artist(patch).set(fc=(colour, 0.13), ec=colour, lw=0.8)
    return patch


def label(ax: Axes, x: float, y: float, text: str, **look: Any) -> None:
    """Text centred on a point, unless `look` says otherwise."""
    ax.text(x, y, text, **{"ha": "center", "va": "center", **look})


def tag(ax: Axes, x: float, y: float, text: str, **look: Any) -> None:
    """A `label` on a patch of paper, which hides the lines under it."""
    label(ax, x, y, text, bbox={"fc": PAPER, "ec": "none", "pad": 1}, **look)


def arrow(ax: Axes, start: Any, end: Any, colour: str = MUTED, bend: float = 0) -> None:
    """An arrow between two points."""
    look = {"arrowstyle": "-|>", "color": colour, "lw": 0.9, "shrinkA": 0, "shrinkB": 0}
    look["connectionstyle"] = f"arc3,rad={bend}"
    ax.annotate("", end, start, arrowprops=look)


def scatter(ax: Axes, points: Array, kind: int, size: float, **look: Any) -> Line2D:
    """Points in the colour and the shape of the class numbered `kind`."""
    look = {"color": CLASS_COLOURS[kind], "mew": 0, **look}
    size *= 1.2 if MARKERS[kind] == "^" else 1  # or a triangle looks the smaller
    return ax.plot(*points.T, MARKERS[kind], ms=size, **look)[0]


def boundary(ax: Axes, across: Array, up: Array, second: Array, lw: float) -> None:
    """Tint a grid by class: `second` is above a half where the second class wins."""
    second = second.reshape(len(up), -1).astype(float)
    ax.contourf(across, up, second, [-1, 0.5, 2], colors=CLASS_COLOURS[:2], alpha=0.16)
    ax.contour(across, up, second, [0.5], colors=INK, linewidths=lw)


def key(name: str, marker: str, colour: str, **look: Any) -> Line2D:
    """A marker that stands only in a legend."""
    return Line2D([], [], ls="", marker=marker, color=colour, label=name, **look)
