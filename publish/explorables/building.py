"""Step through ID3, with each candidate's weighted entropy at each step."""

from collections.abc import Sequence

import numpy as np

from mlbook import Array, information, tree
from mlbook.figures.tree_layout import layout
from mlbook.language import number, say
from publish.explorables import diagram
from publish.explorables.controls import Control
from publish.explorables.marks import COLOURS, SHAPES, box, dot, text
from publish.explorables.states import Explorable, Pieces

ROW = 30  # the least height of a candidate
BAR = 66  # the length that stands for the root's entropy


def build(X: Array, y: Array, names: Sequence[str], *, lang: str) -> Explorable:
    """For a small table whose columns hold words."""
    X, y = np.asarray(X), np.asarray(y)
    root = tree.grow(X, y)
    rules = [rule for rule in tree.walk(root) if rule.node.branches]
    stages = [layout(root, names, lang=lang, step=n) for n in range(len(rules) + 1)]
    pairs = zip(stages[0].texts, stages[0].marks, strict=True)
    colour = {name.text: mark.colour for name, mark in pairs}
    most = float(information.entropy(list(root.counts.values())))
    groups = [
        np.array([all(row[c.column] == c.value for c in rule.conditions) for row in X])
        for rule in rules
    ]
    contests = [tree.candidates(X[rows], y[rows]) for rows in groups]
    # The candidates share all the room that the growing tree leaves under it.
    tops = [diagram.SCALE * stage.height + 20 for stage in stages]
    height = max(tops[n + 1] + ROW * len(found) for n, found in enumerate(contests))
    # A question takes a step to open, one for each candidate, and one to decide.
    steps = [(n, i) for n, found in enumerate(contests) for i in range(len(found) + 2)]
    headings = (
        (say("Candidates", lang), 10, "start"),
        (say("Weighted entropy", lang), 350, "end"),
    )

    def bits(value: float) -> str:
        return number(value, lang, ".3f")

    def parts(each: tree.Candidate, labels: Array, level: float) -> Pieces:
        x = 80.0
        for reply in sorted(each.parts, key=X[:, each.column].tolist().index):
            rows = each.parts[reply]
            wide = max(8 * len(rows) + 6, 50)
            yield text(str(reply), (x + wide / 2, level + 8), "small muted fade")
            for i, c in enumerate(sorted(colour[label] for label in labels[rows])):
                at = x + wide / 2 + 8 * (i - (len(rows) - 1) / 2), level + 20
                yield dot(SHAPES[c], at, 2.8, f"{COLOURS[c]} fade")
            x += wide + 2

    def show(step: int) -> Pieces:
        n, tried = steps[step]
        rule, found = rules[n], contests[n]
        decided = tried > len(found)
        stage = stages[n + decided]
        for node in stage.boxes.values():
            yield from diagram.branch(node, "muted thin fade")
            yield from diagram.texts(node.label, "fade")
            yield from diagram.card(node, "fade")
        path = tuple(condition.value for condition in rule.conditions)
        yield diagram.rim(stage.boxes[path], "line thick", "here")
        top = tops[n + decided]
        row = (height - top) / len(found)
        for name, x, side in headings:
            yield text(name, (x, top - 9), f"small muted {side}", side)
        for i, each in enumerate(found):
            won = decided and each.column == rule.node.column
            level = top + row * i + (row - ROW) / 2
            look, name = "card green" if won else "wash", names[each.column]
            yield box((4, top + row * i), 352, row - 2, look, f"row {name}")
            yield text(f"{name}?", (10, level + 14), "start", f"name {name}")
            yield from parts(each, y[groups[n]], level)
            if i < tried:
                bar = BAR * each.weighted / most
                yield box((250, level + 9), bar, 10, "muted fade")
                yield text(bits(each.weighted), (350, level + 14), "end bold fade")
            else:
                yield text("?", (350, level + 14), "end muted fade")
        before = float(information.entropy(list(rule.node.counts.values())))
        if decided:
            said = say(
                "“{}?” leaves the least entropy, so it becomes the question.", lang
            )
            yield said.format(names[rule.node.column])
            if n + 1 == len(rules):
                yield say("Every leaf is pure: the tree is finished.", lang)
        elif tried:
            last = found[tried - 1]
            said = say("“{}?” would leave {} bits of the {}: a gain of {}.", lang)
            yield said.format(
                names[last.column], *map(bits, (last.weighted, before, last.gain))
            )
        else:
            said = say("The outlined group of {} has an entropy of {} bits.", lang)
            yield said.format(rule.node.size, bits(before))
            yield say("Which question will lower it most?", lang)

    places = range(len(steps))
    words = [f"{i + 1} / {len(steps)}" for i in places]
    return Explorable(
        say("Grow it yourself", lang),
        say(
            "Each candidate shows the groups that it would make. "
            "Guess the winner before you step on.",
            lang,
        ),
        say("The growing tree, over the questions that compete for a node.", lang),
        round(height),
        {"step": Control("player", say("Step", lang), places, words, pace=1800)},
        [lambda: diagram.key(stages[0]), show],
    )
