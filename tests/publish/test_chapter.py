"""Each piece of a chapter's syntax, from source to rendered Markdown."""

import multiprocessing
import re
from pathlib import Path

import pytest

from publish import embed, parity
from publish.chapter import BookError, Chapter
from publish.render import Page
from publish.running import execute as running


def chapter(text, lang="en"):
    return Chapter(Path("docs", lang, "page.md"), text)


def render(text, lang="en"):
    source = chapter(text, lang)
    return Page.of(source, running.execute(source)).markdown


def block(code):
    return f"```python\n{code}\n```\n"


def test_values_are_written_in_the_pages_language():
    text = (
        "`{python} 0.25:.1%`, `{python} [1, 22][1:][0]:час/часа/часов`, `{python} 1.5`"
    )
    assert render(text, "ru") == "25,0%, 22\xa0часа, 1,5"


def test_a_value_inside_a_formula_is_typeset_with_a_decimal_comma():
    html = render("$x = `{python} 1.5` + 2.5$", "ru")
    assert "<math" in html
    assert re.sub("<.*?>", "", html) == "x=1,5+2,5"


def test_printed_text_and_values_stay_text():
    html = render(block("print('<' + 'b>')") + "`{python} '<' + 'i>*'`")
    assert "&lt;b&gt;" in html and "&lt;i&gt;&#42;" in html


@pytest.mark.parametrize("margin", ["    ", "> ", "        ", "\t"])
def test_blocks_at_any_depth_share_a_namespace(margin):
    nested = "".join(margin + line for line in block("print(a * 7)").splitlines(True))
    assert ">42</pre>" in render(f"{block('a = 6')}\n{nested}")


def test_an_embed_defines_the_function_and_speaks_russian():
    code = "import numpy as np\nArray = 0\n::: mlbook.neighbours.nearest"
    text = render(block(code) + "`{python} nearest.__module__`", "ru")
    assert '"""Номера k ближайших' in text and "# Устойчивая сортировка" in text
    assert text.endswith("&#95;&#95;main&#95;&#95;")


def test_a_remark_without_a_translation_is_a_fault(tmp_path, monkeypatch):
    (tmp_path / "mlbook").mkdir()
    (tmp_path / "mlbook/new.py").write_text("def fresh():\n    pass  # Untranslated.")
    monkeypatch.setattr(embed, "ROOT", tmp_path)
    assert "def fresh" in chapter(block("::: mlbook.new.fresh")).cells()[0].code
    with pytest.raises(BookError, match=r"page\.md:2: .*no translation"):
        chapter(block("::: mlbook.new.fresh"), "ru").cells()


def test_one_page_cannot_change_another():
    render(block("from mlbook import synthetic\nsynthetic.CLEARING = 99"))
    assert ">4</pre>" in render(
        block("from mlbook.synthetic import *\nprint(CLEARING)")
    )


@pytest.mark.parametrize(
    "text, message",
    [
        (block("import warnings\nwarnings.warn('old')"), ":3: UserWarning: old"),
        (block("import logging\nlogging.warning('odd')"), ":2: RuntimeWarning"),
        (block("a = 1\nb = ("), ":3: SyntaxError"),
        (block("raise SystemExit"), ":2: SystemExit"),
        (block("import os\nos._exit(0)"), ":2: Python itself stopped"),
        ("<!-- a = 1 -->\n" + block("print(a)"), ":3: NameError"),
        ("\n<!-- 1 > 2 -->", ":2: .*checks nothing"),
        ("<!-- a = 1\nassert a == 2 -->", ":2: this claim is false"),
        ("\n\n`{python} missing`", ":3: NameError"),
        ("`{python} [1]`", ":1: TypeError"),
        ("`{python} 1:a/b/c`", ":1: en needs 2 forms"),
        ("\n$\\nosuch$", ":2: in a formula"),
        ("```python notest\n1 / 0\n```", ":1: a fence is marked"),
        ("```py\n1 / 0\n```", ":1: a fence is marked"),
        ("\n```python\n1 / 0\n", ":2: ``` is not closed"),
        ("```sh\nls\n```", ":2: a command begins with"),
        ("```sh\nmlbook no-such-command\n```", ":2: RuntimeError"),
        (
            block("import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"),
            "caption",
        ),
        (block("a = 1") + '\n!!! figure "A"\n    B\n', "draws 0 figures"),
    ],
)
def test_faults_name_their_line(text, message):
    with pytest.raises(BookError, match=message):
        render(text)


def test_a_page_runs_where_there_is_no_forking(monkeypatch):
    monkeypatch.setattr(running, "CONTEXT", multiprocessing.get_context("spawn"))
    assert ">ёж</pre>" in render(block("print('ёж')"), "ru")


def test_an_endless_block_is_stopped(monkeypatch):
    monkeypatch.setattr(running, "PATIENCE", 1)
    with pytest.raises(BookError, match=":2: still running"):
        render(block("while True: pass"))


SOUND = """\
# One {#one}

```python
print("word", f"{1} of", 2)  # remark
```

!!! figure "Text"
    `{python} 3:row/rows` and $a + \\text{b}$

[Link](other.md#place)

<!-- assert 4 -->
"""


def test_words_may_differ_between_languages():
    other = SOUND.replace("word", "слово").replace("{1} of", "из {1}")
    other = other.replace("remark", "заметка").replace("{b}", "{б}")
    parity.compare(chapter(SOUND), chapter(other.replace("row/", "а/б/"), "ru"))
    with pytest.raises(BookError):
        parity.compare(chapter(SOUND), chapter(other.replace("{1}", "{5}"), "ru"))


@pytest.mark.parametrize(
    "old, new",
    [
        ("{#one}", "{#two}"),
        (" {#one}", ""),
        (", 2)", ", 5)"),
        ("assert 4", "assert 5"),
        ("<!-- assert 4 -->", ""),
        ("} 3:", "} 5:"),
        ("a +", "a -"),
        ("#place", "#other"),
        ('!!! figure "Text"', ""),
    ],
)
def test_anything_else_may_not(old, new):
    with pytest.raises(BookError, match=r"docs/\w+/page\.md:\d+"):
        parity.compare(chapter(SOUND), chapter(SOUND.replace(old, new), "ru"))
