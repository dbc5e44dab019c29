"""Let the models compete, and take the plainest of those that do about as well."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlbook import Array
from mlbook.project import scoring
from mlbook.project.encoding import Data, Encoder
from mlbook.project.models import LARGE, MODELS, Model
from mlbook.project.scoring import Estimate, Held
from mlbook.project.splits import Parts, Plan, Round

Progress = Callable[[float], None]  # told what share of a step is done

BOOSTED_CLASSES = 12  # boosting grows a tree for each class in every round


@dataclass(frozen=True)
class Choice:
    """The winner with its option, and the loss of every model at every option."""

    model: str
    option: int
    curves: dict[str, dict[int, float]]
    held: Held  # the winner's scores for the validation rows

    def fit(self, train: Data, seed: int) -> Model:
        """The winner, as it learns from these rows."""
        return MODELS[self.model](Encoder(train), [self.option], seed)


class Contest:
    """The scores of every model in every round of a plan."""

    def __init__(
        self, data: Data, plan: Plan, only: str | None, seed: int, progress: Progress
    ) -> None:
        self.data, self.plan, self.seed = data, plan, seed
        # Nested rounds come in pairs with the same training rows: one fit serves both.
        jobs: dict[Parts, set[int]] = {}
        for rounds in plan.choice, *plan.tests.values():
            for train, part in rounds:
                jobs.setdefault(train, set()).add(part)
        self.options = _entrants(data, only, min(map(len, map(plan.rows, jobs))))
        self.scores: dict[tuple[str, Round], Array] = {}
        for i, (train, parts) in enumerate(jobs.items()):
            encoder = Encoder(data.part(plan.rows(train)))
            for j, (name, options) in enumerate(self.options.items()):
                progress((i + j / len(self.options)) / len(jobs))
                model = MODELS[name](encoder, options, seed)
                for part in parts:
                    asked = data.X[plan.rows(part)]
                    self.scores[name, (train, part)] = model.all_scores(asked)
        progress(1)

    def choose(self, rounds: list[Round]) -> Choice:
        """The first model within one standard error of the best, at its best option.

        With a rare class the models are compared by their ranking, and only those
        that rank about equally well by their error rate.
        """
        data, clusters = self.data, self.plan.clusters
        measure = scoring.misordered if scoring.has_rare_class(data) else scoring.loss
        rows = {each: self.plan.rows(each[1]) for each in rounds}
        curves, best, held = {}, {}, {}
        for name, options in self.options.items():
            tried = {
                option: Held.join([(rows[r], self.scores[name, r][i]) for r in rounds])
                for i, option in enumerate(options)
            }
            curves[name] = {
                o: _rounded(measure(data, tried[o], clusters)) for o in tried
            }
            best[name] = min(options, key=curves[name].__getitem__)
            held[name] = tried[best[name]]
        near = list(curves)
        for each in measure, scoring.loss:
            near = _near({name: each(data, held[name], clusters) for name in near})
        if not data.classes:
            near = self._level({name: held[name] for name in near})
        return Choice(near[0], best[near[0]], curves, held[near[0]])

    def _level(self, held: dict[str, Held]) -> list[str]:
        """Those also within one standard error of the best, compared row by row.

        A few huge misses that all models share make the error of each too forgiving.
        """
        rows = next(iter(held.values())).rows
        y, clusters = self.data.y[rows], self.plan.clusters[rows]
        misses = {name: (each.scores[:, 0] - y) ** 2 for name, each in held.items()}
        least = min(misses.values(), key=np.mean)
        lags = {name: scoring.mean(m - least, clusters) for name, m in misses.items()}
        return [name for name, lag in lags.items() if lag.value <= lag.error]


def _entrants(data: Data, only: str | None, fewest: int) -> dict[str, list[int]]:
    """The models worth trying and their options, with `fewest` rows to learn from."""
    options = {name: list(model.OPTIONS) for name, model in MODELS.items()}
    options["knn"] = [k for k in options["knn"] if k <= fewest]
    if len(data.y) > LARGE:
        options["linear"] = [1]  # so many rows outweigh any of the penalties
    if only:
        return {only: options[only]}
    if len(data.classes) > BOOSTED_CLASSES:
        del options["boosting"]
    return options


def _rounded(estimate: Estimate) -> float:
    """So that equal numbers of mistakes give equal losses."""
    return float(f"{estimate.value:.12g}")


def _near(estimates: dict[str, Estimate]) -> list[str]:
    least = min(estimates.values(), key=_rounded)
    limit = _rounded(least) + least.error
    return [name for name, each in estimates.items() if _rounded(each) <= limit]
