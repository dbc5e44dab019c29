"""Read a grown tree, ours or scikit-learn's, as paths and rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor, log10
from typing import Any

import numpy as np

from mlbook import categories, checks
from mlbook.growing import Node
from mlbook.language import number, say


@dataclass(frozen=True)
class Condition:
    """A question with its reply, such as: column 0 ≤ 67.5."""

    column: int
    sign: str  # "=", "≤" or ">"
    value: Any

    def words(self, names: Sequence[str], lang: str = "en") -> str:
        """The condition as text; `names` are those of the columns."""
        name = names[self.column]
        if self.sign == "=":
            return f"{question_words(name)} {self.value}"
        return f"{name} {self.sign} {rounded(self.value, lang, 12)}"


@dataclass(frozen=True)
class Rule:
    """The conditions that lead to a node, whose answer is the tree's."""

    conditions: tuple[Condition, ...]
    node: Node
    unseen: Condition | None = None  # the word for which the node has no branch

    def words(self, names: Sequence[str], lang: str = "en") -> str:
        """The rule as one line of text; `names` are those of the columns."""
        steps = [condition.words(names, lang) for condition in self.conditions]
        if self.unseen:
            step = self.unseen.words(names, lang)
            steps.append(say("{} (not seen here)", lang).format(step))
        path = say(", ", lang).join(steps) or say("always", lang)
        return f"{path} → {answer_words(self.node, lang)}"


def rounded(value: float, lang: str, digits: int) -> str:
    """A number to so many significant digits, but to a tenth at the least."""
    whole = floor(log10(abs(value))) + 1 if value else 0
    return number(round(value, max(digits - whole, 1)), lang, ".15g")


def question_words(name: str) -> str:
    """A column's name as a question."""
    return f"{name}".removesuffix("?") + "?"


def answer_words(node: Node, lang: str) -> str:
    """A class as it was given, or a mean as the language writes it."""
    return str(node.answer) if node.counts else rounded(node.answer, lang, 4)


def condition(node: Node, reply: Any) -> Condition:
    """What holds for the rows that take this branch of the node."""
    if node.threshold is None:
        return Condition(node.column, "=", reply)
    return Condition(node.column, reply, node.threshold)


def walk(root: Node) -> list[Rule]:
    """The path to every node, in the order of growth: a parent, then its branches."""
    checks.instance(root, Node, "root")
    found = [Rule((), root)]
    for reply, branch in root.branches.items():
        first = condition(root, reply)
        for rule in walk(branch):
            found.append(Rule((first, *rule.conditions), rule.node))
    return found


def explain(root: Node, row: Any) -> Rule:
    """The questions that one example is asked on its way to the answer."""
    checks.instance(root, Node, "root")
    # A row of a DataFrame is a Series, and knows the names of its columns.
    table = row.to_frame().T if hasattr(row, "to_frame") else [row]
    [cells] = categories.queries(table, root.text, root.names, "[row]").tolist()
    node = root
    path: list[Condition] = []
    while node.branches:
        reply = cells[node.column]
        if node.threshold is not None:
            reply = "≤" if reply <= node.threshold else ">"
        if reply not in node.branches:
            return Rule(tuple(path), node, condition(node, reply))
        path.append(condition(node, reply))
        node = node.branches[reply]
    return Rule(tuple(path), node)


def rules(root: Node) -> list[Rule]:
    """A rule for each leaf, without the conditions that later ones imply."""
    found = []
    for rule in walk(root):
        if not rule.node.branches:
            # Of two conditions with one column and sign, the later is the stricter.
            strictest = {(c.column, c.sign): c for c in rule.conditions}
            found.append(Rule(tuple(strictest.values()), rule.node))
    return found


def depth(root: Node) -> int:
    """The most questions that the tree can ask about one example."""
    checks.instance(root, Node, "root")
    deepest = 0
    for branch in root.branches.values():
        deepest = max(deepest, 1 + depth(branch))
    return deepest


def from_sklearn(model: Any, index: int = 0) -> Node:
    """A fitted scikit-learn tree as one of ours, from its node number `index` down."""
    if not hasattr(model, "tree_") or model.n_outputs_ != 1:
        raise ValueError("model must be a scikit-learn tree, fitted to a single label")
    arrays, text = model.tree_, (False,) * model.n_features_in_
    value, size = arrays.value[index, 0].tolist(), int(arrays.n_node_samples[index])
    names = tuple(getattr(model, "feature_names_in_", ())) or None
    node = Node(value[0], size, {}, text, names=names)
    if hasattr(model, "classes_"):
        shares = dict(zip(model.classes_.tolist(), value, strict=True))
        counts = {label: round(p * size) for label, p in shares.items() if p}
        answer = list(shares)[np.argmax(value)]
        node = replace(node, answer=answer, counts=counts)
    if arrays.children_left[index] < 0:
        return node
    return replace(
        node,
        column=int(arrays.feature[index]),
        threshold=_single(float(arrays.threshold[index])),
        branches={
            "≤": from_sklearn(model, arrays.children_left[index]),
            ">": from_sklearn(model, arrays.children_right[index]),
        },
    )


def _single(threshold: float) -> float:
    """The last value that goes left in scikit-learn, which rounds X to float32."""
    last = np.float32(threshold)
    if float(last) > threshold:
        last = np.nextafter(last, np.float32(-np.inf))
    return float(str(last))  # the short decimal that it stands for
