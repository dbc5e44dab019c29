"""The book's algorithms against scikit-learn, with its default settings.

Both sides may use every core, and a row is printed only if their answers agree.
"""

import multiprocessing
import threading
import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlbook import (
    boosting,
    datasets,
    forest,
    kmeans,
    knn,
    letters,
    linear,
    logistic,
    network,
    pca,
    ranking,
    splitting,
    tree,
)
from tests.benchmarks.timing import compare, heading


def table(rows, columns):
    """Overlapping groups of points, with a noisy number and a class for each."""
    rng = np.random.default_rng(rows + columns)
    centres = rng.normal(size=(3, columns))
    X = centres[rng.integers(3, size=rows)] + rng.normal(size=(rows, columns))
    amount = X @ rng.normal(size=columns) / columns**0.5 + rng.normal(0, 0.4, rows)
    return X, amount, (amount > np.median(amount)).astype(int)


def search(errors_by, model, name, last, untied, rows, columns):
    """The losses of the options 1 to `last`; ties do not sway the `untied` ones."""
    X, _, y = table(rows, columns)
    train, valid, _ = splitting.split(rows, seed=0)
    options = range(1, last + 1)
    grid = GridSearchCV(model, {name: options}, cv=[(train, valid)], refit=False)
    return (
        lambda: errors_by(X[train], y[train], X[valid], y[valid], options),
        lambda: 1 - grid.fit(X, y).cv_results_["mean_test_score"],
        lambda ours, theirs: np.allclose(ours[untied], theirs[untied]),
    )


def fits(X, amount, y):
    """For each algorithm: our job, its peer's, and whether two answers agree.

    A job fits on all but the last rows, and answers for those: a tenth as many.
    """
    rows = len(X) - len(X) // 11
    X, new, amount, y = X[:rows], X[rows:], amount[:rows], y[:rows]

    def neighbours(k, algorithm="auto"):
        model = KNeighborsClassifier(k, algorithm=algorithm)
        return (
            lambda: knn.predict(X, y, new, k),
            lambda: model.fit(X, y).predict(new),
            np.array_equal,
        )

    def trees(labels, criterion, peer, depth):
        """Of equally good splits the peer takes any, so a few answers may differ."""
        model = peer(criterion=criterion, max_depth=depth, random_state=0)
        return (
            lambda: tree.predict(tree.grow(X, labels, criterion, depth), new),
            lambda: model.fit(X, labels).predict(new),
            lambda ours, theirs: np.isclose(ours, theirs).mean() >= 0.9,
        )

    def pair_classifier():
        """The same loss on the same pairs."""
        groups = ranking._groups(X, y)
        pairs = np.vstack([ranking.differences(X[rows], y[rows]) for rows in groups])
        model = LogisticRegression(alpha=0, fit_intercept=False)
        model.fit(np.vstack([pairs, -pairs]), np.repeat([1, 0], len(pairs)))
        return model.decision_function(new)

    return {
        "kNN": neighbours(5),
        "kNN, peer set to brute force": neighbours(5, "brute"),
        "kNN, k = 851": neighbours(851),
        "Tree, depth 10": trees(y, "gini", DecisionTreeClassifier, 10),
        "Regression tree, depth 5": trees(
            amount, "squared_error", DecisionTreeRegressor, 5
        ),
        "Forest, 30 trees": (
            lambda: forest.predict(forest.grow(X, y, 30), new),
            lambda: RandomForestClassifier(30, random_state=0).fit(X, y).predict(new),
            # The two draw different rows and columns.
            lambda ours, theirs: (ours == theirs).mean() >= 0.85,
        ),
        "Boosting, 100 stumps": (
            lambda: boosting.predict(boosting.grow(X, amount), new),
            lambda: GradientBoostingRegressor(max_depth=1).fit(X, amount).predict(new),
            np.allclose,
        ),
        "Linear regression": (
            lambda: linear.predict(linear.fit(X, amount), new),
            lambda: LinearRegression().fit(X, amount).predict(new),
            np.allclose,
        ),
        "Ridge regression": (
            lambda: linear.predict(linear.fit(X, amount, penalty=10), new),
            lambda: Ridge(10).fit(X, amount).predict(new),
            np.allclose,
        ),
        "Logistic regression": (
            lambda: logistic.probability(logistic.fit(X, y), new),
            lambda: LogisticRegression(alpha=0).fit(X, y).predict_proba(new)[:, 1],
            partial(np.allclose, atol=0.01),  # the peer stops short of the bottom
        ),
        "Network, 32 units": (
            lambda: network.predict(network.fit(X, y), new),
            lambda: MLPClassifier([32], random_state=0).fit(X, y).predict(new),
            # The random starts and the kinds of descent differ.
            lambda ours, theirs: np.mean(ours == theirs) >= 0.85,
        ),
        "Ranker": (
            lambda: new @ ranking.fit(X, y),
            pair_classifier,
            # The peer stops a little short of the least loss.
            lambda ours, theirs: np.corrcoef(ours, theirs)[0, 1] > 0.999,
        ),
        "k-means, 10 starts": (
            lambda: kmeans.predict(kmeans.fit(X, 3), new),
            lambda: KMeans(3, n_init=10, random_state=0).fit(X).predict(new),
            # The peer stops a little before the centres rest.
            lambda ours, theirs: adjusted_rand_score(ours, theirs) > 0.9,
        ),
        "PCA": (
            lambda: pca.project(pca.fit(X, 2), new),
            lambda: PCA(2).fit(X).transform(new),
            np.allclose,
        ),
    }


def letter_counts(text, length):
    """How often each letter follows each context: the peer's n-grams, one longer."""
    # The peer would squeeze a run of spaces into one.
    padded = (" " * length + text).replace(" ", "_")
    size = length + 1
    peer = CountVectorizer(analyzer="char", ngram_range=(size, size), lowercase=False)

    def agree(model, counts):
        ours = {"".join(pair).replace(" ", "_"): n for pair, n in model.pairs.items()}
        grams = peer.get_feature_names_out()
        return ours == dict(zip(grams, counts.toarray()[0], strict=True))

    return (
        lambda: letters.fit(text, length),
        lambda: peer.fit_transform([padded]),
        agree,
    )


SEARCH_SIZES = [(1000, 2), (1000, 20), (10_000, 2), (10_000, 8), (10_000, 20)]
BOOK_SIZES = [
    ("kNN", 1000, 2),
    ("kNN", 1800, 64),
    ("kNN, k = 851", 1000, 2),
    ("Tree, depth 10", 1000, 2),
    ("Regression tree, depth 5", 440, 10),
    ("Forest, 30 trees", 1000, 8),
    ("Boosting, 100 stumps", 440, 10),
    ("Linear regression", 440, 10),
    ("Ridge regression", 440, 10),
    ("Logistic regression", 1000, 2),
    ("Network, 32 units", 1800, 64),
    ("Ranker", 800, 2),
    ("k-means, 10 starts", 340, 4),
    ("PCA", 1800, 64),
]
LARGE_SIZES = [
    ("kNN", 2),
    ("kNN", 4),
    ("kNN", 10),
    ("kNN, peer set to brute force", 10),
    ("Tree, depth 10", 10),
    ("Regression tree, depth 5", 10),
    ("Linear regression", 10),
    ("Logistic regression", 10),
    ("Ranker", 10),
    ("k-means, 10 starts", 10),
    ("PCA", 10),
]


def megabytes(path, name, side):
    """The most memory that this process gains during a job, sampled each ms."""
    data = list(np.load(path).values())  # making it here would leave spare memory
    fits(*(part[:110] for part in data))[name][side]()  # to load the libraries
    job, me, done = fits(*data)[name][side], psutil.Process(), threading.Event()
    sizes = [me.memory_info().rss]

    def watch():
        while not done.wait(0.001):
            sizes.append(me.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    job()
    done.set()
    return (max(*sizes, me.memory_info().rss) - sizes[0]) / 1e6


def peaks(data, name):
    """The `megabytes` of each side, in a fresh process."""
    spawn = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as folder, spawn.Pool(2, maxtasksperchild=1) as pool:
        path = Path(folder, "table.npz")
        np.savez(path, *data)
        return pool.map(partial(megabytes, path, name), [0, 1], chunksize=1)


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)  # from the peer's network
    entropy = DecisionTreeClassifier(criterion="entropy", random_state=0)
    searches = {
        # An odd k cannot tie, and the big nodes of a shallow tree hardly ever do.
        "k from 1–25": partial(
            search,
            knn.errors_by_k,
            KNeighborsClassifier(),
            "n_neighbors",
            25,
            np.s_[::2],
        ),
        "Depth from 1–10": partial(
            search, tree.errors_by_depth, entropy, "max_depth", 10, np.s_[:3]
        ),
    }
    heading("Choosing a hyperparameter", "GridSearchCV")
    for name, jobs in searches.items():
        for rows, columns in SEARCH_SIZES:
            compare(f"{name}, {rows:,} × {columns}", *jobs(rows, columns))
    heading("One fit and prediction", "scikit-learn")
    for name, rows, columns in BOOK_SIZES:
        for size in rows, 10 * rows:
            data = table(size + size // 10, columns)
            compare(f"{name}, {size:,} × {columns}", *fits(*data)[name])
    for text in datasets.prose(), datasets.prose() * 10:
        title = f"Letter counts, context of 3, {len(text):,} letters"
        compare(title, *letter_counts(text, 3))
    heading("The same at 100,000 rows (peak MB added: ours, theirs)", "scikit-learn")
    for name, columns in LARGE_SIZES:
        data = table(110_000, columns)
        ours, theirs = peaks(data, name)
        title = f"{name}, {columns} columns ({ours:.0f}, {theirs:.0f})"
        compare(title, *fits(*data)[name])


if __name__ == "__main__":
    main()
