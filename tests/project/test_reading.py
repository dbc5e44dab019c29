"""A table as people save and type it gives the clean result, or says what is wrong."""

import csv
import zipfile
from html import escape

import pandas as pd
import pytest
import xlsxwriter

from mlbook.project.reading import read
from mlbook.project.tables import files, layout

LABEL = "Списал?"
BOTH = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])


def values(reading):
    frames = (frame.to_csv(index=False) for frame in (reading.X, reading.queries))
    return [*frames, reading.y.tolist(), reading.new_y.tolist()]


@pytest.fixture
def outcome():
    """What must not depend on how a table was saved: it is its own new table."""

    return lambda path, **options: values(read(path, LABEL, path, **options))


@pytest.fixture
def clean(students):
    frame = pd.DataFrame(students[1:], columns=students[0]).astype({"Часы": float})
    features, y = frame.iloc[:, 1:5].to_csv(index=False), frame[LABEL].tolist()
    return [features, features, y, y]


def russian(rows):
    def typed(cell):
        return f"{cell:,}".replace(",", " ").replace(".", ",")

    return [[typed(c) if type(c) is float else c for c in row] for row in rows]


def with_column(rows, name, cells):
    return [[*row, cell] for row, cell in zip(rows, [name, *cells], strict=True)]


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-8-sig", "utf-16"])
def test_encodings_and_separators(students, save, outcome, clean, encoding, separator):
    rows = [["Ведомость, 2 курс"], [], *russian(students)]
    assert outcome(save(rows, ".txt", separator, encoding)) == clean


@pytest.mark.parametrize(
    "dialect",
    [{"lineterminator": "\r"}, {"lineterminator": "\n"}, {"quoting": csv.QUOTE_ALL}],
)
def test_dialects(students, save, outcome, clean, dialect):
    assert outcome(save(students, **dialect)) == clean


def test_a_named_encoding(students, save, outcome, clean):
    path = save(students, encoding="cp866")
    assert outcome(path, encoding="cp866") == clean
    with pytest.raises(ValueError, match="not in the encoding utf-8"):
        outcome(path, encoding="utf-8")


def test_a_guessed_encoding_is_named(students, save):
    path = save(students, encoding="cp1251")
    assert read(path, LABEL).notes[0].startswith("Read as Windows-1251")
    with pytest.raises(ValueError, match=r"no column “y”.*use --encoding"):
        read(path, "y")


def test_letters_that_first_appear_far_down(save):
    rows = [["name", "x"], *[["a" * 60, 1]] * 5000, ["Иванова Мария Петровна", 2]]
    assert layout.read(save(rows), ["name"]).columns[0].cells[-1] == rows[-1][0]


def test_workbooks_and_frames(students, save, outcome, clean):
    assert outcome(save(students, ".xlsx")) == clean
    assert outcome(save(russian(students), ".xlsx")) == clean
    assert outcome(pd.DataFrame(students[1:], columns=students[0])) == clean


def test_open_document(students, tmp_path, outcome, clean):
    def cell(value):
        if isinstance(value, str):
            kind = 'office:value-type="string"'
        else:
            kind = f'office:value-type="float" office:value="{value}"'
        words = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell {kind}>{words}</table:table-cell>"

    rows = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in students
    )
    path = tmp_path / "table.ods"
    with zipfile.ZipFile(path, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert outcome(path) == clean


@BOTH
def test_everything_around_the_table(students, save, outcome, clean, suffix):
    header, *body = students
    rows = [
        [LABEL],
        [],
        header,
        ["", "ч", "баллы", "руб."],
        *body[:20],
        [],
        header,
        *body[20:],
        ["Итого", 3000, 3000.5, 99000, "", "Да: 30"],
        ["Среднее", 50, 50.1, 2500],
        ["Подпись декана"],
    ]
    rows = [["", *row[:2], "", *row[2:]] if row else [] for row in rows]
    path = save(rows, suffix)
    assert outcome(path) == clean
    assert read(path, LABEL).notes == [
        "Rows above the header, left out: 1.",
        "Empty rows, left out: 25.",
        "Rows that repeat the header, left out: 26.",
        "Rows of notes under the table, left out: 69.",
        "A row of units, left out: 4.",
        "Rows of totals, left out: 67, 68.",
    ]


@pytest.mark.parametrize("word", ["Средний балл", "В среднем по группе:", "Σ"])
def test_other_names_for_a_total(students, save, outcome, clean, word):
    assert outcome(save([*students, [word, 50, 50.1, 2500, "", 31]])) == clean


def test_a_total_without_a_word(students, save):
    rows = [row[1:4] for row in students]
    rows.append([sum(row[j] for row in rows[1:]) for j in range(3)])
    result = read(save(rows), "Доход")
    assert (len(result.y), result.notes) == (60, ["Rows of totals, left out: 62."])


@pytest.mark.parametrize("word", ["среднее", "Total"])
def test_a_category_is_not_a_total(save, word):
    rows = [[["высшее", word][i % 2], i % 7, i % 5 / 3] for i in range(30)]
    assert read(save([["kind", "x", "y"], *rows]), "y").y.size == 30


def test_sheets_and_merged_cells(students, tmp_path, outcome, clean):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Notes").write_row(0, 0, ["About", "this file"])
        sheet = book.add_worksheet("Data")
        sheet.merge_range(0, 1, 0, 2, "Учёба")
        sheet.merge_range(0, 5, 1, 5, LABEL)
        sheet.write_row(1, 0, students[0][:5])
        i = next(i for i in range(1, 60) if students[i][5] == students[i + 1][5])
        sheet.merge_range(i + 1, 5, i + 2, 5, "")
        for n, row in enumerate(students[1:], 1):
            sheet.write_row(n + 1, 0, row[:5] if n == i + 1 else row)
    assert outcome(path) == outcome(path, sheet="data", new_sheet=2) == clean
    assert "Other sheets, not used: “Notes”." in read(path, LABEL).notes
    with pytest.raises(ValueError, match=r"no sheet “X”. The sheets are: “Notes”, “Da"):
        read(path, LABEL, sheet="X")


@BOTH
def test_spellings_of_a_label(students, save, outcome, clean, suffix):
    typed = {"Да": ["да", " ДА ", "Дa"], "Нет": ["Heт", "НЕТ", "нет."]}
    for i, row in enumerate(students[1:13]):
        row[5] = typed[row[5]][i % 3]
    students[1][4] = "a\0"
    assert outcome(save(students, suffix)) == clean


@pytest.mark.parametrize("pair", [("+", "-"), ("None", "NA"), (1, 0), (0.5, 1.5)])
def test_unusual_classes(students, save, pair):
    for row in students[1:]:
        row[5] = pair[row[5] == "Да"]
    result = read(save(students), LABEL)
    assert (len(result.y), set(result.classes)) == (60, set(pair))


def test_a_slip_in_a_label_is_named(students, save):
    students[7][5] = "Нте"
    assert "slips: “Списал?” (F8 “Нте”)" in read(save(students), LABEL).notes[0]


@BOTH
@pytest.mark.parametrize("typed", ["н/д", "12 ч", "#DIV/0!", "inf", "около 5"])
def test_a_word_among_numbers(students, save, suffix, typed):
    students[5][1] = None
    gap = read(pd.DataFrame(students[1:], columns=students[0]), LABEL)
    students[5][1] = typed
    path = save(students, suffix)
    result = read(path, LABEL, path)
    assert result.X.equals(gap.X) and result.queries.equals(gap.X)
    assert result.y.tolist() == result.new_y.tolist() == gap.y.tolist()
    assert result.notes == [f"Not numbers, taken as empty: “Часы” (B6 “{typed}”)."]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("ФИО", [f"Иванов {i % 9}" for i in range(60)]),
        ("Студент", [f"Иванов {i}-й" for i in range(60)]),
        ("student_id", [i * 37 % 101 for i in range(60)]),
        ("Номер зачётки", [i * 37 % 101 for i in range(60)]),
        ("Табельный номер", [i * 37 % 101 for i in range(60)]),
        ("Фамилия, имя", [f"Иванов {i % 9}" for i in range(60)]),
        ("Ученик", range(101, 161)),
        ("Клиент", [1000 + i * 7 % 61 for i in range(60)]),
        ("Ticket", [248_000 + i * 37 % 101 * 911 for i in range(60)]),
        ("ParcelNo", [5000 + i * 37 % 53 * 91 for i in range(60)]),
        ("Посылка", [f"{i * 37 % 101 * 91:06}" for i in range(60)]),
        ("Ref2", [526_301_100 + i * 37 % 101 * 91_111 for i in range(60)]),
        ("Чек", [100_000 + i * 37 % 101 * 8111 for i in range(60)]),
        ("Табельный", [1000 + i * 37 % 101 * 81 for i in range(60)]),
        ("Курс", [2] * 60),
        ("Заметки", [""] * 60),
    ],
)
def test_columns_that_are_not_features(students, save, clean, name, cells):
    path = save(with_column(students, name, cells))
    result = read(path, LABEL, path)
    assert result.aside.columns.tolist() == ["№", name] and values(result) == clean


@pytest.mark.parametrize(
    "name", ["Paid", "No. of pages", "Индекс массы тела", "Ticket price"]
)
def test_different_amounts_are_not_an_identifier(students, save, name):
    path = save(with_column(students, name, [i * 37 % 101 for i in range(60)]))
    assert name in read(path, LABEL).X


@pytest.mark.parametrize(
    "name", ["Invoice", "Average order", "Paid by card", "Индекс цен", "Чек"]
)
def test_sums_of_many_sizes_are_not_codes(students, save, name):
    sums = [1000 + i * 37 % 101 * 811 for i in range(60)]
    assert read(save(with_column(students, name, sums)), LABEL).X[name].tolist() == sums


def test_ignore_and_keep(students, save):
    result = read(save(students), LABEL, ignore=["доход"], keep=["№"])
    assert list(result.X) == ["№", "Часы", "Оценка", "Группа"]
    with pytest.raises(ValueError, match="no column “Вес”"):
        read(save(students), LABEL, ignore=["Вес"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[:6], "too few rows .*: 5. .*columns are: “№”, “Часы”"),
        (lambda rows: [r for r in rows if r[5] != "Да"], "only one class.*“Часы”"),
        (lambda rows: [r[:5] for r in rows], "no column “Списал.”. .*“№”, “Часы”"),
        (lambda rows: [[r[0], r[5]] for r in rows], "no column can serve"),
        (lambda rows: [[r[1], *r] for r in rows], "“Часы” is in cells A1, C1"),
        (lambda rows: rows[:1], "no rows under the header"),
        (lambda rows: [], "is empty"),
        (lambda rows: [*rows, [61, 5, 28, 5, 100, "А", "Да"]], "row 62: .*more cells"),
    ],
)
def test_faults(students, save, change, message):
    path = save(change(students))
    with pytest.raises(ValueError, match=rf"table0\.csv.*{message}"):
        read(path, LABEL)
    with pytest.raises(ValueError, match=r"table0\.csv.*[а-я]{3} [а-я]+"):
        read(path, LABEL, lang="ru")


def test_what_is_missing_is_named(students, save):
    old, blank = save(students), save([students[0], [1], [2]])
    with pytest.raises(ValueError, match=r"with --label\. The columns are: “№”"):
        read(old, None)
    with pytest.raises(ValueError, match=r"table1\.csv: every feature is empty"):
        read(old, LABEL, blank)
    with pytest.raises(ValueError, match="a DataFrame, not list"):
        read(students, LABEL)
    with pytest.raises(ValueError, match="is damaged, or is not a table"):
        read(old.rename(old.with_suffix(".xlsx")), LABEL)


def test_a_shift_into_the_empty_label_column(students, save):
    new = [students[0], [1, 5, 28.5, 900, "А", ""], [2, 5, 28, 5, 900, "А", ""]]
    with pytest.raises(ValueError, match="row 3: there are more cells"):
        read(save(students), LABEL, new=save(new))


def test_broken_files(students, save, tmp_path):
    workbook, text = save(students, ".xlsx"), save(students)
    workbook.write_bytes(workbook.read_bytes()[:900])
    text.write_bytes(text.read_bytes().replace(b"\n7,", b'\n"7,'))
    for path, message in (
        (workbook, "is damaged"),
        (text, "line 8: a quotation mark"),
        (tmp_path / "absent.csv", "no such file"),
        (tmp_path, "cannot be read"),
    ):
        with pytest.raises(ValueError, match=message):
            read(path, LABEL)


@BOTH
def test_limits(students, save, monkeypatch, suffix):
    path = save(students, suffix)
    for limit, size in ("MAX_ROWS", 60), ("MAX_COLUMNS", 6), ("MAX_CELLS", 360):
        monkeypatch.setattr(files, limit, size - 1)
        with pytest.raises(ValueError, match="too big"):
            read(path, LABEL)
        monkeypatch.setattr(files, limit, size * 2 if limit == "MAX_CELLS" else size)
        assert read(path, LABEL).y.size == 60


def test_size_is_counted_unpacked(students, save, monkeypatch):
    path = save(students, ".xlsx")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/media/padding", bytes(2**20))
    monkeypatch.setattr(files, "MAX_MEGABYTES", 1)
    with pytest.raises(ValueError, match="1 MB, unpacked"):
        read(path, LABEL)


def test_a_stray_cell_in_the_far_corner(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", LABEL)
        sheet.write("XFD1048576", "x")
    with pytest.raises(ValueError, match="stray cells"):
        read(tmp_path / "far.xlsx", LABEL)


def test_a_last_row_with_one_known_word_is_not_a_note(students, save):
    new = save([*students, ["", "", "", "", "Б", ""], ["Checked by the dean"]])
    result = read(save(students), LABEL, new=new)
    assert len(result.queries) == len(students)
    assert "Rows of notes under the table, left out: 63." in result.new_notes


def test_one_column_with_decimal_commas(save):
    path = save([["Оценка"], ["28,5"], ["7"], ["-0,25"]], separator=";")
    [column] = layout.read(path, ["Оценка"]).columns
    assert column.cells == ["28,5", "7", "-0,25"]
