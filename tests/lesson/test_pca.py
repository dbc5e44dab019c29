import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.decomposition import PCA

from mlbook import pca


def cloud(seed, rows, columns):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns)) + 5


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("shape", [(200, 9), (8, 30)])
def test_it_equals_scikit_learn_up_to_sign(seed, shape):
    X, new = cloud(seed, *shape), cloud(seed + 100, *shape)
    count = 1 + seed % 6
    ours, theirs = pca.fit(X, count), PCA(count, svd_solver="full").fit(X)
    signs = np.sign((ours.components * theirs.components_).sum(axis=1))
    assert np.allclose(ours.components, signs[:, None] * theirs.components_)
    assert np.allclose(ours.shares, theirs.explained_variance_ratio_)
    assert np.allclose(pca.project(ours, new), signs * theirs.transform(new))
    rebuilt = theirs.inverse_transform(theirs.transform(new))
    assert np.allclose(pca.rebuild(ours, new), rebuilt)


@given(
    arrays(
        int,
        st.tuples(st.integers(3, 7), st.integers(3, 7)),
        elements=st.integers(-9, 9),
    ),
    st.integers(1, 3),
)
def test_what_is_kept_and_what_is_lost_add_up(X, count):
    assume((X[0] != X).any())
    model = pca.fit(X, count)
    lost = ((X - pca.rebuild(model, X)) ** 2).sum() / ((X - X.mean(axis=0)) ** 2).sum()
    assert model.shares.sum() + lost == pytest.approx(1)
    assert (np.diff(model.shares) <= 1e-12).all() and model.shares.min() >= 0
    assert np.allclose(model.components @ model.components.T, np.eye(count))


@pytest.mark.parametrize("seed", range(10))
def test_no_other_direction_has_a_greater_variance(seed):
    X = cloud(seed, 50, 2)
    angles = np.radians(np.arange(180))
    widest = (X @ [np.cos(angles), np.sin(angles)]).var(axis=0).max()
    assert widest <= pca.project(pca.fit(X, 1), X).var() <= widest * 1.001


def test_the_columns_of_a_data_frame_are_matched_by_name():
    table = pd.DataFrame(cloud(0, 20, 3), columns=["a", "b", "c"])
    model, turned = pca.fit(table, 3), table[["c", "a", "b"]]
    assert np.allclose(pca.project(model, turned), pca.project(model, table.values))
    assert np.allclose(pca.rebuild(model, turned), turned)
    with pytest.raises(ValueError, match="the columns are"):
        pca.project(model, table.rename(columns={"a": "d"}))


def test_the_largest_entry_of_a_component_is_positive():
    assert np.allclose(pca.fit([[0, 0], [3, -4]], 1).components, [[-0.6, 0.8]])


def test_a_constant_column_gets_no_weight():
    X = np.column_stack([cloud(0, 30, 2), np.full(30, 0.1)])
    model = pca.fit(X, 3)
    assert np.allclose(model.components[:2, 2], 0) and np.isclose(model.shares[2], 0)


def test_a_large_offset_changes_nothing():
    X = cloud(0, 100, 4)
    plain, far = pca.fit(X, 4), pca.fit(X + 1e9, 4)
    assert np.allclose(plain.components, far.components, atol=1e-5)


@pytest.mark.parametrize("shape", [(100_000, 10), (10, 100_000)])
def test_memory_stays_in_proportion_to_the_table(shape):
    X = np.random.default_rng(0).random(shape)
    tracemalloc.start()
    pca.fit(X, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    # The decomposition holds four arrays of its size: the centred rows,
    # the directions, and LAPACK's copy of each. A fifth would be one too many.
    assert peak < 5 * X.nbytes


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pca.fit(np.eye(3), 4), "components must be .* from 1 to 3"),
        (lambda: pca.fit(np.eye(3), 0), "components must be"),
        (lambda: pca.fit([[0.1, 7]] * 3, 1), "do not differ"),
        (lambda: pca.fit([[1, 2]], 1), "do not differ"),
        (lambda: pca.fit([[1], [np.inf]], 1), "inf in row 1"),
        (lambda: pca.project(pca.fit(np.eye(3), 1), [[1]]), "columns is 1 in X"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
