"""What must hold on every page, in every language."""

import gzip
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from publish import addresses

DOCS = Path(__file__).parents[3] / "docs"
PAGES = sorted(map(addresses.page, addresses.sources(DOCS)))
AXE = Axe().axe_script
UNFOLD = """async () => {
    if (document.querySelector("section.editor")) {
        const {src} = document.querySelector("script[data-copy]");
        await import(new URL("exercise/editor.js", src));
    }
    document.querySelectorAll("details").forEach(box => box.open = true);
    // Axe cannot judge a contrast over a scrolling box's shadows, or under a textarea.
    for (const box of document.querySelectorAll(".table, div.formula, pre > code"))
        box.style.backgroundImage = "none";
    document.head.insertAdjacentHTML("beforeend", `<style>
        article * { content-visibility: visible !important }
        .editor-code textarea { position: static !important }
        *, ::before { transition: none !important }`);
    document.body.offsetHeight;
    await document.fonts.ready;
}"""
# Axe goes over every element for every rule. It judges no text in a figure, and the
# words of code matter to it only for their colours. Colours are most of its work, so
# it gets one text of each look, and none of a look that has passed on another page.
AUDIT = """async ([only, passed]) => {
    document.querySelectorAll("figure svg").forEach(svg => svg.replaceChildren());
    const grounds = new Map(), samples = new Map();
    for (const node of document.querySelectorAll("body, body *")) {
        const own = getComputedStyle(node), below = grounds.get(node.parentElement);
        const ground = `${own.backgroundColor} ${own.opacity}`;
        const clear = ground === "rgba(0, 0, 0, 0) 1";
        grounds.set(node, clear ? below : `${below} ${ground}`);
        const texts = [...node.childNodes].filter(child => child instanceof Text);
        if (!texts.some(text => /[\\p{L}\\d]{2}/u.test(text.data))) continue;
        const around = node.matches("a") && node.parentElement.tagName;
        const look = [grounds.get(node), own.color, own.fontSize, own.fontWeight,
                      own.textDecorationLine, around].join();
        if (!passed.includes(look) && !samples.has(look) && node.checkVisibility({
            visibilityProperty: true, opacityProperty: true, contentVisibilityAuto: true
        })) samples.set(look, node);
    }
    document.querySelectorAll("[data-look]").forEach(node => delete node.dataset.look);
    for (const [look, node] of samples) node.dataset.look = look;
    for (const word of document.querySelectorAll("pre span:not([data-look], :has(*))"))
        word.replaceWith(word.textContent);
    for (const box of document.querySelectorAll("pre")) box.normalize();

    const serious = axe._audit.rules
        .filter(rule => rule.enabled && ["serious", "critical"].includes(rule.impact))
        .filter(rule => !rule.tags.some(tag => /experimental|deprecated/.test(tag)));
    axe.configure({rules: [
        {id: "color-contrast", selector: "[data-look]"},
        {id: "link-in-text-block", selector: "a[data-look]"},
    ]});
    const runOnly = only ?? serious.map(rule => rule.id);
    const {violations, incomplete} = await axe.run({
        runOnly, elementRef: true, selectors: false,
        resultTypes: ["violations", "incomplete"],
    });
    for (const {error} of incomplete) if (error) throw new Error(error.message);
    for (const {nodes} of [...violations, ...incomplete])
        for (const {element} of nodes) samples.delete(element.dataset.look);
    return [
        violations.map(found => `${found.id}: ${found.nodes[0].html.slice(0, 200)}`),
        [...samples.keys()],
    ];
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
# A text's box is taller than its letters, so each is trimmed before comparing.
FIGURE_FAULTS = """() => [...document.querySelectorAll("figure svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect(), faults = [];
    const texts = [...svg.querySelectorAll("text")].map(node => {
        const box = node.getBoundingClientRect(), {a, b} = node.getScreenCTM();
        const size = parseFloat(getComputedStyle(node).fontSize) * Math.hypot(a, b);
        const [x, y] = Math.abs(a) > Math.abs(b) ? [0.5, size / 5] : [size / 5, 0.5];
        return {says: node.textContent, size, shown: box.width > 0, left: box.left + x,
                right: box.right - x, top: box.top + y, bottom: box.bottom - y};
    }).filter(text => text.shown && text.says.trim());
    texts.forEach((one, i) => {
        if (one.size < 8) faults.push(`too small: ${one.says}`);
        if (one.left < frame.left || one.right > frame.right
            || one.top < frame.top || one.bottom > frame.bottom)
            faults.push(`clipped: ${one.says}`);
        for (const other of texts.slice(0, i))
            if (one.left < other.right && other.left < one.right
                && one.top < other.bottom && other.top < one.bottom)
                faults.push(`overlap: ${one.says} and ${other.says}`);
    });
    return faults;
})"""


@pytest.fixture(scope="module")
def passed():
    """The looks of text that axe has found legible."""
    return []


def serious_findings(page, passed, only=None):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=AXE)
    findings, looks = page.evaluate(AUDIT, [only, passed])
    passed += looks
    return findings


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_small_whole_and_accessible(revisit, served, passed, path):
    """On a phone in the dark theme, and then on a wide screen in the light one."""
    served.clear()
    page = revisit(path, width=360, color_scheme="dark")
    page.evaluate(UNFOLD)
    sizes = {file.name: len(gzip.compress(file.read_bytes(), 6)) for file in served}
    assert any(name.endswith(".woff2") for name in sizes), "a cache hides the size"
    assert sum(sizes.values()) <= 250_000, sizes
    assert page.get_attribute("html", "lang") == ("ru" if path[:3] == "ru/" else "en")
    assert page.get_attribute("body", "data-md-color-scheme") == "slate"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(FIGURE_FAULTS) == []
    assert serious_findings(page, passed, only=ON_ANOTHER_SCREEN) == []

    page.set_viewport_size({"width": 1300, "height": 900})
    page.evaluate("document.body.dataset.mdColorScheme = 'default'")
    assert serious_findings(page, passed) == []


@pytest.mark.parametrize(
    "style, rule",
    [
        ("pre span { color: #ddd !important }", "color-contrast"),
        (".solution code { background: #333 !important }", "color-contrast"),
        (".hint p { opacity: 0.3 }", "color-contrast"),
        ("article p a { text-decoration: none !important }", "link-in-text-block"),
    ],
)
def test_the_audit_notices_a_new_look_on_a_sound_page(revisit, passed, style, rule):
    page = revisit("trees/why/", width=1300, color_scheme="light")
    page.evaluate(UNFOLD)
    assert serious_findings(page, passed) == []
    page.add_style_tag(content=style)
    assert [found.split(":")[0] for found in serious_findings(page, passed)] == [rule]
