"""Show a page's plain `pyplot` plots in the book's size, font and colours."""

from colorsys import rgb_to_hsv
from typing import Any

import matplotlib
from matplotlib import colors, pyplot, ticker
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patheffects import Normal, PathPatchEffect
from matplotlib.text import Text

from mlbook.figures.style import (
    BLUE,
    CLASS_COLOURS,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    SETTINGS,
    WIDTH,
    ticks,
)
from mlbook.figures.svg import to_svg
from mlbook.language import number, rules

POINTS = colors.LinearSegmentedColormap.from_list("book", [BLUE, ORANGE])
# A page cannot recolour pixels, so their one colour suits both themes.
PIXELS = colors.LinearSegmentedColormap.from_list("pixels", ["#3f86cc10", "#3f86cc"])
PLAIN: dict[Any, Any] = {
    "figure.figsize": (WIDTH, 3.2),
    # `plot_tree` fits its type to the panel, before the layout has widened that.
    **{f"figure.subplot.{side}": 0.02 for side in ("left", "bottom")},
    **{f"figure.subplot.{side}": 0.98 for side in ("right", "top")},
    "image.cmap": POINTS.name,
    "image.interpolation": "none",
    "lines.markersize": 3.8,
    "legend.frameon": True,
    "legend.framealpha": 0.9,
    "legend.handletextpad": 0.5,
}
NAMED = {"k": INK, "black": INK, "gray": MUTED, "grey": MUTED, "white": PAPER}
LEAST_TYPE = 8.8  # points: what a narrow phone still shows legibly
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def prepare() -> None:
    """Make the book's look the default, in a process that runs one page."""
    matplotlib.colormaps.register(POINTS)
    for name, colour in NAMED.items():
        colors.get_named_colors_mapping()[name] = colour
    matplotlib.rcParams.update(SETTINGS | PLAIN)
    pyplot.show = lambda *_, **__: None  # the end of a block shows its plot


def finished(lang: str) -> list[str]:
    """Close the open plots, and give each as SVG."""
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    return [to_svg(_dressed(figure, lang)) for figure in figures]


def _dressed(figure: Figure, lang: str) -> Figure:
    figure.set_size_inches(figure.get_size_inches() * WIDTH / figure.get_figwidth())
    for ax in figure.axes:
        for axis in ax.xaxis, ax.yaxis:
            _number(axis, lang)
        for image in ax.images:
            if image.get_cmap().name == POINTS.name:
                image.set_cmap(PIXELS)
        for text in ax.texts:
            _tone_down(text)
    if not figure.get_constrained_layout():
        figure.tight_layout(pad=0.5)
    return figure


def _number(axis: Axis, lang: str) -> None:
    """Write numbers as the language does. Ticks that the page chose stay."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    if isinstance(locator, ticker.AutoLocator):
        locator.set_params(steps=[1, 2, 5, 10])
    if isinstance(formatter, ticker.ScalarFormatter):
        axis.set_major_formatter(ticks(lang))
    elif isinstance(formatter, ticker.PercentFormatter):
        mark = rules(lang).decimal
        axis.set_major_formatter(lambda x, _: formatter(x).replace(".", mark))
    elif isinstance(formatter, ticker.LogFormatter):
        low, high = sorted(axis.get_view_interval())
        if isinstance(locator, ticker.LogLocator) and high < 100 * low:
            axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter(lambda x, _: _power(x, lang))
        axis.set_minor_formatter(ticker.NullFormatter())


def _power(value: float, lang: str) -> str:
    if 1e-4 <= abs(value) < 1e6 or not value:
        return number(value, lang)
    factor, exponent = f"{value:e}".split("e")
    power = f"10{str(int(exponent)).translate(SUPERSCRIPT)}"
    return f"{number(float(factor), lang)}·{power}".removeprefix("1·")


def _tone_down(text: Text) -> None:
    """Give `plot_tree` legible type, and boxes whose tints suit either theme."""
    # Two spaces keep "True" and "False" off the arrows, and SVG would drop them.
    text.set_text(text.get_text().replace("  ", "\N{NO-BREAK SPACE}" * 2))
    size = float(text.get_fontsize())
    text.set_fontsize(min(max(size, LEAST_TYPE), SETTINGS["font.size"]))
    if box := text.get_bbox_patch():
        hue, strength = _hue_and_strength(box.get_facecolor())
        nearest = min(CLASS_COLOURS, key=lambda c: abs(_hue_and_strength(c)[0] - hue))
        box.set_facecolor((nearest, 0.45 * strength))
        box.set_edgecolor(MUTED)
        box.set_path_effects([PathPatchEffect(facecolor=PAPER, linewidth=0), Normal()])


def _hue_and_strength(colour: Any) -> tuple[float, float]:
    return rgb_to_hsv(*colors.to_rgb(colour))[:2]
