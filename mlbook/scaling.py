"""Put features on one scale, so that their units stop mattering."""

import numpy as np
from numpy.typing import ArrayLike

from mlbook import Array, checks


def z_scores(X: Array, known: Array) -> Array:
    """X in standard deviations from the mean of `known`."""
    mean = known.mean(axis=0)
    # A column that never varies is divided by 1, not by 0.
    varies = known.max(axis=0) > known.min(axis=0)
    deviation = np.where(varies, known.std(axis=0), 1)
    return (X - mean) / deviation


def standardise(X: ArrayLike, known: ArrayLike) -> Array:
    """`z_scores` of any table. Pass the training rows as `known`."""
    names = checks.names(known)
    known = checks.features(known, "known")
    X = checks.queries(X, names, known.shape[1])
    try:
        with np.errstate(all="raise", under="ignore"):
            return z_scores(X, known)
    except FloatingPointError:
        raise ValueError("a column of known varies too little to divide by") from None
