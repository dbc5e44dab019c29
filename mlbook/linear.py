"""Linear regression: predict a number by a weighted sum of the features.

The parameters are one array: the intercept, then a weight for each column.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks
from mlbook.descent import centre, descend, in_units, round_axes

RUNAWAY = 1e6  # `steps` gives up when the loss has grown so many times


def line(X: Array, parameters: Array) -> Array:
    """For each row, the intercept plus the weighted features."""
    return parameters[0] + X @ parameters[1:]


def mse(X: Array, y: Array, parameters: Array) -> float:
    """The mean squared error of the line."""
    return float(np.mean((line(X, parameters) - y) ** 2))


def slopes(X: Array, errors: Array) -> Array:
    """For each parameter, the mean of error times feature."""
    # The intercept is the weight of a feature that is always 1.
    table = np.column_stack([np.ones(len(X)), X])
    return table.T @ errors / len(X)


def gradient(X: Array, y: Array, parameters: Array) -> Array:
    """The derivative of the MSE with respect to each parameter."""
    return 2 * slopes(X, line(X, parameters) - y)


def fit(X: ArrayLike, y: ArrayLike, penalty: float = 0) -> Array:
    """The parameters with the least squared error, in the units of X.

    `penalty` times the sum of the squared weights is added to the sum of the
    squared errors, as in scikit-learn's `Ridge`. A constant column gets no
    weight; equal ones share theirs.
    """
    names = checks.names(X)
    X = checks.features(X)
    y = checks.numbers(y, len(X))
    penalty = checks.amount(penalty, "penalty", zero=True)
    middle, mean = centre(X), y.mean()
    X, y = X - middle, y - mean
    if penalty:
        # Two invented rows for each column, on which the squared errors add up
        # to the penalty times the square of its weight.
        pull = np.sqrt(penalty / 2) * np.eye(X.shape[1])
        X, y = np.vstack([X, pull, -pull]), np.append(y, np.zeros(2 * len(pull)))
    axes = round_axes(X)
    # In a round bowl, a step at the rate of 1/2 lands on the very bottom. The
    # steps after the first only mend rounding errors.
    found = descend(gradient, X @ axes, y, np.zeros(1 + axes.shape[1]), 0.5, steps=5)
    found[0] += mean
    return checks.remembering(in_units(found, middle, axes), names)


def predict(parameters: ArrayLike, X: ArrayLike) -> Array:
    """`line` for any table."""
    names = checks.names(parameters)
    parameters = checks.numbers(parameters, name="parameters")
    return line(checks.queries(X, names, len(parameters) - 1), parameters)


@dataclass(frozen=True)
class State:
    """Where a descent stands, and the mean squared error there."""

    parameters: Array
    loss: float


def steps(X: ArrayLike, y: ArrayLike, rate: float) -> Iterator[State]:
    """Every state of a descent from zero, on the features just as they are.

    It has no end, so take as many as you need. With too large a rate the first
    overshoots can be watched, and then a ValueError stops it.
    """
    names = checks.names(X)
    X = checks.features(X)
    return _states(X, checks.numbers(y, len(X)), checks.amount(rate, "rate"), names)


def _states(X: Array, y: Array, rate: float, names: checks.Names) -> Iterator[State]:
    parameters = np.zeros(X.shape[1] + 1)
    loss = first = mse(X, y, parameters)
    while loss <= RUNAWAY * first:
        yield State(checks.remembering(parameters, names), loss)
        with np.errstate(over="ignore", invalid="ignore"):
            parameters = descend(gradient, X, y, parameters, rate, steps=1)
            loss = mse(X, y, parameters)
    raise ValueError(
        f"the descent diverges: the learning rate {rate} is too large; "
        "lower it, or standardise the features"
    )
