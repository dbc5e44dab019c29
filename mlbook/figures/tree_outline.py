"""Choose the part of a tree that a diagram shows, and put it into words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mlbook import Label
from mlbook.growing import Node
from mlbook.language import number, say
from mlbook.rules import answer_words, question_words, rounded

MOST_BOXES = 31
DEEPEST = 10
MOST_MARKS = 12  # in a table this small, each row is drawn

Replies = tuple[Any, ...]  # the keys of the branches from the root to a node


@dataclass(frozen=True)
class Entry:
    """A node that is shown."""

    replies: Replies
    kind: str  # "question", "leaf", or "cut" if its branches are hidden
    reply: str
    title: str
    notes: list[str]  # the mean of its rows, and how many they are
    colour: int | None  # of a leaf's class
    mix: list[tuple[int, float]]  # colours with their shares, or with 0 for one row


def outline(
    root: Node,
    names: Sequence[str],
    lang: str,
    colours: dict[Label, int],
    path: Replies,
    max_depth: int,
) -> list[Entry]:
    """As many levels as can be read, and the nodes along `path` beyond them."""
    depth = min(max_depth, DEEPEST)
    while _boxes(root, depth) > MOST_BOXES:
        depth -= 1
    each_row = bool(colours) and root.size <= MOST_MARKS

    def entries(node: Node, replies: Replies, reply: str) -> Iterator[Entry]:
        mix = _mix(node, colours, each_row)
        notes = [] if each_row else [f"n = {number(node.size, lang)}"]
        if not node.branches:
            title, colour = answer_words(node, lang), colours.get(node.answer)
            yield Entry(replies, "leaf", reply, title, notes, colour, mix)
            return
        if not node.counts:
            notes.insert(0, say("mean {}", lang).format(answer_words(node, lang)))
        limit = DEEPEST if path[: len(replies)] == replies != path else depth
        cut = len(replies) >= limit or len(node.branches) >= MOST_BOXES
        title = question_words(names[node.column])
        yield Entry(
            replies, "cut" if cut else "question", reply, title, notes, None, mix
        )
        if not cut:
            for key, child in node.branches.items():
                yield from entries(child, (*replies, key), _reply(node, key, lang))

    return list(entries(root, (), ""))


def _boxes(node: Node, depth: int) -> int:
    if depth == 0 or len(node.branches) >= MOST_BOXES:
        return 1
    return 1 + sum(_boxes(child, depth - 1) for child in node.branches.values())


def _mix(
    node: Node, colours: dict[Label, int], each_row: bool
) -> list[tuple[int, float]]:
    counts: Counter[int] = Counter()
    for label, colour in colours.items():
        counts[colour] += node.counts.get(label, 0)
    if each_row:
        return [(colour, 0) for colour in counts.elements()]
    return [(colour, n / counts.total()) for colour, n in counts.items() if n]


def _reply(node: Node, key: Any, lang: str) -> str:
    if node.threshold is None:
        return str(key)
    return f"{key}\N{NO-BREAK SPACE}{rounded(node.threshold, lang, 5)}"
