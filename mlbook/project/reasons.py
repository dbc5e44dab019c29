"""Say why a model gave each answer, in the values of the row itself."""

from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.special import logit

from mlbook import Array
from mlbook.language import say
from mlbook.project.contest import Progress
from mlbook.project.encoding import EPOCH, Field
from mlbook.project.models import Forest, Model, Neighbours, Tree
from mlbook.project.tables.cells import some
from mlbook.project.wording import amount, shown

MOST_VALUES = 3
DONORS = 16  # other values tried in place of a row's own
MOST_QUESTIONS = 2_000_000  # put to the model for all the reasons together


class Queries:
    """New rows as a model sees them, and as their reader does."""

    def __init__(self, frame: pd.DataFrame, X: Array, lang: str) -> None:
        self.X, self.lang = X, lang
        self.columns = {name: column.array for name, column in frame.items()}

    def fact(self, name: str, row: int) -> str:
        """What the row holds in a column."""
        value = self.columns[name][row]
        if pd.isna(value):
            return say("{} is blank", self.lang).format(name)
        if isinstance(value, datetime):
            day = weekday(value.weekday(), self.lang)
            return f"{name} = {_date(value, self.lang)} ({day})"
        return f"{name} = {shown(value, self.lang)}"


def weekday(day: float, lang: str) -> str:
    """The name of a day of the week; Monday is 0."""
    days = say("Monday Tuesday Wednesday Thursday Friday Saturday Sunday", lang)
    return days.split()[int(day)]


def _date(moment: datetime, lang: str) -> str:
    clock = " %H:%M" if moment.hour or moment.minute else ""
    return moment.strftime(say("%Y-%m-%d", lang) + clock)


def field_name(field: Field, lang: str) -> str:
    """The name of a column of X."""
    parts = {
        "day_of_week": say("{} (weekday)", lang),
        "day": say("{} (day of the month)", lang),
        "month": say("{} (month)", lang),
        "hour": say("{} (hour)", lang),
    }
    return parts.get(field.part, "{}").format(field.feature)


class Question:
    """What a node of a tree asks about column `j` of X."""

    def __init__(self, model: Tree, node: int, lang: str) -> None:
        nodes, encoder = model.fitted.tree_, model.encoder
        asked, rank = nodes.feature[node], nodes.threshold[node]
        self.word: int | None = None  # a place in the field's words; -1: is it blank?
        self.plain = True  # the row's own value says more than a threshold would
        if asked >= len(encoder.numbers):
            self.j, self.word = encoder.flags[asked - len(encoder.numbers)]
            return
        self.j, values = encoder.numbers[asked], encoder.values[asked]
        if rank >= len(values) - 1:
            self.word = -1
            return
        self.plain = values.tolist() == [0, 1]
        low, high = values[int(rank) : int(rank) + 2]
        self.exact = (low + high) / 2
        dated = model.train.fields[self.j].part == "date"
        roundings = [float(f"{self.exact:.{digits}g}") for digits in range(4, 15)]
        if dated:
            roundings = [self.exact // 1]
        # The shortest number that parts the training rows as the exact one does.
        self.short = next((r for r in roundings if low <= r < high), self.exact)
        self.words = {
            value: _date(EPOCH + pd.Timedelta(round(value * 86_400), "s"), lang)
            if dated
            else amount(value, lang, 15)
            for value in (self.short, self.exact)
        }

    def threshold(self, value: float, left: bool) -> str:
        """The threshold, with enough digits to be true of this value."""
        return self.words[self.short if (value <= self.short) == left else self.exact]


def explain(
    model: Model,
    queries: Queries,
    answers: Array,
    importance: dict[str, float],
    progress: Progress,
) -> Iterator[str]:
    """A reason for each query."""
    if isinstance(model, Tree):
        return _paths(model, queries, answers)
    if isinstance(model, Neighbours):
        return _neighbours(model, queries)
    return _pulls(model, queries, answers, importance, progress)


def _neighbours(model: Neighbours, queries: Queries) -> Iterator[str]:
    lang, fields = queries.lang, model.train.fields
    nearest = np.vstack([model.nearest(batch) for batch in model.batches(queries.X)])
    for i, rows in enumerate(nearest):
        places = some(model.train.places[rows].tolist(), lang)
        gaps = {fields[j].feature: 0 for j in np.flatnonzero(np.isnan(queries.X[i]))}
        blanks = [queries.fact(name, i) for name in gaps]
        reason = say("Nearest rows: {}", lang).format(places)
        yield f"{reason}; {some(blanks, lang, MOST_VALUES)}" if blanks else reason


def _paths(model: Tree, queries: Queries, answers: Array) -> Iterator[str]:
    lang, train, nodes = queries.lang, model.train, model.fitted.tree_
    lefts = nodes.children_left.tolist()
    asked = {n: Question(model, n, lang) for n, left in enumerate(lefts) if left >= 0}
    names = [field_name(field, lang) for field in train.fields]
    paths = (p for X in model.batches(queries.X) for p in model.paths(X).tolil().rows)
    for i, path in enumerate(paths):
        steps: dict[object, str] = {}  # a later, tighter bound replaces an earlier
        for node, child in pairwise(path):
            question, left = asked[node], child == lefts[node]
            j, value = question.j, queries.X[i, question.j]
            if question.plain or np.isnan(value):
                name = train.fields[j].feature
                steps[name] = queries.fact(name, i)
            else:
                bound = question.threshold(value, left)
                steps[j, left] = f"{names[j]} {'≤' if left else '>'} {bound}"
        if model.numeric:
            answer = shown(answers[i], lang, model.spread)
        else:
            answer = shown(train.classes[answers[i]], lang)
        way = ", ".join(steps.values()) or say("every row", lang)
        yield f"{way} → {answer}"


def _pulls(
    model: Model,
    queries: Queries,
    answers: Array,
    importance: dict[str, float],
    progress: Progress,
) -> Iterator[str]:
    """The values whose exchange for other rows' values changes the answer most."""
    X, lang, train = queries.X, queries.lang, model.train
    features = train.features()
    # For very many rows, only the features that matter most are tried, and less often.
    allowed = min(MOST_QUESTIONS, 100 * MOST_QUESTIONS // X.shape[1]) // len(X)
    names = sorted(features, key=lambda name: -importance[name])[: max(allowed, 5)]
    count = int(np.clip(allowed // len(names), 1, DONORS))
    spread = ((np.arange(count) + 0.5) / count * len(train.y)).astype(int)
    chosen = answers if train.classes else np.zeros(len(X), int)
    own = _strength(model, model.scores(X), chosen)
    effects = np.empty((len(X), len(names)))
    for i, name in enumerate(names):
        progress(i / len(names))
        columns = features[name]
        donors = train.X[np.argsort(train.X[:, columns[0]], stable=True)[spread]]
        changed = np.tile(X, (count, 1, 1))
        changed[:, :, columns] = donors[:, None, columns]
        others = model.scores(changed.reshape(-1, X.shape[1]))
        others = _strength(model, others, np.tile(chosen, count)).reshape(count, -1)
        effects[:, i] = (own - others).mean(axis=0)
    for row, pulls in enumerate(effects):
        order = np.argsort(-np.abs(pulls), stable=True)[:MOST_VALUES]
        least = 0.02 * abs(pulls[order[0]])
        facts = {
            queries.fact(names[i], row): float(pulls[i])
            for i in order
            if abs(pulls[i]) > least
        }
        yield _weighed(facts, model.numeric, lang)


def _strength(model: Model, scores: Array, chosen: Array) -> Array:
    """The number answered, or the log-odds of the class answered."""
    values = scores[np.arange(len(scores)), chosen]
    if model.numeric:
        return values
    margin = 0.01 if isinstance(model, Forest) else 1e-15  # a forest may be unanimous
    return logit(margin + (1 - 2 * margin) * values)


def _weighed(facts: dict[str, float], numeric: bool, lang: str) -> str:
    up, down = say("For this answer: {}", lang), say("Against it: {}", lang)
    if numeric:
        up, down = say("Raised by: {}", lang), say("Lowered by: {}", lang)
    sides: dict[str, list[str]] = {up: [], down: []}
    for fact, pull in facts.items():
        size = f" ({'+' * (pull > 0)}{amount(pull, lang, 3)})" if numeric else ""
        sides[up if pull > 0 else down].append(fact + size)
    lines = [side.format(", ".join(told)) for side, told in sides.items() if told]
    return ". ".join(lines) or say("No single value sways this answer", lang)
