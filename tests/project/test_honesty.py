"""Tables on which a careless test lies, each with its right result."""

import numpy as np
import pandas as pd
import pytest

from mlbook.project import run

pytestmark = pytest.mark.slow


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def coins(rng, count):
    return rng.choice(["yes", "no"], count)


def numbers(rng, count, names="ab"):
    return pd.DataFrame(rng.normal(size=(count, len(names))).round(3), columns=[*names])


def pupils(rng, count=40, each=15):
    """A height and a coin-toss label for each pupil, and a random mark in each row."""
    who = np.repeat(np.arange(count), each)
    return pd.DataFrame(
        {
            "student_id": who + 101,
            "height": rng.normal(165, 9, count).round(1)[who],
            "quiz": rng.integers(0, 101, len(who)),
            "y": coins(rng, count)[who],
        }
    )


def days(count):
    return pd.date_range("2022-01-03", periods=count)


def test_pasted_rows_are_counted_and_kept_together(rng):
    once = numbers(rng, 200).assign(y=coins(rng, 200))
    result = run(pd.concat([once] * 3), "y", model="knn")
    assert result.repeats == 400 and "Repeated rows: 400" in str(result)
    assert not result.useful and result.test_loss > 0.35


def test_repeats_that_few_values_make_inevitable_are_ordinary_rows(rng):
    table = pd.DataFrame(rng.integers(0, 6, (900, 2)), columns=["a", "b"])
    table["y"] = coins(rng, 36)[6 * table["a"] + table["b"]]
    result = run(table, "y", model="knn")
    assert (result.repeats, result.split, result.test_loss) == (0, "random", 0)


@pytest.mark.parametrize("name", ["student_id", "who"])
@pytest.mark.parametrize("worded", [False, True])
def test_whole_pupils_are_held_out(rng, name, worded):
    table = pupils(rng).rename(columns={"student_id": name})
    if worded:
        table[name] = [
            "pupil " + "".join(chr(49 + ord(c)) for c in str(i)) for i in table[name]
        ]
    result = run(table, "y", model="tree")
    assert (result.split, result.group, result.groups) == ("groups", name, 40)
    assert name not in result.features and f"same “{name}”" in str(result)
    low, high = result.test_interval
    assert not result.useful and high - low > 0.2  # as for 40 rows, not 600


def test_the_split_can_be_overruled(rng):
    table = pupils(rng).assign(room=rng.integers(0, 12, 600))
    careless = run(table, "y", model="tree", group="none")
    assert careless.split == "random" and careless.test_loss < 0.2
    assert run(table, "y", model="tree", group="ROOM").group == "room"
    assert run(table, "y", model="tree", time="student_id").split == "time"
    with pytest.raises(ValueError, match=r"cannot be parted by “form”.*“room”"):
        run(table, "y", group="form")
    with pytest.raises(ValueError, match="too few different values"):
        run(table.assign(room=table["room"] % 2), "y", group="room")
    with pytest.raises(ValueError, match="--time needs dates or numbers"):
        run(table.assign(room=coins(rng, 600)), "y", time="room")


def test_columns_that_only_predict_or_follow_from_others_are_no_groups(rng):
    branch, minutes = rng.integers(0, 15, 600), rng.integers(0, 60, 600)
    table = numbers(rng, 600).assign(
        branch=np.array(list("abcdefghijklmno"))[branch],
        minutes=minutes,
        charge=minutes * 0.17,
        long=np.where(minutes > 30, "long", "short"),
        y=coins(rng, 15)[branch],
    )
    result = run(table, "y", model="linear")
    assert (result.split, result.test_loss) == ("random", 0)


@pytest.mark.parametrize("model", [None, "tree"])
def test_a_series_is_tested_on_its_latest_rows(rng, model):
    values = np.cumsum(rng.normal(1.3, 1, 601)).round(2)
    table = pd.DataFrame({"date": days(600), "before": values[:-1], "y": values[1:]})
    old = table[:500].sample(frac=1, random_state=0)
    result = run(old, "y", new=table[500:], model=model)
    real = np.mean((result.predictions - values[501:]) ** 2)
    assert (result.split, result.time, result.test_rows) == ("time", "date", 100)
    assert result.new_loss == pytest.approx(real) and result.new_labelled == 100
    assert 2 / 3 < (real / result.test_loss) ** 0.5 < 3 / 2
    assert model or real < 2


def test_a_date_of_birth_does_not_order_the_rows(rng):
    table = numbers(rng, 600).assign(born=rng.permutation(days(600)), y=coins(rng, 600))
    assert run(table, "y", model="tree").split == "random"
    dated = table.rename(columns={"born": "sold"})
    assert run(dated, "y", model="tree").split == "time"
    assert run(dated, "y", model="tree", time="none").split == "random"


def test_weekends_are_found_from_the_date(rng):
    dates = days(400)
    sales = np.where(dates.day_of_week > 4, 200, 100) + rng.normal(0, 5, 400).round(1)
    table = pd.DataFrame({"date": dates, "y": sales})
    result = run(table[:393], "y", new=table[393:], model="tree")
    assert result.useful and result.test_loss**0.5 < 7
    assert any("(Saturday)" in reason for reason in result.reasons)


@pytest.mark.parametrize("model", ["tree", "knn"])
def test_a_random_town_does_no_harm(rng, model):
    table = numbers(rng, 600, "abc")
    table["y"] = np.where((table > 0).sum(axis=1) >= 2, "yes", "no")
    towns = [f"{a}{b}ton" for a in "BCDFGHKLMN" for b in "aeiou"]
    plain = run(table, "y", model=model)
    crowded = run(table.assign(town=rng.choice(towns, 600)), "y", model=model)
    assert "town" in crowded.features
    assert crowded.test_loss == pytest.approx(plain.test_loss, abs=0.02)


def test_a_rare_class_is_judged_by_ranking(rng):
    table = numbers(rng, 5000).assign(amount=rng.uniform(0, 1000, 5000).round(2))
    large = table["amount"] > 920
    table["y"] = np.where(
        rng.random(5000) < np.where(large, 0.35, 0.003), "fraud", "ok"
    )
    result = run(table[:4000], "y", new=table[4000:])
    risks, large = np.array(result.risks), large[4000:]
    assert result.useful and result.rare == "fraud" and result.auc > 0.85
    assert 0.25 < risks[large].mean() < 0.45 and risks[~large].mean() < 0.015
    assert 0.2 < result.precision < 0.5 and result.recall > 0.75
    assert result.baseline_loss < 0.05 and result.test_loss < 0.05  # still error rates
    assert all(word in str(result) for word in ("ranking", "precision", "recall"))


def test_a_few_rare_rows_do_not_prove_a_perfect_ranking(rng):
    """Were a fifth of them like the others (AUC 0.9), ten would often not show it."""
    table = numbers(rng, 100, "a").assign(y=["ill"] * 10 + ["well"] * 90)
    table.loc[:9, "a"] += 10
    result = run(table, "y", model="tree")
    assert result.useful and result.auc == 1 and 0.8 < result.auc_interval[0] < 0.9


def test_a_table_almost_all_of_one_day_is_still_tested(rng):
    dates = days(5).repeat([8996, 1, 1, 1, 1])[::-1]
    table = numbers(rng, 9000, "ay").assign(date=dates)
    result = run(table, "y", model="tree")
    assert (result.split, result.useful) == ("time", False)


@pytest.mark.parametrize("model", ["tree", "knn", "linear", "forest", "boosting"])
def test_a_blank_is_information(rng, model):
    handed = np.where(rng.random(600) < 0.55, 1, np.nan)
    table = numbers(rng, 600, "a").assign(handed=handed)
    table["y"] = np.where(np.isnan(handed), "fail", "pass")
    new = pd.DataFrame({"a": [0.1], "handed": [np.nan]})
    result = run(table, "y", new=new, model=model)
    assert result.test_loss == 0 and result.predictions == ["fail"]
    assert "handed is blank" in result.reasons[0]


@pytest.mark.parametrize("model", ["tree", "knn", "forest"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_share_means_what_it_says(rng, model, classes):
    """On the left a quarter of the labels are wrong; on the right, none."""
    table = numbers(rng, 3000)
    y = np.digitize(table["b"], [0] if classes == 2 else [-0.4, 0.4])
    noisy = (table["a"] < 0) & (rng.random(3000) < 0.25)
    table["y"] = np.array(list("pqr"))[(y + noisy) % classes]
    result = run(table[:1000], "y", new=table[1000:], model=model)
    shares, right = np.array(result.shares), result.predictions == table["y"][1000:]
    for band in shares >= 0.9, shares < 0.9:
        if band.sum() > 200:
            assert shares[band].mean() == pytest.approx(right[band].mean(), abs=0.05)
    assert shares.mean() == pytest.approx(right.mean(), abs=0.04)


def test_a_column_that_gives_the_answer_away_is_named(rng):
    table = numbers(rng, 600)
    table["y"] = np.where(table["a"] + rng.normal(0, 1, 600) > 0, "yes", "no")
    assert run(table, "y", model="tree").giveaways == []
    table["resit"] = (table["y"] == "yes") ^ (rng.random(600) < 0.02)
    result = run(table, "y", model="tree")
    assert result.giveaways == ["resit"] and "known beforehand" in str(result)
    assert max(result.importance, key=result.importance.get) == "resit"


def test_so_are_marks_that_give_it_away_between_them(rng):
    kinds = rng.choice(4, 600, p=[0.7, 0.1, 0.1, 0.1])
    marks = {
        name: 1 * (kinds == i) for i, name in enumerate(["heat", "wear", "load"], 1)
    }
    table = numbers(rng, 600).assign(**marks, y=1 * (kinds > 0))
    assert run(table, "y", model="tree").giveaways == list(marks)


def test_a_small_table_is_judged_on_every_row(rng):
    table = numbers(rng, 100)
    table["y"] = np.where(table["a"] + rng.normal(0, 0.5, 100) > 0, "yes", "no")
    result = run(table, "y")
    assert result.test_rows == np.sum(result.confusion) == 100 and result.useful


def noise(kind, rng):
    if kind == "groups":
        return pupils(rng, 24, 5)
    table = numbers(rng, 80)
    if kind == "rare":
        return table.assign(y=rng.permutation(["yes"] * 10 + ["no"] * 70))
    if kind == "time":
        return table.assign(date=days(80), y=rng.normal(size=80))
    return table.assign(y=coins(rng, 80))


def test_noise_is_seldom_called_useful(rng):
    kinds = ["classes", "groups", "rare", "time"] * 15
    praised = sum(run(noise(kind, rng), "y", model="tree").useful for kind in kinds)
    assert praised <= len(kinds) / 20


def test_patients_are_preferred_to_their_visits(rng):
    table = pupils(rng, 30, 12).rename(columns={"student_id": "patient"})
    table["visit_id"] = np.repeat(np.arange(120), 3)
    table["dose"] = rng.normal(size=120).round(3)[table["visit_id"]]
    assert run(table, "y", model="tree").group == "patient"


def test_a_height_measured_afresh_still_reveals_the_pupil(rng):
    table = pupils(rng)
    table["height"] += rng.normal(0, 0.2, 600).round(1)
    table["y"] = rng.normal(0, 5, 40).repeat(15) + rng.normal(size=600)
    result = run(table, "y", model="tree")
    assert (result.group, result.fixed, result.useful) == (
        "student_id",
        ["height"],
        False,
    )


def test_an_ignored_mark_that_decides_the_label_is_no_group(rng):
    mark = rng.integers(0, 101, 600)
    table = numbers(rng, 600).assign(
        mark=mark, letter=np.array(list("FEDCBA"))[mark // 17], y=mark > 50
    )
    assert run(table, "y", model="tree", ignore=["mark", "letter"]).split == "random"


def test_new_rows_say_whether_the_same_shops_go_on(rng):
    shop = np.tile(np.arange(24), 30)
    table = pd.DataFrame(
        {
            "shop_id": shop,
            "area": rng.integers(50, 900, 24)[shop],
            "date": days(30).repeat(24),
            "y": shop + rng.normal(size=720),
        }
    )
    assert run(table[:600], "y", new=table[600:], model="tree").split == "time"
    known, opened = table[shop < 20], table[shop >= 20]
    assert run(known, "y", new=opened, model="tree").split == "groups"


def test_the_answer_for_a_rare_class_agrees_with_its_risk(rng):
    table = numbers(rng, 1500, "abcdefgh")
    table["y"] = np.where(table["a"] + rng.normal(0, 0.3, 1500) > 1, "ill", "well")
    result = run(table[:1000], "y", new=table[1000:], model="knn")
    ill = np.array(result.predictions) == "ill"
    assert ill.any() and (ill == (np.array(result.risks) > 0.5)).all()
    assert min(result.shares) >= 0.5


def marks(rng, name, count=60):
    """Pupils whose marks and label vary around their own levels; nothing is fixed."""
    who = np.repeat(np.arange(count), 8)
    levels = rng.integers(20, 90, (count, 3))[who] + rng.integers(-6, 7, (len(who), 3))
    return pd.DataFrame(levels, columns=[*"aby"]).assign(
        **{name: [f"P-{i}" for i in who]}
    )


@pytest.mark.parametrize("name", ["pupil", "who", "Name"])
@pytest.mark.parametrize("asked", [False, True])
def test_a_steady_label_reveals_the_pupil(rng, name, asked):
    table = marks(rng, name)
    result = run(table[:320], "y", new=table[320:] if asked else None, model="knn")
    assert (result.group, result.useful) == (name, False)


def test_many_branches_that_decide_the_label_are_a_feature_to_ask_about(rng):
    branch = rng.integers(0, 40, 600)
    table = numbers(rng, 600).assign(branch=[f"B-{i}" for i in branch])
    result = run(table.assign(y=coins(rng, 40)[branch]), "y", model="linear")
    assert (result.split, result.giveaways) == ("random", ["branch"])


def test_known_products_are_tested_as_they_will_be_used(rng):
    item = rng.integers(0, 25, 330)
    table = numbers(rng, 330).assign(
        product=[f"Item {chr(65 + i)}" for i in item],
        price=rng.integers(50, 900, 25)[item],
        y=rng.integers(10, 200, 25)[item] + rng.normal(0, 2, 330),
    )
    result = run(table[:300], "y", new=table[300:], model="linear")
    assert (result.split, result.familiar) == ("random", "product")
    assert result.useful and result.new_loss**0.5 < 3 and "--group" in str(result)


@pytest.mark.parametrize("names", [["Year", "Month"], ["Год"], ["Week"]])
def test_a_series_of_numbered_periods_is_tested_on_its_latest(rng, names):
    steps = np.arange(144)
    periods = [2010 + steps // 12, 1 + steps % 12] if len(names) == 2 else [1 + steps]
    table = numbers(rng, 144).assign(**dict(zip(names, periods, strict=True)))
    table["y"] = steps + rng.normal(size=144)
    for rows in table, table.sample(frac=1, random_state=0):
        result = run(rows, "y", model="tree")
        assert result.time == names[0] and np.mean(result.misses) < -15


def test_the_year_of_a_car_is_no_series(rng):
    table = numbers(rng, 600).assign(Year=rng.integers(2000, 2024, 600))
    table["y"] = table["Year"] + rng.normal(size=600)
    assert run(table[:590], "y", new=table[590:], model="tree").split == "random"


def test_copies_are_found_under_a_stamp_and_among_few_values(rng):
    once = pd.DataFrame(rng.integers(0, 100, (200, 2)), columns=[*"ab"])
    once["y"] = coins(rng, 200)
    stamped = pd.concat([once.assign(export=name) for name in ("jan", "feb", "mar")])
    survey = pd.DataFrame(rng.integers(1, 6, (200, 3))).assign(y=once["y"])
    for table in stamped, pd.concat([survey] * 3):
        result = run(table, "y", model="knn")
        assert result.repeats >= 400 and not result.useful


def test_a_date_filled_in_afterwards_gives_the_answer_away(rng):
    table = numbers(rng, 600).assign(y=coins(rng, 600))
    table["left_on"] = pd.Series(days(600)).where(table["y"] == "yes")
    assert run(table, "y", model="tree").giveaways == ["left_on"]


def test_a_ticked_choice_is_told_as_it_is(rng):
    table = numbers(rng, 600).assign(maths=rng.integers(0, 2, 600))
    table["y"] = np.where(table["maths"], "yes", "no")
    result = run(table, "y", new=table[table["maths"] == 1][:1], model="tree")
    assert result.reasons == ["maths = 1 → yes"]
