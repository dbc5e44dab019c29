from datetime import date, datetime, time, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook.project.tables import cells, dates, numbers


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("28,5", 28.5),
        (" 28.5 ", 28.5),
        ("1 200,5", 1200.5),
        ("1\xa0200,5", 1200.5),
        ("1\u202f200", 1200),
        ("1,200.5", 1200.5),
        ("1.200,5", 1200.5),
        ("1'200.5", 1200.5),
        ("1,200,300", 1_200_300),
        ("0,125", 0.125),
        ("−3", -3),
        ("+3", 3),
        (",5", 0.5),
        ("2,85E+01", 28.5),
        ("２８．５", 28.5),
        ("45%", 45),
        ("(20.00)", -20),
        ("($1,200.50)", -1200.5),
        ("$(20)", -20),
        ("20,5-", -20.5),
        ("-$5", -5),
        ("12 руб.", 12),
        ("1 200,50р.", 1200.5),
        ("12kg", 12),
        ("60 км/ч", 60),
        ("45 м²", 45),
        ("1:30", 1.5),
        (time(1, 30), 1.5),
        (timedelta(hours=25, minutes=30), 25.5),
    ],
)
def test_a_number_as_typed(typed, value):
    assert numbers.values(numbers.read([typed])).tolist() == [value]


@pytest.mark.parametrize(
    "typed",
    ["", "inf", "nan", "1e999", "1_000", "1 2", "1.2.3", "12.05.2024", "А10", True],
)
def test_not_a_number(typed):
    assert not numbers.is_number(typed)


@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_grouping_of_an_amount(cents, marks):
    typed = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert numbers.values(numbers.read([typed]))[0] == cents / 100


@given(st.text() | st.text("0123456789.,' e-+%:$"))
def test_any_text_is_a_finite_number_or_none(typed):
    point, comma, _ = numbers.reading(typed)
    assert not np.isinf([point, comma]).any()


@pytest.mark.parametrize(
    "words", ["час часа часов", "год года лет", "день дня дней", "hour hours hours"]
)
def test_a_unit_bends_with_its_number(words):
    typed = [f"{n} {word}" for n, word in zip((1, 2, 5), words.split(), strict=True)]
    assert len(set(numbers.read(typed)["unit"])) == 1


@pytest.mark.parametrize(
    "spellings",
    [
        ["Нет", " НЕТ ", "Heт", "нет.", "Нет\u200b", "Нет\xa0"],
        ["зачёт", "зачет", "заче\u0308т"],
        [True, "true", "ИСТИНА"],
        [1, 1.0, "1"],
    ],
)
def test_spellings_share_a_key(spellings):
    assert len(set(map(cells.key, spellings))) == 1


@pytest.mark.parametrize(
    "typed",
    [
        *("2024-01-31", "31.01.2024", "1/31/24", "2024/01/31 10:00", "31 Jan 2024"),
        *(
            "31 января 2024 г.",
            "Jan 31, 2024",
            date(2024, 1, 31),
            datetime(2024, 1, 31),
            20240131,
        ),
        *("31JAN2024", "31/Jan/2024", "2024-Jan-31", "Wed, 31 Jan 2024"),
        "Wed 1/31/24",
        *("31st January 2024", "January 31st, 2024", "среда, 31 января 2024 года"),
    ],
)
def test_dates(typed):
    days = dates.read([typed]).astype("M8[D]")
    assert set(days[~np.isnat(days)].tolist()) == {date(2024, 1, 31)}


@given(
    st.datetimes(datetime(1950, 1, 1), datetime(2049, 1, 1)),
    st.sampled_from(["%d.%m.%y %H:%M", "%b %d, %Y %I:%M %p", "%Y-%m-%dT%H:%M:00Z"]),
)
def test_any_moment(moment, form):
    assert dates.read([moment.strftime(form)])[0, 0] == np.datetime64(moment, "m")
