"""The report holds the verdict and every reason: on paper, on a phone, and in text."""

import re
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from mlbook.project import run

CLASSES = [f"Admitted to the final examination {how}" for how in ("at once", "later")]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A wide table with long names, whose pupils are named in its ninth column."""
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("report")
    names = [f"Mean mark for the homework of term {i}" for i in range(1, 9)]
    table = pd.DataFrame(rng.integers(0, 100, (612, 8)), columns=names)
    table["y"] = np.where(table[names[:4]].sum(axis=1) > 200, *CLASSES)
    table["Name"] = ["".join(rng.choice(list("bdgkmoau"), 9)) for _ in table.index]
    files = {"out": folder / "out.xlsx", "report": folder / "report.html"}
    result = run(table[:600], "y", new=table[600:], model="tree", **files)
    return result, table[600:], files


@pytest.fixture(scope="module")
def page(saved, browser):
    with browser.new_page(viewport={"width": 360, "height": 700}) as page:
        page.goto(saved[2]["report"].as_uri())
        yield page


def squeezed(words):
    return "".join(words.split())


def test_paper_shows_every_name_and_reason(saved, page):
    result, new, _ = saved
    sheets = PdfReader(BytesIO(page.pdf(format="A4"))).pages
    printed = squeezed("".join(sheet.extract_text() for sheet in sheets))
    assert max(map(len, result.reasons)) > 150
    for words in *result.reasons, *new["Name"], "better than the baseline":
        assert squeezed(words) in printed


def test_a_phone_scrolls_only_down(page):
    right = "all => all.map(each => each.getBoundingClientRect().right)"
    assert max(page.locator("td, p, svg").evaluate_all(right)) <= 360


def test_figures_tell_long_classes_apart(page):
    drawn = set(page.locator("svg text").all_text_contents())
    assert {"Admitte… at once", "Admitte…on later"} <= drawn


def test_the_verdict_travels_in_the_workbook(saved):
    about = load_workbook(saved[2]["out"]).worksheets[1]
    assert about["A1"].value == "The model is better than the baseline."


def test_a_result_too_good_to_be_true_is_not_green(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"a": rng.normal(size=600), "resit": rng.choice([*"pq"], 600)})
    run(table.assign(y=table["resit"]), "y", model="tree", report=tmp_path / "r.html")
    html = (tmp_path / "r.html").read_text("utf-8")
    assert '<p class="verdict">' in html and "known beforehand" in html


def test_a_tree_names_its_weekday_though_a_date_is_blank(tmp_path):
    dates = pd.Series(pd.date_range("2022-01-03", periods=100))
    table = pd.DataFrame({"a": dates.index % 3, "date": dates.mask(dates.index == 7)})
    table["y"] = np.where(dates.dt.day_of_week == 5, "busy", "quiet")
    run(table, "y", model="tree", report=tmp_path / "r.html")
    assert "≠ Saturday" in (tmp_path / "r.html").read_text("utf-8")


def test_the_colours_are_those_of_the_book(saved):
    theme = Path(__file__).parents[2] / "publish/theme/assets/theme.css"
    book, report = (
        re.findall(r"--fig-\w+: #\w{6}", file.read_text("utf-8"))
        for file in (theme, saved[2]["report"])
    )
    assert report == book != []
