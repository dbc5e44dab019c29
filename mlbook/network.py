"""A neural network: lines that learn features, and lines that use them.

A layer is several lines side by side. Its parameters are a table with a column
for each line: the intercept on top, then the weights, as in `mlbook.linear`.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks
from mlbook.descent import centre, in_units
from mlbook.linear import line, slopes


def relu(z: Array) -> Array:
    """Keep what is positive, and turn the rest into 0."""
    return np.maximum(z, 0)


def softmax(z: Array) -> Array:
    """Turn each row of scores into probabilities."""
    # The same shift for a whole row changes nothing, but
    # keeps the powers from overflowing.
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def forward(X: Array, layers: list[Array]) -> Array:
    """For each row, the probability of each class."""
    hidden = relu(line(X, layers[0]))
    return softmax(line(hidden, layers[1]))


def backward(X: Array, Y: Array, layers: list[Array]) -> list[Array]:
    """The gradient of the log loss, for each layer."""
    hidden = relu(line(X, layers[0]))
    errors = (softmax(line(hidden, layers[1])) - Y) / np.log(2)
    # Send the errors back along the weights, to the units
    # that were switched on.
    weights = layers[1][1:]
    blame = (errors @ weights.T) * (hidden > 0)
    return [slopes(X, blame), slopes(hidden, errors)]


def start(sizes: list[int], seed: int) -> list[Array]:
    """Random layers for so many features, units and classes."""
    rng = np.random.default_rng(seed)
    features, units, classes = sizes
    first = rng.normal(size=(1 + features, units))
    second = rng.normal(size=(1 + units, classes))
    return [first / np.sqrt(features), second / units]


def train(
    X: Array,
    Y: Array,
    layers: list[Array],
    steps: int,
    seed: int,
) -> list[Array]:
    """The layers after so many steps, each on a random batch."""
    rng = np.random.default_rng(seed)
    rate, batch = 0.3, 64
    first, second = layers
    for _ in range(steps):
        rows = rng.integers(len(X), size=batch)
        gradient = backward(X[rows], Y[rows], [first, second])
        first = first - rate * gradient[0]
        second = second - rate * gradient[1]
    return [first, second]


@dataclass(frozen=True)
class Model:
    """The two layers, the class of each output, and the names of the features."""

    layers: list[Array]
    classes: Array
    columns: checks.Names = None


def fit(
    X: ArrayLike, y: ArrayLike, hidden: int = 32, seed: int = 0, steps: int = 2000
) -> Model:
    """A network of `hidden` units that tells the classes of y apart.

    It learns on columns brought to a range of 2, and is returned in the units of X.
    With one seed, fewer `steps` give an earlier moment of the same training.
    """
    names = checks.names(X)
    X = checks.features(X)
    y = checks.labels(y, len(X))
    hidden, seed = checks.whole(hidden, "hidden", 1), checks.whole(seed, "seed", 0)
    steps = checks.whole(steps, "steps", 0)
    try:
        classes = np.unique(y)
    except TypeError:
        raise ValueError("y mixes words and numbers; use one kind of label") from None
    middle, spread = centre(X), np.ptp(X, axis=0)
    scale = 2 / np.where(spread > 0, spread, np.inf)  # 0 for a constant column
    layers = start([X.shape[1], hidden, len(classes)], seed)
    Y = y[:, None] == classes  # one-hot: a column for each class
    first, second = train((X - middle) * scale, Y, layers, steps, seed)
    return Model([in_units(first, middle, np.diag(scale)), second], classes, names)


def probabilities(model: Model, X: ArrayLike) -> Array:
    """`forward` for any table: a column for each of the model's classes."""
    checks.instance(model, Model, "model")
    X = checks.queries(X, model.columns, len(model.layers[0]) - 1)
    return forward(X, model.layers)


def predict(model: Model, X: ArrayLike) -> Array:
    """The likeliest class of each row."""
    likeliest = probabilities(model, X).argmax(axis=1)
    return model.classes[likeliest]
