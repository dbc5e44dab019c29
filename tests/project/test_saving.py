"""The answers keep the user's sheet, text stays text, and no file is harmed."""

import csv
import io
import os
import re
import subprocess
import sys
import zipfile
from datetime import date, datetime, timedelta
from functools import partial

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from mlbook import project
from mlbook.project.tables import layout, writing

run = partial(project.run, model="tree")  # the quickest
LABEL = "Списал?"
AWKWARD = [
    "=1+1",
    "+790012345",
    "-5 ч",
    "@a",
    "<b>$x$</b>",
    "<r>a</r>",
    "007",
    " a\nb ",
]


def read_csv(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


@pytest.fixture
def new(students):
    rows = [
        [text, "-5,5", *row[2:5], ""]
        for text, row in zip(AWKWARD, students[1:9], strict=True)
    ]
    return [["Группа 2"], students[0], *rows[:4], [], *rows[4:], ["Итого", "5"]]


def test_text_output(students, new, save, tmp_path):
    out = tmp_path / "out.csv"
    result = run(save(students), LABEL, new=save(new, separator=";"), out=out)
    rows = read_csv(out, ";")
    for typed, saved in zip(new, rows, strict=True):
        typed = [f"'{c}" if c in ("=1+1", "-5 ч", "@a") else str(c) for c in typed]
        assert saved[:6] == typed + [""] * (6 - len(typed))
    assert rows[1][6:] == ["Prediction", "Share of votes", "Reason"]
    answered = [rows[n - 1][6:] for n in result.new_rows]
    assert [row[0] for row in answered] == result.predictions
    assert [row[2] for row in answered] == result.reasons
    shares = [float(row[1].replace(",", ".")) for row in answered]
    assert shares == pytest.approx(result.shares, abs=5e-4)
    run(save(students), LABEL, new=out, out=tmp_path / "again.csv")
    assert read_csv(tmp_path / "again.csv", ";")[1][9] == "Prediction 2"


def test_workbook_output(students, new, save, tmp_path):
    old, new, out = save(students), save(new), tmp_path / "out.xlsx"
    run(old, LABEL, new=new, out=out)
    first = out.read_bytes()
    cells = [
        cell for cell in openpyxl.load_workbook(out).active["A"][2:-1] if cell.value
    ]
    assert [(c.value, c.data_type) for c in cells] == [(text, "s") for text in AWKWARD]
    run(old, LABEL, new=new, out=out)
    assert out.read_bytes() == first


@pytest.mark.parametrize(
    ("times", "form"),
    [
        (("1:30", "0:05", "26:00"), "[h]:mm"),
        (("1:30:00", "0:05:09", "2:00:01"), "[h]:mm:ss"),
    ],
)
def test_times_are_answered_as_times(save, tmp_path, times, form):
    path = save([["x", "y"], *([i % 3, times[i % 3]] for i in range(30))])
    job = {"new": path, "task": "regression"}
    result = run(path, "y", **job, out=tmp_path / "a.csv")
    assert [row[2] for row in read_csv(tmp_path / "a.csv")[1:4]] == list(times)
    assert result.predictions[0] == pytest.approx(1.5)
    assert f"(B2 “{times[0]}” → 1.5)" in str(result)
    assert re.search(r"always answers \d+:\d\d", str(result))
    run(path, "y", **job, out=tmp_path / "a.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["C2"]
    assert (cell.value, cell.number_format) == (timedelta(minutes=90), form)


def test_types_and_number_formats_survive(students, save, tmp_path):
    book = openpyxl.Workbook()
    book.active.append([*students[0], "Когда", "Очно", "Доля"])
    book.active.append([*students[1], date(2024, 1, 31), True, 0.45])
    book.active["I2"].number_format = "0%"
    book.save(tmp_path / "new.xlsx")
    run(save(students), LABEL, new=tmp_path / "new.xlsx", out=tmp_path / "out.xlsx")
    row = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [c.value for c in row[:9]] == [
        *students[1],
        datetime(2024, 1, 31),
        True,
        0.45,
    ]
    assert row[8].number_format == "0%"


@pytest.mark.parametrize(("lang", "label"), [("en", LABEL), ("ru", "Оценка")])
def test_the_report(students, save, tmp_path, lang, label):
    students[0][1] = "<script>$x$漢"
    for row in students[1:]:
        row[5] = {"Да": '<b a="1">$\\x$', "Нет": "=1"}[row[5]]
    path, report = save(students), tmp_path / "report.html"
    result = run(path, label, new=path, report=report, model="tree", lang=lang)
    page = report.read_text("utf-8")
    assert "<script" not in page and "<b " not in page
    assert "&lt;script&gt;$x$漢" in page and f'<html lang="{lang}">' in page
    assert page.count("<svg") == (4 if result.classes else 3)
    assert page.count("<tbody>") == 60
    assert not re.search(r'(href=|src=|url\()"?(?!"|#|data:)', page)


def test_two_numeric_features_are_plotted(students, save, tmp_path):
    report = tmp_path / "report.html"
    run(save(students), LABEL, ignore=["Доход", "Группа"], report=report)
    plot = report.read_text("utf-8").partition("Labelled rows as points: 60 of 60.")[2]
    assert all(word in plot.partition("</svg>")[0] for word in ("Часы", "Оценка", "Да"))


def test_a_long_save_shows_progress(students, save, tmp_path):
    new, told = save(students + students[1:] * 40), []
    job = {"new": new, "out": tmp_path / "out.csv", "model": "tree"}
    run(save(students), LABEL, **job, progress=lambda *step: told.append(step))
    done = [share for step, share in told if step == "Saving"]
    assert len(done) > 2 and done == sorted(set(done)) and done[-1] < 1


def test_an_input_is_never_overwritten(students, save, tmp_path):
    old, new = save(students), save(students)
    os.link(new, tmp_path / "alias.csv")
    before = old.read_bytes()
    for out in old, new, tmp_path / "alias.csv":
        with pytest.raises(ValueError, match="this is an input file"):
            run(old, LABEL, new=new, out=out)
    assert old.read_bytes() == new.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": "a.xls"}, r"ends in \.xlsx, \.csv"),
        ({"report": "a.csv"}, r"ends in \.html"),
        ({"out": "absent/a.csv"}, "no such folder"),
    ],
)
def test_bad_targets_are_refused_before_reading(options, message, tmp_path):
    targets = {name: tmp_path / path for name, path in options.items()}
    with pytest.raises(ValueError, match=message):
        run(tmp_path / "unread.csv", LABEL, **targets)


@pytest.mark.parametrize(
    ("trouble", "raised"),
    [(OSError(28, "No space"), ValueError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch, trouble, raised):
    def fail(_):
        raise trouble

    out = tmp_path / "out.csv"
    out.write_bytes(old := "\ufeffx,Prediction,Reason\r\n".encode())
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        run(out=out, model="tree")
    assert out.read_bytes() == old and list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx", "a.html"])
def test_only_the_command_s_own_output_is_replaced(students, save, tmp_path, name):
    path, old = tmp_path / name, save(students)
    job = {"report" if "html" in name else "out": path, "new": old, "model": "tree"}
    for lang in "ru", "en":
        run(old, LABEL, **job, lang=lang)
    save(students, path.suffix, encoding="utf-8-sig").replace(path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="is not the command's own output"):
        run(old, LABEL, **job)
    assert path.read_bytes() == before


def answered(path, suffix, lang="en", about=()):
    """The file's table, saved with one more column."""
    table = layout.read(path, ["x"])
    added = {"p": [0.5] * len(table.rows)}
    content = writing.extended(table, added, suffix, lang, lambda done: None, about)
    if suffix == ".xlsx":
        return openpyxl.load_workbook(io.BytesIO(content))
    return content.decode("utf-8-sig").splitlines()


@pytest.fixture
def styled(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "styled.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["x", "code", "share", "day"])
        for j, (cell, form) in enumerate(
            [(1.5, "General"), (7, "00000"), (0.45, 9), (45_322, 14)]
        ):
            sheet.write(1, j, cell, book.add_format({"num_format": form}))
        sheet.set_column("B:B", None, None, {"hidden": True})
    return path


def test_a_workbook_keeps_its_looks_and_gains_the_verdict(styled):
    sheet, about = answered(styled, ".xlsx", about=["=Useful."]).worksheets
    assert [sheet.column_dimensions[j].hidden for j in "ABC"] == [False, True, False]
    assert [cell._style.numFmtId for cell in sheet[2][2:4]] == [9, 14]
    assert (about["A1"].value, about["A1"].data_type) == ("=Useful.", "s")


def test_a_number_without_a_format_shows_its_fraction(styled):
    row = answered(styled, ".xlsx").active[2]
    shown = [(cell.value, cell.number_format) for cell in (row[0], row[4])]
    assert shown == [(1.5, "General"), (0.5, "General")]


def test_a_text_file_shows_what_the_user_saw(styled, save):
    assert answered(styled, ".csv")[1] == "1.5,00007,45%,2024-01-31,0.5"
    assert answered(styled, ".tsv", "ru")[1] == "1,5\t00007\t45%\t2024-01-31\t0,5"
    path = save([["x", "a", "b", "c"], ["+", "-", "+5,5", "+A1"]], separator=";")
    path.write_bytes(b"sep=;\r\n" + path.read_bytes())
    assert answered(path, ".csv") == ["x;a;b;c;p", "+;-;+5,5;'+A1;0,5"]


def test_typed_numbers_become_numbers(save):
    typed = ["77,6", "77.60", "4.0", "1 200,5", "45%", "007", "1" * 19, "1.250"]
    path = save([["x", *"abcdefg"], typed], separator=";")
    row = answered(path, ".xlsx").active[2]
    assert [c.value for c in row[:8]] == [77.6, 77.6, 4, 1200.5, 0.45, *typed[5:]]
    assert row[1].number_format == "0.00"


def test_a_cell_too_long_for_excel_is_not_cut():
    frame = pd.DataFrame({"x": ["a", "b" * 32_768]})
    with pytest.raises(ValueError, match="cell A3: too long for Excel"):
        answered(frame, ".xlsx")


def test_a_frame_s_long_numbers_are_saved_exactly():
    frame = pd.DataFrame({"x": [0.5, 1.5], "id": [10**18 + 1, 10**18 + 2]})
    saved = [cell.value for cell in answered(frame, ".xlsx").active["B"][1:]]
    assert saved == ["1000000000000000001", "1000000000000000002"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "schemas.openxmlformats.org/spreadsheetml/2006",
            "purl.oclc.org/ooxml/spreadsheetml",
        ),
        ("sharedStrings.xml", "SharedStrings.xml"),
        ('<fill><patternFill patternType="none"/></fill>', "<fill/>"),
    ],
)
def test_workbooks_of_other_programs(styled, tmp_path, old, new):
    with (
        zipfile.ZipFile(styled) as source,
        zipfile.ZipFile(tmp_path / "odd.xlsx", "w") as odd,
    ):
        for name in source.namelist():
            xml = source.read(name).decode().replace(old, new)
            odd.writestr(name.replace(old, new), xml)
    assert (
        answered(tmp_path / "odd.xlsx", ".xlsx").active["B2"].number_format == "00000"
    )


@pytest.mark.skipif(os.name != "posix", reason="limits the size of files")
def test_a_full_disk_is_one_line(students, save, tmp_path):
    code = (
        "import resource, sys; from mlbook.project.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)); sys.exit(main())"
    )
    path, out = save(students + students[1:] * 3), tmp_path / "a.xlsx"
    job = ["run", path, "--label", LABEL, "--new", path, "--out", out, "--model=tree"]
    done = subprocess.run(
        [sys.executable, "-Bc", code, *job, "--lang=en"], capture_output=True, text=True
    )
    lines = [line for line in done.stderr.splitlines() if "…" not in line]
    assert lines == ["mlbook: The answers cannot be saved: the disk may be full."]
    assert done.returncode == 1 and not out.exists()
