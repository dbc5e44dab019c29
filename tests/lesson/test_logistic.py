import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mlbook import datasets, logistic

X, LABELS = datasets.archive()
Y = LABELS == "Yes"


def exact(X, y):
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-10).fit(X, y)
    return np.append(model.intercept_, model.coef_)


def test_the_archive():
    found = logistic.fit(X, Y)
    assert found[0] == pytest.approx(2.744, abs=5e-4)
    assert found[1:] == pytest.approx([0.2061, -0.2134], abs=5e-5)
    assert logistic.log_loss(X, Y, found) == pytest.approx(0.2671, abs=5e-5)
    nats = log_loss(Y, logistic.probability(found, X))
    assert logistic.log_loss(X, Y, found) == pytest.approx(nats / np.log(2))


@pytest.mark.parametrize("seed", range(12))
def test_skewed_columns_and_rare_classes_equal_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(600, 3))
    X[:, 0] = np.exp(2 * X[:, 0])
    y = rng.random(600) < logistic.sigmoid(X @ [-0.3, 1, 2] - seed / 2)
    assert logistic.fit(X, y) == pytest.approx(exact(X, y), rel=1e-4, abs=1e-5)


def test_units_offsets_and_idle_columns_change_no_probability():
    other = np.column_stack([X * [60, 1e-9] + [1e9, 0], X[:, 1], np.full(1000, 0.1)])
    found = logistic.fit(other, Y.astype(int))
    expected = logistic.probability(exact(X, Y), X)
    assert logistic.probability(found, other) == pytest.approx(expected, abs=1e-6)
    assert found[-1] == 0


def test_a_far_row_on_its_own_side_changes_nothing():
    found = logistic.fit(np.vstack([X, [1e6, 0]]), np.append(Y, True))
    assert found == pytest.approx(exact(X, Y), rel=1e-3)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0], [1]], [False, True]),
        (X, X[:, 0] > X[:, 1] + 0.05),
        load_breast_cancer(return_X_y=True),
    ],
)
def test_separable_classes_are_parted_by_finite_weights(X, y):
    found = logistic.fit(X, y)
    assert logistic.probability(found, X) == pytest.approx(np.array(y) * 1, abs=1e-3)


@settings(max_examples=40, deadline=None)
@given(
    arrays(
        float, st.tuples(st.integers(2, 12), st.just(4)), elements=st.integers(-3, 3)
    )
)
def test_on_any_table_the_ground_is_flat_where_the_descent_ends(rows):
    X, y = rows[:, 1:], rows[:, 0] > 0
    assume(y.any() and not y.all())
    assert logistic.gradient(X, y, logistic.fit(X, y)) == pytest.approx(0, abs=1e-5)


def test_the_gradient_is_the_slope_of_the_loss():
    at = np.array([1, 0.05, -0.02])
    rises = [
        logistic.log_loss(X, Y, at + h) - logistic.log_loss(X, Y, at - h)
        for h in 1e-6 * np.eye(3)
    ]
    assert logistic.gradient(X, Y, at) == pytest.approx(np.array(rises) / 2e-6)


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        (["Yes", "No"], "only True and False"),
        ([1, 2], "only True and False"),
        ([True, True], "both True and False"),
        ([True, None], "no label in row 1"),
        ([True], "1 labels for 2 rows"),
    ],
)
def test_bad_labels(y, cause):
    with pytest.raises(ValueError, match=cause):
        logistic.fit([[0], [1]], y)
