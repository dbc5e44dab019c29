"""Where a line may end, and what scrolls sideways instead."""

import re

_BINDING = re.compile(
    r"""\ (?=—) | (?<=\w)\n\ *(?=—)                    # before a dash
    | (?<=\d)\ (?=\d{3}\b)                            # 90 000
    | (?<=\d[,;])(?:\ |\n\ *)(?=−?\d[\d.,]*\))        # (3, −4)
    | (?<=[≤≥])\ (?=\d) | (?<=\d)\ (?=−\ )            # ≤ 5, 1 − AUC
    | (?<=\s[a-eа-д]\))\                              # a) the first
    """,
    re.VERBOSE,
)
_SHORT_CODE = re.compile(r"<code>(?=(?:&\w+;|[^<&\n]){1,20}</code>)")
# An output wraps, unless it holds a matrix or unspaced rows, as of a CSV file.
_RIGID_OUTPUT = re.compile(r'<pre class="output"(?=>[^<]*?(\[\[|[^\s<&]{40}))')
_TABLE = re.compile("<table>.*?</table>", re.S)


def unbroken(text: str) -> str:
    """Prose in which no line can end at a space that belongs inside something."""
    return _BINDING.sub("\N{NO-BREAK SPACE}", text)


def marked(html: str) -> str:
    """A page's HTML, with what must not wrap marked for the stylesheet."""
    html = _SHORT_CODE.sub('<code class="short">', html)
    html = _RIGID_OUTPUT.sub(r'\g<0> tabindex="0"', html)
    return _TABLE.sub(r'<div class="table" tabindex="0">\g<0></div>', html)
