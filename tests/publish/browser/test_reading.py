"""Getting round the site: languages, themes and lost pages."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

CHAPTER = "first-project/neighbours/"


@pytest.mark.parametrize("path", ["", CHAPTER, "labs/penguins/"])
def test_the_language_switch_stays_on_the_page(visit, address, path):
    page = visit(path)
    page.click(".language")
    expect(page).to_have_url(f"{address}ru/{path}")
    page.click(".language")
    expect(page).to_have_url(address + path)


def test_the_language_switch_keeps_the_section_being_read(visit, address):
    page = visit(CHAPTER + "#recap")
    page.click(".language")
    expect(page).to_have_url(f"{address}ru/{CHAPTER}#recap")
    heading = page.locator("article h2").nth(1)
    anchor = heading.get_attribute("id")
    heading.evaluate("heading => { heading.scrollIntoView(); scrollBy(0, 100) }")
    marked = page.locator(".md-sidebar--secondary .md-nav__link--active")
    expect(marked).to_have_attribute("href", f"#{anchor}")
    page.click(".language")
    expect(page).to_have_url(f"{address}{CHAPTER}#{anchor}")


def test_a_table_is_shaded_on_the_side_where_it_goes_on(visit):
    def shaded(table):
        """Whether the top row of pixels is darker at each end than in the middle."""
        picture = Image.open(BytesIO(table.screenshot())).convert("L")
        left, middle, right = (
            picture.getpixel((x, 3)) for x in (1, picture.width // 2, picture.width - 2)
        )
        return left < middle - 20, right < middle - 20

    table = visit("ru/labs/penguins/", width=360).locator(".table").first
    assert shaded(table) == (False, True)
    table.evaluate("table => table.scrollLeft = 1000")
    assert shaded(table) == (True, False)
    assert shaded(visit("labs/penguins/").locator(".table").first) == (False, False)


def test_a_formula_keeps_its_digits_when_a_phone_lays_it_out_again(visit):
    page = visit("trees/regression/", width=360)
    page.add_style_tag(content="article * { content-visibility: visible !important }")
    page.screenshot(full_page=True, type="jpeg")
    cut = """numbers => numbers.filter(number => {
        const digits = new Range();
        digits.selectNodeContents(number);
        return digits.getBoundingClientRect().width < number.clientWidth - 2;
    }).length"""
    numbers = page.locator("div.formula mn")
    assert numbers.count() and numbers.evaluate_all(cut) == 0


def test_previous_and_next_stay_in_the_language(visit, address):
    page = visit("ru/" + CHAPTER)
    page.click(".md-footer__link--next")
    expect(page).to_have_url(f"{address}ru/first-project/loss/")
    page.click(".md-footer__link--prev")
    expect(page).to_have_url(f"{address}ru/{CHAPTER}")


def test_the_theme_switch_recolours_figures_and_is_remembered(visit, address):
    page = visit(CHAPTER, color_scheme="light")
    label = page.locator("figure svg text[style*=fig-ink]").first
    expect(label).to_have_css("fill", "rgb(36, 33, 29)")
    page.get_by_title("Switch to the dark theme").click()
    expect(label).to_have_css("fill", "rgb(231, 227, 219)")
    for path in "ru/", "no/such/page/":
        page.goto(address + path)
        expect(page.locator("body")).to_have_css("background-color", "rgb(26, 28, 32)")


def test_the_lost_page_follows_the_systems_theme(visit):
    body = visit("no/such/page/", color_scheme="dark").locator("body")
    expect(body).to_have_css("background-color", "rgb(26, 28, 32)")


def test_the_copy_button_copies_the_block(visit):
    page = visit(CHAPTER, permissions=["clipboard-read", "clipboard-write"])
    block = page.locator(".language-python").first
    block.locator(".md-code__button").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert (
        copied.splitlines() == block.locator("code").inner_text().strip().splitlines()
    )


def test_a_solution_is_folded_until_asked_for(visit):
    solution = visit(CHAPTER).locator("details.solution").first
    expect(solution.locator("p").first).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("p").first).to_be_visible()


def test_a_lost_reader_finds_the_way_home(visit, address):
    page = visit("no/such/page/")
    expect(page.locator("article")).to_have_css("font-family", re.compile("Literata"))
    page.get_by_text("Перейти к началу книги").click()
    expect(page).to_have_url(f"{address}ru/")
