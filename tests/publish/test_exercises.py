"""From a solution's block to a starter, checks and an editor, or to a clear fault."""

import json
import textwrap
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup

from publish.chapter import BookError, Chapter
from publish.exercises import runtime
from publish.exercises.editor import with_editors
from publish.exercises.form import find, starter

CODE = '''\
import numpy as np

def twice(x):
    """Double it."""
    # a secret
    return 2 * x

row = np.array([1, 2])
assert twice(3) == 6
assert np.allclose(twice(row), [2, 4], atol=0.1)'''


def box(code=CODE):
    """The first line of the code is the sixth of the text."""
    block = textwrap.indent(f"```python\n{code}\n```", " " * 8)
    block += "\n\n        <!-- def cases(rng, size): return (size,) -->"
    return f'!!! exercise run "A"\n    Task.\n\n    ??? solution "B"\n{block}\n'


def chapter(text):
    return Chapter(Path("docs/en/page.md"), text)


def test_the_starter_keeps_all_but_the_body_and_the_checks():
    assert starter(CODE, "ru").split("\n") == [
        "import numpy as np",
        "",
        "def twice(x):",
        '    """Double it."""',
        "    ...  # здесь будет ваш код",
        "",
        "row = np.array([1, 2])",
        "print(twice(3))",
    ]


def test_the_checks_are_plain_python_to_run_after_the_readers_function():
    [exercise] = find(chapter(box()))
    assert "secret" not in exercise.checks
    exec(exercise.checks, {"twice": lambda x: x + x})
    with pytest.raises(AssertionError):
        exec(exercise.checks, {"twice": lambda x: x + 3})


def test_the_pasted_checks_take_a_right_answer_in_any_sequence():
    [exercise] = find(chapter(box(f"{CODE}\nassert twice([1]) == [1, 1]")))
    for kind in list, tuple, np.array:
        exec(exercise.checks, {"twice": lambda x, kind=kind: doubled(x, kind)})
    with pytest.raises(AssertionError):
        exec(exercise.checks, {"twice": lambda x: doubled(x, lambda items: items[1:])})


def doubled(x, kind):
    return kind(2 * x) if isinstance(x, list) else 2 * x


def test_helpers_loops_and_the_lessons_modules_are_given_to_the_reader():
    given = "from mlbook import datasets\n\ndef one():\n    return 1\n\n"
    loop = "for i in range(2):\n    row[i] += one()\n\n"
    code = given + CODE.replace("assert twice(3)", f"{loop}assert twice(3)")
    [exercise] = find(chapter(box(code)))
    assert exercise.name == "twice"
    assert exercise.starter.startswith(given)
    assert exercise.starter.endswith(f"{loop}print(twice(3))")


def test_an_exercise_without_cases_is_a_fault():
    with pytest.raises(BookError, match=r"page.md:5: .*def cases"):
        find(chapter(box().replace("def cases", "def other")))


def test_two_exercises_of_a_page_cannot_share_a_draft():
    with pytest.raises(BookError, match="two exercises of this page ask for twice"):
        find(chapter(f"{box()}\n{box()}"))


def test_other_boxes_and_quoted_syntax_are_left_alone():
    plain = box("print(1)").replace(" run", "")
    text = f"{plain}\n````text\n{box('2')}````\n\n{box()}\n{plain}"
    assert [exercise.name for exercise in find(chapter(text))] == ["twice"]


@pytest.mark.parametrize(
    "old, new, line, problem",
    [
        ("def twice", "def other", 6, "defines a function"),
        ("numpy as np", "numpy as np, pandas", 6, "not pandas"),
        ("np\n\n", "np\nfrom mlbook import knn, project\n", 7, "not mlbook.project"),
        ("np\n\n", "np\nfrom mlbook.figures import style\n", 7, "not mlbook.figures"),
        ('"""Double it."""', "pass", 8, "one-line docstring"),
        ("Double it.", "Double\n    it.", 8, "one-line docstring"),
        ("    return 2 * x", "", 8, "has a body"),
        ("2 * x", "2 * X", 11, "does not define X"),
        ("2 * x", "2 *", 11, "SyntaxError"),
        ("np.array([1, 2])", "twice(1)", 13, "only the checks call twice"),
        ("== 6", "> 5", 14, "each asserts"),
        ("== 6", "== twice(3)", 14, "each asserts"),
        ("twice(3) ==", "abs(twice(3)) ==", 14, "each asserts"),
        ("0.1)", "0.1)\nprint(row)", 16, "ends in checks"),
        ("assert twice(3) == 6\n", "", 14, "two or more checks"),
    ],
)
def test_a_block_out_of_form_is_named_by_file_and_line(old, new, line, problem):
    assert old in CODE
    with pytest.raises(BookError, match=f"^docs/en/page.md:{line}: .*{problem}"):
        find(chapter(box(CODE.replace(old, new))))


@pytest.mark.parametrize(
    "text, line",
    [
        (box().replace("??? solution", "!!! note"), 1),
        (box().replace("```python", "```text"), 1),
        (box() + "\n        ```python\n        a = 1\n        ```\n", 20),
    ],
    ids=["no solution", "no block", "two blocks"],
)
def test_a_solution_has_one_block(text, line):
    with pytest.raises(BookError, match=f"page.md:{line}: .*one python block"):
        find(chapter(text))


def test_each_editor_gets_its_own_exercise_as_text():
    other = CODE.replace("twice", "double").replace("it.", "</textarea> &lt; {site}/")
    text = f"{box()}\n{box(other)}"
    both = find(chapter(text))
    markdown = with_editors(text, both, "en")
    assert markdown.count("{site}") == 1  # the solution's own
    editors = BeautifulSoup(markdown, "html.parser").select(".editor")
    for editor, exercise in zip(editors, both, strict=True):
        assert json.loads(editor["data-exercise"])["name"] == exercise.name
        assert textwrap.dedent(editor.textarea.text).strip() == exercise.starter


def test_only_the_pinned_runtime_is_ready(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "PYODIDE", tmp_path)
    monkeypatch.setattr(runtime, "STORE", tmp_path)
    monkeypatch.setattr(runtime, "WHEELS", ["numpy.whl"])
    pins = json.loads((runtime.ROOT / "package.json").read_bytes())["dependencies"]
    answers = []
    for name, content in (
        ("package.json", {"version": pins["pyodide"]}),
        ("numpy.whl", ""),
        ("package.json", {"version": "0.1.0"}),
    ):
        (tmp_path / name).write_text(json.dumps(content), "utf-8")
        answers.append(runtime.ready())
    assert answers == [False, True, False]


def test_the_npm_lock_holds_no_download_address():
    lock = json.loads((runtime.ROOT / "package-lock.json").read_bytes())
    assert [name for name, pin in lock["packages"].items() if "resolved" in pin] == []


def add_exercise(project, code):
    for lang in "en", "ru":
        page = project.root / "docs" / lang / "page.md"
        page.write_text(f"# Title {{#title}}\n\n{box(code)}", "utf-8")


def test_a_block_out_of_form_fails_the_build(project):
    add_exercise(project, CODE.replace("== 6", "> 5"))
    done = project.build()
    assert done.returncode == 1
    assert "docs/ru/page.md:16: in an exercise that runs" in done.stdout


def test_without_the_runtime_the_book_builds_and_says_so_but_not_in_ci(
    project, monkeypatch
):
    add_exercise(project, CODE)
    monkeypatch.delenv("CI", raising=False)
    done = project.build()
    assert done.returncode == 0, done.stdout
    assert done.stdout.count("The exercises have no editors") == 1
    page = (project.root / "site/page/index.html").read_text("utf-8")
    assert "twice" in page
    assert 'class="editor' not in page
    monkeypatch.setenv("CI", "true")
    done = project.build()
    assert done.returncode == 1
    assert "The exercises have no editors" in done.stdout
