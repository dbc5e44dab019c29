"""Tree diagrams, for our trees and for scikit-learn's."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mlbook import Label, tree
from mlbook.figures.shapes import box
from mlbook.figures.style import CLASS_COLOURS, INK, MARKERS, MUTED, WASH, sheet, styled
from mlbook.figures.tree_layout import PAGE, Box, Mark, layout

# The last of each is for the classes that have none of their own.
COLOURS, SHAPES = (*CLASS_COLOURS, MUTED), (*MARKERS, "X")
SIZES = {"o": 5.8, "s": 5.2, "D": 4.8}  # so that every shape looks as big
BAR = 4.0  # the thickness of a bar of classes


@styled
def draw_tree(
    root: Any,
    names: Sequence[str],
    *,
    lang: str,
    row: Any = None,
    step: int | None = None,
    max_depth: int | None = None,
    classes: Sequence[Label] | None = None,
) -> Figure:
    """A tree from `tree.grow` or scikit-learn, whose columns have these names.

    The path of `row` is lit, and with `step` only that many questions are shown.
    A tree too big to read, or deeper than `max_depth`, is cut, and says so.
    """
    if not isinstance(root, tree.Node):
        root = tree.from_sklearn(root)
    diagram = layout(
        root, names, lang=lang, row=row, step=step, max_depth=max_depth, classes=classes
    )
    figure, ax = sheet(PAGE, diagram.height)
    texts, marks = list(diagram.texts), list(diagram.marks)
    for node in diagram.boxes.values():
        _frame(ax, node)
        texts += node.label + node.title + node.notes
        marks += node.marks
    for lit, colour, weight in (False, MUTED, 0.7), (True, INK, 2.2):
        lines = [
            line for b in diagram.boxes.values() if b.lit == lit for line in b.branch
        ]
        ax.add_artist(LineCollection(lines, colors=colour, linewidths=weight))
    for text in texts:
        baseline = text.y + 0.34 * text.size
        ax.text(text.x, baseline, text.text, size=text.size, ha=text.align)
    _mark(ax, marks)
    return figure


def _frame(ax: Axes, node: Box) -> None:
    leaf = node.entry.kind == "leaf"
    patch = box(ax, *node.frame, COLOURS[node.entry.colour or 0] if leaf else MUTED)
    patch.set_boxstyle("round", pad=0, rounding_size=7 if leaf else 2)
    if not leaf:
        patch.set(fc=WASH, ls="-" if node.entry.kind == "question" else (0, (4, 2.5)))
    if node.lit:
        patch.set(ec=INK, lw=2)


def _mark(ax: Axes, marks: list[Mark]) -> None:
    for i in dict.fromkeys(mark.colour for mark in marks):
        own = [mark for mark in marks if mark.colour == i]
        if points := [(mark.x, mark.y) for mark in own if not mark.length]:
            size = SIZES.get(SHAPES[i], 6.2)
            ax.plot(*zip(*points, strict=True), SHAPES[i], c=COLOURS[i], ms=size, mew=0)
        for mark in own:
            if mark.length:
                corner = mark.x - mark.length / 2, mark.y - BAR / 2
                ax.add_artist(Rectangle(corner, mark.length, BAR, fc=COLOURS[i], lw=0))
