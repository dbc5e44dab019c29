import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.cluster import KMeans

from mlbook import clothes, kmeans


def blobs(seed):
    rng = np.random.default_rng(seed)
    k, columns = rng.integers(2, 8), rng.integers(1, 12)
    middles = rng.normal(0, 3, (k, columns))
    return middles[rng.integers(k, size=200)] + rng.normal(size=(200, columns)), k


@pytest.mark.parametrize("seed", range(12))
def test_from_the_same_start_it_ends_where_scikit_learn_does(seed):
    X, k = blobs(seed) if seed % 3 else (clothes.pictures(90, seed)[0], 3)
    first = kmeans.spread_out(X, k, np.random.default_rng(seed))
    *_, ours = kmeans.steps(X, first)
    theirs = KMeans(k, init=first, n_init=1, tol=0).fit(X)
    assert ours.clusters.tolist() == theirs.labels_.tolist()
    assert np.allclose(ours.centres, theirs.cluster_centers_)
    assert kmeans.loss(X, ours) == pytest.approx(theirs.inertia_ / len(X))


@pytest.mark.parametrize("seed", range(3))
def test_neither_batches_nor_a_large_offset_change_the_clusters(seed, monkeypatch):
    X, k = blobs(seed)
    *_, plain = kmeans.steps(X, X[:k])
    monkeypatch.setattr(kmeans, "BATCH", 33)
    *_, far = kmeans.steps(X + 1e9, X[:k] + 1e9)
    assert np.array_equal(far.clusters, plain.clusters)


def test_the_columns_of_a_data_frame_are_matched_by_name():
    table = pd.DataFrame({"a": [0, 1, 9, 10], "b": [10, 9, 1, 0]})
    swapped = table[["b", "a"]]
    state = kmeans.fit(table, 2)
    assert np.array_equal(kmeans.predict(state, swapped), state.clusters)
    assert kmeans.loss(swapped, state) == pytest.approx(0.5)
    first = next(kmeans.steps(table, swapped.iloc[[0, 3]]))
    assert first.clusters.tolist() == kmeans.predict(first, swapped).tolist()
    assert first.clusters.tolist() == [0, 0, 1, 1]
    with pytest.raises(ValueError, match="the columns are"):
        kmeans.predict(state, table.rename(columns={"a": "c"}))


@given(
    arrays(int, (12, 2), elements=st.integers(-3, 3)),
    arrays(int, st.tuples(st.integers(1, 5), st.just(2)), elements=st.integers(-9, 9)),
)
def test_from_any_start_the_loss_falls_and_no_cluster_ends_empty(X, centres):
    assume(len(np.unique(X, axis=0)) >= len(centres))
    states = list(kmeans.steps(X, centres))
    assert (np.diff([kmeans.loss(X, state) for state in states]) <= 1e-12).all()
    assert set(states[-1].clusters) == set(range(len(centres)))
    for state in states:
        assert np.array_equal(state.clusters, kmeans.assign(X, state.centres))


def test_the_start_draws_rows_in_proportion_to_squared_distance():
    X, rng = np.array([[0], [1], [3]]), np.random.default_rng(0)
    starts = np.array([kmeans.spread_out(X, 2, rng) for _ in range(1500)])
    second = starts[starts[:, 0, 0] == 0, 1, 0]
    assert len(second) / len(starts) == pytest.approx(1 / 3, abs=0.05)
    assert set(second) == {1, 3}
    assert np.mean(second == 3) == pytest.approx(9 / 10, abs=0.05)


@pytest.mark.parametrize("seed", range(5))
def test_fit_sorts_the_clothes_by_kind(seed):
    X, kinds = clothes.pictures(120, seed)
    clusters = kmeans.fit(X, 3, seed).clusters
    assert len(set(zip(clusters, kinds, strict=True))) == len(set(clusters)) == 3


def test_more_starts_never_hurt_and_sometimes_help():
    X = np.random.default_rng(0).random((100, 2))
    one, ten = (
        np.array([kmeans.loss(X, kmeans.fit(X, 7, seed, n)) for seed in range(10)])
        for n in (1, 10)
    )
    assert (ten <= one).all() and (ten < one).any()


def test_an_empty_cluster_takes_the_farthest_row():
    *_, final = kmeans.steps([[0], [1], [2], [10]], [[1], [100]])
    assert final.centres.tolist() == [[1], [10]]


def test_a_row_midway_joins_the_earlier_centre():
    state = next(kmeans.steps([[0], [1], [2]], [[2], [0]]))
    assert state.clusters.tolist() == [1, 0, 0]


def test_large_close_values_are_told_apart():
    X = [[0], [1], [1e12], [1e12 + 1]]
    assert sorted(kmeans.fit(X, 4).centres.tolist()) == X


def test_a_constant_column_changes_nothing():
    X, k = blobs(1)
    wider = np.column_stack([X, np.full(len(X), 0.1)])
    *_, plain = kmeans.steps(X, X[:k])
    *_, padded = kmeans.steps(wider, wider[:k])
    assert np.array_equal(plain.clusters, padded.clusters)


def test_one_cluster_is_the_mean():
    state = kmeans.fit([[1, 2], [3, 6]], 1)
    assert state.centres.tolist() == [[2, 4]]
    assert kmeans.loss([[1, 2], [3, 6]], state) == pytest.approx(5)


def test_memory_does_not_grow_with_the_number_of_clusters():
    X = 1000.0 * np.random.default_rng(0).integers(40, size=(60_000, 1)) * np.ones(4)
    tracemalloc.start()
    kmeans.fit(X, 40, starts=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * X.nbytes  # all the distances at once would be 10 times X


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: kmeans.fit([[1], [1], [2]], 3), "3 different rows, but X has 2"),
        (lambda: kmeans.fit([[0.0], [-0.0]], 2), "but X has 1"),
        (lambda: kmeans.steps([[1], [1]], [[0], [2]]), "but X has 1"),
        (lambda: kmeans.fit([[1], [2]], 0), "k must be a whole number"),
        (lambda: kmeans.fit([[1], [2]], 2, starts=0), "starts must be"),
        (lambda: kmeans.fit([[1], [np.nan]], 1), "nan in row 1"),
        (lambda: kmeans.steps([[1, 2]], [[1]]), "columns is 1 in centres"),
        (lambda: kmeans.loss([[1]], kmeans.fit([[1], [2]], 1)), "2 labels for 1"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
