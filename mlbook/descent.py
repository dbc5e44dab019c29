"""Gradient descent: find the parameters with the least loss by walking downhill.

`descend` is the whole idea. `round_axes` spares a linear model the search for a
learning rate: it swaps the columns for others, over which the valley is round.
"""

from collections.abc import Callable

import numpy as np

from mlbook import Array

# A function of X, y and the parameters.
type Gradient = Callable[[Array, Array, Array], Array]


def descend(
    gradient: Gradient,
    X: Array,
    y: Array,
    parameters: Array,
    rate: float,
    steps: int,
) -> Array:
    """The parameters after so many steps against the gradient."""
    for _ in range(steps):
        parameters = parameters - rate * gradient(X, y, parameters)
    return parameters


def trail(
    gradient: Gradient, X: Array, y: Array, rate: float, steps: int
) -> list[Array]:
    """Every point that a line's descent visits, from zero."""
    points = [np.zeros(1 + X.shape[1])]
    for _ in range(steps):
        points.append(descend(gradient, X, y, points[-1], rate, steps=1))
    return points


def centre(X: Array) -> Array:
    """The mean row. For a constant column it is exactly that constant."""
    return X[0] + (X - X[0]).mean(axis=0)


def round_axes(centred: Array) -> Array:
    """A matrix A that makes the columns of `centred @ A` unrelated and of size 1.

    Over such columns the loss is a round bowl, not a narrow valley. They are the
    principal components of `mlbook.pca`, standardised. A column of zeros adds no
    axis, nor does one that repeats others.
    """
    sizes = np.abs(centred).max(axis=0)
    scale = 1 / np.where(sizes > 0, sizes, np.inf)  # 0 for a column of zeros
    _, lengths, axes = np.linalg.svd(centred * scale, full_matrices=False)
    kept = lengths > 1e-12 * lengths[0]
    return scale[:, None] * axes[kept].T / lengths[kept] * np.sqrt(len(centred))


def in_units(parameters: Array, middle: Array, axes: Array) -> Array:
    """Parameters learnt on `(X - middle) @ axes`, rewritten for X itself."""
    weights = axes @ parameters[1:]
    return np.concatenate([parameters[:1] - middle @ weights, weights])
