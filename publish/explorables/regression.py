"""Slide a regression tree's depth, and watch the tree and its steps."""

from collections.abc import Sequence

import numpy as np

from mlbook import Array, rules, tree
from mlbook.language import number, plural, say
from publish.explorables.controls import Control
from publish.explorables.marks import Point, box, breadth, dots, line, text
from publish.explorables.plot import Plot, every
from publish.explorables.states import Explorable, Pieces

LEVEL = 23  # the height of a level of the deepest tree


def build(X: Array, y: Array, names: Sequence[str], *, lang: str) -> Explorable:
    """For one feature, so that each question can hang over its own threshold."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    root = tree.grow(X, y, "squared_error")
    deepest = tree.depth(root)
    top = 14 + LEVEL * deepest + 16
    span = X.min() - 3, X.max() + 5
    plot = Plot(42, top, 354, top + 130, span, (0, 1.08 * y.max()))

    def card(words: str, at: Point, look: str, route: str, radius: float) -> Pieces:
        wide = breadth(words) + 9
        corner = at[0] - wide / 2, at[1] - 8
        yield box(corner, wide, 16, f"card {look} fade", f"node {route}", radius)
        yield text(words, at, "small fade", f"words {route}")

    def hang(
        node: tree.Node, low: float, high: float, route: str, gap: float
    ) -> Pieces:
        """A node whose rows lie between `low` and `high`, and all beneath it."""
        level = 14 + gap * len(route)
        if node.threshold is None:
            x, height = plot.at((low + high) / 2, node.answer)
            drop = [(x, level), (x, height)]
            yield line(drop, "orange hair dashed soft fade", f"drop {route}")
            words = number(round(node.answer, 1), lang)
            yield from card(words, (x, level), "orange", route, 7)
            return
        x, words = plot.x(node.threshold), f"≤ {rules.rounded(node.threshold, lang, 4)}"
        ranges = (low, node.threshold), (node.threshold, high)
        sides = zip("LR", node.branches.values(), ranges, strict=True)
        for side, child, (a, b) in sides:
            end = plot.x((a + b) / 2 if child.threshold is None else child.threshold)
            yield line(
                [(x, level), (end, level + gap)], "muted thin fade", route + side
            )
            yield from hang(child, a, b, route + side, gap)
        yield from card(words, (x, level), "muted", route, 2)

    def frame() -> Pieces:
        marks = every(10, plot.across, lang), every(25, plot.up, lang)
        yield from plot.axes(*marks, *names)

    def show(depth: int) -> Pieces:
        cut = tree.grow(X, y, "squared_error", depth)
        yield from hang(cut, *span, "", LEVEL * min(2, deepest / max(depth, 1)))
        answers = tree.predict(cut, X)
        for i, (x, label, answer) in enumerate(zip(X[:, 0], y, answers, strict=True)):
            yield line(plot.all([(x, label), (x, answer)]), "blue thin", f"miss {i}")
        # Always the corners of the deepest tree, so that the steps glide.
        found = (rule.node.threshold for rule in tree.walk(root))
        edges = np.sort([*span, *(each for each in found if each is not None)])
        heights = tree.predict(cut, (edges[:-1, None] + edges[1:, None]) / 2)
        corners = zip(edges.repeat(2)[1:-1], heights.repeat(2), strict=True)
        yield line(plot.all(corners), "orange thick", "steps")
        yield dots("circle", plot.all(zip(X[:, 0], y, strict=True)), 3.2, "blue edged")
        leaves = plural(len(tree.rules(cut)), say("leaf/leaves", lang).split("/"), lang)
        error = number(np.mean((answers - y) ** 2), lang, ".1f")
        said = say(
            "At depth {} the tree has {}, and a mean squared error of {} on its "
            "training rows.",
            lang,
        )
        yield said.format(depth, leaves, error)
        if np.array_equal(answers, y):
            yield say("It has learnt them by heart.", lang)

    return Explorable(
        say("Deepen the tree", lang),
        say(
            "Each question hangs over its threshold, and each leaf over its step.", lang
        ),
        say("A tree over the steps that it predicts, and the points they miss.", lang),
        top + 164,
        {"depth": Control("slider", say("Depth", lang), range(deepest + 1), start=3)},
        [frame, show],
    )
