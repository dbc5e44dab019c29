from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlbook import datasets, tree
from mlbook.figures.lettering import width
from mlbook.figures.tree_layout import PAGE, layout
from mlbook.figures.trees import draw_tree

WORDS = [
    *"abcdefghijk",
    "Да",
    "Не задан",
    "Mean seminar grade",
    "Средняя оценка за семинар в первом полугодии",
    "Ш" * 70,
    "two\nlines",
    "漢字",
    "",
]
SLACK = 1e-6


def random_tree(seed):
    """A tree of any shape, with its names and one of its rows."""
    rng = np.random.default_rng(seed)
    rows, columns = rng.choice([1, 4, 8, 12, 30, 200]), rng.integers(1, 4)

    def cells(words):
        if words:
            return rng.choice(rng.choice(WORDS, rng.integers(2, 16)), rows).tolist()
        return (rng.normal(size=rows) * 10.0 ** rng.choice([-9, 0, 2, 7, 40])).tolist()

    X = list(zip(*(cells(rng.random() < 0.5) for _ in range(columns)), strict=True))
    criterion = rng.choice(["entropy", "squared_error"])
    depth = int(rng.choice([1, 2, 3, 30]))
    root = tree.grow(X, cells(criterion == "entropy"), criterion, depth)
    return root, rng.choice(WORDS, columns).tolist(), X[0]


def frame(box):
    x, y, across, down = box.frame
    return x, y, x + across, y + down


def extent(text):
    across = width(text.text, text.size)
    left = text.x - across * {"left": 0, "center": 0.5, "right": 1}[text.align]
    return left, text.y - text.size / 2, left + across, text.y + text.size / 2


def spot(mark):
    half = mark.length / 2 or 3
    return mark.x - half, mark.y - 2, mark.x + half, mark.y + 2


def apart(a, b):
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > -SLACK


def inside(a, b):
    return min(a[0] - b[0], a[1] - b[1], b[2] - a[2], b[3] - a[3]) > -SLACK


def said(figure):
    svg = ElementTree.fromstring(figure._repr_svg_())
    return [node.text for node in svg.iterfind(".//{*}text")]


def evenings(lang="en"):
    table = datasets.evenings(lang)
    return tree.grow(table.iloc[:, :3], table.iloc[:, 3]), table.columns[:3]


@pytest.mark.parametrize("lang", ["en", "ru"])
@settings(max_examples=200)
@given(seed=st.integers(0, 10**6), lit=st.booleans(), step=st.none() | st.just(2))
def test_nothing_overlaps_or_sticks_out(lang, seed, lit, step):
    root, names, row = random_tree(seed)
    diagram = layout(root, names, lang=lang, row=row if lit else None, step=step)
    boxes = diagram.boxes.values()
    loose = [*diagram.texts, *(text for box in boxes for text in box.label)]
    parts = [*map(frame, boxes), *map(extent, loose), *map(spot, diagram.marks)]
    assert all(apart(a, b) for a, b in combinations(parts, 2))
    assert all(inside(part, (0, 0, PAGE, diagram.height)) for part in parts)
    for box in boxes:
        contents = [*map(extent, box.title + box.notes), *map(spot, box.marks)]
        assert all(inside(part, frame(box)) for part in contents)
        assert all(apart(a, b) for a, b in combinations(contents, 2))


@given(st.integers(0, 10**6))
def test_a_tree_is_shown_whole_or_says_that_it_is_cut(seed):
    root, names, _ = random_tree(seed)
    diagram = layout(root, names, lang="en")
    hiding = [box for box in diagram.boxes.values() if box.entry.kind == "cut"]
    assert bool(hiding) == (len(diagram.boxes) < len(list(tree.walk(root))))
    assert bool(hiding) == any("Dashed" in text.text for text in diagram.texts)
    for key, box in list(diagram.boxes.items())[1:]:
        assert box.branch[0][0][1] == diagram.boxes[key[:-1]].bottom
        assert inside(box.branch[-1][-1] * 2, frame(box))


@pytest.mark.parametrize(
    ("lang", "note"),
    [("en", "Full depth: 3, leaves: 5."), ("ru", "Вся глубина: 3, листьев: 5.")],
)
def test_a_cut_tree_gives_its_full_size(lang, note):
    words = " ".join(said(draw_tree(*evenings(lang), lang=lang, max_depth=1)))
    assert note in words
    assert evenings(lang)[1][2] not in words


def test_the_path_is_lit_even_below_the_cut():
    diagram = layout(*evenings(), lang="en", row=["Near", "No", "Yes"], max_depth=1)
    path = [("No",), ("No", "Near"), ("No", "Near", "Yes")]
    assert [key for key, box in diagram.boxes.items() if box.lit] == [(), *path]


def test_boxes_stay_in_place_as_the_tree_grows():
    root, names = evenings()
    final = layout(root, names, lang="en").boxes
    for step, count in enumerate([1, 3, 6, 8]):
        boxes = layout(root, names, lang="en", step=step).boxes
        assert len(boxes) == count
        assert all(box.frame == final[key].frame for key, box in boxes.items())
        waiting = [b.title[0].text for b in boxes.values() if b.entry.kind == "open"]
        assert waiting == (["?"] if step < 3 else [])


def test_a_box_shows_its_classes_as_marks_or_as_a_bar():
    marks = layout(*evenings(), lang="en").boxes[()].marks
    assert np.bincount([mark.colour for mark in marks]).tolist() == [5, 3, 1, 1]
    root = tree.grow(np.zeros((40, 1)), ["a"] * 10 + ["b"] * 30)
    a, b = layout(root, ["x"], lang="en", classes=["a", "b"]).boxes[()].marks
    assert (a.colour, b.colour, b.length / a.length) == (0, 1, pytest.approx(3))


@pytest.mark.parametrize(
    ("kind", "criterion"),
    [(DecisionTreeClassifier, "gini"), (DecisionTreeRegressor, "squared_error")],
)
def test_the_same_tree_from_scikit_learn_gives_the_same_picture(kind, criterion):
    X, y = datasets.archive()
    X, y, names = X.round(), (y == "Yes").astype(int), ["Пропуски", "Оценка"]
    theirs = draw_tree(kind(max_depth=2).fit(X, y), names, lang="ru")
    ours = draw_tree(tree.grow(X, y, criterion, 2), names, lang="ru")
    assert "Оценка?" in said(theirs)
    assert theirs._repr_svg_() == ours._repr_svg_()


def test_numbers_are_written_in_the_language():
    table = datasets.premiums("ru")
    root = tree.grow(table.iloc[:, :2], table.iloc[:, 2], "squared_error", 1)
    words = said(draw_tree(root, table.columns[:2], lang="ru"))
    assert {"Возраст?", "≤\xa067,5", "среднее 40,5", "32", "100"} <= set(words)


def test_the_readers_words_stay_text():
    root = tree.grow([["$x$"], ["<b>"], ["a & {}"]], ["$\\bad$", "</svg>", "#1f68b0"])
    words = said(draw_tree(root, ["<i>$y$"], lang="en"))
    assert {"$x$", "<b>", "a & {}", "$\\bad$", "</svg>", "#1f68b0"} <= set(words)
    assert "<i>$y$?" in words


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"names": ["x"]}, "1 names for 3 columns"),
        ({"row": ["Near"]}, "number of columns is 1"),
        ({"step": -1}, "step must be"),
        ({"max_depth": 1.5}, "max_depth must be"),
        ({"lang": "fr"}, "lang must be one of"),
    ],
)
def test_bad_input_is_named(change, message):
    root, names = evenings()
    with pytest.raises(ValueError, match=message):
        draw_tree(root, **{"names": names, "lang": "en", **change})


@pytest.mark.parametrize(("values", "boxes"), [(30, 31), (31, 1), (2000, 1)])
def test_a_question_with_too_many_branches_is_cut(values, boxes):
    X = [[f"town {i}"] for i in range(values)]
    root = tree.grow(X, np.arange(values) % 2)
    for row in None, X[0]:
        assert len(layout(root, ["Town"], lang="en", row=row).boxes) == boxes
