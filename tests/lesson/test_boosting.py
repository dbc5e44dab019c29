from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes
from sklearn.ensemble import GradientBoostingRegressor

from mlbook import boosting, datasets

CLIENTS = datasets.premiums()
X, y = CLIENTS.iloc[:, :2], CLIENTS.iloc[:, 2]


@pytest.mark.parametrize(("trees", "rate", "depth"), [(100, 0.1, 1), (10, 0.5, 2)])
def test_it_equals_scikit_learns(trees, rate, depth):
    X, y = load_diabetes(return_X_y=True, scaled=False)
    theirs = GradientBoostingRegressor(
        n_estimators=trees, learning_rate=rate, max_depth=depth, random_state=0
    ).fit(X, y)
    ours = boosting.grow(X, y, trees, rate, depth)
    assert boosting.predict(ours, X) == pytest.approx(theirs.predict(X))


def test_one_round_by_hand():
    quotes = boosting.predict(boosting.grow(X, y, 1, rate=0.5), [[30, 0], [70, 0]])
    assert quotes == pytest.approx([40.5 - 8.5 / 2, 40.5 + 59.5 / 2])


@settings(max_examples=25)
@given(st.integers(0, 999), st.floats(0.01, 1), st.integers(1, 20))
def test_no_round_raises_the_training_error(seed, rate, rows):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(4, size=(rows, 2)), rng.integers(5, size=rows)
    model, errors = boosting.grow(X, y, 5, rate), [y.var()]
    for count in range(1, 6):
        answers = boosting.predict(replace(model, trees=model.trees[:count]), X)
        errors.append(np.mean((answers - y) ** 2))
    assert (np.diff(errors) < 1e-12).all()


def test_the_columns_of_a_data_frame_are_matched_by_name():
    model = boosting.grow(X, y, 5)
    by_position = boosting.predict(model, X.to_numpy())
    assert (boosting.predict(model, X[["Salary", "Age"]]) == by_position).all()
    with pytest.raises(ValueError, match="the columns are"):
        boosting.predict(model, X.rename(columns={"Age": "Years"}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"trees": 0}, "trees must be"),
        ({"rate": 0}, "rate must be above 0 and at most 1"),
        ({"rate": 1.5}, "rate must be"),
        ({"max_depth": 0}, "max_depth must be"),
        ({"y": list("abcdefgh")}, "y must hold only numbers"),
        ({"y": [1, 2]}, "2 labels for 8 rows"),
        ({"X": X * np.nan}, "nan in row 0"),
    ],
)
def test_a_bad_argument_is_named(change, cause):
    with pytest.raises(ValueError, match=cause):
        boosting.grow(**{"X": X, "y": y, **change})


def test_swapped_arguments_are_named():
    with pytest.raises(ValueError, match="model must be a Model"):
        boosting.predict(X, boosting.grow(X, y, 1))
