"""Find what is inaccessible in a page, and what is illegible in its figures."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
PASSED = []  # the looks of text that axe has found legible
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


def serious_findings(page, only=None):
    """It empties the page's figures, and takes the colours out of its code."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(content=AXE)
    findings, looks = page.evaluate(AUDIT, [only, PASSED])
    PASSED.extend(looks)
    return findings
