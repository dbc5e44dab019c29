"""A run's result in words: the lines of each of its four sections."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mlbook import Label
from mlbook.language import number, plural
from mlbook.project.tables.cells import quote, some
from mlbook.project.wording import amount, model_name, percent, quoted, shown, speaker

if TYPE_CHECKING:
    from mlbook.project.result import Result

MOST_KINDS = 6  # of mistakes
MOST_FEATURES = 5  # named as important


def loss_words(r: Result, loss: float) -> str:
    """An error rate in per cent, or a squared error's root, in the label's units."""
    return percent(loss, r.lang) if r.classes else amount(loss**0.5, r.lang, 3)


def answer(r: Result, label: Label) -> str:
    """A class, or a predicted number."""
    return shown(label, r.lang, 0 if r.classes else r.baseline_loss**0.5)


def verdict(r: Result) -> Iterator[str]:
    """Whether the model is worth using, and the question to ask if it is too good."""
    say = speaker(r.lang)
    better = say("The model is better than the baseline.")
    ahead = r.test_loss < r.baseline_loss if r.auc is None else r.auc > 0.5
    if not ahead:
        yield say("The model is no better than the baseline. Do not rely on it.")
    elif not r.useful:
        yield say(
            "The model may be no better than the baseline: its lead could be luck."
        )
    elif r.auc is None:
        yield better
    elif r.test_interval[1] < r.baseline_loss:
        yield f"{better} {say('It is also useful for ranking rows by risk.')}"
    else:
        yield say(
            "The model is useful for ranking: it gives a higher risk to rows "
            "of the class {}. Go by the risk, not by the answer.",
            _class(r, r.rare),
        )
    if len(r.giveaways) == 1:
        yield say(
            "{} almost gives the answer away. Is it known beforehand, when you need"
            " the answer? If not, leave it out with --ignore.",
            quoted(r.giveaways, r.lang),
        )
    elif r.giveaways:
        yield say(
            "{} almost give the answer away. Are they known beforehand, when you "
            "need the answer? If not, leave them out with --ignore.",
            quoted(r.giveaways, r.lang),
        )


def important(r: Result, most: int) -> dict[str, float]:
    """A useful model's chief features, each with its share of the harm of shuffling."""
    total = sum(rise for rise in r.importance.values() if rise > 0)
    ranked = Counter(r.importance).most_common(most) if r.useful else []
    return {name: rise / total for name, rise in ranked if rise > total / 50}


def chances(r: Result) -> dict[str, list[float | None]]:
    """The columns of chances that go beside the answers, by their titles."""
    say = speaker(r.lang)
    columns = {say("Share of votes"): r.shares} if r.classes else {}
    return columns | ({} if r.rare is None else {say("Risk"): r.risks})


def _class(r: Result, label: Label) -> str:
    return quote(shown(label, r.lang), r.lang)


def _rows(r: Result, count: int) -> str:
    say = speaker(r.lang)
    return plural(count, say("row/rows").split("/"), r.lang)


def _counted(r: Result, counts: list[int]) -> str:
    pairs = zip(r.classes, counts, strict=True)
    listed = (f"{_class(r, label)} ({number(n, r.lang)})" for label, n in pairs if n)
    return some(listed, r.lang, 12)


def table(r: Result) -> Iterator[str]:
    """What was read, and what was left out."""
    say, label = speaker(r.lang), quote(r.label, r.lang)
    source = say("{}, sheet {}", r.file, quote(r.sheet, r.lang)) if r.sheet else r.file
    yield say("Read {}. Rows used: {}.", source, r.rows)
    if r.classes:
        yield say("Label {}, classes: {}.", label, _counted(r, r.class_sizes))
    else:
        yield say("Label {}: a number, so the task is regression.", label)
    yield say("Features: {}.", quoted(r.features, r.lang))
    for why in dict.fromkeys(r.why_ignored):
        pairs = zip(r.ignored, r.why_ignored, strict=True)
        names = quoted((name for name, each in pairs if each == why), r.lang)
        yield say("Not a feature: {} ({}).", names, why)
    yield from r.notes


def choice(r: Result) -> Iterator[str]:
    """How each model did, and which was taken."""
    say, count = speaker(r.lang), _rows(r, r.validation_rows)
    if r.folds == 1:
        yield say("One validation set: {}.", count)
    else:
        folds = plural(r.folds, say("fold/folds").split("/"), r.lang)
        yield say("Cross-validation: {} in {}.", count, folds)
    if not r.classes:
        yield say("Typical miss (RMSE) of each model at its best:")
    elif r.rare is None:
        yield say("Error rate of each model at its best:")
    else:
        yield say(
            "The class {} is rare, so the models are compared by how well they rank "
            "the rows (ROC AUC: 0.5 is chance, 1 is perfect):",
            _class(r, r.rare),
        )
    for model, losses in r.validation.items():
        best, loss = min(losses.items(), key=lambda pair: pair[1])
        score = (
            loss_words(r, loss) if r.rare is None else number(1 - loss, r.lang, ".3f")
        )
        yield f"– {model_name(model, best, r.lang)}: {score}"
    yield from r.choice_notes
    chosen = model_name(r.model, r.hyperparameter, r.lang)
    if len(r.validation) == 1:
        yield say("Chosen: {}.", chosen)
    else:
        yield say(
            "Chosen: {}. Of the models within one standard error of the best, it "
            "comes first in the list.",
            chosen,
        )


def test(r: Result) -> Iterator[str]:
    """How the test was held, and what it showed."""
    say, plain = speaker(r.lang), loss_words(r, r.baseline_loss)
    losses = (loss_words(r, each) for each in (r.test_loss, *r.test_interval))
    yield from _split(r)
    if r.classes:
        guess = _class(r, r.baseline)
        yield say("Error rate: {} (95% interval: {} to {}).", *losses)
        yield say("The baseline always answers {}; its error rate is {}.", guess, plain)
    else:
        told = answer(r, r.baseline), plain
        yield say("Typical miss (RMSE): {} (95% interval: about {} to {}).", *losses)
        yield say("The baseline always answers {}; its typical miss is {}.", *told)
    yield from _ranking(r)
    yield from verdict(r)
    yield from _confusions(r) if r.classes else _misses(r)
    if shares := important(r, MOST_FEATURES):
        yield say(
            "Columns that matter most, by their share of the rise in error when "
            "each is shuffled: {}.",
            ", ".join(f"{quote(name, r.lang)} ({shares[name]:.0%})" for name in shares),
        )


def _split(r: Result) -> Iterator[str]:
    say = speaker(r.lang)
    if r.time:
        yield say(
            "Tested on the latest rows by {}, since new rows come later still: {}. "
            "To test on random rows, add --time none.",
            quote(r.time, r.lang),
            _rows(r, r.test_rows),
        )
    elif r.test_rows == r.rows:
        yield say(
            "There are too few independent rows, or rows of some class, to spare a "
            "separate test, so all {} rows are tested, each by a model chosen and "
            "trained without it (nested cross-validation).",
            r.rows,
        )
    else:
        yield say("Set aside at random for the test: {}.", _rows(r, r.test_rows))
    if r.group:
        yield say(
            "Rows with the same {} are held out together, as whole groups ({} in all), "
            "so the test speaks for groups that the model has not met.",
            quote(r.group, r.lang),
            r.groups,
        )
    if r.fixed:
        yield say(
            "Each group seems to be one person or thing: within it there is little "
            "or no change in {}. If that is wrong, add --group none.",
            quoted(r.fixed, r.lang, 3),
        )
    if r.familiar:
        yield say(
            "The new rows have the same values of {} as the labelled ones, and so does "
            "the test. To test on other values, name that column after --group.",
            quote(r.familiar, r.lang),
        )
    if r.repeats:
        yield say(
            "Repeated rows: {}. Each stays on the same side of every split "
            "as the row that it repeats.",
            r.repeats,
        )


def _ranking(r: Result) -> Iterator[str]:
    if r.auc is None or not r.auc_interval or r.cutoff is None:
        return
    say, cutoff = speaker(r.lang), percent(r.cutoff, r.lang)
    aucs = (number(each, r.lang, ".2f") for each in (r.auc, *r.auc_interval))
    yield say("Ranking, ROC AUC: {} (95% interval: {} to {}); chance gives 0.5.", *aucs)
    if r.precision is None or r.recall is None:
        yield say(
            "No test row has a risk of {} or more, twice the share of the rare class.",
            cutoff,
        )
    else:
        yield say(
            "A row's risk is its chance of being {1}. Of the rows with a risk of "
            "{0} or more, twice the share of that class, {2} are truly {1} "
            "(precision). They include {3} of all the {1} rows (recall).",
            cutoff,
            _class(r, r.rare),
            percent(r.precision, r.lang),
            percent(r.recall, r.lang),
        )


def _confusions(r: Result) -> Iterator[str]:
    say = speaker(r.lang)
    kinds = [
        (_class(r, truth), _class(r, answer), count, sum(row))
        for truth, row in zip(r.classes, r.confusion, strict=True)
        for answer, count in zip(r.classes, row, strict=True)
        if truth != answer and (count or (len(row) == 2 and sum(row)))
    ]
    kinds.sort(key=lambda kind: -kind[2])
    for kind in kinds[:MOST_KINDS]:
        yield say("Truly {}, but answered {}: {} of {}.", *kind)
    if rest := sum(kind[2] for kind in kinds[MOST_KINDS:]):
        yield say("Mistakes of other kinds: {}.", rest)


def _misses(r: Result) -> Iterator[str]:
    say = speaker(r.lang)
    if high := [miss for miss in r.misses if miss > 0]:
        most = amount(max(high), r.lang, 3)
        yield say("Answers too high: {}, by {} at most.", len(high), most)
    if low := [-miss for miss in r.misses if miss < 0]:
        most = amount(max(low), r.lang, 3)
        yield say("Answers too low: {}, by {} at most.", len(low), most)


def new_rows(r: Result) -> Iterator[str]:
    """What was answered, and how well if the labels were known."""
    say = speaker(r.lang)
    answers = [label for label in r.predictions if label is not None]
    if not answers:
        yield say(
            "None were given. Name a table of them with --new, "
            "or add them to this one with the label left blank."
        )
        return
    yield say("Read {}. Rows answered: {}.", r.new_file, len(answers))
    if r.classes:
        yield say("Answers: {}.", _counted(r, list(map(answers.count, r.classes))))
        yield say(
            "The column “Share of votes” is each answer's chance of being right, "
            "estimated on held-out rows."
        )
    else:
        ends = answer(r, min(answers)), answer(r, max(answers))
        yield say("Answers: from {} to {}.", *ends)
    if r.useful and r.cutoff is not None:
        cutoff = percent(r.cutoff, r.lang)
        if n := sum(risk is not None and risk >= r.cutoff for risk in r.risks):
            yield say(
                "With a risk of {} or more: {}. Start there.", cutoff, _rows(r, n)
            )
    if r.new_loss is not None:
        told = r.new_labelled, loss_words(r, r.new_loss)
        if r.classes:
            yield say("New rows with a label: {}. The error rate on them is {}.", *told)
        else:
            yield say(
                "New rows with a label: {}. The typical miss on them is {}.", *told
            )
    yield from r.new_notes
