"""A lab's source, and its page. `test_build.py` follows one through edits."""

import pytest
from bs4 import BeautifulSoup

from publish import lab, parity
from publish.chapter import BookError
from publish.running.execute import execute
from tests.copies import LAB, write_lab


@pytest.mark.parametrize(
    "text, message",
    [
        ("a = 1\nb = = 2", "3: SyntaxError"),
        (
            "a = 1\n\n# %% [markdown]\n# <!-- assert a == 2 -->",
            "5: this claim",
        ),
        ("1\n\n# %% [markdown]\n# <!-- b = 1 -->\n\n# %%\nb", "8: NameError"),
    ],
    ids=["syntax", "claim", "hidden name"],
)
def test_a_fault_names_its_line(tmp_path, text, message):
    with pytest.raises(BookError, match=f"docs/ru/labs/lab.py:{message}"):
        execute(lab.read(write_lab(tmp_path, f"# %%\n{text}\n")))


@pytest.mark.parametrize(
    "old, new, line",
    [
        ("[markdown]\n# # A", "[markdown] # A", 1),
        ("[markdown]\n# !!!", "[markdown] Some words\n# !!!", 14),
        ("# %%\na = 1", "# %% a = 1", 20),
    ],
)
def test_text_on_a_marker_line_is_a_fault(tmp_path, old, new, line):
    with pytest.raises(BookError, match=f"lab.py:{line}: text on a cell's marker"):
        lab.read(write_lab(tmp_path, LAB.replace(old, new)))


def test_the_plugin_shows_outputs_as_text_in_the_sites_markup(project):
    code = """import pandas as pd
print("  <b>ё</b> </script>")
print("$x$")
pd.DataFrame({"<i>": [1.5]})"""
    project.add_lab(LAB.replace("print(a + 1)", code))
    assert (done := project.build()).returncode == 0, done.stdout
    page = (project.root / "site/ru/labs/lab/index.html").read_text("utf-8")
    html = BeautifulSoup(page, "html.parser")
    cell = html.select(".jupyter-wrapper .jp-Cell")[-1]
    assert cell.select_one(".language-python code").text == f"a = 1\n{code}\n"
    assert cell.select_one("pre.output").text == "  <b>ё</b> </script>\n$x$\n"
    assert [box.text for box in cell.select(".table :is(th, td)")] == ["<i>", "1,5"]


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("a + 1", "a + 2", "20: this code differs"),
        ("{#lab}", "{#other}", "2: this heading differs"),
        ("# %% [markdown]\n# # A", "a = 1\n# %% [markdown]\n# # A", "1: a lab begins"),
    ],
)
def test_the_languages_are_kept_in_step(tmp_path, old, new, message):
    def faults():
        return "\n".join(map(str, parity.faults(tmp_path / "docs")))

    write_lab(tmp_path, lang="en")
    assert "no translation: docs/ru/labs/lab.py is missing" in faults()
    write_lab(tmp_path, LAB.replace("Some prose", "Проза"))
    assert faults() == ""
    write_lab(tmp_path, LAB.replace(old, new))
    assert f"docs/ru/labs/lab.py:{message}" in faults()
