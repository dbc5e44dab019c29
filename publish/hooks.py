"""Connect the publishing step to MkDocs."""

import logging
import re
import sys
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

# `publish` is never installed, and MkDocs loads this file by its path.
ROOT = str(Path(__file__).parents[1])
sys.path.insert(0, ROOT)

from mlbook.language import say  # noqa: E402
from publish import (  # noqa: E402
    addresses,
    book,
    jupyter,
    render,
    search,
    styles,
    wrapping,
)
from publish.running.execute import warm_up  # noqa: E402

log = logging.getLogger("mkdocs.mlbook")
book.log = log

SITE = "https://site.invalid/"  # MkDocs would look for a relative link in docs/
# The theme's scripts and styles, in whose place are page.js and styles.py.
REPLACED = "assets/javascripts/", "assets/stylesheets/"


@dataclass
class Converted:
    """A page's HTML, which a server keeps until it changes."""

    source: object
    page: Page
    html: str = ""


serving = False
built = book.NOTHING
indexing: Popen[bytes] | None = None
converted: dict[str, Converted] = {}  # by address


def on_startup(command: str, dirty: bool) -> None:
    global serving
    serving = command == "serve"
    if serving:
        warm_up()


def on_config(config: MkDocsConfig) -> None:
    if ROOT not in sys.path:  # MkDocs has undone the line above; workers need it too
        sys.path.insert(0, ROOT)
    fence = {"name": "raw", "class": "raw", "format": render.raw_fence}
    config.mdx_configs["pymdownx.superfences"] = {"custom_fences": [fence]}


def on_pre_build(config: MkDocsConfig) -> None:
    if indexing:  # the site that it reads is about to be cleared
        indexing.kill()
        indexing.wait()


def _first_language(config: MkDocsConfig) -> bool:
    """The i18n plugin starts a nested build for each further language."""
    plugin: Any = config.plugins["i18n"]
    return not plugin.building


@event_priority(100)  # before mkdocs-jupyter, which would take a lab as it is written
def _run_pages(files: Files, config: MkDocsConfig) -> None:
    global built
    docs = Path(config.docs_dir)
    for file in [file for file in files if file.src_uri.startswith(REPLACED)]:
        files.remove(file)
    included = [file for file in files if file.inclusion.is_included()]
    chapters = [docs / f.src_uri for f in included if f.is_documentation_page()]
    labs = [docs / f.src_uri for f in included if Path(f.src_uri).match(addresses.LABS)]
    # To MkDocs and its plugins, labs/name.py is the ordinary page labs/name.md.
    for file in [file for file in files if Path(file.src_uri).match(addresses.LABS)]:
        files.remove(file)
        name = file.src_uri.removesuffix(".py") + ".md"
        places = config.docs_dir, config.site_dir, config.use_directory_urls
        files.append(File(name, *places, inclusion=file.inclusion))
    if not _first_language(config):
        return
    built = book.build(docs, chapters + labs, config.site_url or "", built)
    if built.faults and not serving:
        raise PluginError("\n".join(map(str, built.faults)))
    for fault in built.faults:
        log.error("%s", fault)


@event_priority(-200)  # after the i18n plugin, which makes every file anew
def _find_labs(files: Files, config: MkDocsConfig) -> None:
    for file in files.documentation_pages():
        source = Path(config.docs_dir, file.src_uri).with_suffix(".py")
        if source.match(addresses.LABS) and source.exists():
            file.abs_src_path = str(source)


on_files = CombinedEvent(_run_pages, _find_labs)


def _ours(page: Page) -> render.Page | None:
    return built.pages.get(Path(page.file.abs_src_path or ""))


def _render_lab(page: Page, plugins_way: Any, *arguments: Any) -> None:
    """MkDocs converts the prose and checks its links; the plugin makes the page."""
    Page.render(page, *arguments)
    if page.markdown and (ours := _ours(page)):
        source, toc = page.file.abs_src_path, page.toc
        with TemporaryDirectory() as folder:
            file = Path(folder, "lab.ipynb")
            file.write_bytes(jupyter.handed_over(ours, page.content or ""))
            page.file.abs_src_path = str(file)
            plugins_way(*arguments)
        page.file.abs_src_path, page.toc = source, toc
        page.content = jupyter.taken_back(page.content or "")


@event_priority(-100)  # after mkdocs-jupyter, which gives a lab its own `render`
def on_pre_page(page: Page, **_: Any) -> None:
    if plugins_way := vars(page).get("render"):
        vars(page)["render"] = partial(_render_lab, page, plugins_way)


@event_priority(100)
def on_page_markdown(
    markdown: str, page: Page, config: MkDocsConfig, files: Files
) -> str:
    tooltip = say("Link to this section", config.theme["language"])
    config.mdx_configs["toc"]["permalink_title"] = tooltip
    ours = _ours(page)
    text = ours.markdown if ours else f"# {page.file.name}"
    text = text.replace("{site}/", SITE).replace("{wheel}", built.setting.wheel)
    source = text, Path(config.config_file_path).read_bytes(), sorted(files.src_uris)
    last = converted.get(page.url)
    if last and last.source == source and last.html:
        return ""
    converted[page.url] = Converted(source, page)
    return re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.S)  # MkDocs has read it


def on_page_content(html: str, page: Page, files: Files, **_: Any) -> str:
    last = converted[page.url]
    if last.page is page:
        last.html = wrapping.marked(html).replace(SITE, addresses.root(page.url))
    else:
        page.title, page.toc = last.page.title, last.page.toc
        page.present_anchor_ids = last.page.present_anchor_ids
        links = (last.page.links_to_anchors or {}).items()
        page.links_to_anchors = {files.src_uris[f.src_uri]: to for f, to in links}
    box = '<pre class="fault" data-search-exclude>{}</pre>'
    return "".join(box.format(escape(str(f))) for f in built.faults) + last.html


def on_env(env: Environment, **_: Any) -> None:
    if serving:
        env.bytecode_cache = FileSystemBytecodeCache()


def on_post_template(output: str, **_: Any) -> str:
    return styles.inlined(output)


def on_post_page(output: str, page: Page, **_: Any) -> str:
    ours = _ours(page)
    output = styles.inlined(search.marked(output, page.url))
    return render.with_pictures(output, ours.pictures) if ours else output


@event_priority(-200)
def on_post_build(config: MkDocsConfig) -> None:
    global indexing
    if not _first_language(config):
        return
    site = Path(config.site_dir)
    indexing = search.start_indexing(site)
    for name, content in built.files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    if not serving and indexing.wait():  # a server shows an edit without waiting
        raise PluginError("Pagefind could not index the site")
