"""Which features matter to a model, and which all but give the answer away."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlbook import Array
from mlbook.project import scoring
from mlbook.project.encoding import Data
from mlbook.project.models import Model
from mlbook.project.splits import Plan

MOST_ROWS = 2_000
MOST_CELLS = 50_000_000  # asked about in all
GIVEN_AWAY = 0.15  # of the baseline's loss, left by a column that gives the answer away


def rises(data: Data, model: Model, rows: Array, seed: int) -> Array:
    """How the loss on `rows` rises when each feature takes other rows' values."""
    rng = np.random.default_rng(seed)
    features = list(data.features().values())
    size = int(np.clip(MOST_CELLS // (len(features) * data.X.shape[1]), 50, MOST_ROWS))
    rows = rng.permutation(rows)
    ranking = scoring.has_rare_class(data)
    if ranking:  # ranking ignores the classes' shares, so rare rows may fill half
        kinds = (rows[data.y[rows] == kind][: size // 2] for kind in (0, 1))
        rows = np.concatenate(list(kinds))
    rows = np.tile(rows[:size], np.clip(size // len(rows), 1, 5))
    donors = data.X[rng.integers(len(data.y), size=len(rows))]
    tables = np.tile(data.X[rows], (len(features) + 1, 1, 1))
    for table, columns in zip(tables[1:], features, strict=True):
        table[:, columns] = donors[:, columns]
    scores = model.scores(tables.reshape(-1, data.X.shape[1]))
    measure = scoring.misordered if ranking else scoring.loss
    before, *after = (
        measure(data, scoring.Held.join([(rows, each)]), data.places).value
        for each in np.split(scores, len(tables))
    )
    return np.array(after) - before


def giveaways(data: Data, plan: Plan) -> list[str]:
    """Features that tell the label alone, or marks that tell it between them."""
    rows = np.random.default_rng(0).permutation(len(data.y))
    halves = [rows[plan.parts[rows] % 2 == half][:MOST_ROWS] for half in (0, 1)]
    rows = np.concatenate(halves)
    sample, odd = data.part(rows), plan.parts[rows] % 2 == 1
    guess = 0 if data.classes else sample.y.mean()
    limit = GIVEN_AWAY * scoring.losses(data, sample.y, np.array(guess)).mean()
    alone = [
        field.feature
        for j, field in enumerate(data.fields)
        if field.part in ("", "date") and _loss_alone(sample, j, odd) < limit
    ]
    return alone or _sure_marks(data)


def _loss_alone(data: Data, j: int, odd: Array) -> float:
    """The held-out loss of a small tree that sees one column."""
    field = data.fields[j]
    # Of a date, only its presence: a series' date tells much, and is known beforehand.
    column = np.isnan(data.X[:, j]) if field.part else data.X[:, j]
    X = np.unique(column, return_inverse=True)[1][:, None]
    leaves = max(16, 2 * len(data.classes), len(field.words) + 1)
    kind = DecisionTreeClassifier if data.classes else DecisionTreeRegressor
    tree = kind(max_leaf_nodes=leaves, random_state=0)
    tree.set_params(min_samples_leaf=1 if field.words else min(1 + len(X) // 200, 5))
    predicted = np.empty(len(X))
    for half in odd, ~odd:
        predicted[half] = tree.fit(X[~half], data.y[~half]).predict(X[half])
    return float(scoring.losses(data, data.y, predicted).mean())


def _sure_marks(data: Data) -> list[str]:
    """Yes-or-no columns, each sure of the rarer class, that cover most of it."""
    if len(data.classes) != 2:
        return []
    marks = {}
    for field, column in zip(data.fields, data.X.T, strict=True):
        _, codes, sizes = np.unique(column, return_inverse=True, return_counts=True)
        marked = codes == sizes.argmin()
        if len(sizes) == 2 and sizes.min() >= 5 and data.y[marked].mean() >= 0.95:
            marks[field.feature] = marked[data.y == 1]
    found = np.any(list(marks.values()), axis=0).mean()
    return list(marks) if found >= 1 - GIVEN_AWAY else []
