"""Each explorable, by each device, in every state, and where it cannot run."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.publish.browser.audit import FIGURE_FAULTS, serious_findings
from tests.publish.browser.sentences import ORACLES, numbers

DOCS = Path(__file__).parents[3] / "docs"
SLUGS = list(ORACLES)
PAGES = [folder + slug for slug in SLUGS for folder in ("", "ru/")]
FORM = ".explorable form"
FETCHED = "performance.getEntriesByType('resource').map(entry => entry.name)"
TWO_FRAMES = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    await new Promise(done => setTimeout(done, 100));
}"""
# The rest of the page is audited in `test_pages.py`.
ALONE = """form => {
    const others = ".md-sidebar, article > :not(.explorable), .explorable > :not(form)";
    document.querySelectorAll(others).forEach(node => node.remove());
}"""
# Visits every state through the controls themselves, outermost button first.
SWEEP = """(form, controls) => {
    const faultsNow = FAULTS, states = [], faults = new Set(), measured = new Set();
    const widgets = [...form.querySelectorAll("fieldset")];
    widgets.sort((a, b) => b.matches(".button") - a.matches(".button"));
    function* places(widget) {
        const range = widget.querySelector("[type=range]");
        const [less, more] = widget.querySelectorAll("button");
        const {words, start} = controls[widget.dataset.control];
        if (range) for (let i = 0; i <= range.max; i++) {
            range.value = i;
            range.dispatchEvent(new Event("input"));
            yield i;
        } else if (widget.matches(".choice")) {
            if (words[start] === "") yield start;
            for (const radio of widget.querySelectorAll("input:enabled")) {
                radio.click();
                yield Number(radio.value);
            }
        } else {
            if (more) words.forEach(() => less.click());
            for (const i of words.keys()) { yield i; (more ?? less).click(); }
        }
    }
    (function visit([widget, ...rest], setting) {
        if (widget) {
            const name = widget.dataset.control;
            for (const i of places(widget))
                visit(rest, {...setting, [name]: controls[name].words[i]});
            return;
        }
        states.push([setting, form.querySelector(".sentence").textContent]);
        const texts = [...form.querySelectorAll("text")].map(t => t.outerHTML).join();
        if (measured.has(texts)) return;
        measured.add(texts);
        faultsNow().forEach(fault => faults.add(fault));
        const {width, height} = form.querySelector("svg").viewBox.baseVal;
        for (const mark of form.querySelectorAll("svg > path")) {
            const box = mark.getBBox();
            const [x, y = 0] = mark.style.translate.split(" ").map(parseFloat);
            if (Math.min(x + box.x, y + box.y) < -20
                || x + box.x + box.width > width + 20
                || y + box.y + box.height > height + 20)
                faults.add(`strays, unclipped: ${mark.classList}`);
        }
        for (const part of form.querySelectorAll("p, fieldset, button, label"))
            if (part.scrollWidth > part.clientWidth + 1)
                faults.add(`overflows: ${part.textContent}`);
    })(widgets, {});
    return [states, [...faults]];
}""".replace("FAULTS", FIGURE_FAULTS.replace("figure svg", f"{FORM} svg"))


def wake(page):
    """Scroll until the explorable comes alive."""
    form = page.locator(FORM)
    form.evaluate("form => form.scrollIntoView({block: 'center'})")
    page.wait_for_selector(f"{FORM}.live")
    page.evaluate("document.fonts.ready")
    return form


@pytest.fixture
def live(visit):
    return lambda path, **options: wake(
        visit(f"{path}/", reduced_motion="reduce", **options)
    )


def said(form):
    return form.get_by_role("status").text_content().replace("\xa0", " ")


def picture(form):
    return form.locator("svg").inner_html()


def control(form, name):
    return form.locator(f'[data-control="{name}"]')


def middle(locator, across=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def swipe(page, start, end):
    """A finger's drag, which the browser may take for scrolling."""
    session = page.context.new_cdp_session(page)
    for i in range(11):
        x, y = (a + (b - a) * i / 10 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if i else "touchStart"
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_these_are_all_the_explorables_of_the_book():
    declared = {
        page.relative_to(DOCS / "en").with_suffix("").as_posix()
        for page in (DOCS / "en").rglob("*.md")
        if "explorable(" in page.read_text("utf-8")
    }
    assert declared == set(SLUGS)


@pytest.mark.parametrize("path", PAGES)
def test_every_state_fits_a_phone_and_says_what_the_oracle_does(revisit, site, path):
    lang = "ru" if path.startswith("ru/") else "en"
    form = wake(revisit(f"{path}/", 360, {"ru": "dark", "en": "light"}[lang]))
    file = site / path / form.get_attribute("data-states")
    controls = json.loads(file.resolve().read_bytes())["controls"]
    form.evaluate(ALONE)
    states, faults = form.evaluate(SWEEP, controls)
    assert faults == []
    assert form.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_findings(form.page) == []
    form.page.set_viewport_size({"width": 1366, "height": 650})
    top, end, header = (
        form.page.locator(part).bounding_box()
        for part in (f"{FORM} svg", f"{FORM} .sentence", ".md-header")
    )
    assert end["y"] + end["height"] - top["y"] <= 650 - header["height"]
    count, oracle = ORACLES[path.removeprefix("ru/")](lang)
    assert len(states) == count
    for setting, sentence in states:
        values, words = oracle(**setting)
        found = numbers(sentence, lang)
        assert len(found) == len(values), sentence
        for (shown, rounding), value in zip(found, values, strict=True):
            assert shown == pytest.approx(value, abs=rounding, rel=1e-9), sentence
        assert words in sentence
        assert lang == "en" or not re.search("[a-z]{2}", sentence)


def operate(widget, device, forwards):
    page, kind = widget.page, widget.get_attribute("class")
    if device == "keyboard":
        for _ in range(5):
            page.keyboard.press("Tab")
            if widget.locator(":focus").count():
                break
        page.keyboard.press("Enter" if kind in ("button", "counter") else "ArrowRight")
        return
    target = widget.locator("input:not(:checked), button").first
    if kind == "counter":
        target = widget.locator("button").last
    target.scroll_into_view_if_needed()
    press = page.touchscreen.tap if device == "touch" else page.mouse.click
    press(*middle(target, 0.85 if forwards else 0.3))


@pytest.mark.parametrize("slug", [s for s in SLUGS if s != "trees/intuition"])
def test_each_control_answers_to_each_device(live, slug):
    form = live(slug, width=360, has_touch=True)
    form.locator("svg").click(position={"x": 3, "y": 3})  # Tab goes on from here
    for device in "keyboard", "mouse", "touch":
        for widget in form.locator("fieldset").all():
            before = said(form), picture(form)
            operate(widget, device, forwards=device == "mouse")
            expect(form.get_by_role("status")).not_to_have_text(before[0])
            assert picture(form) != before[1], device


@pytest.mark.parametrize("slug", SLUGS)
def test_states_wait_for_the_reader_then_follow_the_theme_and_stay_out_of_print(
    visit, address, slug
):
    page = visit(f"ru/{slug}/", color_scheme="light", reduced_motion="reduce")
    page.evaluate(TWO_FRAMES)
    names = {url.removeprefix(address) for url in page.evaluate(FETCHED)}
    assert "assets/explorable/explorable.js" in names
    assert not any(re.search(r"explorable/\w+\.json", name) for name in names)

    form, figure = wake(page), page.locator(".explorable figure svg")
    assert form.get_by_role("status").get_attribute("aria-live") == "polite"
    fills = "svg => [...svg.children].map(mark => getComputedStyle(mark).color)"
    light = form.locator("svg").evaluate(fills)
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    dark = form.locator("svg").evaluate(fills)
    assert light and all(a != b for a, b in zip(light, dark, strict=True))

    page.emulate_media(media="print")
    expect(figure).to_be_visible()
    assert form.bounding_box() is None


def test_the_tree_is_walked_by_keyboard_and_by_finger(live):
    form = live("trees/intuition", width=360, has_touch=True)
    form.locator("svg").click(position={"x": 3, "y": 3})
    for key in ["Tab", "ArrowRight"] * 3:
        form.page.keyboard.press(key)
    assert said(form).endswith("Lazy? No. You have reached a leaf. The plan: Study.")
    control(form, "third").get_by_label("Yes").tap()
    assert said(form).endswith("The plan: TV.")
    control(form, "first").get_by_label("Yes").tap()
    assert said(form) == "Party? Yes. You have reached a leaf. The plan: Party."


def test_the_mouse_drags_the_student_and_lets_go(live):
    form = live("first-project/neighbours")
    mouse, (x, y) = form.page.mouse, middle(form.locator(".handle"))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 400, y + 300, steps=4)  # out of the picture
    mouse.up()
    mouse.move(x, y)
    assert said(form).startswith("He missed 78 hours, and his grade is 60.")
    slider = control(form, "hours").get_by_role("slider")
    assert slider.get_attribute("aria-valuetext") == "78"


def test_a_finger_drags_the_star_taps_the_plot_and_scrolls_elsewhere(live):
    form = live("first-project/neighbours", width=360, has_touch=True)
    page, (x, y) = form.page, middle(form.locator(".handle"))
    top, unit = page.evaluate("scrollY"), 250 / 44
    swipe(page, (x, y), (x, y - 10 * unit))
    assert said(form).startswith("He missed 60 hours, and his grade is 90.")
    assert page.evaluate("scrollY") == top
    page.touchscreen.tap(x - 10 * unit, y)
    expect(form.get_by_role("status")).to_contain_text("50 hours, and his grade is 80")
    swipe(page, (x - 10 * unit, y - 60), (x - 16 * unit, y - 60))
    expect(form.get_by_role("status")).to_contain_text("He missed 44 hours")
    before = said(form)
    swipe(page, (x + 60, y + 80), (x + 60, y - 80))
    page.wait_for_function(f"scrollY > {top}")
    assert said(form) == before


def test_the_tree_is_walked_by_its_own_branches_and_back(live):
    form = live("trees/intuition")

    def press(words):
        form.page.mouse.click(*middle(form.locator(f'text:text-is("{words}")').first))

    expect(control(form, "second").locator("input").first).to_be_disabled()
    press("No")
    press("None")
    assert said(form).endswith("The plan: Pub.")
    expect(control(form, "second").get_by_label("None")).to_be_checked()
    press("Party?")
    assert said(form) == "The tree asks “Party?”"
    assert form.locator("input:checked").count() == 0


def test_play_runs_to_the_last_step_of_this_start_and_pause_holds(live):
    form = live("beyond/clustering")
    clock, step = form.page.clock, control(form, "step").locator(".value")
    clock.install(time=0)
    clock.pause_at(60_000)
    form.get_by_role("button", name="Play").click()
    expect(form.get_by_role("status")).to_have_attribute("aria-busy", "true")
    form.get_by_role("button", name="Pause").click()
    clock.run_for(60_000)
    expect(step).to_have_text("0: clusters")
    form.get_by_role("button", name="Play").click()
    clock.run_for(60_000)
    assert "The centroids rest" in said(form)
    expect(form.get_by_role("status")).to_have_attribute("aria-busy", "false")
    expect(form.get_by_role("button", name="Forward")).to_be_disabled()
    form.get_by_role("button", name="Back").click()
    assert "The centroids rest" not in said(form)
    form.get_by_role("button", name="Another start").click()
    expect(step).to_have_text("0: centroids")


def test_without_scripts_a_figure_remains_and_nothing_invites(visit, address):
    page = visit(f"{SLUGS[0]}/", java_script_enabled=False)
    for slug in SLUGS:
        page.goto(f"{address}{slug}/")
        expect(page.locator(".explorable figure svg")).to_be_visible()
        assert page.locator(FORM).bounding_box() is None


@pytest.mark.parametrize("trouble", ["cut", "503", "hang"])
def test_states_that_do_not_arrive_leave_one_line_and_a_retry(
    browser, address, trouble
):
    answer = {
        "cut": lambda route: route.abort(),
        "503": lambda route: route.fulfill(status=503, json={}),
        "hang": lambda route: None,
    }[trouble]
    with browser.new_page() as page:
        page.route("**/explorable/*.json", answer, times=1)
        page.goto(address + "trees/regression/")
        form = page.locator(FORM)
        form.get_by_role("slider").focus()
        retry = form.get_by_role("button", name="Try again")
        expect(retry).to_be_focused(timeout=20_000)
        assert form.bounding_box()["height"] < 80
        retry.press("Enter")
        expect(form.get_by_role("status")).to_contain_text("At depth")
        expect(form.get_by_role("slider")).to_be_focused()


def test_tab_reaches_a_figure_that_is_still_far_down_the_page(visit):
    page = visit("beyond/regression/")
    assert page.locator(f"{FORM}.live").count() == 0
    page.locator(f"{FORM} .invitation").evaluate(
        "start => { start.tabIndex = -1; start.focus({preventScroll: true}) }"
    )
    page.keyboard.press("Tab")
    expect(page.locator(f"{FORM}.live :focus")).to_have_count(1)


def test_a_finger_scrolls_from_a_slider_without_moving_it(live):
    form = live("trees/regression", width=360, has_touch=True)
    page, before = form.page, said(form)
    slider = form.get_by_role("slider")
    slider.scroll_into_view_if_needed()
    top, place, (x, y) = (
        page.evaluate("scrollY"),
        slider.input_value(),
        middle(slider, 0.1),
    )
    swipe(page, (x, y), (x + 8, y - 120))
    page.wait_for_function(f"scrollY > {top}")
    page.wait_for_timeout(1000)  # for the page to come to rest
    assert (said(form), slider.input_value()) == (before, place)
    swipe(page, middle(slider, 0.5), middle(slider, 0.01))
    expect(form.get_by_role("status")).to_contain_text("At depth 0")


def test_a_path_that_leaves_its_plot_is_not_drawn_in_the_other(live):
    form = live("beyond/regression")
    control(form, "rate").get_by_label("0.05").check()
    control(form, "step").get_by_role("slider").fill("14")
    form.locator("svg").scroll_into_view_if_needed()
    heights = form.locator("svg").evaluate("""svg => {
        const trails = [...svg.querySelectorAll("g > .line.orange.thin")];
        for (const trail of trails) trail.style.pointerEvents = "stroke";
        const points = trails.flatMap(trail => Array.from({length: 400}, (_, i) =>
            trail.getPointAtLength(trail.getTotalLength() * i / 400)));
        const drawn = points.filter(point => {
            const {x, y} = point.matrixTransform(svg.getScreenCTM());
            return trails.includes(document.elementFromPoint(x, y));
        });
        return [points, drawn].map(some => Math.max(...some.map(point => point.y)));
    }""")
    assert heights[0] > 202 and 150 < heights[1] < 163  # the plots' edges


def test_a_slider_counts_in_the_chosen_unit(live):
    form = live("first-project/neighbours")
    control(form, "unit").get_by_label("minutes").check()
    slider = form.get_by_role("slider", name="Minutes missed")
    expect(slider).to_have_attribute("aria-valuetext", "3,600")
    assert "hours" not in control(form, "hours").inner_text().lower()
