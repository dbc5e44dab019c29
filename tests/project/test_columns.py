"""A column has one reading in both tables; what is doubtful or odd is named."""

import zipfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from mlbook.project.reading import read

NAN = pytest.approx(np.nan, nan_ok=True)
WHOLE = [500 + i * 37 % 61 * 140 for i in range(60)]
SMALL = [i * 37 % 101 for i in range(60)]
BOTH = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])


@pytest.fixture
def column(save):
    """Read a column of the labelled table, and the same column of the new one."""

    def of(old, new=None, name="x", separator=",", other=lambda i: i % 7, **options):
        def table(cells):
            rows = [[cell, other(i), "ab"[i % 2]] for i, cell in enumerate(cells)]
            return save([[name, "z", "y"], *rows], separator=separator)

        return read(table(old), "y", new and table(new), **options)

    return of


@pytest.fixture
def labels(save):
    def of(cells, **options):
        rows = [[i % 7, cell] for i, cell in enumerate(cells)]
        return read(save([["x", "y"], *rows]), "y", **options)

    return of


def said(result):
    return " ".join(result.notes + result.new_notes)


@pytest.mark.parametrize("other", [lambda i: i, lambda i: f"{i}.5"])
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(("typed", "mark"), [("8.500", "comma"), ("8,500", "point")])
def test_thousands_are_never_a_silent_fraction(column, typed, mark, separator, other):
    job = {"separator": separator, "other": other}
    try:
        assert column(WHOLE, [typed], **job).queries.x.tolist() == [8500]
    except ValueError as error:
        assert f"cell A2: “{typed}”" in str(error) and "--decimal" in str(error)
    result = column(WHOLE, [typed], decimal=mark, **job)
    assert result.queries.x.tolist() == [8500] and "→ 8,500" in said(result)


def test_rents(column):
    rents = ["750 €", "2.500 €", "980 €", "1.200 €"] * 5
    with pytest.raises(ValueError, match=r"cell A3: “2\.500 €”.*--decimal"):
        column(rents, separator=";")
    result = column(rents, separator=";", other=lambda i: f"{i},5")
    assert result.X.x.tolist()[:4] == [750, 2500, 980, 1200]


@pytest.mark.parametrize(
    ("old", "new", "values"),
    [
        (SMALL, ["80%", 7], [80, 7]),
        ([n / 100 for n in SMALL], ["80%", 0.7], [0.8, 0.7]),
        ([f"{n}%" for n in SMALL], ["80%"], [80]),
        ([f"{n} kg" for n in SMALL], ["20 kg", "900 g", "90 kg"], [20, NAN, 90]),
        (SMALL, ["20 kg", "900 g", "90 kg"], [20, NAN, 90]),
        ([f"{n}%" for n in SMALL], [80, 1], [80, 1]),
        ([n / 100 for n in SMALL], ["80%", 85], [0.8, 85]),
        ([f"{n} руб." for n in SMALL], ["1 р.", "2 ₽", "5 рублей"], [1, 2, 5]),
        ([f"USD {n}" for n in SMALL], ["$5", "₹5"], [5, NAN]),
        ([n / 8 for n in SMALL], ["2.125", "(20.00)"], [2.125, -20]),
        ([f"{n // 60}:{n % 60:02}" for n in SMALL], ["1:30", 0], [1.5, 0]),
    ],
)
def test_one_unit_throughout(column, old, new, values):
    result = column(old, new)
    assert result.queries.x.tolist() == values
    assert ("A3 “900 g”" in said(result)) == ("900 g" in new)


@pytest.mark.parametrize(
    ("name", "own", "other"),
    [
        ("Weight, kg", "20 kg", "50 g"),
        ("Weight (kg)", "20 kg", "90 lb"),
        ("Время, мин", "20 минут", "2 ч"),
        ("Time (hours)", "20 hours", "2 days"),
    ],
)
def test_the_header_names_the_unit(column, name, own, other):
    assert column(SMALL, [own], name).queries[name].tolist() == [20]
    assert column(SMALL, [other, other, 7], name).queries[name].tolist() == [
        NAN,
        NAN,
        7,
    ]
    with pytest.raises(ValueError, match=f"A2: “{other}” is not in the column's unit"):
        column(SMALL, [other, other], name)


@pytest.mark.parametrize(
    ("form", "separator", "mark"),
    [("${},{}", ";", "point"), ("{}.{} €", "\t", "comma")],
)
def test_money_all_in_thousands(column, form, separator, mark):
    rents = [form.format(1 + n % 8, 100 + n) for n in SMALL]
    with pytest.raises(ValueError, match=r"cell A2.*--decimal"):
        column(rents, separator=separator)
    assert column(rents, separator=separator, decimal=mark).X.x.iloc[0] == 1100


@pytest.mark.parametrize(("mark", "other"), [(".", "comma"), (",", "point")])
def test_thousands_in_every_cell(column, save, mark, other):
    """Only the separator can speak for a mark, and a tab or a workbook does not."""
    cells = [f"{5 + n % 4}{mark}{36 + n:03}" for n in SMALL]
    agreeing, opposed = ",;" if mark == "." else ";,"
    result = column(cells, separator=agreeing)
    assert result.X.x.iloc[0] == 5.036 and "use --decimal: “x” (A2" in said(result)
    rows = [["x", "y"], *([cell, i % 2] for i, cell in enumerate(cells))]
    for job in {"separator": opposed}, {"separator": "\t"}, {"suffix": ".xlsx"}:
        with pytest.raises(ValueError, match=f"A2: “5{mark}036” may be a fraction"):
            read(path := save(rows, **job), "y")
        assert read(path, "y", decimal=other).X.x.iloc[0] == 5036
    result = column(cells, separator="\t", other=lambda i: f"{i}{mark}5")
    assert result.X.x.iloc[0] == 5.036 and "--decimal" not in said(result)


def test_a_workbook_s_per_cent_is_a_unit(save, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "new.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "x")
        sheet.write("A2", 0.8, book.add_format({"num_format": "0.0%"}))
    old = save([["x", "y"], *([n, n > 50] for n in SMALL)])
    assert read(old, "y", tmp_path / "new.xlsx").queries.x.tolist() == [80]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SMALL, [5, "2:30"], r"table1\.csv, cell A3: “2:30” may be hours.*--ignore"),
        (["45:00", "1:15:00"] * 9, None, "cell A3: “1:15:00” may be hours"),
        ([f"{n} kg" for n in SMALL], ["900 g"], "A2: “900 g” is not in the column"),
        ([1000 * n for n in SMALL], ["50k", "80k"], "A2: “50k” is not in the column"),
        ([f"{n}%" for n in SMALL], [0, 1], "A3: “1” may be a share or per cent"),
        (["01/02/2024", "01/03/2024"] * 9, None, "A2: in “01/02/2024”, either the day"),
    ],
)
def test_two_readings_stop_the_run(column, old, new, message):
    with pytest.raises(ValueError, match=message):
        column(old, new)
    assert list(column(old, new, ignore=["x"]).X) == ["z"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([20240131, 20240229], [20240201]),
        (["31.01.2024", "29.02.2024"], ["1.2.2024"]),
        (["1/31/24", "2/29/24"], ["2/1/24"]),
        (["01/31/2024", "02/29/2024"], ["02/01/2024"]),
        ([45_322, 45_351], [45_323]),
    ],
)
def test_dates(column, old, new):
    result = column([*old * 9, "soon" if type(old[0]) is str else ""], new, name="date")
    assert result.X.date.tolist()[:2] == [datetime(2024, 1, 31), datetime(2024, 2, 29)]
    assert result.queries.date.tolist() == [datetime(2024, 2, 1)]
    assert result.X.date.isna().sum() == 1 and "A20" in said(result)


@pytest.mark.parametrize(
    "form", ["%Y-%m", "%YM%m", "%m.%Y", "%m/%Y", "%b-%y", "%b.%y", "%B %Y", "%Y-%b"]
)
def test_a_month_is_its_first_day(column, form):
    months = pd.date_range("1998-01-01", periods=40, freq="MS")
    assert column(months.strftime(form)).X.x.tolist() == months.tolist()


@pytest.mark.parametrize(
    ("days", "step"), [(20, "D"), (60, "D"), (366, "D"), (12, "7D"), (30, "11D")]
)
def test_days_without_a_year_are_not_months(column, days, step):
    cells = pd.date_range("2024-01-05", periods=days, freq=step).strftime("%b-%d")
    with pytest.raises(ValueError, match="A2: in “Jan-05”, the number may be the day"):
        column(cells)


@pytest.mark.parametrize(("count", "step"), [(12, "MS"), (240, "MS"), (12, "3MS")])
def test_months_whose_years_could_be_days(column, count, step):
    months = pd.date_range("2005-01-01", periods=count, freq=step)
    assert column(months.strftime("%b-%y")).X.x.tolist() == months.tolist()


def test_a_slip_among_counted_days_is_named(column):
    result = column([45_322, 45_351] * 9 + [0], name="date")
    assert result.X.date.iloc[0] == datetime(2024, 1, 31) and "A20 “0”" in said(result)


def test_a_rate_of_exchange_is_no_month(column):
    rates = [f"1.{1950 + n}" for n in SMALL]
    assert column(rates).X.x.tolist() == list(map(float, rates))


@pytest.mark.parametrize(
    "cells",
    [
        ["04.05", "11.05", "01.06"] * 20,
        ["1Fam"] * 50 + ["Duplex"] * 5 + ["Twnhs"] * 5,
        ["студия"] * 6 + ["1", "2", "3"] * 18,
        ["AA"] * 40 + ["Aa"] * 18 + ["aa"] * 2,
        ["1.1", "1.10", "1.2", "2.1"] * 15,
        ["007", "012", "100"] * 20,
        ["NA", "EU", "None"] * 20,
        ["Perm, Russia", "Omsk, Russia", "Lyon, France"] * 20,
        [str(10**18 + i % 3) for i in range(60)],
    ],
)
def test_categories_stay_as_typed(column, cells):
    result = column(cells, cells)
    assert result.X.x.tolist() == result.queries.x.tolist() == cells


def test_a_new_row_may_settle_the_order_of_dates(column):
    result = column(["01/02/2024", "01/03/2024"] * 9, ["01/31/2024"])
    assert result.X.x.iloc[0] == datetime(2024, 1, 2)


def test_a_rare_spelling_is_merged_and_named(column):
    result = column(["Женат", "Холост"] * 50 + ["женат", "Же&нат"], ["ХОЛОСТ", "Вдов"])
    assert result.X.x.tolist()[-2:] == ["Женат", "Же&нат"]
    assert result.queries.x.tolist() == ["Холост", "Вдов"]
    assert result.notes == [
        "Spellings taken for one: “x” (A102 “женат” → “Женат”).",
        "Rare values; check for typing slips: “x” (A103 “Же&нат”).",
    ]
    assert "A2 “ХОЛОСТ” → “Холост”" in said(result) and "A3 “Вдов”" in said(result)


def test_a_word_for_absence_does_not_turn_amounts_into_text(column):
    result = column(SMALL + ["absent"] * 25 + ["н/д"] * 90)
    assert result.X.x.dropna().tolist() == SMALL and "A62 “absent”" in said(result)


def test_each_choice_is_a_feature(column):
    old = ["Art, Maths", "Maths", "Maths, Sport", "Art", "", "Sport, Art, Maths"] * 9
    result = column(old, ["maths; Chess"])
    assert list(result.X) == ["x: Art", "x: Maths", "x: Sport", "z"]
    assert result.X["x: Art"].tolist() == ["Art" in cell for cell in old]
    assert result.queries.iloc[0].tolist() == [0, 1, 0, 0] and "Chess" in said(result)


def test_a_feature_that_no_new_row_has(column):
    with pytest.raises(ValueError, match=r"table1\.csv: “x” has no numbers"):
        column(SMALL, [""] * 10)


def test_a_blank_is_information(save):
    rows = [[f"Pupil {i}", [1, ""][i % 2], "ab"[i % 2]] for i in range(20)]
    header = ["Name", "handed in", "y"]
    new = save([header, *([*row[:2], ""] for row in rows[:4])])
    result = read(save([header, *rows]), "y", new)
    assert result.X["handed in"].tolist() == [1, NAN] * 10
    assert result.queries["handed in"].tolist() == [1, NAN] * 2


def test_empty_cells_make_one_note(save):
    rows = np.random.default_rng(0).integers(0, 9, (40, 21)).tolist()
    for j in range(20):
        rows[j][j] = ""
    *_, note = read(save([[*(f"c{j}" for j in range(20)), "y"], *rows]), "y").notes
    assert note.startswith("Empty cells: “c0” (A2), “c1” (B3)") and "10 more" in note


def test_new_columns_are_matched_by_name(save):
    old = save(
        [["b", "B", "Hours", "y"], *([i % 3, i % 5, i % 7, i % 2] for i in range(20))]
    )
    new = save([[" HOURS", "B", "b"], [1, 2, 0], ["", "", "?"], [600, 2, 0]], ".xlsx")
    result = read(old, "y", new)
    assert result.queries.loc[2].to_dict() == {"b": 0, "B": 2, "Hours": 1}
    assert result.queries.index.tolist() == [2, 4] and "A4 “600”" in said(result)
    assert "left without an answer: 3." in said(result)
    with pytest.raises(ValueError, match=r"table2\.csv: there is no column “B”"):
        read(old, "y", save([["b", "Hours"], [1, 2]]))


@pytest.mark.parametrize("blank", ["", " ", "н/д", "?", "-", "#N/A"])
def test_a_row_without_a_label(labels, save, blank):
    cells = ["Да", "Нет"] * 15 + [blank]
    result = labels(cells)
    assert (len(result.y), result.classes) == (30, ["Да", "Нет"])
    assert result.queries.x.to_dict() == {32: 2} and result.new_y.tolist() == [None]
    result = labels(cells, new=save([["x", "y"], [1, " ДА"], [2, blank], [3, "Ой"]]))
    assert result.notes[0].startswith("Rows without a label, left out: 1, in “y” (B32")
    assert result.new_y.tolist() == ["Да", None, "Ой"]


@pytest.mark.parametrize(
    "cells",
    [
        ["NA", "EU", "EU", "AS", "AS"],
        ["1.1", "1.10", "1.1", "2.1"],
        ["007", "7"],
        [str(10**19), str(10**19 + 1)],
        ["1 year", "2 years"],
    ],
)
def test_classes_stay_as_typed(labels, cells):
    assert labels(cells * 8).y.tolist() == cells * 8


def test_a_label_s_spellings_merge_and_are_named(labels):
    result = labels(["Да", "да", "Нет", "Да"] * 8)
    assert result.classes == ["Да", "Нет"] and "B3 “да” → “Да”" in said(result)


def test_vast_labels_of_many_values_are_amounts(labels):
    result = labels([10**19 * n for n in SMALL])
    assert result.y.tolist() == pytest.approx([1e19 * n for n in SMALL])


@BOTH
@pytest.mark.parametrize("word", ["{} Total", "{} Итог", "Итого", "Итого по {}"])
def test_subtotals_and_closing_rows(save, suffix, word):
    rows = [["Region", "x", "y"]]
    for region in "North", "South", "East":
        rows += [[region, n * 3 % 7, n + 0.5] for n in range(4)]
        rows.append([word.format(region), 11, 8] if "{" in word else [word, "", 8])
    rows += [["Min", 0, 0.5], ["Median", 2.5, 2], ["Max", 6, 3.5]]
    result = read(save(rows, suffix), "y")
    assert result.notes == ["Rows of totals, left out: 6, 11, 16, 17, 18, 19."]
    assert len(result.y) == 12


def pupils(seed):
    marks = np.random.default_rng(seed).integers(10, 100, (15, 3)).tolist()
    return [[f"Pupil {seed}-{i}", *row] for i, row in enumerate(marks)]


@pytest.mark.parametrize("before", [[], ["2024-01-31"]])
@pytest.mark.parametrize(
    ("word", "summary"),
    [
        *((word, np.sum) for word in ("Total", "Total Q1", "Sum", "All", "Gesamt", "")),
        *((word, np.mean) for word in ("Average", "Среднее по классу")),
        *[("Median", np.median), ("Lowest", np.min), ("Maximum", np.max)],
    ],
)
def test_a_total_is_known_by_its_numbers(save, before, word, summary):
    rows = [["Name", "a", "b", "y"]]
    for block in pupils(0), pupils(1):
        figures = summary([row[1:] for row in block], axis=0).round(1)
        rows += [*block, [word, *figures]]
    rows = [["Day"] * len(before) + rows[0], *(before + row for row in rows[1:])]
    result = read(save(rows), "y")
    assert (len(result.y), result.notes[0]) == (30, "Rows of totals, left out: 17, 33.")


def test_summaries_at_the_edges(save):
    closing = ["Min", "Max", "Average", "Range", "Качество знаний"]
    rows = [["Points Possible", 100, 100, 100], *pupils(0)]
    rows += [[word, 5, 5, 5] for word in closing]
    result = read(save([["Name", "a", "b", "y"], *rows]), "y")
    assert result.notes == ["Rows of totals, left out: 2, 18, 19, 20, 21, 22."]


@pytest.mark.parametrize("at", [0, 7, 14])
@pytest.mark.parametrize("name", ["Colgate Total", "Min", "Max", "All Bran"])
def test_a_name_with_other_numbers_is_no_total(save, name, at):
    rows = pupils(0)
    new = save([["Name", "a", "b"], ["Ann", 20, 20], ["Bob", 30, 30], [name, 90, 90]])
    assert len(read(save([["Name", "a", "b", "y"], *rows]), "y", new).queries) == 3
    rows[at][0] = name
    assert len(read(save([["Name", "a", "b", "y"], *rows]), "y").y) == 15


@pytest.mark.parametrize("name", ["Max", "Макс", "Max Born"])
def test_a_pupil_may_have_the_top_marks(save, name):
    rows = [["Name", "a", "b", "y"], *pupils(0)]
    rows.append([name, *np.max([row[1:] for row in rows[1:]], axis=0)])
    result = read(save(rows), "y")
    assert len(result.y) == 16
    assert ("may be totals, read as data: 17." in said(result)) == (" " not in name)


@pytest.mark.parametrize(("word", "summary"), [("Max", np.max), ("Мин", np.min)])
@pytest.mark.parametrize(
    "change",
    [
        lambda rows, last: [*rows, [], last],
        lambda rows, last: [*rows, [last[0].upper(), *last[1:]]],
        lambda rows, last: [*rows, [last[0] + ":", *last[1:]]],
        lambda rows, last: [*rows, [*last[:3], ""]],
        lambda rows, last: [*([i, *row[1:]] for i, row in enumerate(rows)), last],
        lambda rows, last: [*(["AB"[row[1] % 2], *row[1:]] for row in rows), last],
    ],
    ids=["apart", "capitals", "colon", "unfilled", "under numbers", "under classes"],
)
def test_a_lone_max_unlike_a_pupil_is_a_total(save, word, summary, change):
    last = [word, *summary([row[1:] for row in pupils(0)], axis=0)]
    rows = [["Who", "a", "b", "y"], *change(pupils(0), last)]
    result = read(save(rows), "y")
    assert (len(result.y), result.new) == (15, None)
    assert f"Rows of totals, left out: {len(rows)}." in result.notes


@pytest.mark.parametrize("at", [0, 19])
def test_a_rare_level_at_the_edge_is_no_total(save, at):
    rows = [[["высшее", "начальное"][i % 2], i % 7, i % 5 / 3] for i in range(20)]
    rows[at][0] = "Среднее"
    assert len(read(save([["kind", "x", "y"], *rows]), "y").y) == 20


def test_a_category_may_hit_the_mean_by_chance(save):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        kinds = rng.permutation(["Poor", "Good"] * 14 + ["Average"] * 4)
        rows = [[kind, *rng.integers(2, 5, 2)] for kind in kinds]
        assert len(read(save([["kind", "x", "y"], *rows]), "y").y) == 32


def test_a_header_in_another_order(save):
    rows = [["Name", "a", "b", "y"], *pupils(0), ["Name", "b", "a", "y"], *pupils(1)]
    with pytest.raises(
        ValueError, match="cell A17: the header recurs in another order"
    ):
        read(save(rows), "y")


def test_a_key_beside_the_table(save):
    rows = [["Name", "a", "b", "y", "", "Grade", "From"], *pupils(0)]
    for row, grade, least in zip(rows[1:], "ABC", (90, 75, 60), strict=False):
        row += ["", grade, least]
    result = read(save(rows, ".xlsx"), "y", save([["a", "b"], [1, 2]]))
    assert list(result.X) == ["a", "b"] and "another table" in result.ignored["From"]


def test_a_first_row_of_rising_numbers_is_no_header(save):
    with pytest.raises(ValueError, match="header seems to be missing"):
        read(save([["Ann", 20, 30, 50], *pupils(0)]), "y")


def test_a_russian_label_settles_the_encoding(save):
    path = save([["Name", "a", "балл", "Итог"], *pupils(0)], encoding="cp1251")
    assert list(read(path, "Итог").X) == ["a", "балл"]


def test_a_last_row_may_be_average_or_max(save):
    rows = [[["Poor", "Average"][i % 2], i % 7, i % 3] for i in range(20)]
    old = save([["kind", "x", "y"], *rows])
    new = save([["kind", "x"], ["Poor", 5], ["Average", 5]])
    assert len(read(old, "y", new).queries) == 2
    rows = [[f"Pupil {i}", i % 7, i % 3] for i in range(20)] + [["Max", 3, 1]]
    assert len(read(save([["Name", "x", "y"], *rows]), "y").y) == 21


@pytest.mark.parametrize("label", ["Да", "Списал?", None])
def test_no_header(students, save, label):
    with pytest.raises(ValueError, match="header seems to be missing"):
        read(save(students[1:]), label)


def test_numbers_may_be_names(save):
    rows = np.random.default_rng(0).integers(0, 4, (30, 4)).tolist()
    assert list(read(save([[0, 1, 2, 3], *rows]), 3).X) == ["0", "1", "2"]


def test_quotation_marks(tmp_path):
    def firms(**odd):
        lines = (
            f"{odd.get(f'n{i}', 'ab'[i % 2])};{i % 7};{i % 2}\n" for i in range(30)
        )
        (path := tmp_path / "a.csv").write_text("x;z;y\n" + "".join(lines), "utf-8")
        return read(path, "y").X.x.tolist()

    assert firms(n1='"Ромашка" ООО', n2='"two;\nlines"')[1:3] == [
        '"Ромашка" ООО',
        "two; lines",
    ]
    for second in "n5", "n25":
        with pytest.raises(ValueError, match="line 6: a quotation mark"):
            firms(n4='"', **{second: '"'})


def test_a_byte_order_mark_beats_the_option(students, save):
    old, new = save(students, encoding="utf-8-sig"), save(students, encoding="cp1251")
    result = read(old, "Списал?", new, encoding="cp1251")
    assert result.X.equals(result.queries)


@pytest.mark.parametrize(("name", "classes"), [("№", (0, 1)), ("n", ("-", "Да"))])
def test_a_single_russian_word(save, name, classes):
    rows = [[name, "x", "y"], *([i, i % 5, classes[i % 2]] for i in range(30))]
    result = read(save(rows, encoding="cp1251"), "y", lang="ru")
    assert (*result.ignored, *result.classes) == (name, *classes)
    assert "Windows-1251" in result.notes[0]


def test_a_western_file(save):
    rows = [["Größe", "y"], *([i % 5, ["café", "crème"][i % 2]] for i in range(30))]
    assert read(save(rows, encoding="cp1252"), "y").classes == ["café", "crème"]


def test_headings_and_a_note_merged_around_the_table(tmp_path):
    path = tmp_path / "a.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for cells, name in ("A1:B1", "Autumn"), ("C1:D1", "Spring"), ("G2:H9", "Note"):
            sheet.merge_range(cells, name)
        sheet.write_row("A2", ["Art", "Maths", "Art", "Maths", "y"])
        for i in range(12):
            sheet.write_row(i + 2, 0, [i % 3, i % 4, i % 5, i % 6, i % 2])
    result = read(path, "y", path)
    assert list(result.X) == [
        "Autumn Art",
        "Autumn Maths",
        "Spring Art",
        "Spring Maths",
    ]
    assert len(result.y) == len(result.queries) == 12
    assert read(path, "spring maths").y.tolist() == [i % 6 for i in range(12)]


def test_merged_and_hidden_rows_in_open_document(tmp_path):
    def row(*cells, more=""):
        return f"<table:table-row{more}>{''.join(cells)}</table:table-row>"

    def cell(word, more=""):
        kind = f'office:value-type="string"{more}'
        return f"<table:table-cell {kind}><text:p>{word}</text:p></table:table-cell>"

    rows = [row(cell("y"), cell("x"))]
    for i in range(6):
        rows.append(
            row(cell(i % 2), cell("abc"[i % 3], ' table:number-rows-spanned="2"'))
        )
        hidden = ' table:visibility="collapse"' * (i == 1)
        rows.append(row(cell(0), "<table:covered-table-cell/>", more=hidden))
    with zipfile.ZipFile(path := tmp_path / "table.ods", "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    result = read(path, "y")
    assert "".join(result.X.x) == "aabbccaabbcc"
    assert result.notes == ["Rows hidden on the sheet, read like the others: 5."]


def test_hidden_rows_and_unsaved_formulas(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["x", "twice", "y"])
    for i in range(2, 14):
        book.active.append([i % 5, f"=A{i}*2", i % 2])
    book.active.row_dimensions[7].hidden = True
    book.save(path := tmp_path / "a.xlsx")
    formulas, hidden = read(path, "y").notes
    assert formulas.startswith("Formulas with no saved value, read as empty: B2, B3")
    assert hidden.endswith("read like the others: 7.")
    with pytest.raises(ValueError, match=r"too few rows.*no saved value"):
        read(path, "twice")


def test_a_frame_s_long_identifiers_stay_apart():
    ids = pd.array([10**18 + i // 2 for i in range(19)] + [None], "Int64")
    frame = pd.DataFrame(
        {"id": ids, "x": np.arange(20) % 7 / 2, "y": np.arange(20) % 2}
    )
    assert read(frame, "y").aside.id.dropna().tolist() == list(map(str, ids[:19]))
