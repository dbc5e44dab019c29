"""Building, opening and editing the book, against its notebooks in mkdocs-jupyter."""

import json
import os
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

from publish.editions.pdf import chromium
from publish.exercises import runtime
from tests.benchmarks.timing import heading, row, seconds
from tests.copies import ROOT, Project, new_project
from tests.serving import serving

PEER = """\
site_name: Peer
theme: {name: material, font: false}
plugins: [search, {mkdocs-jupyter: {execute: true, allow_errors: false}}]
"""
PAGE = "first-project/neighbours"
# What to replace in that chapter, and the text that the page must then show.
EDITS = {
    "Save a prose edit": (" the ", " the Edit{0} ", "Edit{0}"),
    "Save a code edit": ("plt.show()", "print(1001 * {0})\nplt.show()", "{0}{0}"),
}
# A slow phone: 1.6 Mbit/s, 150 ms there and back, and a quarter of the processor.
NETWORK = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
WATCH = """window.blocked = 0;
new PerformanceObserver(paints => {
    window.shown = paints.getEntries().at(-1).startTime;
}).observe({type: "largest-contentful-paint"});
new PerformanceObserver(tasks => {
    for (const task of tasks.getEntries()) blocked += task.duration - 50;
}).observe({type: "longtask"})"""
READINGS = """() => ({
    "first paint": performance.getEntriesByName("first-contentful-paint")[0].startTime,
    "text shown": shown,
    loaded: performance.getEntriesByType("navigation")[0].loadEventEnd,
    blocked,
    bytes: performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0),
})"""


def whole_book(folder):
    """A copy of the real book, with an empty cache."""
    book = new_project(folder)
    shutil.rmtree(book.root / "docs")
    shutil.copytree(ROOT / "docs", book.root / "docs")
    for name in "mkdocs.yml", "package.json":
        shutil.copy(ROOT / name, book.root)
    if runtime.ready():  # so that the exercises get their editors
        shutil.copytree(runtime.PYODIDE, book.root / "node_modules/pyodide")
        shutil.copytree(runtime.STORE, folder / "env/share/mlbook")
    book.install("-e", ".")
    return book


def peer_of(book, folder):
    """A site of the book's notebooks, less the cell that installs the package."""
    for file in (book.root / "site").rglob("*.ipynb"):
        notebook = nbformat.read(file, 4)
        notebook.cells = notebook.cells[1:]
        target = folder / "docs" / file.relative_to(book.root / "site")
        target.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, target)
    (folder / "mkdocs.yml").write_text(PEER)
    return Project(folder, book.python)


def build(project):
    done = project.run("-m", "mkdocs", "build")
    assert done.returncode == 0, done.stdout


def execute_each(folder):
    for file in sorted(folder.rglob("*.ipynb")):
        with TemporaryDirectory() as empty:
            client = NotebookClient(nbformat.read(file, 4))
            client.execute(cwd=empty, stderr=subprocess.DEVNULL)


def edit_times(project, names, spelt):
    """For each kind of edit, the median of three waits from saving to being served."""
    with project.serving() as wait_for:
        wait_for("</html>", PAGE)
        for old, new, shown in EDITS.values():
            waits = []
            for n in 731, 732, 733:
                for file in (project.root / name for name in names):
                    text = file.read_text("utf-8")
                    text = text.replace(spelt(old), spelt(new.format(n)), 1)
                    file.write_text(text, "utf-8")
                waits.append(seconds(partial(wait_for, shown.format(n), PAGE)))
            yield median(waits)


def first_visit(browser, address):
    with browser.new_page(viewport={"width": 360, "height": 740}) as tab:
        # The peer asks a CDN for its maths; it is spared that wait.
        tab.route(re.compile("^https:"), lambda route: route.abort())
        tab.add_init_script(WATCH)
        phone = tab.context.new_cdp_session(tab)
        phone.send("Network.enable")
        phone.send("Network.emulateNetworkConditions", NETWORK | {"offline": False})
        phone.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        tab.goto(address, timeout=0)
        tab.wait_for_load_state("networkidle")
        tab.wait_for_function("performance.getEntriesByType('paint').length == 2")
        return tab.evaluate(READINGS)


def on_a_phone(site, page=PAGE):
    """The medians of five first visits to a chapter."""
    with serving(site) as server, sync_playwright() as playwright:
        browser = chromium(playwright)
        visits = [first_visit(browser, f"{server.address}{page}/") for _ in range(5)]
    return {name: median(visit[name] for visit in visits) for name in visits[0]}


def phone_rows(book, peer):
    ours, theirs = on_a_phone(book.root / "site"), on_a_phone(peer.root / "site")
    for name in "first paint", "text shown", "loaded", "blocked":
        times = (max(readings[name], 1) / 1000 for readings in (ours, theirs))
        row(f"A chapter on a slow phone: {name}", *times)
    sizes = ours["bytes"] / 1000, theirs["bytes"] / 1000
    cells = "{:.0f} KB | {:.0f} KB | {:.1f}×".format(*sizes, sizes[1] / sizes[0])
    print(f"| A chapter on a slow phone: fetched | {cells} |")


def main():
    for setting in "PYTHONDONTWRITEBYTECODE", "MPLBACKEND":
        os.environ.pop(setting, None)
    with TemporaryDirectory() as name:
        book = whole_book(Path(name))
        cold = seconds(lambda: build(book))
        peer = peer_of(book, Path(name, "peer"))
        heading("The whole site", "Jupyter")
        executed = seconds(lambda: execute_each(peer.root / "docs"))
        row("Cold build, against only executing its notebooks", cold, executed)
        row("Cold build, against mkdocs-jupyter", cold, seconds(lambda: build(peer)))
        phone_rows(book, peer)
        twins = [f"docs/{lang}/{PAGE}.md" for lang in ("en", "ru")]  # the same code
        ours = list(edit_times(book, twins, str))
        theirs = edit_times(peer, [f"docs/{PAGE}.ipynb"], lambda t: json.dumps(t)[1:-1])
        for times in zip(EDITS, ours, list(theirs), strict=True):
            row(*times)


if __name__ == "__main__":
    main()
