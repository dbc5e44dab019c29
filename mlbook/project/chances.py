"""Turn a model's scores into answers, with chances that came true on held-out rows."""

from typing import Any

import numpy as np
from scipy.stats import rankdata
from sklearn.isotonic import isotonic_regression

from mlbook import Array
from mlbook.project import scoring
from mlbook.project.encoding import Data
from mlbook.project.scoring import Held

DOUBT = 3  # average rows added to each band: ten right of ten is not yet 90%
OWN_SHARE = 0.01  # so much of the score itself stays, to keep the rows in order


def answer(data: Data, held: Held, scores: Array) -> dict[str, Any]:
    """The queries' `predictions`, and their `shares` and `risks` where those apply."""
    answers, y = scoring.answers(data, scores), data.y[held.rows]
    if not data.classes:
        return {"predictions": answers}
    if len(data.classes) > 2:
        right = held.scores.argmax(axis=1) == y
        shares = _calibrated(held.scores.max(axis=1), right, scores.max(axis=1))
        return {"predictions": answers, "shares": shares.round(9)}
    risks = _calibrated(held.scores[:, 1], y == 1, scores[:, 1])
    if scoring.has_rare_class(data):  # it is often underrated, so its risk decides
        answers = 1 * (risks > 0.5)
    shares = np.where(answers == 1, risks, 1 - risks)
    return {"predictions": answers, "shares": shares.round(9), "risks": risks.round(9)}


def _calibrated(claimed: Array, happened: Array, asked: Array) -> Array:
    """Isotonic regression on bands of rows: a short run of luck promises nothing."""
    count = len(claimed)
    size = min(max(25, 2 * count**0.5), count / 4)
    ranks = (rankdata(claimed.round(5), "min") - 1) // size
    bands = np.unique(2 * ranks + (claimed > 0.5), return_inverse=True)[1]
    sizes = np.bincount(bands)
    rates = (np.bincount(bands, happened) + DOUBT * happened.mean()) / (sizes + DOUBT)
    rates = isotonic_regression(rates, sample_weight=sizes)
    chances = np.interp(asked, np.bincount(bands, claimed) / sizes, rates)
    return ((1 - OWN_SHARE) * chances + OWN_SHARE * asked).clip(0, 1)
