"""Where everything in a tree diagram goes, as plain data.

Lengths are in points, with y running down. A tree hangs from its root if that
fits the page's width; otherwise it is set as an indented list, which always does.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from mlbook import Label, checks, tree
from mlbook.figures.lettering import shorten, width, wrap
from mlbook.figures.style import MARKERS, NORMAL, SMALL, WIDTH
from mlbook.figures.tree_outline import DEEPEST, Entry, Replies, outline
from mlbook.language import number, rules, say

PAGE = WIDTH * 72
LINE = 12.0
PAD = 5.0
MARK = 8.0  # the room for one row's marker
OTHER = -1  # the colour of the classes for which no colour is left


@dataclass(frozen=True)
class Text:
    """One line, from the middle of its height and the end that `align` names."""

    x: float
    y: float
    text: str
    size: float = SMALL
    align: str = "left"  # or "center", or "right"


@dataclass(frozen=True)
class Mark:
    """A class's marker, from its centre, or with a `length` its part of a bar."""

    x: float
    y: float
    colour: int  # an index into CLASS_COLOURS and MARKERS, or OTHER
    length: float = 0


@dataclass(frozen=True)
class Box:
    """A node, with the branch that leads to it."""

    entry: Entry  # its kind is "open" if its question is still to come
    frame: tuple[float, float, float, float]  # left, top, width and height
    title: list[Text]
    notes: list[Text]
    marks: list[Mark]
    branch: list[list[tuple[float, float]]]  # a line, broken round its label
    label: list[Text]
    lit: bool = False

    @property
    def bottom(self) -> float:
        return self.frame[1] + self.frame[3]


@dataclass(frozen=True)
class Diagram:
    """Boxes in the order of growth; `texts` and `marks` are legend and footnote."""

    height: float
    boxes: dict[Replies, Box]
    texts: list[Text]
    marks: list[Mark]


def layout(
    root: tree.Node,
    names: Sequence[str],
    *,
    lang: str,
    row: Any = None,
    step: int | None = None,
    max_depth: int | None = None,
    classes: Sequence[Label] | None = None,
) -> Diagram:
    """The diagram that `trees.draw_tree` draws.

    With `step`, each box stands where it will in the finished tree. `classes` are
    coloured in their order; by default the commonest comes first.
    """
    rules(lang)
    if len(names) != len(root.text):
        raise ValueError(f"there are {len(names)} names for {len(root.text)} columns")
    depth = DEEPEST if max_depth is None else checks.whole(max_depth, "max_depth", 0)
    asked = () if row is None else tree.explain(root, row).conditions
    path = tuple(c.value if c.sign == "=" else c.sign for c in asked)
    colours = _colours(root, classes)
    entries = outline(root, list(names), lang, colours, path, depth)
    texts, marks = _legend(colours, lang)
    top = texts[-1].y + 16 if texts else 3
    hung = (_hang(entries, top, room) for room in (130, 80, 62))
    boxes = next(filter(None, hung), None) or _indent(entries, top)
    if row is not None:
        boxes = {k: replace(box, lit=path[: len(k)] == k) for k, box in boxes.items()}
    if step is not None:
        boxes = _grown(boxes, checks.whole(step, "step", 0))
    bottom = max(box.bottom for box in boxes.values())
    if any(box.entry.kind == "cut" for box in boxes.values()):
        note = say("Dashed boxes hide the rest. Full depth: {}, leaves: {}.", lang)
        leaves = sum(not rule.node.branches for rule in tree.walk(root))
        note = note.format(tree.depth(root), number(leaves, lang))
        texts += _stack(PAGE / 2, bottom + 6, wrap(note, SMALL, PAGE - 4, 2), SMALL)
        bottom = texts[-1].y + 2
    return Diagram(bottom + 6, boxes, texts, marks)


def _grown(boxes: dict[Replies, Box], step: int) -> dict[Replies, Box]:
    """What there is when only the first `step` questions have been asked."""
    waiting = [key for key, box in boxes.items() if box.entry.kind == "question"][step:]
    for key in waiting:
        entry, title = boxes[key].entry, [replace(boxes[key].title[0], text="?")]
        boxes[key] = replace(boxes[key], entry=replace(entry, kind="open"), title=title)
    return {
        key: box for key, box in boxes.items() if not key or key[:-1] not in waiting
    }


def _colours(root: tree.Node, classes: Sequence[Label] | None) -> dict[Label, int]:
    common = sorted(root.counts, key=lambda label: (-root.counts[label], str(label)))
    ordered = dict.fromkeys([*([] if classes is None else classes), *common])
    return {c: i if i < len(MARKERS) else OTHER for i, c in enumerate(ordered)}


def _legend(colours: dict[Label, int], lang: str) -> tuple[list[Text], list[Mark]]:
    """The names of the classes, in centred lines."""
    lines: list[list[tuple[int, str, float]]] = []
    titles = {i: say("other", lang) if i == OTHER else c for c, i in colours.items()}
    for colour, title in titles.items():
        text = shorten(str(title), SMALL, PAGE / 2 - 26)
        room = width(text, SMALL) + 24
        if not lines or sum(item[2] for item in lines[-1]) + room > PAGE:
            lines.append([])
        lines[-1].append((colour, text, room))
    texts, marks = [], []
    for i, line in enumerate(lines):
        x, y = (PAGE - sum(item[2] for item in line)) / 2, 8 + 14 * i
        for colour, text, room in line:
            marks.append(Mark(x + 9, y, colour))
            texts.append(Text(x + 17, y, text))
            x += room
    return texts, marks


def _stack(
    x: float, top: float, lines: list[str], size: float = NORMAL, align: str = "center"
) -> list[Text]:
    return [
        Text(x, top + LINE * (i + 0.5), s, size, align) for i, s in enumerate(lines)
    ]


def _widest(lines: list[str], size: float = NORMAL) -> float:
    return max((width(line, size) for line in lines), default=0)


def _markers_width(entry: Entry) -> float:
    return MARK * sum(not share for _, share in entry.mix)


def _marks(entry: Entry, middle: float, y: float, bar: float) -> list[Mark]:
    """The classes of a node: a marker for each row, or else a bar of this length."""
    marks, x = [], middle - (_markers_width(entry) or bar) / 2
    for colour, share in entry.mix:
        room = share * bar or MARK
        marks.append(Mark(x + room / 2, y, colour, share * bar))
        x += room
    return marks


def _hang(entries: list[Entry], top: float, room: float) -> dict[Replies, Box] | None:
    """The usual picture, with labels wrapped to `room`, if all of it fits."""
    titles, labels, wide, reach = {}, {}, {}, {}
    for e in entries:
        title = titles[e.replies] = wrap(e.title, NORMAL, room, 3)
        label = labels[e.replies] = wrap(e.reply, SMALL, room, 2)
        if " ".join(title) != e.title or " ".join(label) != e.reply:
            return None  # some of it was lost
        wide[e.replies] = 2 * PAD + max(_markers_width(e), _widest(title + e.notes))
        reach[e.replies] = max(wide[e.replies], _widest(label, SMALL)) / 2
    for gap in 40, 26, 16, 9, PAD:
        xs = _spread((), reach, gap)
        left = min(xs[key] - reach[key] for key in xs)
        right = max(xs[key] + reach[key] for key in xs)
        if right - left <= PAGE - 4:
            break
    else:
        return None
    xs = {key: x + (PAGE - left - right) / 2 for key, x in xs.items()}
    boxes: dict[Replies, Box] = {}
    fork = 0.0
    for depth in range(1 + max(map(len, xs))):
        level = {e.replies: e for e in entries if len(e.replies) == depth}
        y = fork + 14 + LINE * max(len(labels[key]) for key in level) if depth else top
        for key, entry in level.items():
            x, above = xs[key], y - 6 - LINE * len(labels[key])
            under = y + 4 + LINE * len(titles[key])
            marks = _marks(entry, x, under + 4.5, wide[key] - 2 * PAD)
            under += 9 * bool(marks)
            height = under + LINE * len(entry.notes) + 4 - y
            frame = x - wide[key] / 2, y, wide[key], height
            branch, reply = [], []
            if depth:
                stem, start = xs[key[:-1]], boxes[key[:-1]].bottom
                bend = [(stem, start), (stem, fork), (x, fork), (x, above - 1)]
                branch = [bend, [(x, y - 5), (x, y)]]
                reply = _stack(x, above, labels[key], SMALL)
            texts = _stack(x, y + 4, titles[key]), _stack(x, under, entry.notes)
            boxes[key] = Box(entry, frame, *texts, marks, branch, reply)
        fork = max(boxes[key].bottom for key in level) + 8
    return {entry.replies: boxes[entry.replies] for entry in entries}


def _spread(top: Replies, reach: dict[Any, float], gap: float) -> dict[Any, float]:
    """Each node's x from the top one's: subtrees as close as their levels allow."""
    xs: dict[Any, float] = {}
    children = [key for key in reach if key and key[:-1] == top]
    for child in children:
        own = _spread(child, reach, gap)
        clear = (
            xs[old] + reach[old] + gap + reach[new] - own[new]
            for old in xs
            for new in own
            if len(old) == len(new)
        )
        shift = max(clear, default=0)
        xs |= {key: x + shift for key, x in own.items()}
    middle = median([xs[child] for child in children] or [0])
    return {top: 0, **{key: x - middle for key, x in xs.items()}}


def _indent(entries: list[Entry], y: float) -> dict[Replies, Box]:
    """A line for each node: the reply that leads to it, its title, its rows."""
    bar = _markers_width(entries[0]) or 36 * bool(entries[0].mix)
    right = PAGE - 2 - PAD
    bar_left = right - max(_widest(entry.notes) for entry in entries) - PAD - bar
    boxes: dict[Replies, Box] = {}
    for entry in entries:
        key, x = entry.replies, 2 + 12.0 * len(entry.replies)
        room, start, top = bar_left - x - 2 * PAD, x + PAD, y + 4
        notes, branch = _stack(right, top, entry.notes, align="right"), []
        if key:
            lead = f"{shorten(entry.reply, SMALL, room - 16)} →"
            notes.append(Text(start, y + 10, lead))
            branch = [[(x - 7, boxes[key[:-1]].bottom), (x - 7, y + 10), (x, y + 10)]]
            if (taken := width(lead, SMALL) + PAD) + width(entry.title, NORMAL) <= room:
                start += taken
            else:
                top += LINE
        title = _stack(start, top, wrap(entry.title, NORMAL, room, 2), align="left")
        marks = _marks(entry, bar_left + bar / 2, y + 10, bar)
        frame = x, y, PAGE - 2 - x, max(text.y for text in title + notes) + 10 - y
        boxes[key] = Box(entry, frame, title, notes, marks, branch, [])
        y = boxes[key].bottom + 4
    return boxes
