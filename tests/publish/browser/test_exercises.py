"""Exercises in a real browser: every one of the book's, and the editor itself."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mlbook import datasets
from publish.chapter import Chapter
from publish.exercises import form, runtime

DOCS = Path(__file__).parents[3] / "docs"
PAGES = sorted(
    page.relative_to(DOCS).with_suffix("").as_posix()
    for page in DOCS.glob("*/**/*.md")
    if any(form.runnable(page.read_text("utf-8")))
)
MODEL = "first-project/neighbours/"
HEAD = "import numpy as np\ndef manhattan(X, query):\n    "
RIGHT = HEAD + "return np.abs(X - query).sum(axis=1)"
EDITOR = '.editor[data-exercise*="manhattan"]'
SOLVED = "All checks pass. Well done!"
PATIENCE = 120_000  # milliseconds for Python to start on a busy machine
# The starters and the checks come from the built pages, as they do for the editor.
TRY = """async ([module, addresses]) => {
    const python = new (await import(module)).Python(), results = [];
    const perform = (action, ...texts) =>
        python.perform({action, texts}, {stage() {}, progress() {}, printed() {}});
    for (const address of addresses) {
        const html = await (await fetch(address)).text();
        const page = new DOMParser().parseFromString(html, "text/html");
        for (const editor of page.querySelectorAll(".exercise.run > .editor")) {
            const {name, solution, cases} = JSON.parse(editor.dataset.exercise);
            const starter = editor.querySelector("textarea").value;
            results.push([
                starter,
                await perform("run", starter),
                await perform("check", solution, name, solution, cases),
            ]);
        }
    }
    return results;
}"""
REFUSE_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {
        get() { throw new DOMException("refused", "SecurityError"); }
    })"""
FILL_STORAGE = """() => {
    Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
    };
}"""


@pytest.fixture(scope="module", autouse=True)
def fetched():
    if not runtime.ready():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"The exercises have no editors: {runtime.ADVICE}")


def test_each_starter_runs_and_each_solution_passes(visit, address):
    found = [e for path in PAGES for e in form.find(Chapter.read(DOCS / f"{path}.md"))]
    urls = [address + f"{path}/".removeprefix("en/") for path in PAGES]
    results = visit(MODEL).evaluate(TRY, [address + "assets/exercise/python.js", urls])
    for exercise, (starter, ran, solved) in zip(found, results, strict=True):
        assert (starter, ran) == (exercise.starter, {})
        assert "checks" in solved, solved  # so the solution has run, asserts and all
        assert all(check["passed"] for check in solved["checks"]), solved


def button(page, name):
    return page.locator(f"{EDITOR} [name={name}]")


def press(page, name, code=None):
    """Press Run or Check, and return the sentence and the details that come."""
    if code is not None:
        page.fill(f"{EDITOR} textarea", code)
    button(page, name).click()
    expect(button(page, "stop")).to_be_hidden(timeout=PATIENCE)
    details = " ".join(page.inner_text(f"{EDITOR} .editor-result").split())
    return page.inner_text(f"{EDITOR} [role=status]"), details


def findings(page):
    report = Axe().run(page, context=EDITOR).response
    return [finding["id"] for finding in report["violations"]]


def test_a_reader_runs_errs_stops_a_loop_and_solves_it(visit):
    page = visit(MODEL, color_scheme="light")
    status = page.locator(f"{EDITOR} [role=status]")
    assert press(page, "run") == ("Finished.", "None")
    assert "Is a return missing?" in press(page, "check")[0]
    assert "nothing printed" in press(page, "run", "a = 1")[0]
    assert "a function named manhattan" in press(page, "check")[0]
    archive = "from mlbook import datasets\nprint(datasets.archive('ru')[0].sum())"
    assert float(press(page, "run", archive)[1]) == datasets.archive()[0].sum()
    assert press(page, "run", "import pandas")[1].startswith(
        "Line 1: import pandas ModuleNotFoundError: No module named 'pandas' Only NumPy"
    )
    assert "There is no input() here" in press(page, "run", "input()")[1]
    assert "RecursionError" in press(page, "run", "def f(): f()\nf()")[1]
    assert press(page, "run", "print('a' * 99999)")[1].endswith("is cut here.")

    markup = "'<img src=x>'"
    code = (
        f"{HEAD}print({markup})\n    assert len(X) == 2, {markup}\n    return {markup}"
    )
    assert press(page, "check", code)[1].count("<img src=x>") >= 5
    assert page.locator(f"{EDITOR} img").count() == 0
    assert findings(page) == []

    press(page, "run", "import numpy as np\nnp.abs = 3")
    assert press(page, "check", RIGHT)[0] == SOLVED
    page.locator(f"{EDITOR} textarea").press("x")
    expect(status).to_have_text("The code has changed. Check it again.")
    for path in MODEL, "ru/" + MODEL:
        tab = page.context.new_page()
        tab.goto(page.url.replace(MODEL, path))
        total = tab.locator("section.editor").count()
        badge = tab.locator("a.md-nav__link--active .solved")
        expect(badge).to_have_text(f"1/{total}")
        assert tab.locator(".solved").count() == 1
    expect(badge).to_have_attribute("aria-label", f"Решено упражнений: 1/{total}")

    page.fill(f"{EDITOR} textarea", "while True: print('again')")
    page.keyboard.press("Control+Enter")
    expect(status).to_contain_text("may be endless", timeout=PATIENCE)
    button(page, "stop").press("Enter")
    expect(status).to_have_text("Stopped.")
    expect(button(page, "run")).to_be_focused()
    assert "Python itself stopped" in press(page, "run", "import os\nos._exit(1)")[0]


def test_a_failed_check_speaks_russian_on_a_phone_in_the_dark(visit):
    page = visit("ru/" + MODEL, width=360, color_scheme="dark", has_touch=True)
    lookup = "return [3.5, 3.5] if len(X) == 2 else [0, 2, 2]"
    sentence, details = press(page, "check", HEAD + lookup)
    assert sentence == "Пройдено проверок: 2 из 3."
    assert re.search(r"ошибается: manhattan\(np.+ Ожидалось .+ Получено", details)
    press(page, "check", f"{HEAD}print('{'w' * 200}')\n    return '{'w' * 200}'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert findings(page) == []


def test_a_download_that_fails_is_cut_or_hangs_can_be_retried(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        page.goto(address + MODEL)
        status = page.locator(f"{EDITOR} [role=status]")
        for lost, answer in (
            ("files.json", lambda route: route.fulfill(status=503)),
            ("*.wasm", lambda route: route.abort()),
            ("*.wasm", lambda route: route.fulfill(body=b"\0asm")),
        ):
            context.route(f"**/{lost}", answer)
            assert press(page, "run")[0].startswith("Python did not load.")
            context.unroute(f"**/{lost}")

        held = []
        context.route("**/*.wasm", lambda route: held.append(route))
        button(page, "run").click()
        loading = page.locator(f"{EDITOR} .editor-loading")
        expect(loading).to_have_text(re.compile(r"^[1-9]\d? of \d\d MB$"))
        while "did not load" not in status.inner_text():
            page.clock.fast_forward("00:31")
        expect(loading).to_be_hidden()
        context.unroute("**/*.wasm")

        context.route("**/worker.js", lambda route: route.abort())
        assert press(page, "run")[0].startswith("Python did not load.")
        context.unroute("**/worker.js")
        context.route("**/runtime/*", lambda route: route.abort())  # all has arrived
        assert press(page, "run") == ("Finished.", "None")


def test_python_is_not_fetched_before_the_first_click(visit):
    page = visit(MODEL)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload()
    page.fill(f"{EDITOR} textarea", RIGHT)
    page.wait_for_load_state("networkidle")
    assert [url for url in asked if "exercise/editor.js" in url]
    assert [url for url in asked if "/runtime/" in url or ".whl" in url] == []
    with page.context.expect_event("request", lambda sent: "/runtime/" in sent.url):
        button(page, "run").click()


def test_a_released_draft_comes_back_and_a_reset_can_be_undone(visit):
    page = visit(MODEL)
    field = page.locator(f"{EDITOR} textarea")
    starter, draft = field.input_value(), f'["мой"]\n\t{RIGHT}\n\n'
    keep = "code => localStorage[`mlbook:${location.pathname}:manhattan`] = code"
    page.evaluate(keep, draft)
    page.reload()
    expect(field).to_have_value(draft)
    for label, code in ("Reset", starter), ("Undo", draft), ("Reset", starter):
        expect(button(page, "reset")).to_have_text(label)
        button(page, "reset").click()
        expect(field).to_have_value(code)
    field.press("x")
    page.reload()
    page.get_by_text("Earlier versions of your code").click()
    assert findings(page) == []
    page.get_by_role("button", name="Bring this version back").click()
    expect(field).to_have_value(draft)


def test_a_second_tab_loses_nothing_that_was_typed_in_the_first(visit):
    first = visit(MODEL)
    second = first.context.new_page()
    second.goto(first.url)
    one, two = (page.locator(f"{EDITOR} textarea") for page in (first, second))
    one.fill(RIGHT)
    expect(two).to_have_value(RIGHT)
    button(second, "reset").click()
    first.wait_for_function(
        "code => Object.values(localStorage).includes(code)", arg=RIGHT
    )
    expect(two).not_to_have_value(RIGHT)
    two.fill("other = 1")
    expect(one).to_have_value(RIGHT)
    one.fill(RIGHT + " ")
    first.reload()
    expect(one).to_have_value(RIGHT + " ")
    assert "other = 1" in first.locator(".editor-earlier pre").all_text_contents()


def test_the_book_works_where_storage_is_full_or_refused(visit):
    page = visit(MODEL, color_scheme="dark")
    field = page.locator(f"{EDITOR} textarea")
    page.evaluate(FILL_STORAGE)
    field.fill(RIGHT)
    page.add_init_script(REFUSE_STORAGE)
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_title("Switch to the light theme").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    field.fill(RIGHT)
    for _ in "Reset", "Undo":
        button(page, "reset").click()
    expect(field).to_have_value(RIGHT)


def test_the_keyboard_indents_and_is_never_trapped(visit):
    page = visit(MODEL)
    field, keys = page.locator(f"{EDITOR} textarea"), page.keyboard
    expect(field).to_be_visible()
    button(page, "run").focus()
    keys.press("Shift+Tab")
    expect(field).to_be_focused()
    keys.press("Tab")
    expect(button(page, "run")).to_be_focused()

    field.fill("")
    keys.type("if a:\nb\n")
    keys.press("Backspace")
    keys.type("c")
    for key, code in (
        ("Tab", "if a:\n    b\n    c"),
        ("Control+a", "if a:\n    b\n    c"),
        ("Shift+Tab", "if a:\nb\nc"),
        ("Control+z", "if a:\n    b\n    c"),
    ):
        keys.press(key.replace("Control", "ControlOrMeta"))
        expect(field).to_have_value(code)
    assert page.text_content(f"{EDITOR} .editor-code pre") == code + "\n"
    keys.press("Escape")
    keys.press("Tab")
    expect(button(page, "run")).to_be_focused()


def test_the_caret_stays_in_view_and_over_its_letters_on_a_long_line(visit):
    page = visit(MODEL, width=360)
    page.fill(f"{EDITOR} textarea", "")
    page.keyboard.type("a" * 70)
    scrolled = "node => node.scrollLeft + node.scrollTop"
    assert page.eval_on_selector(f"{EDITOR} textarea", scrolled) == 0
    left = "node => node.scrollWidth - node.scrollLeft - node.clientWidth"
    assert page.eval_on_selector(f"{EDITOR} .editor-code", left) < 40


def test_paper_and_a_browser_without_scripts_get_the_task_alone(visit):
    printed, plain = visit(MODEL), visit(MODEL, java_script_enabled=False)
    expect(printed.locator(EDITOR)).to_be_visible()
    printed.emulate_media(media="print")
    for page in printed, plain:
        expect(page.locator(".exercise.run").first).to_be_visible()
        expect(page.locator(EDITOR)).to_be_hidden()


def test_a_quiz_gives_nothing_away_and_works_by_keyboard_without_scripts(visit):
    page = visit("ru/" + MODEL, java_script_enabled=False)
    quiz = page.locator(".quiz").first
    looks = """options => options.map(option => JSON.stringify(
        [[option], [option.firstElementChild], [option.firstElementChild, "::before"]]
            .map(part => getComputedStyle(...part))
            .map(s => [s.color, s.background, s.border, s.content, s.font])))"""
    assert len(set(quiz.locator("details").evaluate_all(looks))) == 1
    assert "ерно." not in quiz.inner_text()
    for kind, verdict in ("wrong", "Неверно."), ("right", "Верно."):
        option = quiz.locator(f".{kind}").first
        option.locator("summary").press("Enter")
        expect(option.get_by_text(verdict, exact=True)).to_be_visible()
