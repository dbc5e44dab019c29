"""Every exercise that runs, in every language, under the checks that readers get.

With `-rP`, the mutants that no input tells from their solution are listed.
"""

import ast
import warnings
from functools import cache
from pathlib import Path

import pytest

from publish.chapter import Chapter
from publish.exercises import checking, form
from publish.exercises.answers import same
from tests.book.mutants import mutants

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [
    page.relative_to(DOCS).as_posix()
    for page in sorted(DOCS.glob("*/**/*.md"))
    if "!!! exercise run" in page.read_text("utf-8")
]

GENERATED = cache(checking.generated)

# Readers' drafts are stored under these pages and names.
RELEASED = {
    "beyond/clustering": "oddest(X, centres)",
    "beyond/comparison": "one_hot(words, known)",
    "beyond/dimensions": "enough(X, wanted)",
    "beyond/handwriting": "shrink(scan, block)",
    "beyond/ranking": "in_order(y, scores)",
    "beyond/regression": "nudged(loss, parameters)",
    "beyond/reinforcement": "total(rewards, gamma)",
    "first-project/loss": "mean_cost(y, predicted)",
    "first-project/neighbours": "manhattan(X, query)",
    "first-project/overfitting": "unseen_loss(X, y, k)",
    "first-project/problem": "bad_rows(labels)",
    "first-project/splitting": "one_round(n, count, fold)",
    "first-project/tasks": "knn_number(X, y, query, k)",
    "first-project/workflow": "honest_share(rate)",
    "trees/building": "gain(column, labels)",
    "trees/classification": "thresholds(values)",
    "trees/entropy": "label_entropy(labels)",
    "trees/gini": "differing(labels)",
    "trees/information": "diary_bits(days, p)",
    "trees/intuition": "walk(node, evening)",
    "trees/learning": "best_lever(levers, rewards)",
    "trees/regression": "split_error(x, y, threshold)",
    "trees/why": "questions_needed(cases)",
}


@pytest.fixture(autouse=True)
def drawn_once(monkeypatch):
    monkeypatch.setattr(checking, "generated", GENERATED)


@cache
def found(page):
    return form.find(Chapter.read(DOCS / page))


def passes(code, exercise):
    texts = exercise.name, exercise.solution.code, exercise.cases
    return [c["passed"] for c in checking.check(code, *texts, print)["checks"]]


@pytest.mark.parametrize("page", PAGES)
def test_each_solution_passes_and_each_starter_runs_but_fails(page):
    for exercise in found(page):
        printed = []
        assert checking.run(exercise.starter, printed.append) == {}
        assert "".join(printed).endswith("None\n")
        assert all(passes(exercise.solution.code, exercise)), exercise.name
        assert not all(passes(exercise.starter, exercise)), exercise.name
        exec(exercise.checks, checking.script(exercise.solution.code))  # the notebook's


@pytest.mark.parametrize("page", PAGES)
def test_the_cases_are_valid_and_go_beyond_the_shown_answers(page):
    for exercise in found(page):
        texts = exercise.name, exercise.solution.code
        with warnings.catch_warnings(action="error"):
            trials = GENERATED.__wrapped__(*texts, exercise.cases)
        assert [t.call for t in trials if not same(t.expected, t.expected)] == []  # nan
        assert len(trials) >= 20, f"{exercise.name}: too few different inputs"
        first = trials[0].expected
        assert not all(same(t.expected, first) for t in trials), exercise.name


@pytest.mark.parametrize("page", RELEASED)
def test_a_released_exercise_stays_where_its_drafts_are(page):
    for lang in "en", "ru":
        starters = [exercise.starter for exercise in found(f"{lang}/{page}.md")]
        assert any(f"def {RELEASED[page]}:" in starter for starter in starters)


def first_failure(source, scope, name, trials):
    scope = dict(scope)
    exec(source, scope)
    verdicts = (checking.verdict(scope[name], trial, "") for trial in trials)
    return next((v["call"] for v in verdicts if not v["passed"]), None)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith("en/")])
def test_each_mutant_that_changes_an_answer_fails(page):
    missed = []
    for exercise in found(page):
        name, solution = exercise.name, exercise.solution.code
        scope = checking.script(solution)
        checks = checking.shown(name, solution)
        checks += checking.generated(name, solution, exercise.cases)
        sample = None
        for line, source in mutants(solution):
            if first_failure(source, scope, name, checks):
                continue
            sample = sample or checking.generated(
                name, solution, exercise.cases, each=4 * checking.EACH_SIZE, seed=1
            )
            if call := first_failure(source, scope, name, sample):
                missed.append(f"`{line}` passes, but is wrong on {call}")
            else:
                print(f"{name}: no input tells this from the solution: {line}")
    assert not missed, "\n".join(["let cases draw such inputs more often:", *missed])


def test_the_mutants_hold_the_slips_that_readers_make():
    solution = (
        "def f(y, k):\n"
        '    """Text."""\n'
        "    return y[y % k <= 2].mean() / len(y)\n"
        "assert f(1, 2) == 3"
    )
    lines = dict(mutants(solution))
    assert {
        "return y[y % k < 2].mean() / len(y)",
        "return y[y % 3 <= 2].mean() / len(y)",
        "return y[y % k <= 2].mean() / 4",
        "return np.median(y[y % k <= 2]) / len(y)",
    } <= lines.keys()
    assert all(ast.parse(source) for source in lines.values())
