"""Logistic regression: the probability that a label is true.

The parameters are those of `mlbook.linear`: the intercept, then the weights.
"""

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks, linear
from mlbook.descent import centre, descend, in_units, round_axes
from mlbook.information import surprise
from mlbook.linear import line, slopes

MOST_STEPS = 50_000


def sigmoid(z: Array) -> Array:
    """Squeeze any number into a probability."""
    z = np.clip(z, -500, 500)  # or the power may overflow
    return 1 / (1 + np.exp(-z))


def log_loss(X: Array, y: Array, parameters: Array) -> float:
    """The mean surprise at the true labels, in bits."""
    z = line(X, parameters)
    given_to_truth = np.where(y, sigmoid(z), sigmoid(-z))
    return float(np.mean(surprise(given_to_truth)))


def gradient(X: Array, y: Array, parameters: Array) -> Array:
    """The log loss's derivative with respect to each parameter."""
    errors = sigmoid(line(X, parameters)) - y
    return slopes(X, errors) / np.log(2)


def safe_rate(X: Array, y: Array, start: Array, rate: float) -> float:
    """The rate, halved until a step no longer overshoots."""
    slope = gradient(X, y, start)
    # Past the bottom, the new slope opposes the old one.
    while slope @ gradient(X, y, start - rate * slope) < 0:
        rate = rate / 2
    return rate


def settle(X: Array, y: Array) -> Array | None:
    """Descend from zero until the loss stops falling."""
    here = before = np.zeros(1 + X.shape[1])
    least, rate = log_loss(X, y, here), 1.0
    for _ in range(MOST_STEPS):
        # Repeat the last move, unless that leads uphill.
        start = here + (here - before)
        if log_loss(X, y, start) > least:
            start = here
        rate = safe_rate(X, y, start, 1.1 * rate)
        before = here
        here = descend(gradient, X, y, start, rate, steps=1)
        loss = log_loss(X, y, here)
        if loss >= least or loss < 1e-6:
            return here
        least = loss
    return None  # it has not settled


def fit(X: ArrayLike, y: ArrayLike) -> Array:
    """The parameters with the least log loss, in the units of X.

    y is true or false, or 1 or 0. Where a line parts the classes perfectly, greater
    weights are always better; the descent then stops when its probabilities are
    almost 0 and 1.
    """
    names = checks.names(X)
    X = checks.features(X)
    y = checks.two_classes(y, len(X))
    middle = centre(X)
    axes = round_axes(X - middle)
    found = settle((X - middle) @ axes, y)
    if found is None:
        raise ValueError(
            f"the descent has not settled after {MOST_STEPS} steps; look in X for "
            "values that lie very far from the rest of their column"
        )
    return checks.remembering(in_units(found, middle, axes), names)


def probability(parameters: ArrayLike, X: ArrayLike) -> Array:
    """For each row of any table, the probability that its label is true."""
    return sigmoid(linear.predict(parameters, X))
