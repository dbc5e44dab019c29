"""The definition that a chapter prints decides the answer.

Each is broken in turn, so that it gives a wrong result of the right form, and a
public function must then answer differently. To crash is not enough.
"""

import re
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from mlbook import (
    boosting,
    evaluation,
    forest,
    kmeans,
    knn,
    letters,
    linear,
    logistic,
    network,
    pca,
    qlearning,
    ranking,
    rooms,
    scaling,
    splitting,
    tree,
)

PAGES = (Path(__file__).parents[2] / "docs/en").rglob("*.*")
PRINTED = sorted(
    {
        name
        for page in PAGES
        if page.suffix in (".md", ".py") and page.stem != "api"
        for name in re.findall(r"^ *::: mlbook\.(\S+)", page.read_text("utf-8"), re.M)
    }
)

rng = np.random.default_rng(0)
X, NEW = rng.normal(size=(2, 60, 4))
amount = X @ [1, -2, 0, 1] + rng.normal(size=60)
y = amount > 0
TEXT = "the cat sat on the mat and the rat sat on the hat"


def grown(criterion, labels=y):
    return tree.predict(tree.grow(X, labels, criterion, max_depth=2), NEW)


def trained():
    return network.fit(X, y, hidden=4, steps=20)


def walked():
    return [e.path for e in qlearning.episodes(rooms.generate(4, seed=0), 3)]


# The public call that depends on these printed definitions.
PUBLIC = {
    "neighbours.distances neighbours.nearest knn.vote": lambda: knn.predict(
        X, y, NEW, 3
    ),
    "scaling.z_scores": lambda: scaling.standardise(NEW, X),
    "evaluation.share_wrong": lambda: evaluation.error_rate(y, X[:, 0] > 0),
    "evaluation.share_confirmed": lambda: evaluation.precision(y, X[:, 0] > 0),
    "evaluation.share_caught": lambda: evaluation.recall(y, X[:, 0] > 0),
    "evaluation.share_in_order": lambda: evaluation.roc_auc(y, X[:, 0]),
    "splitting.three_parts": lambda: splitting.split(20, 0),
    "splitting.hold_out splitting.take_turns": lambda: splitting.cross_validate(
        knn.errors_by_k, X, y, [1, 3], 3
    ),
    "information.surprise information.mean_surprise": lambda: grown("entropy"),
    "information.chance_to_differ": lambda: grown("gini"),
    "growing.build questions.best_question questions.cut_scores": lambda: grown("gini"),
    "questions.squared_error": lambda: grown("squared_error", amount),
    "forest.random_tree forest.majority growing.columns_to_try": lambda: forest.predict(
        forest.grow(X, y, trees=3), NEW
    ),
    "boosting.boost boosting.total": lambda: boosting.predict(
        boosting.grow(X, amount, trees=3), NEW
    ),
    "linear.line linear.slopes linear.gradient descent.descend": lambda: linear.fit(
        X, amount
    ),
    "linear.mse": lambda: next(linear.steps(X, amount, 0.1)).loss,
    "logistic.sigmoid logistic.log_loss logistic.gradient logistic.safe_rate "
    "logistic.settle": lambda: logistic.fit(X, y),
    "network.relu network.softmax network.forward network.backward network.start "
    "network.train": lambda: network.probabilities(trained(), NEW),
    "letters.contexts letters.count letters.chance letters.log_loss": lambda: (
        letters.bits(letters.fit(TEXT, 1), "a cat")
    ),
    "letters.temper letters.sample": lambda: letters.write(
        letters.fit(TEXT, 1), "", 20
    ),
    "ranking.dcg": lambda: ranking.ndcg(y, X[:, 2], 10),
    "ranking.differences": lambda: ranking.fit(X, y),
    "kmeans.assign kmeans.move kmeans.spread_out": lambda: (
        kmeans.fit(X, 3, starts=1).clusters
    ),
    "pca.shadow pca.restore": lambda: pca.rebuild(pca.fit(X, 2), NEW),
    "qlearning.best qlearning.target qlearning.update qlearning.attempt": walked,
}
CALLS = {name: call for names, call in PUBLIC.items() for name in names.split()}


def swapped(root):
    """The tree with its first answers the wrong way round."""
    return replace(
        root, branches=dict(zip("≤>", reversed(root.branches.values()), strict=False))
    )


def wrong(result):
    """For most results: numbers change sign, and anything else changes order."""
    if isinstance(result, float) or getattr(result, "dtype", None) == np.float64:
        return -result
    if isinstance(result, list) and getattr(result[0], "dtype", None) == np.float64:
        return [-part for part in result]
    return result[::-1]


# Where that would make no sense, or no difference.
WRONG = {
    "neighbours.nearest": lambda rows: rows - 1,
    "knn.vote": lambda label: not label,
    "growing.build": swapped,
    "growing.columns_to_try": lambda columns: [0],
    "questions.best_question": lambda q: q and replace(q, threshold=q.threshold / 2),
    "forest.random_tree": swapped,
    "boosting.boost": lambda model: replace(model, trees=model.trees[:1]),
    "linear.mse": lambda loss: loss / 2,
    "logistic.sigmoid": lambda chance: chance**2,
    "letters.count": lambda model: replace(model, pairs=model.pairs + model.pairs),
    "letters.chance": lambda chance: chance / 2,
    "letters.temper": lambda chances: chances[::-1],
    "ranking.dcg": lambda total: total + 1,
    "qlearning.best": lambda move: 3 - move,
}


def plain(result):
    """Nested lists, with no difference that is only rounding."""
    if isinstance(result, list | tuple | np.ndarray):
        return [plain(part) for part in result]
    return round(float(result), 6) if isinstance(result, float) else result


@pytest.mark.parametrize("name", sorted({*PRINTED, *CALLS}))
def test_breaking_a_printed_definition_changes_a_public_answer(name, monkeypatch):
    assert name in CALLS, "add to PUBLIC the public call that it decides"
    right = plain(CALLS[name]())
    assert plain(CALLS[name]()) == right

    module, member = name.split(".")
    printed = getattr(import_module(f"mlbook.{module}"), member)

    def broken(*arguments, **named):
        return WRONG.get(name, wrong)(printed(*arguments, **named))

    for user in [m for key, m in sys.modules.items() if key.startswith("mlbook.")]:
        if vars(user).get(member) is printed:
            monkeypatch.setattr(user, member, broken)
    assert plain(CALLS[name]()) != right
