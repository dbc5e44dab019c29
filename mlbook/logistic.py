"""Logistic regression: the probability that a label is true.

The parameters are those of `mlbook.linear`: the intercept, then the weights.
"""

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks, linear
from mlbook.descent import centre, in_units, round_axes, settle
from mlbook.information import surprise
from mlbook.linear import line, slopes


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
    found = settle(log_loss, gradient, (X - middle) @ axes, y, enough=1e-6)
    return checks.remembering(in_units(found, middle, axes), names)


def probability(parameters: ArrayLike, X: ArrayLike) -> Array:
    """For each row of any table, the probability that its label is true."""
    return sigmoid(linear.predict(parameters, X))
