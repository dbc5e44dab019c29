import pytest

from publish.wrapping import marked, unbroken


@pytest.mark.parametrize(
    "text, wanted",
    [
        ("Это — 90 000, а не 5 1000", "Это~— 90~000, а не 5 1000"),
        ("(−3; 4) and (3,\n    −4), but 1, 2", "(−3;~4) and (3,~−4), but 1, 2"),
        ("So\n    — a) x ≤ 5", "So~— a)~x ≤~5"),
        ("One.\n\n— Two.", "One.\n\n— Two."),
    ],
)
def test_a_line_does_not_end_inside_a_number_or_before_a_dash(text, wanted):
    assert unbroken(text).replace("\xa0", "~") == wanted


@pytest.mark.parametrize(
    "html, kept_whole",
    [
        ("<code>--encoding</code>", True),
        ("<code>a &lt;= b &lt;= c &lt;= d</code>", True),
        ("<code>knn.errors_by_k(X, y, X, y, ks)</code>", False),
        ('<pre class="output">[[1 2]\n [3 4]]</pre>', True),
        (f'<pre class="output">Rows:\n{"name," * 9}</pre>', True),
        (f'<pre class="output">{"name " * 20}</pre><p>[[</p>', False),
    ],
)
def test_short_code_and_rows_of_output_are_kept_whole(html, kept_whole):
    assert (marked(html) != html) == kept_whole
