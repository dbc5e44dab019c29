"""The descent, and what holds for every model that is trained by it."""

import numpy as np
import pandas as pd
import pytest

from mlbook import descent, linear, logistic, network

FRAME = pd.DataFrame(
    np.random.default_rng(0).normal(size=(40, 2)), columns=["hours", "grade"]
)
Y = FRAME.hours + np.random.default_rng(1).normal(size=40) > 0
ANSWERS = {
    linear: lambda X: linear.predict(linear.fit(FRAME, Y), X),
    logistic: lambda X: logistic.probability(logistic.fit(FRAME, Y), X),
    network: lambda X: network.probabilities(network.fit(FRAME, Y, steps=20), X),
}


def bowl_gradient(X, y, parameters):
    return 2 * parameters


def test_each_step_on_a_parabola_halves_the_distance():
    start = np.array([8.0, -4.0])
    path = [
        descent.descend(bowl_gradient, None, None, start, 0.25, n) for n in range(4)
    ]
    assert np.array(path).tolist() == [[8, -4], [4, -2], [2, -1], [1, -0.5]]


def test_a_trail_starts_at_zero():
    points = descent.trail(lambda X, y, p: p - 8, np.ones((1, 1)), None, 0.5, 2)
    assert np.array(points).tolist() == [[0, 0], [4, 4], [6, 6]]


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_settle_finds_its_own_rate(unit):
    """A quarter of the labels are true at 0 and a half at `unit`: odds of 1/3 and 1."""
    X, y = unit * np.repeat([[0], [1]], 4, axis=0), np.array([1, 0, 0, 0, 1, 1, 0, 0])
    assert logistic.settle(X, y) == pytest.approx(
        np.log(3) * np.array([-1, 1 / unit]), rel=1e-3
    )


def test_a_descent_that_does_not_settle_is_an_error(monkeypatch):
    monkeypatch.setattr(logistic, "MOST_STEPS", 3)
    with pytest.raises(ValueError, match="not settled after 3 steps"):
        logistic.fit(FRAME, Y)


@pytest.mark.parametrize("seed", range(10))
def test_round_axes_leave_out_what_adds_nothing(seed):
    X = np.random.default_rng(seed).normal(size=(30, 3)) * [1e-200, 1, 1e140]
    X = np.column_stack([X, np.zeros(30), 60 * X[:, 1]])
    rounded = X @ descent.round_axes(X)
    assert rounded.T @ rounded / 30 == pytest.approx(np.eye(3), abs=1e-9)


@pytest.mark.parametrize("model", ANSWERS)
def test_queries_are_matched_by_name(model):
    answer = ANSWERS[model]
    assert answer(FRAME[["grade", "hours"]]) == pytest.approx(answer(FRAME.to_numpy()))
    with pytest.raises(ValueError, match="mark"):
        answer(FRAME.rename(columns={"grade": "mark"}))
    with pytest.raises(ValueError, match="1 in X but 2"):
        answer([[1]])
