// What every page does. It stands in for the theme's script, most of which serves
// features that the book does not use, and which a slow phone would wait for.

import { remember } from "./exercise/storage.js";

/** @param {string} selector @returns {HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));
const words = all("script[data-copy]")[0].dataset;

for (const button of all("[data-leaves]"))
  button.addEventListener("click", () => {
    const scheme = button.dataset.leaves === "slate" ? "default" : "slate";
    document.body.dataset.mdColorScheme = scheme;
    all(`[data-leaves=${scheme}]`)[0].focus();
    const { pathname } = new URL("..", import.meta.url); // see partials/scheme.html
    remember(`${pathname}.__palette`, JSON.stringify({ color: { scheme } }));
  });

for (const code of all(".highlight pre > code")) {
  code.tabIndex = 0; // a long line scrolls, by the keyboard too
  if (!navigator.clipboard) continue;
  const button = document.createElement("button");
  button.className = "md-code__button";
  button.dataset.mdType = "copy";
  button.title = String(words.copy);
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(code.textContent ?? "");
    const [notice] = all(".md-dialog");
    notice.role = "status";
    notice.children[0].textContent = String(words.copied);
    notice.classList.add("md-dialog--active");
    setTimeout(() => notice.classList.remove("md-dialog--active"), 2000);
  });
  code.before(button);
}

const openSearch = async () => {
  // A phone shows its keyboard only if the box opens within the tap.
  const box = /** @type {HTMLDialogElement} */ (all("#search-box")[0]);
  box.showModal();
  box.querySelector("input")?.select();
  await import("./search/box.js");
};
all("#open-search")[0].addEventListener("click", openSearch);
addEventListener("keydown", (event) => {
  const typing = document.activeElement?.matches("textarea, [type=text], select");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    openSearch();
  }
});

/** The heading or the glossary's entry that the reader has reached. */
function reached() {
  const top = (/** @type {Element} */ place) => place.getBoundingClientRect().top;
  const sought = document.querySelector("article :target");
  if (sought && top(sought) >= 0 && top(sought) < innerHeight) return sought;
  return all("article :is(h2, dt)[id]").findLast((h) => top(h) < innerHeight / 3);
}

function followReader() {
  const id = reached()?.id;
  const hash = id ? `#${id}` : "";
  for (const link of all(".language")) Object.assign(link, { hash });
  for (const link of all(".md-nav--secondary a"))
    link.classList.toggle("md-nav__link--active", link.getAttribute("href") === hash);
}
addEventListener("scroll", followReader, { passive: true });
for (const link of all(".language")) link.addEventListener("click", followReader);

for (const link of all(".md-nav--secondary a"))
  link.addEventListener("click", () =>
    Object.assign(all("#__drawer")[0], { checked: false }),
  );

// A long table of contents starts at the present chapter.
if (matchMedia("(min-width: 76.25em)").matches) {
  const [list] = all(".md-sidebar--primary .md-sidebar__scrollwrap");
  const [here] = all(".md-sidebar--primary a.md-nav__link--active");
  if (here) list.scrollTop = here.offsetTop - list.clientHeight / 2;
}

// The exercises end a chapter, so their scripts leave the line to its text and fonts.
if (all("section.editor").length)
  addEventListener("load", () => import("./exercise/editor.js"));

addEventListener("beforeprint", () => {
  const folded = all("article details:not([open])");
  const unfold = (/** @type {boolean} */ open) => {
    for (const box of folded) box.toggleAttribute("open", open);
  };
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
