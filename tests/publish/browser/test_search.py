"""The search, tried on every name in the glossary, and used as a reader uses it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mlbook.language import LANGUAGES
from publish import addresses
from tests.book.test_glossary import ENTRY, glossary

QUESTIONS = {
    "en": ["{}?", "What is {}?", "what does {} mean"],
    "ru": ["{}?", "Что такое {}?", "как работает {}"],
}
AMERICAN = {
    "neighbour": "neighbor",
    "centre": "center",
    "isation": "ization",
    "ardise": "ardize",
    "alise": "alize",
    "labell": "label",
}
# What the glossary names comes first, so Pagefind need not be asked for every wording.
FIRST_HITS = """async ([module, queries, whole]) => {
    const { find, inGlossary } = await import(module), hits = [];
    for (const query of queries) {
        const [[named]] = whole.includes(query) ? [[]] : await inGlossary(query);
        hits.push(named ?? (await find(query))[0] ?? {});
    }
    return hits;
}"""


def names(lang):
    """The sections that teach each term and synonym. A term beats a synonym."""
    terms, synonyms = {}, {}
    for term, _, _, definition in ENTRY.findall(glossary(lang)):
        file, anchor = re.search(r"\]\(\.\./(.+?)#(.+?)\)", definition).groups()
        place = f"{addresses.page(f'{lang}/{file}')}#{anchor}"
        terms.setdefault(term.lower(), set()).add(place)
        also = re.search(r"(?:Also|Также): (.+?\*)\.", " ".join(definition.split()))
        for name in re.findall(r"\*(.+?)\*", also[1] if also else ""):
            synonyms.setdefault(name.lower(), set()).add(place)
    assert len(terms) > 50
    return synonyms | terms


def spellings(name):
    american = re.sub("|".join(AMERICAN), lambda part: AMERICAN[part[0]], name)
    return {name, american, name.replace("ё", "е"), name.replace("-", "")}


def first_hits(page, address, queries, whole=None):
    module = f"{address}assets/search/find.js"
    hits = page.evaluate(FIRST_HITS, [module, list(queries), list(whole or queries)])
    return [hit.get("url", "").removeprefix(address) for hit in hits]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_name_in_the_glossary_leads_first_to_its_section(visit, address, lang):
    wanted = {
        query: places
        for name, places in names(lang).items()
        for query in [*spellings(name), *(q.format(name) for q in QUESTIONS[lang])]
    }
    found = first_hits(visit(addresses.home(lang)), address, wanted, names(lang))
    pairs = zip(wanted, found, strict=True)
    wrong = [f"{query}: {hit}" for query, hit in pairs if hit not in wanted[query]]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    "folder, chapters",
    [
        (
            "",
            {
                "k-means": "beyond/clustering",
                "k-NN": "first-project/neighbours",
                "neighbors": "first-project/neighbours",
                "overfitted": "first-project/overfitting",
                "hyperparam": "first-project/neighbours",
                "how can I avoid overfitting in my model": "first-project/overfitting",
                "Gentoo": "labs/penguins",
            },
        ),
        (
            "ru/",
            {
                "переобучениями": "first-project/overfitting",
                "матрицу ошибок": "first-project/loss",
                "Евклидовыми": "first-project/neighbours",
                "kNN": "first-project/neighbours",
                "пингвинами": "labs/penguins",
            },
        ),
    ],
    ids=["en", "ru"],
)
def test_other_forms_and_other_words_find_their_page(visit, address, folder, chapters):
    found = first_hits(visit(f"{folder}trees/gini/"), address, chapters)
    pages = [hit.partition("#")[0] for hit in found]
    assert pages == [f"{folder}{slug}/" for slug in chapters.values()]


def test_the_keyboard_opens_walks_and_closes_the_search(visit, served, address):
    served.clear()
    page = visit("trees/gini/")
    assert [file for file in served if file.parent.name in ("pagefind", "search")] == []
    page.keyboard.press("/")
    page.keyboard.type("overfitting")
    hits = page.locator("#search-box [aria-busy=false] a")
    expect(hits.nth(3)).to_be_visible(timeout=20_000)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(hits.nth(1)).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#search-box")).to_be_hidden()
    page.keyboard.press("/")
    page.keyboard.type("hyperparameter\n")
    expect(page).to_have_url(re.compile(f"{address}first-project/neighbours/#"))


def test_a_phone_shows_short_hits_in_its_own_language(visit, address):
    page = visit("ru/", width=360, has_touch=True, color_scheme="dark")
    page.tap("#open-search")
    page.keyboard.type("матрица ошибок")
    hits = page.locator("#search-box [aria-busy=false] a")
    expect(hits.nth(1)).to_be_visible(timeout=20_000)
    for hit in hits.all():
        assert hit.get_attribute("href").startswith(f"{address}ru/")
        assert hit.bounding_box()["height"] < 150
    assert Axe().run(page, context="#search-box").response["violations"] == []
    page.fill("#search-box input", "ъъъъ")
    expect(page.locator("#search-box [role=status]")).to_contain_text("не найден")
    page.get_by_title("Закрыть").tap()
    expect(page.locator("#search-box")).to_be_hidden()
