"""What a run found, as plain values and in words."""

from dataclasses import dataclass, field
from typing import Any

from mlbook import Label
from mlbook.language import say
from mlbook.project import account

Section = tuple[str, list[str]]  # a heading and its lines


@dataclass(frozen=True, repr=False)
class Result:
    """Everything that a run found. `print` it for the command's own summary."""

    file: str
    sheet: str
    rows: int  # the labelled rows that were used
    label: str
    features: list[str]
    ignored: list[str]
    why_ignored: list[str]
    notes: list[str]
    task: str  # "classification" or "regression"
    classes: list[Label]
    class_sizes: list[int]
    seed: int
    validation_rows: int
    validation: dict[str, dict[int, float]]  # each model's loss by its option
    model: str  # "tree", "knn", "linear", "forest" or "boosting"
    hyperparameter: int  # the depth, k, the penalty, or the number of trees
    test_rows: int
    test_loss: float  # the error rate, or the mean squared error
    test_interval: tuple[float, float]
    baseline: Label
    baseline_loss: float
    confusion: list[list[int]]  # a row for each true class, a column for each answer
    misses: list[float]  # in regression: each test answer minus its label
    new_file: str
    new_notes: list[str]
    new_rows: list[int]  # their numbers on the sheet
    predictions: list[Label]  # None for a row that has no features
    shares: list[float | None]  # each answer's chance of being right
    reasons: list[str]
    saved: list[str]
    lang: str
    split: str  # "random", "groups" or "time"
    useful: bool  # the verdict
    importance: dict[str, float]  # the rise in loss when a feature is shuffled
    risks: list[float | None]  # of two classes, each new row's chance of the rarer
    group: str = ""  # the column whose groups were held out whole
    groups: int = 0
    fixed: list[str] = field(default_factory=list)  # the columns that revealed them
    familiar: str = ""  # a column of groups not held out: the new rows share them
    time: str = ""  # the column that says which rows are the latest
    repeats: int = 0  # rows whose features copy an earlier row's
    folds: int = 1
    choice_notes: list[str] = field(default_factory=list)
    giveaways: list[str] = field(default_factory=list)  # all but equal to the label
    rare: Label | None = None  # if a class is, `validation` holds 1 − ROC AUC
    auc: float | None = None
    auc_interval: tuple[float, float] | None = None
    cutoff: float | None = None  # the risk from which precision and recall are counted
    precision: float | None = None
    recall: float | None = None
    new_labelled: int = 0  # new rows that came with a label
    new_loss: float | None = None  # on those rows

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return dict(vars(self))

    def sections(self) -> list[Section]:
        """The summary: the table, the choice, the test and the new rows."""
        return [
            (say("The table", self.lang), list(account.table(self))),
            (say("Choosing a model", self.lang), list(account.choice(self))),
            (say("The test", self.lang), list(account.test(self))),
            (say("New rows", self.lang), list(account.new_rows(self))),
        ]

    def __repr__(self) -> str:
        parts = ["\n  ".join([title, *lines]) for title, lines in self.sections()]
        if self.saved:
            parts.append(say("Saved: {}", self.lang).format(", ".join(self.saved)))
        return "\n\n".join(parts)
