import math
import operator
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import pairwise
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlbook import datasets, growing, questions, tree
from mlbook.growing import CRITERIA, DEPTH_LIMIT

SIGNS = {"=": operator.eq, "≤": operator.le, ">": operator.gt}


def parted(table):
    return table.iloc[:, :-1], table.iloc[:, -1]


def impurity(labels, criterion):
    n = len(labels)
    if criterion == "squared_error":
        return float(sum((v - Fraction(sum(labels), n)) ** 2 for v in labels) / n)
    shares = [count / n for count in Counter(labels).values()]
    if criterion == "gini":
        return 1 - sum(p * p for p in shares)
    return -sum(p * math.log2(p) for p in shares)


def every_split(X, y, criterion):
    """(weighted impurity, column, threshold, rows by reply), in the order of ties."""
    for column, cells in enumerate(zip(*X, strict=True)):
        values = sorted(set(cells))
        cuts = [None][: len(values) - 1]
        if not isinstance(cells[0], str):
            cuts = [(low + high) / 2 for low, high in pairwise(values)]
        for cut in cuts:
            parts = {}
            for i, cell in enumerate(cells):
                reply = cell if cut is None else "≤" if cell <= cut else ">"
                parts.setdefault(reply, []).append(i)
            total = sum(
                len(rows) * impurity([y[i] for i in rows], criterion)
                for rows in parts.values()
            )
            yield total / len(y), column, cut, parts


def plain_tree(X, y, criterion, min_leaf):
    answer = sum(y) / len(y) if criterion == "squared_error" else max(y, key=y.count)
    splits = [
        split
        for split in every_split(X, y, criterion)
        if min(map(len, split[3].values())) >= min_leaf
    ]
    if len(set(y)) == 1 or not splits:
        return answer, len(y), -1, None, {}
    least = min(split[0] for split in splits)
    _, column, cut, parts = next(s for s in splits if s[0] < least + 1e-9)
    branches = {
        reply: plain_tree(
            [X[i] for i in rows], [y[i] for i in rows], criterion, min_leaf
        )
        for reply, rows in parts.items()
    }
    return answer, len(y), column, cut, branches


def as_tuple(node):
    branches = {reply: as_tuple(child) for reply, child in node.branches.items()}
    return node.answer, node.size, node.column, node.threshold, branches


def meets(row, rule):
    return all(SIGNS[c.sign](row[c.column], c.value) for c in rule.conditions)


@st.composite
def problems(draw):
    """Words beside small whole numbers, so that questions and classes often tie."""
    kinds = st.sampled_from([st.sampled_from("abcd"), st.integers(-4, 4)])
    row = st.tuples(*draw(st.lists(kinds, min_size=1, max_size=4)))
    size, label = draw(st.integers(1, 30)), st.integers(0, draw(st.integers(1, 5)))
    X, y, new, truth = (
        draw(st.lists(each, min_size=n, max_size=n))
        for each, n in [(row, size), (label, size), (row, 6), (label, 6)]
    )
    return X, y, new, truth, draw(st.sampled_from(CRITERIA))


@pytest.mark.parametrize(
    ("criterion", "weighted"),
    [("entropy", [1.15098, 0.68548, 1.47549]), ("gini", [0.51667, 0.28, 0.6])],
)
def test_the_first_question_about_the_evenings(criterion, weighted):
    found = tree.candidates(*parted(datasets.evenings()), criterion)
    assert [c.weighted for c in found] == pytest.approx(weighted, abs=5e-6)


def test_the_evenings_without_a_party():
    evenings = datasets.evenings()
    party = tree.candidates(*parted(evenings))[1]
    assert party.impurities == pytest.approx({"Yes": 0, "No": 1.37095}, abs=5e-6)
    assert party.gain + party.weighted == pytest.approx(1.68548, abs=5e-6)
    found = tree.candidates(*parted(evenings.iloc[party.parts["No"]]))
    weighted = {c.column: c.weighted for c in found}
    assert weighted == pytest.approx({0: 0.4, 2: 0.95098}, abs=5e-6)


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_the_tree_of_the_evenings(criterion):
    X, y = parted(datasets.evenings())
    root = tree.grow(X, y, criterion)
    assert [rule.words(X.columns) for rule in tree.rules(root)] == [
        "Party? Yes → Party",
        "Party? No, Deadline? Urgent → Study",
        "Party? No, Deadline? Near, Lazy? Yes → TV",
        "Party? No, Deadline? Near, Lazy? No → Study",
        "Party? No, Deadline? None → Pub",
    ]
    assert tree.predict(root, [["Urgent", "Yes", "No"]]).tolist() == ["Party"]


def test_scikit_learn_also_sends_her_to_the_party():
    X, y = parted(datasets.evenings())
    coded = X.map({"No": 0, "Yes": 1, "None": 0, "Near": 1, "Urgent": 2}.get)
    model = DecisionTreeClassifier(criterion="entropy", max_depth=5, random_state=0)
    theirs = tree.from_sklearn(model.fit(coded, y))
    assert tree.predict(theirs, [[2, 1, 0]]).tolist() == ["Party"]
    assert theirs.counts == {"Party": 5, "Study": 3, "Pub": 1, "TV": 1}


def test_a_column_of_unique_names_wins():
    X, y = parted(datasets.evenings())
    root = tree.grow(X.assign(name=list("abcdefghij")), y)
    assert (root.column, len(root.branches), tree.depth(root)) == (3, 10, 1)


def test_the_premiums():
    X, y = parted(datasets.premiums())
    by_age, by_salary = tree.candidates(X, y, "squared_error")
    assert (by_age.threshold, by_salary.threshold) == (67.5, 24452)
    assert by_age.gain == by_salary.gain
    root = tree.grow(X, y, "squared_error", max_depth=5)
    assert (root.column, root.threshold) == (0, 67.5)
    assert tree.predict(root, [[21, 55], [100, 10**6]]).tolist() == [37, 100]
    for seed in range(5):
        model = DecisionTreeRegressor(max_depth=5, random_state=seed).fit(X, y)
        assert tree.predict(tree.from_sklearn(model), [[21, 55]]).tolist() == [37]


def rounded(node):
    answer, *rest, branches = node
    return round(answer, 9), *rest, {key: rounded(branches[key]) for key in branches}


@given(problems(), st.sampled_from([1, 1, 2, 3, 40]), st.sampled_from([0, 1000]))
def test_the_tree_equals_that_of_a_plain_loop(problem, min_leaf, batch):
    X, y, _, _, criterion = problem
    with mock.patch.object(questions, "BATCH", batch):
        root = tree.grow(X, y, criterion, min_leaf=min_leaf)
    assert rounded(as_tuple(root)) == rounded(plain_tree(X, y, criterion, min_leaf))


@pytest.mark.parametrize("min_leaf", [20, 50])
def test_the_smallest_leaf_is_scikit_learns(min_leaf):
    X, y = load_diabetes(return_X_y=True, scaled=False)
    model = DecisionTreeRegressor(min_samples_leaf=min_leaf, random_state=0).fit(X, y)
    root = tree.grow(X, y, "squared_error", min_leaf=min_leaf)
    assert tree.predict(root, X) == pytest.approx(model.predict(X))


def test_a_question_is_about_one_of_the_chosen_columns():
    X, y, settings = growing.prepare(*parted(datasets.evenings()))
    for columns, best in ([0, 1, 2], 1), ([2, 0], 0), ([2], 2):
        assert questions.best_question(X, y, columns, settings).column == best
    assert questions.best_question(X, y, [], settings) is None


def test_the_columns_of_a_data_frame_are_matched_by_name():
    X, y = parted(datasets.premiums())
    turned = X[["Salary", "Age"]]
    theirs = tree.from_sklearn(DecisionTreeRegressor().fit(X, y))
    for root in tree.grow(X, y, "squared_error"), theirs:
        assert tree.predict(root, turned).tolist() == y.tolist()
        assert tree.explain(root, turned.iloc[0]).node.answer == y[0]
        with pytest.raises(ValueError, match="the columns are"):
            tree.predict(root, X.rename(columns={"Age": "Years"}))
    assert tree.errors_by_depth(X, y, turned, y, [9], "squared_error") == [0]


@given(problems())
def test_each_candidate_is_the_best_split_of_its_column(problem):
    X, y, _, _, criterion = problem
    best = {}
    for weighted, column, *_ in every_split(X, y, criterion):
        best[column] = min(weighted, best.get(column, math.inf))
    found = {c.column: c.weighted for c in tree.candidates(X, y, criterion)}
    assert found == pytest.approx(best if len(set(y)) > 1 else {})


@pytest.mark.parametrize("criterion", CRITERIA)
def test_splits_equal_scikit_learns_wherever_the_best_is_unique(criterion):
    regression = criterion == "squared_error"
    kind = DecisionTreeRegressor if regression else DecisionTreeClassifier
    compared = 0
    for seed in range(25):
        rng = np.random.default_rng(seed)
        X = rng.integers(-12, 12, (70, 3)) / 4  # exact in the library's float32
        y = (X @ rng.normal(size=3) + rng.normal(size=70)).round().astype(int)
        y = y if regression else y // 3 % (2 + seed % 4)
        model = kind(criterion=criterion, max_depth=4, random_state=seed).fit(X, y)
        ours, theirs = tree.grow(X, y, criterion, 4), tree.from_sklearn(model)
        waiting = [(ours, theirs, np.arange(70))]
        while waiting:
            ours, theirs, rows = waiting.pop()
            assert (ours.size, ours.counts) == (theirs.size, theirs.counts)
            assert not regression or ours.answer == pytest.approx(theirs.answer)
            assert ours.branches.keys() == theirs.branches.keys()
            if not ours.branches:
                continue
            splits = every_split(X[rows].tolist(), y[rows].tolist(), criterion)
            best, *rest = sorted(splits, key=lambda split: split[0])
            if not rest or rest[0][0] > best[0] + 1e-9:
                assert ours.column == theirs.column
                assert ours.threshold == theirs.threshold
                compared += 1
                waiting += [
                    (ours.branches[reply], theirs.branches[reply], rows[part])
                    for reply, part in best[3].items()
                ]
    assert compared > 100


@given(problems())
def test_one_tree_scores_every_depth_as_separate_trees_do(problem):
    X, y, new, truth, criterion = problem
    depths, expected = [3, 0, 1, 40, 2], []
    for depth in depths:
        misses = tree.predict(tree.grow(X, y, criterion, depth), new) - truth
        squared = criterion == "squared_error"
        expected.append(np.mean(misses**2 if squared else misses != 0))
    found = tree.errors_by_depth(X, y, new, truth, depths, criterion)
    assert found == pytest.approx(expected)


@given(problems(), st.integers(0, 4))
def test_a_depth_limit_cuts_off_the_same_tree(problem, depth):
    X, y, _, _, criterion = problem
    shallow, deep = tree.grow(X, y, criterion, depth), tree.grow(X, y, criterion)
    top = [rule for rule in tree.walk(deep) if len(rule.conditions) <= depth]
    for ours, theirs in zip(tree.walk(shallow), top, strict=True):
        assert ours.conditions == theirs.conditions
        assert ours.node.answer == theirs.node.answer
    assert tree.depth(shallow) == len(max((r.conditions for r in top), key=len))


@given(problems())
def test_explanations_and_rules_give_the_predicted_answers(problem):
    X, y, new, _, criterion = problem
    root = tree.grow(X, y, criterion)
    rules = tree.rules(root)
    for row, answer in zip(X + new, tree.predict(root, X + new), strict=True):
        reason = tree.explain(root, row)
        assert reason.node.answer == answer
        assert meets(row, reason)
        leaves = [rule.node for rule in rules if meets(row, rule)]
        assert leaves == ([] if reason.unseen else [reason.node])
    for rule in rules:
        assert sum(meets(row, rule) for row in X) == rule.node.size


def test_rules_drop_idle_conditions_and_speak_the_language():
    root = tree.grow([[0], [1], [2], [3]], [0.5, 1, 4, 20], "squared_error")
    assert tree.rules(root)[0].words(["x"], "ru") == "x ≤ 0,5 → 0,5"
    assert tree.explain(root, [0]).words(["x"]) == "x ≤ 2.5, x ≤ 1.5, x ≤ 0.5 → 0.5"
    assert tree.rules(tree.grow([[0]], ["a"]))[0].words(["x"], "ru") == "всегда → a"


@pytest.mark.parametrize(
    "pair",
    [(16777216, 16777217), (1.0, 1 + 2**-52), (1 - 2**-53, 1.0), (0.0, 5e-324)],
)
def test_close_values_are_told_apart(pair):
    X = [[value] for value in pair]
    assert tree.predict(tree.grow(X, ["a", "b"]), X).tolist() == ["a", "b"]


def test_an_unseen_word_gets_the_majority_of_the_node_that_asked():
    X, y = parted(datasets.evenings())
    root, row = tree.grow(X, y), ["Missed", "No", "Yes"]
    assert (root.answer, *tree.predict(root, [row])) == ("Party", "Study")
    assert tree.explain(root, row).words(X.columns) == (
        "Party? No, Deadline? Missed (not seen here) → Study"
    )


def test_equal_rows_with_different_labels_make_a_leaf():
    root = tree.grow([["a", 1]] * 4, ["z", "b", "b", "z"])
    assert (root.branches, root.answer) == ({}, "z")


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("values", [(0, 1), ("a", "b"), (False, True)])
def test_exclusive_or_is_learnt(criterion, values):
    X, y = [[a, b] for a in values for b in values], [0, 1, 1, 0]
    assert tree.predict(tree.grow(X, y, criterion), X).tolist() == y


@pytest.mark.parametrize(
    ("offset", "scale"), [(1e9, 1), (-1e15, 1), (0, 1e-200), (0, 1e150)]
)
def test_neither_offset_nor_scale_of_the_labels_matters(offset, scale):
    X, y = [[0], [1], [2], [3]], offset + scale * np.array([0, 0, 1, 1.0])
    root = tree.grow(X, y, "squared_error")
    assert (root.threshold, tree.depth(root)) == (1.5, 1)
    assert tree.predict(root, X).tolist() == y.tolist()


def test_a_mixed_table_is_read_by_position():
    X = pd.DataFrame(
        {
            "town": pd.Categorical(["Omsk", "Omsk", "Tver", "Tver", "Ufa", "Ufa"]),
            "age": pd.array([20, 40, 20, 40, 20, 40], dtype="Int64"),
            "car": [True] * 6,
        }
    )
    y = pd.Series(list("abccdd"), index=[5, 3, 1, 0, 2, 4])
    root = tree.grow(X, y)
    assert root == tree.grow(X.to_numpy().tolist(), list("abccdd"))
    assert tree.explain(root, X.iloc[1]).words(X.columns) == "town? Omsk, age > 30 → b"


@pytest.mark.parametrize("y", [[True, False], [1, "1"], [0.5, 2.0], [2**63 + 1, -1]])
def test_labels_come_back_as_given(y):
    answers = tree.predict(tree.grow([[0], [1]], y), [[0], [1]]).tolist()
    assert list(map(repr, answers)) == list(map(repr, y))


def test_a_tree_past_the_depth_limit_is_refused():
    def alternating(rows):
        """Each question can peel off only one row."""
        return np.arange(rows)[:, None], np.arange(rows) % 2

    X, y = alternating(DEPTH_LIMIT + 1)
    deepest = tree.grow(X, y)
    assert tree.depth(deepest) == DEPTH_LIMIT
    assert tree.predict(deepest, X).tolist() == y.tolist()
    assert len(tree.rules(deepest)) == len(y)
    X, y = alternating(1500)
    for max_depth in None, 1000:
        with pytest.raises(ValueError, match="max_depth of 200 or less"):
            tree.grow(X, y, max_depth=max_depth)
    assert tree.depth(tree.grow(X, y, max_depth=200)) == 200


def test_memory_does_not_grow_with_the_number_of_classes():
    rows = np.arange(4000)
    tracemalloc.start()
    root = tree.grow(rows[:, None], rows, max_depth=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert root.threshold == 1999.5
    assert peak < 5e6  # a count for each class at each cut would take 128 MB


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": []}, "0 rows"),
        ({"X": [1, 2]}, "shape is"),
        ({"X": [[1, 2], [3]]}, "one length"),
        ({"X": [[1], [np.nan]]}, "nan in row 1, column 0"),
        ({"X": np.array([[1], [np.inf]], "float32")}, "inf in row 1, column 0"),
        ({"X": [["a"], [None]]}, "None in row 1, column 0"),
        ({"X": [[10**400], [1]]}, "int too large"),
        ({"X": [[1], ["n/a"]]}, "mixes words and numbers: it has 'n/a' in row 1"),
        ({"y": ["a"]}, "1 labels for 2 rows"),
        ({"y": ["a", None]}, "no label in row 1"),
        ({"criterion": "mse"}, "criterion must be one of"),
        ({"criterion": "squared_error"}, "y must hold only numbers"),
        ({"min_leaf": 0}, "min_leaf must be a whole number of at least 1"),
        ({"depths": []}, "depths is empty"),
        ({"depths": [-1]}, "at least 0, but it is -1"),
        ({"depths": [2.5]}, "whole number"),
        ({"X_valid": [[1, 2]]}, "2 in X_valid but 1"),
        ({"X_valid": [["a"]]}, "column 0 holds words in X_valid"),
        ({"X_valid": [[np.nan]]}, "X_valid has nan"),
        ({"y_valid": [0]}, "no two labels can be equal"),
    ],
)
def test_bad_input_is_named(change, message):
    good = {"X": [[1], [2]], "y": ["a", "b"], "X_valid": [[1]], "y_valid": ["a"]}
    with pytest.raises(ValueError, match=message):
        tree.errors_by_depth(**{**good, "depths": [1], **change})


def test_a_converted_tree_answers_as_the_library_does_even_on_a_threshold():
    model = DecisionTreeClassifier(random_state=0).fit(*datasets.archive())
    grid = np.mgrid[:101, :1001].reshape(2, -1).T / [1, 10]
    assert (tree.predict(tree.from_sklearn(model), grid) == model.predict(grid)).all()


def test_an_unfitted_model_is_refused():
    with pytest.raises(ValueError, match="fitted"):
        tree.from_sklearn(DecisionTreeClassifier())
