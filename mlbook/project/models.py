"""The five models, from the easiest to explain to the hardest.

Each is fitted once and then answers for all its options: every depth, or every k.
Its scores have a row for each query, and a column for each class or one for a number.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn import dummy, ensemble, linear_model, tree
from sklearn.neighbors import NearestNeighbors

from mlbook import Array
from mlbook.project.encoding import Encoder

LARGE = 20_000  # beyond so many rows, work is spared where it pays least
BATCH_CELLS = 4_000_000


class Model:
    """A model fitted to the encoder's rows, for each of some options."""

    OPTIONS: tuple[int, ...]

    def __init__(self, encoder: Encoder, options: Sequence[int], seed: int) -> None:
        self.encoder, self.options, self.seed = encoder, options, seed % 2**32
        self.train = train = encoder.train
        self.numeric = not train.classes
        if self.numeric:  # standardised, so that no unit is too large or too small
            self.centre, self.spread = train.y.mean(), train.y.std() or 1.0
            self.y = np.round((train.y - self.centre) / self.spread, 12)
        else:  # a class may be absent from the training rows
            self.seen, self.y = np.unique(train.y, return_inverse=True)
        self.fit()

    def fit(self) -> None:
        """Learn from `self.train.X` and `self.y`."""
        raise NotImplementedError

    def stages(self, X: Array) -> Iterator[Array]:
        """For each option, standardised numbers or the chances of the classes seen."""
        raise NotImplementedError

    def batches(self, X: Array) -> list[Array]:
        """The queries in parts that stay small when they are encoded."""
        width = X.shape[1] + len(self.encoder.flags) + len(self.train.classes) + 50
        return np.array_split(X, 1 + len(X) * width // BATCH_CELLS)

    def all_scores(self, X: Array) -> Array:
        """The scores under each option."""
        found = np.hstack([list(self.stages(batch)) for batch in self.batches(X)])
        if self.numeric:
            return found[..., None] * self.spread + self.centre
        scores = np.zeros((*found.shape[:2], len(self.train.classes)))
        scores[..., self.seen] = found[..., : len(self.seen)]
        return scores

    def scores(self, X: Array) -> Array:
        """The scores under the last option."""
        return self.all_scores(X)[-1]

    def _ask(self, fitted: Any, X: Array) -> Array:
        return fitted.predict(X) if self.numeric else fitted.predict_proba(X)


class Tree(Model):
    """A decision tree. The option is its depth."""

    OPTIONS = tuple(range(1, 11))

    def fit(self) -> None:
        grower = tree.DecisionTreeClassifier(criterion="entropy")
        if self.numeric:
            grower = tree.DecisionTreeRegressor()
        grower.set_params(max_depth=max(self.options), random_state=self.seed)
        self.fitted = grower.fit(self.encoder.ranked(self.train.X), self.y)
        nodes = self.fitted.tree_
        self.values = nodes.value[:, 0, 0]
        if not self.numeric:
            self.counts = np.round(nodes.value[:, 0] * nodes.n_node_samples[:, None])
            prior = np.bincount(self.y) / len(self.y)  # one more vote, divided fairly
            self.values = (self.counts + prior) / (nodes.n_node_samples[:, None] + 1)

    def paths(self, X: Array) -> Any:
        """The nodes that each query passes, as the rows of a sparse matrix."""
        return self.fitted.decision_path(self.encoder.ranked(X), check_input=False)

    def stages(self, X: Array) -> Iterator[Array]:
        paths = self.paths(X)
        roots, leaves = paths.indptr[:-1], paths.indptr[1:] - 1
        for depth in self.options:
            yield self.values[paths.indices[np.minimum(roots + depth, leaves)]]


class Neighbours(Model):
    """The nearest neighbours, among `LARGE` rows at most. The option is k."""

    OPTIONS = (1, 2, 3, 4, 5, 7, 9, 11, 15, 21, 31, 41, 51)

    def fit(self) -> None:
        # Shuffled rows share ties fairly.
        self.voters = np.random.default_rng(self.seed).permutation(len(self.y))[:LARGE]
        X = self.encoder.scaled(self.train.X[self.voters])
        method = "kd_tree" if X.shape[1] <= 5 else "brute"
        self.fitted = NearestNeighbors(algorithm=method).fit(X)

    def nearest(self, X: Array) -> Array:
        """The training rows nearest to each query, the nearest first."""
        asked = self.encoder.scaled(X)
        return self.voters[self.fitted.kneighbors(asked, max(self.options), False)]

    def stages(self, X: Array) -> Iterator[Array]:
        labels = self.y[self.nearest(X)]
        if self.numeric:
            yield from (labels[:, :k].mean(axis=1) for k in self.options)
            return
        votes = np.zeros((len(X), len(self.seen)))
        for k, voted in enumerate(labels.T, 1):
            votes[np.arange(len(X)), voted] += 1 + 2.0 ** -(20 + k)  # the nearer wins
            if k in self.options:
                yield (votes + 1 / len(self.seen)) / (k + 1)


class Linear(Model):
    """Linear or logistic regression. The option is the penalty on its weights."""

    OPTIONS = (100, 10, 1, 0)

    def fit(self) -> None:
        X = self.encoder.scaled(self.train.X)
        self.fitted = [self._line(option).fit(X, self.y) for option in self.options]

    def _line(self, option: int) -> Any:
        penalty = max(option, 0.01)  # a trace of it keeps the weights finite
        if self.numeric:
            return linear_model.Ridge(penalty)
        if len(self.seen) == 1:
            return dummy.DummyClassifier()
        return linear_model.LogisticRegression(alpha=penalty, max_iter=200)

    def stages(self, X: Array) -> Iterator[Array]:
        X = self.encoder.scaled(X)
        return (self._ask(line, X) for line in self.fitted)


class Forest(Model):
    """A random forest, each tree on `LARGE` rows at most. The option is their count."""

    OPTIONS = (50,)

    def fit(self) -> None:
        rows = min(len(self.y), LARGE)
        # The usual share of the features, however many columns their words fill.
        share = (len(self.train.fields) - len(self.encoder.idle) or 1) ** -0.5
        forest = ensemble.RandomForestClassifier(max_features=share)
        if self.numeric:
            forest = ensemble.RandomForestRegressor(max_features=max(share, 1 / 3))
        forest.set_params(
            n_estimators=self.options[0],
            max_samples=rows,
            min_samples_leaf=1 + rows * max(len(self.train.classes), 10) // 50_000,
            n_jobs=-1 if rows > 1_000 else None,
            random_state=self.seed,
        )
        forest.fit(self.encoder.ranked(self.train.X), self.y)
        self.fitted = forest.set_params(n_jobs=None)  # threads would add in any order

    def stages(self, X: Array) -> Iterator[Array]:
        yield self._ask(self.fitted, self.encoder.ranked(X))


class Boosting(Model):
    """Histogram gradient boosting. The option is the number of its rounds."""

    OPTIONS = (50, 100)

    def fit(self) -> None:
        booster = ensemble.HistGradientBoostingClassifier()
        if self.numeric:
            booster = ensemble.HistGradientBoostingRegressor()
        booster.set_params(
            max_iter=max(self.options),
            early_stopping=False,  # its own split would know nothing of groups
            min_samples_leaf=int(np.clip(len(self.y) // 8, 2, 20)),
            l2_regularization=0 if self.numeric else 0.1,  # steadies a rare class
            categorical_features=[bool(field.words) for field in self.train.fields],
            random_state=self.seed,
        )
        self.fitted = booster.fit(self.encoder.plain(self.train.X), self.y)

    def stages(self, X: Array) -> Iterator[Array]:
        X, fitted = self.encoder.plain(X), self.fitted
        if len(self.options) == 1:
            yield self._ask(fitted, X)
            return
        staged = fitted.staged_predict if self.numeric else fitted.staged_predict_proba
        yield from (each for i, each in enumerate(staged(X), 1) if i in self.options)


MODELS: dict[str, type[Model]] = {
    "tree": Tree,
    "knn": Neighbours,
    "linear": Linear,
    "forest": Forest,
    "boosting": Boosting,
}
