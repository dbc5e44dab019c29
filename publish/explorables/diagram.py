"""A tree diagram as marks, laid out just as in the book's figures."""

from collections.abc import Iterable, Iterator

from mlbook.figures import tree_layout
from mlbook.figures.style import NORMAL
from mlbook.figures.tree_layout import Box, Diagram
from publish.explorables.marks import (
    COLOURS,
    SHAPES,
    WIDTH,
    Mark,
    box,
    dot,
    line,
    text,
)

SCALE = WIDTH / tree_layout.PAGE
ALIGNED = {"left": "start", "center": "", "right": "end"}


def texts(lines: Iterable[tree_layout.Text], look: str = "") -> Iterator[Mark]:
    for each in lines:
        size = "small" if each.size < NORMAL else ""
        looks = f"{size} {ALIGNED[each.align]} {look}"
        yield text(each.text, (SCALE * each.x, SCALE * each.y), " ".join(looks.split()))


def markers(marks: Iterable[tree_layout.Mark], look: str = "") -> Iterator[Mark]:
    for each in marks:
        at = SCALE * each.x, SCALE * each.y
        yield dot(SHAPES[each.colour], at, 2.8, f"{COLOURS[each.colour]} {look}")


def key(diagram: Diagram) -> Iterator[Mark]:
    """The names of the classes."""
    yield from texts(diagram.texts)
    yield from markers(diagram.marks)


def rim(node: Box, look: str, key: str = "") -> Mark:
    x, y, width, height = (SCALE * length for length in node.frame)
    return box((x, y), width, height, look, key, 7 if node.entry.kind == "leaf" else 2)


def card(node: Box, look: str = "") -> Iterator[Mark]:
    entry = node.entry
    colour = "muted" if entry.colour is None else COLOURS[entry.colour]
    yield rim(node, f"card {colour} {'dashed' * (entry.kind == 'open')} {look}")
    yield from texts(node.title + node.notes, look)
    yield from markers(node.marks, look)


def branch(node: Box, look: str) -> Iterator[Mark]:
    for points in node.branch:
        yield line([(SCALE * x, SCALE * y) for x, y in points], look)
