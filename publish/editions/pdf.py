"""Print a built site as one PDF a language. Run as a module, it takes the folder."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from playwright.sync_api import Browser, Page, Playwright, sync_playwright
from pypdf import PdfReader

from mlbook.language import LANGUAGES, say
from publish import addresses, styles
from publish.exercises import paper

OFFER = '<a class="pdf" hidden'  # on the home page: a link, once there is a file
SCREEN_ONLY = (
    "script, link, form, .headerlink, .md-button, .download, .editor, [hidden]"
)
AROUND_ARTICLE = re.compile(r"<body.*?(?=<article)|(?<=</article>).*", re.S)
# Most of a page's tags are in these, which go to paper as they are, unparsed.
BULKY = re.compile(r"<(svg|pre|math)\b.*?</\1>", re.S)


def chromium(playwright: Playwright) -> Browser:
    """The Chromium named by CHROMIUM, or installed by Playwright, or on PATH."""
    own = Path(playwright.chromium.executable_path).exists()
    # The shell has no windows, tabs or toolbars to start.
    system = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = os.environ.get("CHROMIUM") or (None if own else system)
    return playwright.chromium.launch(executable_path=path)


def publish(site: Path, browser: Browser, lang: str) -> None:
    """Write `mlbook-<lang>.pdf` beside the language's home page, and link to it."""
    home = addresses.home(lang)
    name = f"mlbook-{lang}.pdf"
    with TemporaryDirectory() as folder, browser.new_page() as tab:
        file = Path(folder, "book.html")
        file.write_text(_combined(site, home, lang), "utf-8")
        tab.goto(file.as_uri(), timeout=0)
        (site / home / name).write_bytes(_printed(tab))
    index = site / home / "index.html"
    link = f'<a class="pdf" href="{name}"'
    index.write_text(index.read_text("utf-8").replace(OFFER, link), "utf-8")


def _printed(tab: Page) -> bytes:
    """Chromium cannot cite a page number, so a first printing finds them out."""
    tab.emulate_media(media="print")
    tab.evaluate("document.body.offsetHeight && document.fonts.ready")
    options: dict[str, Any] = {"prefer_css_page_size": True, "print_background": True}
    draft = PdfReader(BytesIO(tab.pdf(**options)))
    numbers = {
        f"#{name.lstrip('/')}": (draft.get_destination_page_number(place) or 0) + 1
        for name, place in draft.named_destinations.items()
    }
    tab.eval_on_selector_all(
        "a.cited", "(links, n) => links.map(a => a.dataset.page = n[a.hash])", numbers
    )
    return tab.pdf(**options, outline=True, tagged=True)


def _pages(site: Path, url: str, aside: list[str]) -> Iterator[tuple[str, Any]]:
    """Each page and its address, following "next". Bulky parts are put `aside`."""

    def numbered(part: re.Match[str]) -> str:
        aside.append(part[0])
        return f'<{part[1]} n="{len(aside) - 1}"></{part[1]}>'

    while True:
        html = AROUND_ARTICLE.sub("", (site / url / "index.html").read_text("utf-8"))
        head, _, article = html.partition("</head>")
        html = f"{head}</head>{BULKY.sub(numbered, article)}"
        page: Any = BeautifulSoup(html, "html.parser")
        yield url, page
        if not (following := page.find("link", rel="next")):
            return
        url = urljoin(url, following["href"])


def _anchor(url: str, fragment: str = "") -> str:
    return f"{url.replace('/', '-')}-{fragment}"


def _combined(site: Path, home: str, lang: str) -> str:
    """One HTML page: a cover, the contents, every page, and then the solutions."""
    aside: list[str] = []
    pages = dict(_pages(site, home, aside))
    contents, articles, part = [], [], ""
    backs = {"hints": say("Hints", lang), "solutions": say("Solutions", lang)}
    moved = dict.fromkeys(backs, "")
    for url, page in pages.items():
        article = page.article
        for tag in article.select(SCREEN_ONLY):
            tag.decompose()
        _relink(page, url, pages)
        if url == home:
            title = page.h1.get_text()
            page.h1.string = say("Before you begin", lang)
        eyebrow = article.select_one(".eyebrow")
        section, _, chapter = (eyebrow.get_text() if eyebrow else "").partition("·")
        if section.strip() != part:
            part = section.strip()
            contents.append(f"<p>{escape(part)}</p>")
        number = "".join(f"{word}. " for word in chapter.split()[-1:])
        heading = escape(number + page.h1.get_text())
        contents.append(paper.cited(_anchor(url), heading))
        for back, boxes in paper.take_answers(article, _anchor(url), lang).items():
            if boxes:
                moved[back] += f"<section><h2>{heading}</h2>{boxes}</section>"
        for note in article.select("details"):
            note["open"] = ""  # paper cannot be unfolded
        articles.append((_anchor(url), article.decode_contents()))
    front = say("Contents", lang)
    contents += ["<p></p>", *(paper.cited(*back) for back in backs.items())]
    first = pages[home]
    summary = escape(first.find("meta", attrs={"name": "description"})["content"])
    cover = f'<p class="title">{escape(title)}</p><p>{summary}</p>{first.figure.svg}'
    if online := first.find("link", rel="canonical"):
        address = escape(online["href"])
        words = say("Live figures, exercises and notebooks:", lang)
        cover += f'<p class="online">{words}<br><a href="{address}">{address}</a></p>'
    sections = [
        ("cover", cover),
        ("contents", f"<h1>{front}</h1>{''.join(contents)}"),
        *articles,
        *((back, f"<h1>{name}</h1>{moved[back]}") for back, name in backs.items()),
    ]
    body = '<body dir="ltr" data-md-color-scheme="default"><div class="md-content">'
    body += "".join(
        f'<article class="md-typeset" id="{anchor}">{html}</article>'
        for anchor, html in sections
    )
    body = re.sub(r'<\w+ n="(\d+)"></\w+>', lambda part: aside[int(part[1])], body)
    fonts_and_words = "".join(map(str, first.head.select("style:not(#rules)")))
    folder = (site / home).resolve().as_uri()
    rules = styles.of(body) + (styles.ASSETS / "pdf.css").read_text("utf-8")
    return (
        f'<!doctype html><html lang="{lang}"><meta charset="utf-8">'
        f"<title>{escape(title)}</title><style>{rules}</style>"
        f"{fonts_and_words.replace('url(', f'url({folder}/')}{body}"
    )


def _relink(page: Any, url: str, pages: dict[str, Any]) -> None:
    """Links between pages become links within the book; others lead to the site."""
    online = page.find("link", rel="canonical")
    for place in page.article.find_all(id=True):
        place["data-anchor"] = place["id"]
        place["id"] = _anchor(url, place["id"])
    for link in page.article.find_all("a", href=True):
        target = urlsplit(urljoin(f"/{url}", link["href"]))
        if target.scheme:
            continue
        if target.path[1:] in pages:
            link["href"] = f"#{_anchor(target.path[1:], target.fragment)}"
        elif online:
            link["href"] = urljoin(online["href"], link["href"])
        else:
            link.unwrap()


if __name__ == "__main__":
    with sync_playwright() as driver:
        printer = chromium(driver)
        for language in LANGUAGES:
            publish(Path(sys.argv[1]), printer, language)
