"""The whole book on paper."""

import re
import shutil

import pytest
from filelock import FileLock
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from mlbook.language import LANGUAGES, say
from publish import addresses
from publish.editions import pdf
from tests.parsing import parsed
from tests.publish.browser.test_pages import PAGES
from tests.serving import SITE_URL


def letters(text):
    return re.sub(r"\W", "", text)


@pytest.fixture(scope="module", params=LANGUAGES)
def book(request, site, browser, common):
    """A language, the HTML of its pages, and its PDF as the home page links to it."""
    lang = request.param
    published = common / f"printed-{lang}"
    with FileLock(published.with_suffix(".lock")):
        if not published.exists():
            pdf.publish(shutil.copytree(site, published), browser, lang)
    home, *paths = (path for path in PAGES if path.startswith("ru/") == (lang == "ru"))
    articles = [parsed(site / path / "index.html").article for path in paths]
    link = parsed(published / home / "index.html").select_one("a.pdf:not([hidden])")
    return lang, articles, PdfReader(published / home / link["href"])


@pytest.fixture(scope="module")
def texts(book):
    """The text of each page. PDFium is far quicker than pypdf at reading it."""
    with PdfDocument(book[2].stream.getvalue()) as whole:
        return [page.get_textpage().get_text_range() for page in whole]


def bookmarks(reader, level):
    """The page number of each bookmark on one level of the outline, by its letters."""
    return {
        letters(item.title): reader.get_destination_page_number(item) + 1
        for item in level
        if not isinstance(item, list)
    }


def test_a_site_without_the_pdf_does_not_offer_it(visit, site):
    assert list(site.rglob("*.pdf")) == []
    for path in "", "ru/":
        link = visit(path).locator("a.pdf")
        assert link.is_hidden() and link.get_attribute("href") is None


def test_the_cover_gives_the_sites_address(book, texts):
    lang, _, _ = book
    assert texts[0].endswith(SITE_URL + addresses.home(lang))


def test_bookmarks_and_contents_lead_to_every_chapter(book, texts):
    _, articles, reader = book
    starts = bookmarks(reader, reader.outline)
    inner = (level for level in reader.outline if isinstance(level, list))
    sections = [[], *(list(bookmarks(reader, level)) for level in inner)]
    contents = letters("".join(page.extract_text() for page in reader.pages[1:3]))
    for article in articles:
        title = letters(article.h1.get_text())
        assert f"{title}{starts[title]}" in contents
        assert title in letters(texts[starts[title] - 1])
        headings = [letters(heading.get_text()) for heading in article.select("h2")]
        assert headings in sections


def test_solutions_stand_at_the_back_on_the_pages_cited(book, texts):
    lang, articles, reader = book
    back = bookmarks(reader, reader.outline)[say("Solutions", lang)]
    phrase = r"\s*".join(say("Solution on page", lang).split())
    cited = [int(n) for n in re.findall(rf"{phrase}\s*(\d+)", " ".join(texts))]
    solved = [box for article in articles for box in article.select(".solution")]
    assert len(cited) == len(solved) > 0
    assert back <= cited[0] and cited == sorted(cited) and cited[-1] <= len(texts)
    for box in solved:
        title = letters(box.find_previous(class_="admonition-title").get_text())
        assert any(title in letters(texts[number - 1]) for number in cited)


def test_figures_and_formulas_are_printed(book, texts):
    _, articles, reader = book
    starts = bookmarks(reader, reader.outline)
    [chapter] = (article for article in articles if article.h1["id"] == "neighbours")
    first = starts[letters(chapter.h1.get_text())]
    text = letters("".join(texts[first - 1 : first + 6]))
    for label in chapter.select("figure svg text"):
        assert letters(label.get_text()) in text
    assert "𝑑𝑎1𝑏12𝑎2𝑏22" in text  # the distance, in the maths font's own letters


def test_a_folded_note_is_printed_open(book, texts):
    _, articles, _ = book
    notes = [note for article in articles for note in article.select("details.note")]
    text = letters("".join(texts))
    assert notes
    for note in notes:
        assert letters(note.p.find(string=True))[:30] in text
