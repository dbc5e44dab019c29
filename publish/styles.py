"""A page's styles: the rules of the theme that it can use, and the book's own.

They stand in the page, since a slow phone shows nothing while it waits for a
stylesheet, and then tries each of its rules on each element.
"""

import re
from functools import cache
from pathlib import Path

import material  # type: ignore[import-untyped]

PLACE = "<!--styles-->"  # in theme/main.html
ASSETS = Path(__file__).parent / "theme/assets"
# The book's own sheets, each for the pages that have this class.
OURS = {
    "theme.css": "md-typeset",
    "chapter.css": "md-typeset",
    "exercise/editor.css": "editor",
    "explorable/explorable.css": "explorable",
}
# Classes of the theme's that only our scripts give.
SCRIPTED = {"md-code__button", "md-dialog--active", "md-nav__link--active"}
# The book's rules are for text that runs left to right, and its colours are its own.
FOREIGN = re.compile(r"dir=rtl|data-md-color-(primary|accent)=")
RULE = re.compile(r"(?<![^{}])([^{}]+)\{([^{}]*)\}")  # the innermost
VARIABLE = re.compile(r'(?<=[{;])(--md[\w-]+):(?:"[^"]*"|[^;}"])*;?')


def of(html: str) -> str:
    """The CSS for a page."""
    classes = SCRIPTED.union(*map(str.split, re.findall(r' class="([^"]*)"', html)))
    ours = (ASSETS / name for name, sign in OURS.items() if sign in classes)
    sheets = "".join(file.read_text("utf-8") for file in ours)
    return _pruned(frozenset(classes & _themes_classes()), sheets)


def inlined(html: str) -> str:
    """A page with its styles in their place."""
    return html.replace(PLACE, f'<style id="rules">{of(html)}</style>', 1)


@cache
def _themes() -> str:
    folder = Path(material.__path__[0], "templates/assets/stylesheets")
    return "".join(file.read_text("utf-8") for file in sorted(folder.glob("*.css")))


@cache
def _themes_classes() -> set[str]:
    return set(re.findall(r"\.([a-z][\w-]*)", _themes()))


@cache
def _needs(head: str) -> list[tuple[str, set[str]]]:
    """Each selector of a rule, with the classes without which it matches nothing."""
    return [
        (one, set(re.findall(r"\.([a-z][\w-]*)", re.sub(r"\(.*\)|\[.*?\]", "", one))))
        for one in re.split(r",(?![^()]*\))", head)
        if not FOREIGN.search(one)
    ]


@cache
def _pruned(classes: frozenset[str], ours: str) -> str:
    def if_used(rule: re.Match[str]) -> str:
        kept = [one for one, needed in _needs(rule[1]) if needed <= classes]
        return f"{','.join(kept)}{{{rule[2]}}}" if kept else ""

    css = RULE.sub(if_used, _themes()) + ours
    css = re.sub(r"(/\*.*?\*/|\s)+", " ", css, flags=re.S)
    read = set(re.findall(r"var\((--[\w-]+)", css))
    css = VARIABLE.sub(lambda variable: variable[0] * (variable[1] in read), css)
    return re.sub(r"@media[^{}]*\{\}|(?<=\})[^{}]+\{\}", "", css)
