"""The built HTML: its links, its figures, and what it promises a reader."""

import json
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from zipfile import ZipFile

import pytest

from publish import addresses, book, lab
from publish.running.cache import fingerprint
from publish.running.execute import execute
from tests.parsing import parsed
from tests.serving import SUB_PATH

DOCS = Path(__file__).parents[2] / "docs"
PAGES = addresses.sources(DOCS)
PASTE = """
import sys, warnings
warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
for block in sys.stdin.read().split("\\0"):
    exec(block)
    print(end="\\0")
"""


def article(site, page):
    return parsed(site / addresses.page(page) / "index.html").article


def test_no_script_names_another_host(site):
    files = list(site.rglob("index.html"))
    scripts = {str(tag) for file in files for tag in parsed(file).find_all("script")}
    assert scripts and [s[:200] for s in scripts if re.search("https?://", s)] == []


def test_no_link_or_anchor_is_dead(site):
    anchors = cache(lambda file: {tag["id"] for tag in parsed(file).find_all(id=True)})
    dead, checked = [], 0
    for file in site.rglob("index.html"):
        for tag in parsed(file).find_all(["a", "link", "script", "img"]):
            address = tag.get("href") or tag.get("src")
            if not address or urlsplit(address).scheme:
                continue
            here = SUB_PATH + file.relative_to(site).as_posix()
            link = urlsplit(urljoin(here, address))
            target = site / unquote(link.path).removeprefix(SUB_PATH)
            target = target / "index.html" if target.is_dir() else target
            checked += 1
            if not target.is_file() or (
                link.fragment and unquote(link.fragment) not in anchors(target)
            ):
                dead.append(f"{here}: {address}")
    assert checked > len(PAGES)
    assert dead == []


@pytest.mark.parametrize("page", PAGES)
def test_nothing_is_left_raw_and_every_figure_is_described(site, page):
    content = article(site, page)
    for figure in content.find_all("figure"):
        assert figure.figcaption.get_text().strip()
        assert figure.select_one("[role=img]:has(svg)")["aria-label"]
    prose = "".join(
        text
        for text in content.strings
        if not text.find_parent(["pre", "code", "svg", "textarea", "script"])
    )
    marks = "`", "$", "**", "!!!", "???", "{#", "{site}", "](", "<!--", "&#"
    assert [mark for mark in marks if mark in prose] == []


@pytest.fixture(scope="session")
def unpacked_wheel(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = site.glob("mlbook-*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


# Every other page has a notebook, which is run in the same way.
@pytest.mark.parametrize(
    "page", [p for p in PAGES if re.search("/(index|reference)", p)]
)
def test_the_visible_blocks_print_what_the_page_shows(
    site, unpacked_wheel, page, tmp_path
):
    blocks = article(site, page).select(".language-python")
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-W", "error", "-c", PASTE],
        input="\0".join(block.get_text() for block in blocks),
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(unpacked_wheel)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    for block, printed in zip(blocks, done.stdout.split("\0"), strict=False):
        after = block.find_next_sibling()
        shown = after.get_text() if after and "output" in after.get("class", []) else ""
        assert printed.strip() == shown.strip()


# A page and its translation have the same code.
@pytest.mark.parametrize("name", [page for page in PAGES if page.startswith("ru/")])
def test_a_second_run_gives_the_same_outputs(site, name):
    chapter = lab.read(DOCS / name)
    again = json.dumps(execute(chapter))
    assert again == json.dumps(book.outputs(chapter, fingerprint()))


@pytest.mark.parametrize("page", [page for page in PAGES if page.startswith("ru/")])
def test_no_tooltip_of_a_russian_page_is_english(site, page):
    body = article(site, page).find_parent("body")
    texts = {
        tag.get(name, "")
        for tag in body.select(":not([lang=en], .language-python *)")
        for name in ("title", "alt", "aria-label", "placeholder")
    }
    assert {t for t in texts if t.isascii() and re.search("[a-z]{4}", t)} == set()
