"""Answer a tree's questions, and walk down it."""

from collections.abc import Sequence

from mlbook import tree
from mlbook.figures.tree_layout import layout
from mlbook.language import say
from publish.explorables import diagram
from publish.explorables.controls import Control
from publish.explorables.marks import box, breadth
from publish.explorables.states import Explorable, Limit, Pieces

TURNS = ("first", "second", "third")


def build(root: tree.Node, names: Sequence[str], *, lang: str) -> Explorable:
    """For a tree of three questions, each of which stands under the one before."""
    whole = layout(root, names, lang=lang)
    questions = [rule.node for rule in tree.walk(root) if rule.node.branches]

    def answer(replies: tuple[str, ...]) -> tuple[str, int]:
        turn = len(replies) - 1
        return TURNS[turn], 1 + list(questions[turn].branches).index(replies[-1])

    def walk(first: str, second: str, third: str) -> Pieces:
        path: tuple[str, ...] = ()
        node, said = root, []
        for reply in first, second, third:
            if reply not in node.branches:
                break
            said.append(f"{names[node.column]}? {reply}.")
            node, path = node.branches[reply], (*path, reply)
        passed = {path[:i] for i in range(len(path) + 1)}
        ahead = {key for key in whole.boxes if key[: len(path)] == path}
        for key in sorted(whole.boxes, key=lambda key: key in passed):
            each, look = whole.boxes[key], "" if key in passed | ahead else "faint"
            weight = "thick fade" if key in passed else f"muted thin {look}"
            yield from diagram.branch(each, weight)
            if key and key[:-1] in passed:  # its question has been asked: offer it
                [label] = diagram.texts(each.label)
                wide = breadth(label.words) + 14
                offer = "card blue" if key[:-1] == path else "paper"
                button = box((label.x - wide / 2, label.y - 8), wide, 16, offer)
                yield button._replace(pick=answer(key))
            yield from diagram.texts(each.label, look)
        for key, each in whole.boxes.items():
            look = "" if key in passed | ahead else "faint"
            frame, *inside = diagram.card(each, look)
            if key in passed - {path}:  # a question to go back to
                frame = frame._replace(pick=(TURNS[len(key)], 0))
            elif key and key[:-1] in passed:
                frame = frame._replace(pick=answer(key))
            yield from (frame, *inside)
        yield diagram.rim(whole.boxes[path], "line thick", "here")
        yield from map(Limit, TURNS[len(path) + bool(node.branches) :])
        yield from said
        if node.branches:
            yield say("The tree asks “{}?”", lang).format(names[node.column])
        else:
            yield say("You have reached a leaf. The plan: {}.", lang).format(
                node.answer
            )

    return Explorable(
        say("Plan your own evening", lang),
        say("Answer in the picture or below it. Can you reach every leaf?", lang),
        say("The evening tree, with the path of your answers lit.", lang),
        round(diagram.SCALE * whole.height),
        {
            turn: Control(
                "choice",
                f"{names[node.column]}?",
                ["", *node.branches],
                rewinds=TURNS[i + 1 :],
            )
            for i, (turn, node) in enumerate(zip(TURNS, questions, strict=True))
        },
        [lambda: diagram.key(whole), walk],
    )
