"""The built site, a server for it under a sub-path, and a real Chromium."""

import gc
import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import Error, sync_playwright

from publish.editions import pdf
from publish.editions.notebook import REQUIREMENTS
from tests.serving import SITE_URL, serving

ROOT = Path(__file__).parents[1]
# A test that needs one of these builds a site or starts a browser.
SLOW = {"site", "browser", "installed", "uninstalled"}

gc.set_threshold(50_000)  # each collection walks through libraries and parsed pages

settings.register_profile("book", derandomize=True, deadline=None, database=None)
settings.register_profile("quick", settings.get_profile("book"), max_examples=20)
settings.load_profile("book")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW.intersection(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


def build(folder):
    done = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "-d", folder],
        cwd=ROOT,
        env={**os.environ, "SITE_URL": SITE_URL},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def common(tmp_path_factory):
    """A folder for what parallel workers should make only once, under a lock."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base


@pytest.fixture(scope="session")
def site(common):
    """The folder of a strict build; BUILT_SITE names a ready one instead."""
    if ready := os.environ.get("BUILT_SITE"):
        return Path(ready).resolve()
    folder = common / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "pagefind").exists():
            build(folder)
    return folder


@pytest.fixture(scope="session")
def server(site):
    with serving(site) as running:
        # The site was built without knowing its port.
        text = (site / REQUIREMENTS).read_text("utf-8")
        running.added[REQUIREMENTS] = text.replace(SITE_URL, running.address).encode()
        yield running


@pytest.fixture(scope="session")
def served(server):
    """The files that the server has sent, to pages and to their workers."""
    return server.sent


@pytest.fixture(scope="session")
def address(server):
    return server.address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = pdf.chromium(playwright)
        except Error as error:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"Chromium did not start: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@contextmanager
def watched(browser, **options):
    """A tab, and a list of its script errors and its failed and outside requests."""
    troubles = []

    def guard(route):
        troubles.append(f"request to another host: {route.request.url}")
        route.abort()

    def answered(response):
        if response.status >= 400 and response.request.resource_type != "document":
            troubles.append(f"{response.status}: {response.url}")

    with browser.new_context(**options) as context:
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), guard)
        context.on("response", answered)
        page = context.new_page()
        page.on("pageerror", lambda error: troubles.append(f"script error: {error}"))
        yield page, troubles


@pytest.fixture
def visit(browser, address):
    """Open a page as a new reader. Any trouble fails the test."""
    seen = []

    def open_page(path, width=1300, **options):
        size = {"width": width, "height": 900}
        page, troubles = tabs.enter_context(watched(browser, viewport=size, **options))
        seen.append(troubles)
        page.goto(address + path)
        return page

    with ExitStack() as tabs:
        yield open_page
    assert not any(seen), seen


@pytest.fixture(scope="module")
def tab(browser):
    with watched(browser, reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def revisit(tab, address):
    """As `visit`, but quicker, for tests that leave nothing behind: all share a tab."""
    page, troubles = tab

    def open_page(path, width, color_scheme):
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=color_scheme)
        page.goto(address + path)
        return page

    troubles.clear()
    yield open_page
    page.goto("about:blank")
    assert troubles == []
