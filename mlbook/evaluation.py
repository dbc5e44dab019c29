"""How good a model's predictions are, and how sure of that we can be."""

from numbers import Number
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks
from mlbook.knn import vote


def share_wrong(y: Array, predicted: Array) -> float:
    """The share of predictions that differ from the labels."""
    mistakes = 0
    for label, prediction in zip(y, predicted, strict=True):
        if prediction != label:
            mistakes += 1
    return mistakes / len(y)


def share_confirmed(y: Array, flagged: Array) -> float:
    """Precision: the share of the flagged who are positive."""
    return float(y[flagged].mean())


def share_caught(y: Array, flagged: Array) -> float:
    """Recall: the share of the positive who are flagged."""
    return float(flagged[y].mean())


def share_in_order(y: Array, scores: Array) -> float:
    """AUC: how often a positive outscores a negative."""
    positives, negatives = scores[y], scores[~y]
    wins = 0.0
    for score in positives:
        wins += (score > negatives).sum()
        wins += (score == negatives).sum() / 2  # a tie is half a win
    return float(wins / (len(positives) * len(negatives)))


def error_rate(y: ArrayLike, predicted: ArrayLike) -> float:
    """`share_wrong` of any two columns, paired by position."""
    y = checks.labels(y)
    return share_wrong(y, checks.answers(y, predicted, len(y), "predicted"))


def loss(y: ArrayLike, predicted: ArrayLike) -> float:
    """`error_rate` under its other name, the zero-one loss."""
    return error_rate(y, predicted)


def precision(y: ArrayLike, predicted: ArrayLike) -> float:
    """`share_confirmed` of two columns of True and False; 0 if none is flagged."""
    y = checks.flags(y)
    flagged = checks.flags(predicted, len(y), "predicted")
    return share_confirmed(y, flagged) if flagged.any() else 0.0


def recall(y: ArrayLike, predicted: ArrayLike) -> float:
    """`share_caught` of two columns of True and False."""
    y = checks.flags(y)
    flagged = checks.flags(predicted, len(y), "predicted")
    if not y.any():
        raise ValueError("y holds no True, so there is nothing to catch")
    return share_caught(y, flagged)


def roc_auc(y: ArrayLike, scores: ArrayLike) -> float:
    """The area under the ROC curve, for labels of True and False and any scores."""
    y = checks.two_classes(y)
    return share_in_order(y, checks.numbers(scores, len(y), "scores"))


def confusion_matrix(
    y: ArrayLike, predicted: ArrayLike, classes: ArrayLike | None = None
) -> Array:
    """Counts of examples: a row for each true class, a column for each prediction.

    The order is that of `classes`, or else the sorted order of the labels.
    """
    y = checks.labels(y)
    predicted = checks.answers(y, predicted, len(y), "predicted")
    seen = {*y.tolist(), *predicted.tolist()}
    if classes is None:
        names = sorted(
            seen, key=lambda v: (0, v) if isinstance(v, Number) else (1, str(v))
        )
    else:
        names = checks.labels(classes, name="classes").tolist()
    place = {name: i for i, name in enumerate(names)}
    if len(place) < len(names) or not seen <= place.keys():
        raise ValueError(f"classes must name each of {seen} once, but it is {names}")
    counts = np.zeros((len(names), len(names)), dtype=int)
    for label, prediction in zip(y, predicted, strict=True):
        counts[place[label], place[prediction]] += 1
    return counts


def wilson_interval(
    errors: int, n: int, confidence: float = 0.95
) -> tuple[float, float]:
    """The true error rates that fit `errors` mistakes in `n` predictions."""
    n = checks.whole(n, "n", 1)
    errors = checks.whole(errors, "errors", 0, n)
    confidence = checks.share(confidence, "confidence")
    # So many standard deviations either way hold this share of a bell curve.
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (errors + z**2 / 2) / (n + z**2)
    margin = z * (errors * (n - errors) / n + z**2 / 4) ** 0.5 / (n + z**2)
    return (centre - margin if errors else 0.0, centre + margin if errors < n else 1.0)


def baseline(y: ArrayLike, n: int) -> Array:
    """`n` predictions of the model that always names the commonest class of y."""
    y = checks.labels(y)
    return np.full(checks.whole(n, "n", 1), vote(list(y)), dtype=y.dtype)
