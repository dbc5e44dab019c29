"""Split the labelled rows, choose a model, test it, and answer the new rows."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from threadpoolctl import ThreadpoolController

from mlbook.project import assessment, chances, groups, repeats, scoring, splits
from mlbook.project.contest import BOOSTED_CLASSES, Contest
from mlbook.project.encoding import Data, matrix
from mlbook.project.importance import giveaways
from mlbook.project.models import LARGE, Model
from mlbook.project.reading import Reading
from mlbook.project.reasons import Queries, explain
from mlbook.project.result import Result
from mlbook.project.scoring import Held
from mlbook.project.tables.cells import key
from mlbook.project.wording import quoted, speaker

THREADS = ThreadpoolController()  # it looks through all the loaded libraries


@contextmanager
def calm(rows: int) -> Iterator[None]:
    """No threads where they cost more than they save, and no library's warnings.

    Those are about single fits, such as one that lacks a class. The test judges them.
    """
    with (
        THREADS.limit(limits=None if rows > LARGE else 1),
        config_context(skip_parameter_validation=True),  # they are our constants
        warnings.catch_warnings(action="ignore"),
    ):
        yield


def learn(
    read: Reading,
    only: str | None,
    group: str | None,
    time: str | None,
    keep: list[str],
    seed: int,
    lang: str,
    progress: Callable[[str, float], None],
) -> tuple[Result, Model]:
    """The result, and the winner as fitted to all the labelled rows."""
    say = speaker(lang)
    tied = splits.ties(read, group, time, lang)
    if _only_names(read.X, tied.group, keep):
        ignored = read.ignored | {tied.group: say("it says whom each row is about")}
        read = replace(read, X=read.X.drop(columns=tied.group), ignored=ignored)
    data = Data.of(read.X, read.y, numeric=not read.classes)
    plan = splits.plan(data, tied, seed)
    choosing = partial(progress, say("Comparing the models"))
    contest = Contest(data, plan, only, seed, choosing)
    choice = contest.choose(plan.choice)
    testing = partial(progress, say("Testing"))
    tested, findings = assessment.test(contest, read.classes, testing)
    del contest  # every model's scores take much memory
    held = choice.held
    if len(plan.tests) == 1:  # the test rows add to the same model's record
        held = Held.join([(each.rows, each.scores) for each in (held, tested)])

    answering = partial(progress, say("Answering"))
    answering(0)
    model = choice.fit(data, seed)  # the test is over, so its rows may teach too
    answers: dict[str, Any] = {}
    if read.new:
        queries = Queries(read.queries, matrix(read.queries, data.fields), lang)
        answers = chances.answer(data, held, model.scores(queries.X))
        found, weights = answers["predictions"], findings["importance"]
        answers["reasons"] = list(explain(model, queries, found, weights, answering))
        if data.classes:
            answers["predictions"] = np.array(data.classes, dtype=object)[found]
    result = Result(
        file=read.file,
        sheet=read.sheet,
        rows=len(data.y),
        label=read.label,
        features=list(read.X.columns),
        ignored=list(read.ignored),
        why_ignored=list(read.ignored.values()),
        notes=read.notes,
        task="classification" if read.classes else "regression",
        classes=read.classes,
        class_sizes=[int(np.sum(read.y == each)) for each in read.classes],
        rare=data.classes[1] if scoring.has_rare_class(data) else None,
        split="time" if tied.time else "groups" if tied.group else "random",
        group=tied.group,
        groups=int(tied.units.max() + 1) if tied.group else 0,
        fixed=tied.fixed,
        time=tied.time,
        repeats=tied.repeats,
        familiar=tied.familiar,
        seed=seed,
        folds=len(plan.choice),
        validation_rows=len(choice.held.rows),
        validation=choice.curves,
        choice_notes=list(_economies(data, list(choice.curves), lang)),
        model=choice.model,
        hyperparameter=choice.option,
        giveaways=giveaways(data, plan),
        **findings,
        **_new_rows(read, data, answers, lang),
        saved=[],
        lang=lang,
    )
    return result, model


def _only_names(X: pd.DataFrame, group: str, keep: list[str]) -> bool:
    """A group's name says nothing of a group not yet met; a measurement still does."""
    spare = group in X and X.shape[1] > 1 and key(group) not in map(key, keep)
    return spare and not groups.is_measured(X[group])


def _economies(data: Data, tried: list[str], lang: str) -> Iterator[str]:
    """What was left undone, to save time or memory."""
    say, most = speaker(lang), data.most_words()
    if len(tried) > 1 and "boosting" not in tried:
        yield say(
            "Boosting is left out: it is too slow for more than {} classes. "
            "To try it, add --model boosting.",
            BOOSTED_CLASSES,
        )
    if len(data.y) > LARGE and {"knn", "forest"} & set(tried):
        yield say(
            "To save time, the neighbours and each tree of the forest "
            "learn from {} random rows.",
            LARGE,
        )
    crowded = [field.feature for field in data.fields if len(field.words) > most]
    if crowded and tried != ["boosting"]:
        yield say(
            "To save memory, only boosting tells apart more than the {1} "
            "commonest values of {0}.",
            quoted(crowded, lang, 5),
            most,
        )


def _new_rows(
    read: Reading, data: Data, answers: dict[str, Any], lang: str
) -> dict[str, Any]:
    """A Result's fields for all the new rows, and the score of those with a label."""
    say, places = speaker(lang), [row + 1 for row in read.new.rows] if read.new else []
    found: dict[str, Any] = {
        "new_file": read.new.sheet.file if read.new else "",
        "new_notes": read.new_notes,
        "new_rows": places,
    }
    for name in "predictions", "shares", "risks", "reasons":
        missing = say("No features to go on") if name == "reasons" else None
        column = np.full(len(places), missing, dtype=object)
        column[np.isin(places, read.queries.index)] = answers.get(name)
        found[name] = column.tolist()
    if (known := pd.notna(read.new_y)).any():
        losses = scoring.losses(data, read.new_y[known], answers["predictions"][known])
        found |= {"new_labelled": len(losses), "new_loss": float(losses.mean())}
        if repeats.known(read.queries[read.X.columns], read.X)[known].mean() > 0.5:
            note = say(
                "Most of them repeat rows that the model learnt from, "
                "so this score may flatter it."
            )
            found["new_notes"] = [note, *read.new_notes]
    return found
