import tracemalloc
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import ndcg_score

from mlbook import ranking


def table(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, rng.integers(1, 5)))
    merit = X @ rng.normal(size=X.shape[1]) + rng.normal(size=40)
    return X, np.digitize(merit, [-1, 0, 1])


@pytest.mark.parametrize("seed", range(8))
def test_fit_equals_scikit_learns_logistic_regression_on_the_pairs(seed):
    X, y = table(seed)
    rows = range(len(X))
    pairs = np.array([X[i] - X[j] for i in rows for j in rows if y[i] > y[j]])
    assert np.array_equal(ranking.differences(X, y), pairs)
    model = LogisticRegression(alpha=0, fit_intercept=False, tol=1e-10)
    model.fit(np.vstack([pairs, -pairs]), np.repeat([1, 0], len(pairs)))
    assert ranking.fit(X, y) == pytest.approx(model.coef_[0], abs=1e-4)


def test_the_columns_of_a_data_frame_are_matched_by_name():
    X, y = table(0)
    frame = pd.DataFrame(X).add_prefix("x")
    weights = ranking.fit(frame, y)
    scores = ranking.score(weights, frame[frame.columns[::-1]])
    assert X.shape[1] > 1 and scores == pytest.approx(X @ ranking.fit(X, y))
    with pytest.raises(ValueError, match="the columns are"):
        ranking.score(weights, frame.add_prefix("y"))


@pytest.mark.parametrize("seed", range(5))
def test_units_and_idle_columns_change_no_lead(seed):
    X, y = table(seed)
    wider = np.column_stack([1e6 * X, X[:, 0] + 100, np.full(len(X), 0.1)])
    weights = ranking.fit(wider, y)
    assert weights[-1] == 0
    expected = (X - X[0]) @ ranking.fit(X, y)
    assert (wider - wider[0]) @ weights == pytest.approx(expected, abs=1e-5)


def test_an_order_without_exceptions_is_learnt():
    X = np.arange(30)[:, None]
    assert ranking.ndcg(X[::-1, 0], X @ ranking.fit(X, X[::-1, 0]), 30) == 1


def test_rows_that_are_all_alike_get_no_weights():
    assert ranking.fit([[1, 2], [1, 2]], [0, 1]).tolist() == [0, 0]


@pytest.mark.parametrize("seed", range(10))
def test_ndcg_equals_scikit_learns_with_and_without_ties(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(0, 4, 25)
    k = rng.integers(1, 26)
    for scores in rng.normal(size=25), rng.integers(-2, 3, 25), np.zeros(25):
        expected = ndcg_score([y], [scores], k=k)
        assert ranking.ndcg(y, scores, k) == pytest.approx(expected)


@given(
    st.lists(st.tuples(st.booleans(), st.integers(0, 2)), min_size=1, max_size=5),
    st.data(),
)
def test_precision_is_the_mean_over_every_order_of_the_rows(rows, data):
    k = data.draw(st.integers(1, len(rows)))
    tops = [sorted(order, key=lambda row: -row[1])[:k] for order in permutations(rows)]
    expected = np.mean([[relevant for relevant, _ in top] for top in tops])
    y, scores = zip(*rows, strict=True)
    assert ranking.precision_at(y, scores, k) == pytest.approx(expected)


def test_nothing_relevant_scores_zero():
    assert ranking.ndcg([0, 0], [1, 2], 2) == ndcg_score([[0, 0]], [[1, 2]]) == 0


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (ranking.fit, ([[1], [2]], [1, 1]), "no pair to order"),
        (ranking.score, ([1, 2], [[1]]), "columns is 1 in X"),
        (ranking.fit, ([[1], [2]], ["Yes", "No"]), "only numbers"),
        (ranking.precision_at, ([0, 2], [1, 2], 1), "only True and False"),
        (ranking.precision_at, ([0, 1], [1, 2], 3), "from 1 to 2, but it is 3"),
        (ranking.ndcg, ([0, 1], [1, 2], 0), "from 1 to 2, but it is 0"),
        (ranking.ndcg, ([-1, 1], [1, 2], 1), "cannot be negative"),
        (ranking.ndcg, ([0, 1], [1, np.nan], 1), "scores has no .* in row 1"),
        (ranking.ndcg, ([0, 1], [1], 1), "scores has 1 .* for 2 rows"),
    ],
)
def test_bad_input(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)


def test_pairs_within_groups_give_nearly_the_same_weights(monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 3))
    y = (X @ [2, -1, 0] + rng.normal(size=300) > [[-1], [1]]).sum(axis=0)
    whole = ranking.fit(X, y)
    monkeypatch.setattr(ranking, "CELLS", 30_000)
    sampled = ranking.fit(X, y)
    assert not np.array_equal(sampled, whole)
    assert sampled == pytest.approx(whole, abs=0.05 * np.abs(whole).max())
    assert np.array_equal(ranking.fit(X[::-1], y[::-1]), sampled)


@pytest.mark.parametrize("relevant", [1, 199])
def test_a_lone_example_of_its_kind_still_gets_pairs(relevant, monkeypatch):
    monkeypatch.setattr(ranking, "CELLS", 1)
    x = np.arange(200)
    assert ranking.fit(x[:, None], x < relevant)[0] < 0


def test_memory_does_not_grow_with_the_square_of_the_rows(monkeypatch):
    monkeypatch.setattr(ranking, "CELLS", 40_000)
    X = np.random.default_rng(0).normal(size=(3000, 2))
    tracemalloc.start()
    ranking.fit(X[:, :1], X.sum(axis=1) > 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4e6  # all the pairs, both ways round, would take 36 MB
