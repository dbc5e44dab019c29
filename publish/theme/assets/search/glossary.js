// Look a query up in the glossary's own page. An entry's first link teaches its term.

import { british, stem, subject, words } from "./words.js";

/**
 * @typedef {{url: string, title: string, page: string, excerpt: string}} Hit
 * @typedef {{whole: string, stems: string}} Forms
 * @typedef {Forms & {hit: Hit, rank: number}} Name
 */

/** @param {string} text @returns {Forms} */
function forms(text) {
  const all = words(text).map(british);
  return { whole: all.join(""), stems: ` ${subject(all).map(stem).join(" ")} ` };
}

/** Every term, synonym and translation. @param {URL} address @returns {Promise<Name[]>} */
export async function read(address) {
  const html = await (await fetch(address)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  // Without its levels, a formula would read as another.
  for (const formula of page.querySelectorAll("math:has(mfrac, msub, msup, msqrt)"))
    formula.replaceWith("…");
  return Array.from(page.querySelectorAll(".glossary dt")).flatMap((heading) => {
    const entry = /** @type {HTMLElement} */ (heading.nextElementSibling);
    const [link] = entry.querySelectorAll("a");
    const [term, twin] = Array.from(heading.children, (part) => part.textContent ?? "");
    const text = (entry.textContent ?? "").replace(/\s+/g, " ");
    const [definition, also] = text
      .slice(0, text.lastIndexOf(`. ${link.textContent}`) + 1 || undefined)
      .split(/ (?:Also|Также): /);
    const synonyms = Array.from(entry.querySelectorAll("em"), (em) =>
      (em.textContent ?? "").replace(/\s+/g, " "),
    ).filter((name) => also?.includes(name));
    const hit = {
      url: new URL(link.getAttribute("href") ?? "", address).href,
      title: term,
      page: link.textContent ?? "",
      excerpt: definition.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
    };
    return [[term], synonyms, twin ? [twin] : []].flatMap((names, rank) =>
      names.map((name) => ({ ...forms(name), hit, rank })),
    );
  });
}

/**
 * The entries that the query names, and then those that it only touches.
 * @param {Name[]} names @param {string} query @returns {[Hit[], Hit[]]}
 */
export function lookUp(names, query) {
  const { whole, stems } = forms(query);
  const asked = subject(words(query).map(british)).join("");
  const joined = stems.replaceAll(" ", "");
  /** @param {((name: Name) => boolean)[]} tests */
  const passing = (...tests) =>
    tests.flatMap((test) =>
      names
        .filter(test)
        .sort((a, b) => a.rank - b.rank)
        .map((name) => name.hit),
    );
  const named = passing(
    (name) => name.whole === whole,
    (name) => name.whole === asked,
    (name) => name.stems.replaceAll(" ", "") === joined,
  );
  const longest = names
    .filter((name) => stems.includes(name.stems))
    .sort((a, b) => b.stems.length - a.stems.length)[0];
  const touched = passing(
    (name) => asked.length > 2 && name.whole.startsWith(asked),
    (name) => name === longest,
  );
  return [named, touched];
}
