from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier

from mlbook import datasets, forest, tree


def cloud(seed, rows=40, columns=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    return X, (X.sum(axis=1) + rng.normal(size=rows)).round().astype(int) % 3


def test_on_digits_it_is_as_good_as_scikit_learns_and_far_better_than_a_tree():
    X, y = load_digits(return_X_y=True)
    known, new, truth = (X[::3], y[::3]), X[1::3], y[1::3]
    ours = (forest.predict(forest.grow(*known, 30), new) != truth).mean()
    theirs = 1 - RandomForestClassifier(30, random_state=0).fit(*known).score(
        new, truth
    )
    alone = (tree.predict(tree.grow(*known), new) != truth).mean()
    assert ours == pytest.approx(theirs, abs=0.02)
    assert ours < alone / 2


@settings(max_examples=20)
@given(st.integers(0, 999), st.integers(1, 6))
def test_the_commonest_answer_wins_and_of_equals_the_earliest(seed, trees):
    X, y = cloud(seed)
    model, new = forest.grow(X, y, trees, seed), cloud(seed + 1)[0]
    votes = zip(*(tree.predict(root, new) for root in model), strict=True)
    expected = [Counter(each).most_common(1)[0][0] for each in votes]
    assert forest.predict(model, new).tolist() == expected


def test_the_seed_decides_the_forest_and_more_trees_extend_it():
    X, y = cloud(0)
    assert forest.grow(X, y, 3) == forest.grow(X, y, 5)[:3] != forest.grow(X, y, 3, 1)


def test_rows_are_drawn_with_replacement():
    rows = np.arange(200)
    model = forest.grow(np.zeros((200, 1)), rows)
    assert {root.size for root in model} == {200}
    seen = np.mean([len(root.counts) for root in model]) / 200
    assert seen == pytest.approx(1 - 1 / np.e, abs=0.015)


def test_columns_are_drawn_afresh_at_each_split():
    X, y = cloud(0, 100, 9)
    [root] = forest.grow(X, y, 1)
    assert len({r.node.column for r in tree.walk(root) if r.node.branches}) > 3
    # The column that decides the label is among three of the nine a third of the time.
    roots = forest.grow(X[:30], X[:30, 0] > 0, 150)
    assert np.mean([r.column == 0 for r in roots]) == pytest.approx(1 / 3, abs=0.1)


def test_constant_columns_do_not_stop_a_tree():
    X = np.column_stack([np.zeros((40, 15)), np.arange(40)])
    assert {root.column for root in forest.grow(X, X[:, 15] > 19, 10)} == {15}


def test_words_and_columns_by_name():
    evenings = pd.concat([datasets.evenings()] * 5)
    X, y = evenings.iloc[:, :3], evenings.iloc[:, 3]
    model = forest.grow(X, y, 15)
    assert forest.predict(model, X.iloc[:, ::-1]).tolist() == y.tolist()
    with pytest.raises(ValueError, match="the columns are"):
        forest.predict(model, X.rename(columns={"Lazy": "Idle"}))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X, y: forest.grow(X, y, 0), "trees must be"),
        (lambda X, y: forest.grow(X, y, seed=-1), "seed must be"),
        (lambda X, y: forest.grow(X, y[1:]), "39 labels for 40 rows"),
        (lambda X, y: forest.grow(X * np.nan, y), "nan in row 0"),
        (lambda X, y: forest.predict([], X), "at least 1 tree"),
        (lambda X, y: forest.predict(X, forest.grow(X, y, 1)), "model must be"),
        (lambda X, y: forest.predict(forest.grow(X, y, 1), X[:, 1:]), "3 in X but 4"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(*cloud(0))
