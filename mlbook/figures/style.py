"""One look for every figure: its size, font, colours and markers."""

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import Bbox

from mlbook.figures.svg import COLOURS, to_svg
from mlbook.language import number

INK, MUTED, RULE, WASH, PAPER = (
    COLOURS[name] for name in ("ink", "muted", "rule", "wash", "paper")
)
BLUE, ORANGE, GREEN, PURPLE, GOLD = CLASS_COLOURS = tuple(
    COLOURS[name] for name in ("blue", "orange", "green", "purple", "gold")
)
MARKERS = ("o", "^", "s", "D", "v")  # shape tells classes apart as well as colour

# At this width, in inches, SMALL is the least type that a phone shows legibly.
WIDTH = 4.8
SMALL, NORMAL, LARGE = 9.5, 10.5, 13

fontManager.addfont(Path(__file__).with_name("FiraSans.ttf"))
SETTINGS: dict[Any, Any] = {
    "font.family": ["Fira Sans", "DejaVu Sans"],
    "font.size": NORMAL,
    "text.color": INK,
    "text.parse_math": False,  # a label such as "$x$" stays text
    "text.hinting": "none",
    "figure.facecolor": PAPER,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.titlesize": NORMAL,
    "figure.labelsize": NORMAL,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=CLASS_COLOURS),
    "grid.color": RULE,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.7,
    "patch.edgecolor": INK,
    "legend.frameon": False,
    "legend.facecolor": PAPER,
    "legend.edgecolor": RULE,
    "legend.fontsize": SMALL,
    "legend.handletextpad": 0.2,
    "legend.columnspacing": 1.2,
    **{f"{axis}tick.color": MUTED for axis in "xy"},
    **{f"{axis}tick.labelsize": SMALL for axis in "xy"},
    **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
    **{f"{axis}tick.major.width": 0.6 for axis in "xy"},
}


def styled[**P](draw: Callable[P, Figure]) -> Callable[P, Figure]:
    """Draw in the book's style, leaving the reader's own settings alone."""

    @wraps(draw)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with matplotlib.rc_context(SETTINGS):
            figure = draw(*args, **kwargs)
        # What a notebook, and the book, call to show the figure.
        figure.__dict__["_repr_svg_"] = partial(to_svg, figure, SETTINGS)
        return figure

    return wrapper


class _RepeatableLayout(ConstrainedLayoutEngine):
    """The solver's last digits vary from run to run, so they are rounded away."""

    def execute(self, fig: Figure) -> None:
        super().execute(fig)
        for ax in filter(Axes.get_in_layout, fig.axes):
            ax.set_position(Bbox(ax.get_position(original=True).get_points().round(5)))
            ax.set_in_layout(True)


def canvas(
    lang: str, height: float = 3.4, rows: int = 1, columns: int = 1, **grid: Any
) -> tuple[Figure, list[Axes]]:
    """A figure of the book's width, and its panels in reading order."""
    # The gap between rows ties a title to its own panel, and not to the one above.
    figure = Figure(figsize=(WIDTH, height), layout=_RepeatableLayout(hspace=0.1))
    panels = list(figure.subplots(rows, columns, squeeze=False, **grid).flat)
    for ax in panels:
        ax.tick_params(labelfontfamily=SETTINGS["font.family"])
        for axis in ax.xaxis, ax.yaxis:
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(ticks(lang))
    return figure, panels


def sheet(width: float, height: float) -> tuple[Figure, Axes]:
    """A blank figure for a diagram: equal units both ways, y running down."""
    figure = Figure(figsize=(WIDTH, WIDTH * height / width))
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()
    return figure, ax


def ticks(lang: str, spec: str = "") -> FuncFormatter:
    """Tick labels as the language writes numbers."""
    return FuncFormatter(lambda value, _: number(round(value, 10), lang, spec))
