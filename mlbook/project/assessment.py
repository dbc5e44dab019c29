"""Test the whole procedure, choice included, on rows that took no part in it."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from mlbook import Array, Label
from mlbook.project import chances, importance, scoring
from mlbook.project.contest import Contest, Progress
from mlbook.project.encoding import Data
from mlbook.project.scoring import Held
from mlbook.project.splits import Plan


def test(
    contest: Contest, classes: list[Label], progress: Progress
) -> tuple[Held, dict[str, Any]]:
    """For each test of the plan: choose a model without its rows, fit it, and ask.

    Gives the scores, and a Result's fields; `classes` is their order there.
    """
    data, plan, seed = contest.data, contest.plan, contest.seed
    pieces, answered, rises = [], [], []
    for i, ((train, part), rounds) in enumerate(plan.tests.items()):
        progress(i / len(plan.tests))
        choice, rows = contest.choose(rounds), plan.rows(part)
        model = choice.fit(data.part(plan.rows(train)), seed)
        scores = model.scores(data.X[rows])
        pieces.append((rows, scores))
        answered.append(pd.DataFrame(chances.answer(data, choice.held, scores)))
        rises.append(importance.rises(data, model, rows, seed))
    held, answers = Held.join(pieces), pd.concat(answered)
    means = np.average(rises, axis=0, weights=np.bincount(held.parts))
    found = _errors(data, plan, held.rows, answers["predictions"].to_numpy(), classes)
    if scoring.has_rare_class(data) and np.ptp(data.y[held.rows]):
        found |= _ranking(data, plan, held, answers["risks"].to_numpy())
    found["importance"] = dict(zip(data.features(), means.tolist(), strict=True))
    return held, found


def _errors(
    data: Data, plan: Plan, rows: Array, predicted: Array, classes: list[Label]
) -> dict[str, Any]:
    """How wrong the answers and the baseline are, and the verdict by that."""
    y, clusters = data.y[rows], plan.clusters[rows]
    # In folds the baseline sees every row: a fold's own majority would be set against
    # the rows held out of it, and would flatter the model.
    seen = data.y if len(y) == len(data.y) else np.delete(data.y, rows)
    guess: Any = np.bincount(seen).argmax() if classes else seen.mean()
    wrong, plain = (scoring.losses(data, y, each) for each in (predicted, guess))
    loss, lead = scoring.mean(wrong, clusters), scoring.mean(plain - wrong, clusters)
    if classes:
        interval = scoring.rate_interval(loss, len(y), len(set(plan.units[rows])))
        order = [data.classes.index(label) for label in classes]
        confusion = confusion_matrix(y, predicted, labels=order).tolist()
    else:
        interval, confusion = scoring.square_interval(loss), []
    return {
        "test_rows": len(y),
        "test_loss": loss.value,
        "test_interval": interval,
        "baseline": data.classes[guess] if classes else float(guess),
        "baseline_loss": float(plain.mean()),
        "useful": len(y) >= 5 and lead.value > lead.margin(),
        "confusion": confusion,
        "misses": [] if classes else (predicted - y).tolist(),
    }


def _ranking(data: Data, plan: Plan, held: Held, risks: Array) -> dict[str, Any]:
    """How well the rare class is brought to the top, and the verdict by that."""
    rare, units = data.y[held.rows] == 1, plan.units[held.rows]
    estimate = scoring.misordered(data, held, plan.clusters)
    auc, margin = 1 - estimate.value, estimate.margin()
    # A few rare rows may all rank high by luck, and then their spread says little.
    few, many = (len(set(units[kind])) for kind in (rare, ~rare))
    luck = 2 * np.sqrt((1 / few + 1 / many) / 12)
    # By the rule of three, a share 3 / few of them may be unseen, and rank at random.
    low = min(auc - margin, 1 - 3 / few / 2)
    cutoff = round(float(2 * data.y.mean()), 3)
    flagged = risks >= cutoff
    return {
        "useful": bool(auc - max(margin, luck) > 0.5),
        "auc": auc,
        "auc_interval": (max(low, 0.0), min(auc + margin, 1.0)),
        "cutoff": cutoff,
        "precision": float(rare[flagged].mean()) if flagged.any() else None,
        "recall": float(flagged[rare].mean()),
    }
