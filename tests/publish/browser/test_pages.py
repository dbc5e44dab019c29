"""What must hold on every page, in every language."""

from pathlib import Path

import pytest

from publish import addresses
from tests.publish.browser.audit import FIGURE_FAULTS, serious_findings
from tests.serving import packed

DOCS = Path(__file__).parents[3] / "docs"
PAGES = sorted(map(addresses.page, addresses.sources(DOCS)))
UNFOLD = """async () => {
    if (document.querySelector("section.editor")) {
        const {src} = document.querySelector("script[data-copy]");
        await import(new URL("exercise/editor.js", src));
    }
    document.querySelectorAll("details").forEach(box => box.open = true);
    // Axe cannot judge a contrast over a scrolling box's shadows, or under a textarea.
    for (const box of document.querySelectorAll(".table, .formula, pre, pre > code"))
        box.style.backgroundImage = "none";
    document.head.insertAdjacentHTML("beforeend", `<style>
        article * { content-visibility: visible !important }
        .editor-code textarea { position: static !important }
        *, ::before { transition: none !important }`);
    document.body.offsetHeight;
    await document.fonts.ready;
}"""
# The rules whose verdict depends on the theme, or on what fits and what is shown.
ON_ANOTHER_SCREEN = [
    "color-contrast",
    "link-in-text-block",
    "scrollable-region-focusable",
    "aria-hidden-focus",
    "link-name",
    "button-name",
    "label",
]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_small_whole_and_accessible(revisit, served, path):
    """On a phone in the dark theme, and then on a wide screen in the light one."""
    served.clear()
    page = revisit(path, width=360, color_scheme="dark")
    page.evaluate(UNFOLD)
    sizes = {file.name: len(packed(file.read_bytes())) for file in served}
    assert any(name.endswith(".woff2") for name in sizes), "a cache hides the size"
    assert sum(sizes.values()) <= 250_000, sizes
    assert page.get_attribute("html", "lang") == ("ru" if path[:3] == "ru/" else "en")
    assert page.get_attribute("body", "data-md-color-scheme") == "slate"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(FIGURE_FAULTS) == []
    assert serious_findings(page, only=ON_ANOTHER_SCREEN) == []

    page.set_viewport_size({"width": 1300, "height": 900})
    page.evaluate("document.body.dataset.mdColorScheme = 'default'")
    assert serious_findings(page) == []


@pytest.mark.parametrize(
    "style, rule",
    [
        ("pre span { color: #ddd !important }", "color-contrast"),
        (".solution code { background: #333 !important }", "color-contrast"),
        (".hint p { opacity: 0.3 }", "color-contrast"),
        ("article p a { text-decoration: none !important }", "link-in-text-block"),
    ],
)
def test_the_audit_notices_a_new_look_on_a_sound_page(revisit, style, rule):
    page = revisit("trees/why/", width=1300, color_scheme="light")
    page.evaluate(UNFOLD)
    assert serious_findings(page) == []
    page.reload()
    page.evaluate(UNFOLD)
    page.add_style_tag(content=style)
    assert [found.split(":")[0] for found in serious_findings(page)] == [rule]
