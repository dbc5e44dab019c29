"""The contest, the test and the answers agree with scikit-learn, or a plain loop."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlbook import datasets
from mlbook.project import models, options, run, scoring, splits
from mlbook.project.encoding import Data


def sample(numeric, rows=600):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 3)) * [1, 100, 0.01]
    y = X[:, 0] + X[:, 1] / 100 + rng.normal(0, 0.5, rows)
    y = y if numeric else np.where(y > 0.5, "high", "low")
    return pd.DataFrame(X, columns=list("abc")).assign(y=y)


def plan_of(frame, **ties):
    y = frame["y"].to_numpy()
    data = Data.of(frame.drop(columns="y"), y, numeric=y.dtype == float)
    ties = {"units": np.arange(len(y)), "repeats": 0} | ties
    return splits.plan(data, splits.Ties(**ties), seed=0)


@pytest.mark.parametrize("numeric", [False, True])
def test_neighbours_agree_with_a_pipeline(numeric, monkeypatch):
    monkeypatch.setattr(models.Neighbours, "OPTIONS", (1, 5, 9))  # no tied votes
    frame = sample(numeric)
    X, y = frame[list("abc")].to_numpy(), frame["y"].to_numpy()
    new = frame.head(20).assign(a=frame["a"] + 0.3)
    result, plan = run(frame, "y", new=new, model="knn"), plan_of(frame)

    def pipeline(k):
        last = (KNeighborsRegressor if numeric else KNeighborsClassifier)(k)
        return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), last)

    def loss(answers, y):
        return np.mean((answers - y) ** 2 if numeric else answers != y)

    [(work, test)] = [map(plan.rows, test) for test in plan.tests]
    parts = plan.parts[work]
    folds = [(np.flatnonzero(parts != i), np.flatnonzero(parts == i)) for i in range(3)]
    assert len(test) == result.test_rows == 120
    for k, ours in result.validation["knn"].items():
        theirs = cross_val_predict(pipeline(k), X[work], y[work], cv=folds)
        assert ours == pytest.approx(loss(theirs, y[work]))
    best = pipeline(result.hyperparameter).fit(X[work], y[work])
    assert result.test_loss == pytest.approx(loss(best.predict(X[test]), y[test]))
    queries = new[list("abc")].to_numpy()
    assert result.predictions == pytest.approx(best.fit(X, y).predict(queries).tolist())
    rows = best[-1].kneighbors(best[:-1].transform(queries))[1]
    assert result.reasons[0].startswith(f"Nearest rows: {rows[0, 0] + 2}")


def test_the_test_rows_take_no_part_in_the_choice():
    frame = sample(numeric=True)
    before = run(frame, "y")
    frame.iloc[plan_of(frame).rows(splits.FOLDS)] *= 1000
    after = run(frame, "y")
    assert after.validation == before.validation and after.baseline == before.baseline
    assert after.test_loss > before.test_loss
    assert tuple(before.validation) == options.MODELS and before.model == "linear"
    assert before.importance["a"] > 1 > 0.05 > abs(before.importance["c"])


@given(st.lists(st.integers(1, 60), min_size=5, max_size=40), st.booleans())
def test_no_round_parts_a_unit_or_learns_from_its_future(sizes, timed):
    units = np.repeat(np.arange(len(sizes)), sizes)
    frame = sample(numeric=True, rows=len(units))
    plan = plan_of(frame, units=units, moments=units if timed else None)
    for (work, test), rounds in plan.tests.items():
        assert rounds and all({*train, part} <= set(work) for train, part in rounds)
        for train, part in [(work, test), *rounds]:
            taught, held = units[plan.rows(train)], units[plan.rows(part)]
            assert len(taught) and len(held) and not set(taught) & set(held)
            assert not timed or taught.max() < held.min()


def test_the_plainest_model_that_keeps_up_wins():
    frame = sample(numeric=False)
    stepped = run(frame.assign(y=np.where(frame["a"] > 0, "high", "low")), "y")
    assert (stepped.model, stepped.hyperparameter) == ("tree", 1)
    result = run(frame, "y")
    best = {name: min(curve.values()) for name, curve in result.validation.items()}
    least = min(best.values())
    limit = least + np.sqrt(least * (1 - least) / (result.validation_rows - 1))
    assert result.model == next(name for name in best if best[name] <= limit) != "tree"


def test_intervals_and_ranking_agree_with_the_libraries():
    rng = np.random.default_rng(0)
    rows, y = np.arange(200), 1 * (rng.random(200) < 0.15)
    risk = (y / 4 + rng.random(200) * 0.7).round(1)
    data = Data([], np.empty((200, 0)), y, ["no", "yes"], rows)
    held = scoring.Held.join([(rows, np.column_stack([1 - risk, risk]))])
    auc = 1 - scoring.misordered(data, held, rows).value
    assert auc == pytest.approx(roc_auc_score(y, risk))
    interval = scoring.rate_interval(scoring.mean(1.0 * y, rows), 200, 200)
    assert interval == pytest.approx(
        binomtest(y.sum(), 200).proportion_ci(0.95, "wilson")
    )


def test_the_interval_of_a_squared_error_covers_the_truth_in_groups():
    rng, groups = np.random.default_rng(0), np.repeat(np.arange(60), 5)
    misses = rng.normal(size=(500, 60))[:, groups] + rng.normal(size=(500, 300))
    ends = (scoring.square_interval(scoring.mean(row**2, groups)) for row in misses)
    assert 0.91 < np.mean([low < 2 < high for low, high in ends]) < 0.98


def test_the_tree_and_its_reasons():
    rows = [
        [c, x, "yes" if c == "red" and x > 4 else "no"]
        for c in ("red", "blue")
        for x in range(10)
    ]
    frame = pd.DataFrame(rows * 3, columns=["colour", "size", "y"])
    new = pd.DataFrame({"colour": ["RED", "blue", "red"], "size": [9, 9, None]})
    result = run(frame, "y", new=new, model="tree")
    assert (result.hyperparameter, result.test_loss) == (2, 0)
    assert result.predictions[:2] == ["yes", "no"]
    steps = [set(reason.split(" → ")[0].split(", ")) for reason in result.reasons]
    assert steps[0] == {"colour = red", "size > 4.5"}
    assert "colour = blue" in steps[1] and "size is blank" in steps[2]


def test_every_condition_in_a_reason_is_true_of_its_row():
    frame = sample(numeric=True, rows=2600)
    frame["a"] = frame["a"] + 1e9
    new = frame[600:]
    result = run(frame[:600], "y", new=new, model="tree")
    for reason, (_, row) in zip(result.reasons, new.iterrows(), strict=True):
        found = re.findall(r"(\w) ([≤>]) (\S+?),? ", reason.replace("−", "-"))
        assert found
        for name, sign, bound in found:
            assert (row[name] <= float(bound.replace(",", ""))) == (sign == "≤")


@pytest.mark.parametrize("model", ["linear", "forest", "boosting"])
def test_a_reason_names_the_values_that_moved_the_answer(model):
    new = pd.DataFrame({"a": [2, 0], "b": [0, -200], "c": [0.01, 0.01]})
    first, second = run(sample(numeric=True), "y", new=new, model=model).reasons
    pull = re.match(r"Raised by: a = 2 \(\+([\d.]+)\)", first)
    assert float(pull[1]) == pytest.approx(2, abs=0.6)
    assert "Lowered by: b = −200 (−" in second


@settings(max_examples=8)
@given(
    st.integers(0, 1000),
    st.sampled_from([60, 1 / 60, 0.1, 2.54, 1e6]),
    st.sampled_from(["tree", "knn"]),
)
def test_units_change_nothing(seed, factor, model):
    """On a coarse grid distances tie, and queries lie on thresholds, all the time."""
    rng = np.random.default_rng(seed)
    old = pd.DataFrame(rng.integers(0, 8, (80, 2)) / 5, columns=["hours", "grade"])
    old["y"] = np.where(old.sum(axis=1) + rng.normal(0, 0.4, 80) > 1.4, "a", "b")
    new = pd.DataFrame(rng.integers(0, 16, (80, 2)) / 10, columns=["hours", "grade"])
    one = run(old, "y", new=new, model=model)
    old["hours"] *= factor
    new["hours"] *= factor
    other = run(old, "y", new=new, model=model)
    assert (one.validation, one.test_loss) == (other.validation, other.test_loss)
    assert (one.predictions, one.shares) == (other.predictions, other.shares)


def test_the_archive_in_both_languages():
    english, russian = run(), run(lang="ru")
    assert (english.rows, english.ignored, english.split) == (1000, ["№"], "random")
    assert english.test_interval[1] < 0.2 < 0.4 < english.baseline_loss
    assert english.validation == russian.validation and english.shares == russian.shares
    assert len(english.predictions) == len(datasets.new_students())
    assert not re.search("[a-z]{4}", re.sub(r"\S+\.xlsx", "", str(russian)))
    assert str(run(model="knn", seed=1)) != str(run(model="knn"))


def test_rows_without_a_label_are_the_new_rows():
    frame = sample(numeric=False)
    frame.loc[[3, 10], "y"] = None
    result = run(frame, "y", model="linear")
    asked = run(frame.dropna(), "y", new=frame.loc[[3, 10]], model="linear")
    assert (result.rows, result.new_rows, result.new_loss) == (598, [5, 12], None)
    assert result.predictions == asked.predictions


def test_a_miss_is_told_in_the_units_of_the_label():
    frame = sample(numeric=True)
    result = run(frame.assign(y=frame["y"] * 100_000), "y", model="linear")
    assert f"(RMSE): {result.test_loss**0.5:,.0f} " in str(result)
    assert f"miss is {result.baseline_loss**0.5:,.0f}." in str(result)


def test_classes_that_are_numbers_keep_their_digits():
    frame = sample(numeric=True)
    frame["y"] = np.where(frame["a"] > 0, 1999.99, 1999.5)
    result = run(frame, "y", new=frame[frame["a"] > 1][:1], model="tree")
    assert result.reasons[0].endswith("→ 1,999.99")
    assert "Truly “1,999.5”, but answered “1,999.99”" in str(result)


def test_numbers_that_vary_little_keep_the_digits_that_differ():
    frame = sample(numeric=True)
    frame["y"] = np.where(frame["a"] > 0, 55.7512, 55.7534)
    result = run(frame, "y", new=frame, model="tree", task="regression")
    assert "Answers: from 55.7512 to 55.7534." in str(result)
    assert {reason[-7:] for reason in result.reasons} == {"55.7512", "55.7534"}


def test_the_task_follows_the_labels_unless_it_is_given():
    frame = sample(numeric=True)
    marks = frame.assign(y=np.clip(frame["y"].round() + 3, 2, 5))
    assert run(marks, "y", model="tree").classes == [2, 3, 4, 5]
    assert run(marks, "y", model="tree", task="regression").classes == []
    with pytest.raises(ValueError, match="too many different values"):
        run(frame, "y", task="classification")
    with pytest.raises(ValueError, match="regression needs numbers"):
        run(task="regression")
    with pytest.raises(ValueError, match="linear, forest or boosting, not “svm”"):
        run(model="svm")


CELLS = st.sampled_from(
    ["", "a", "B", "н/д", "-", "1,5", "7 ч", 0, 1, 2.5, -1e40, True]
)


@settings(max_examples=20)
@given(
    st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=10, max_size=25),
    st.sampled_from(options.MODELS),
)
def test_any_table_gets_an_answer_or_a_message_about_it(rows, model):
    frame = pd.DataFrame(rows, columns=["p", "q", "y"], dtype=object)
    try:
        result = run(frame, "y", new=frame, model=model)
    except ValueError as error:
        assert str(error).startswith("DataFrame")
    else:
        json.dumps(result.to_dict(), allow_nan=False)
        assert f"Rows used: {result.rows}." in str(result)


def test_economies_are_reported(monkeypatch):
    frame = sample(numeric=False).assign(town=list("abcdef") * 100)
    monkeypatch.setattr("mlbook.project.encoding.FLAG_CELLS", 3 * len(frame))
    [note] = run(frame, "y", model="tree").choice_notes
    assert "the 3 commonest values of “town”" in note
    monkeypatch.setattr("mlbook.project.contest.BOOSTED_CLASSES", 1)
    result = run(frame.drop(columns="town"), "y")
    assert "boosting" not in result.validation and "Boosting is left out" in str(result)


def test_answers_cannot_be_saved_without_new_rows(tmp_path):
    with pytest.raises(ValueError, match="--new"):
        run(sample(numeric=True), "y", out=tmp_path / "out.csv")
