"""Markdown to Markdown: put outputs, values and typeset maths into a chapter."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape
from typing import Any

from math_core import LatexError, LatexToMathML

from mlbook.language import rules
from publish import numerals
from publish.chapter import PIECE, Cell, Chapter
from publish.running.worker import Output
from publish.wrapping import unbroken

_MATHML = LatexToMathML(fancy_error=False)
# WebKit puts the space after log₂ between the "log" and its 2, so we move it outside.
_SCRIPTED = re.compile(
    r'<(msu[bp])>(<mo [^>]*rspace=")([\d.]+em)(">\w+</mo><(m[in])>[^<]*</\5>)</\1>'
)
_SPACED_AFTER = r'<mrow><\1>\g<2>0\4</\1><mspace width="\3"/></mrow>'
_NOT_MARKDOWN = {ord(sign): f"&#{ord(sign)};" for sign in "\\`*_[]{}|$"}


def raw(html: str) -> str:
    """HTML that Markdown leaves alone at any depth of nesting."""
    return f"````````raw\n{html}\n````````"


def raw_fence(source: str, *_: Any, **__: Any) -> str:
    """The formatter of such a fence."""
    return source


def with_pictures(html: str, pictures: dict[str, str]) -> str:
    """Put the figures into a finished page, sparing every parser before this."""
    return re.sub(r"<!--picture (\w+)-->", lambda mark: pictures[mark[1]], html)


@dataclass
class Page:
    """A chapter with the outputs of its cells, by the offset of each."""

    IN_CELL = "text", "table"  # the outputs that mkdocs-jupyter shows, in a lab

    chapter: Chapter
    results: dict[int, tuple[Cell, list[Output]]]
    pictures: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)  # by their path in the site
    markdown: str = ""
    stills: set[int] = field(default_factory=set)  # blocks that draw for an explorable

    @classmethod
    def of(cls, chapter: Chapter, outputs: list[list[Output]]) -> "Page":
        pairs = zip(chapter.cells(), outputs, strict=True)
        page = cls(chapter, {cell.start: (cell, shown) for cell, shown in pairs})
        page.stills = set(page._stills())
        text = page.rewrite(0, len(chapter.text))
        # Inside a formula's span, a full stop cannot be left alone on the next line.
        page.markdown = re.sub(r"</math></span>([.,;:?]+)", r"</math>\1</span>", text)
        return page

    def _stills(self) -> Iterator[int]:
        """The figure before each explorable: what remains of it without scripts."""
        figure = None
        for start, (_, outputs) in self.results.items():
            kinds = [kind for kind, _ in outputs]
            if "svg" in kinds:
                figure = start
            if "explorable" in kinds:
                text = self.chapter.text
                if (
                    figure is None
                    or re.search("^#", PIECE.sub("", text[figure:start]), re.M)
                    or not text.startswith(("```", "~~~"), figure)
                    or text[start - 1] != "\n"
                ):
                    problem = (
                        "an explorable follows a figure of its own in the same "
                        "section, and neither is indented"
                    )
                    raise self.chapter.error(start, problem)
                yield figure
                figure = None

    def rewrite(self, start: int, end: int, in_maths: bool = False) -> str:
        text, parts = self.chapter.text, []
        prose = str if in_maths else unbroken
        for piece in PIECE.finditer(text, start, end):
            parts += [prose(text[start : piece.start()]), self._piece(piece, in_maths)]
            start = piece.end()
        return "".join([*parts, prose(text[start:end])])

    def _piece(self, piece: re.Match[str], in_maths: bool) -> str:
        if piece["maths"]:
            latex = self.rewrite(*piece.span("latex"), in_maths=True)
            html = self._maths(piece, latex, display=piece["dollars"] == "$$")
            if piece["dollars"] == "$":
                return html.translate(_NOT_MARKDOWN)
            margin = piece.start() - piece.string.rfind("\n", 0, piece.start()) - 1
            return textwrap.indent(raw(html), " " * margin).lstrip()
        if piece.start() not in self.results:
            return piece[0]
        if piece["value"]:
            text = self.value(piece)
            if in_maths:
                return text.replace("%", r"\%").replace("\xa0", r"\,")
            return escape(text).translate(_NOT_MARKDOWN)
        return self._block(piece) if piece["fence"] else self._explorable(piece)

    def value(self, piece: re.Match[str]) -> str:
        """An inline value, written as the page's language writes it."""
        cell, [(_, value)] = self.results[piece.start()]
        try:
            if isinstance(value, str):
                return format(value, cell.spec)
            return numerals.write(value, cell.spec, self.chapter.lang)
        except ValueError as error:
            raise self.chapter.error(cell.start, str(error)) from None

    def latex(self, formula: str) -> str:
        """A formula with the decimal mark of the page's language."""
        formula = re.sub(r"(?<=\d)\.(?=\d)", rules(self.chapter.lang).decimal, formula)
        return re.sub(r"(?<=\d),(?=\d)", "{,}", formula)

    def _maths(self, piece: re.Match[str], latex: str, display: bool) -> str:
        latex = self.latex(latex)
        try:
            mathml = _MATHML.convert_with_local_state(latex, displaystyle=display)
        except LatexError as error:
            raise self.chapter.error(piece.start(), f"in a formula: {error}") from None
        mathml = _SCRIPTED.sub(_SPACED_AFTER, mathml)
        if display:
            return f'<div class="formula" tabindex="0">{mathml}</div>'
        return f'<span class="formula">{mathml}</span>'

    def _block(self, piece: re.Match[str]) -> str:
        cell, outputs = self.results[piece.start()]
        figures = [kind for kind, _ in outputs].count("svg")
        if figures != bool(piece["alt"]):
            problem = (
                f"this block draws {figures} figures; a block draws at most one, "
                'and then is followed by !!! figure "text alternative" and a caption'
            )
            raise self.chapter.error(piece.start(), problem)
        parts = [f"{piece['ticks']}{cell.kind}\n{cell.code}\n{piece['ticks']}"]
        if self.chapter.path.suffix == ".py" and not piece["indent"]:
            parts = [raw(f"<!--cell {cell.start}-->")]  # see jupyter.py
            outputs = [output for output in outputs if output[0] not in self.IN_CELL]
        parts += [self._output(piece, kind, thing) for kind, thing in outputs]
        return textwrap.indent("\n\n".join(parts), piece["indent"], lambda _: True)

    def _explorable(self, piece: re.Match[str]) -> str:
        """Close the box that its figure opened. Any other comment leaves nothing."""
        _, outputs = self.results[piece.start()]
        if not outputs:
            return ""
        [(_, (title, frame, states))] = outputs
        name = f"assets/explorable/{sha256(states.encode()).hexdigest()[:16]}.json"
        self.files[name] = states.encode()
        home = self.chapter.home
        return raw(
            f'<form hidden aria-label="{escape(title)}" data-states="{home}{name}" '
            f"data-search-exclude>{frame}</form>"
            f'<script type="module" src="{home}assets/explorable/explorable.js">'
            "</script></div>"
        )

    def _output(self, piece: re.Match[str], kind: str, thing: str) -> str:
        if kind == "text":
            return raw(f'<pre class="output">{escape(thing.rstrip())}</pre>')
        if kind == "table":
            return raw(
                f'<div class="table" tabindex="0" data-search-exclude>{thing}</div>'
            )
        if kind == "latex":
            return raw(self._maths(piece, thing, display=True))
        name = sha256(thing.encode()).hexdigest()[:16]
        self.pictures[name] = thing
        shape = " / ".join(re.findall(r'(?:width|height)="([\d.]+)', thing)[:2])
        picture = (
            f'<div role="img" aria-label="{escape(piece["alt"])}" '
            f'style="aspect-ratio: {shape}">'
        )
        opening = f"<figure>{picture}<!--picture {name}--></div><figcaption>"
        if piece.start() in self.stills:
            opening = f'<div class="explorable">{opening}'
        caption = re.sub(r"\s*\n\s*", " ", self.rewrite(*piece.span("caption"))).strip()
        return f"{raw(opening)}\n\n{caption}\n\n{raw('</figcaption></figure>')}"
