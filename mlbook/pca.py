"""Principal component analysis: the few directions in which rows differ most.

A direction and its opposite are equally good, so each component is turned to
make its largest entry positive.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks


@dataclass(frozen=True)
class Model:
    """The mean row, a row for each component, and its explained variance ratio."""

    mean: Array
    components: Array
    shares: Array


def shadow(X: Array, mean: Array, components: Array) -> Array:
    """The projection of every row of X on each component."""
    return (X - mean) @ components.T


def restore(Z: Array, mean: Array, components: Array) -> Array:
    """The points whose projections on the components are Z."""
    return mean + Z @ components


def fit(X: ArrayLike, count: int) -> Model:
    """The first `count` principal components of X."""
    names = checks.names(X)
    X = checks.features(X)
    count = checks.whole(count, "the number of components", 1, min(X.shape))
    total = (X - X[0]).var(axis=0).sum()  # exactly 0 if all the rows are alike
    if total == 0:
        raise ValueError("the rows of X do not differ, so no direction is the best")
    mean = X.mean(axis=0)
    # The singular value decomposition lists directions at right angles to each
    # other, from the greatest variance to the least.
    _, _, directions = np.linalg.svd(X - mean, full_matrices=False)
    components = np.array([_turned(direction) for direction in directions[:count]])
    variances = shadow(X, mean, components).var(axis=0)
    return Model(checks.remembering(mean, names), components, variances / total)


def project(model: Model, X: ArrayLike) -> Array:
    """The projections of any table: a new feature for each component."""
    checks.instance(model, Model, "model")
    X = checks.queries(X, checks.names(model.mean), len(model.mean))
    return shadow(X, model.mean, model.components)


def rebuild(model: Model, X: ArrayLike) -> Array:
    """X as it is restored from its projections, with its columns in their order."""
    rebuilt = restore(project(model, X), model.mean, model.components)
    trained, given = checks.names(model.mean), checks.names(X)
    if trained is None or given is None or given == trained:
        return rebuilt
    return rebuilt[:, [trained.index(name) for name in given]]


def _turned(direction: Array) -> Array:
    largest = direction[np.abs(direction).argmax()]
    return direction if largest > 0 else -direction
