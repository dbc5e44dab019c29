"""Reshuffle, and watch the best k move."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from mlbook import Array
from mlbook.language import number, say
from publish.explorables.controls import Control
from publish.explorables.marks import dot, line, text
from publish.explorables.plot import Plot, ticks
from publish.explorables.states import Explorable, Pieces


def build(
    curves: Sequence[Array],
    held: Sequence[Array],
    size: int,
    ks: Sequence[int],
    *,
    lang: str,
) -> Explorable:
    """For each shuffle of `size` rows: the error at each k, and who is held out."""
    best = [int(curve.argmin()) for curve in curves]
    widths = np.array([len(str(k)) + 2 for k in ks])  # long numbers need more room
    places = (widths.cumsum() - widths / 2).tolist()
    top = np.ceil(20 * np.max(curves)) / 20
    plot = Plot(46, 40, 350, 180, (0, int(widths.sum())), (0, top))
    pitch = min(10, 50 / max(Counter(best).values()))
    traces = [plot.all(zip(places, curve, strict=True)) for curve in curves]

    def errors(n: int) -> Pieces:
        for trace in traces[:n]:
            yield line(trace, "muted hair faint")
        yield line(traces[n], "green", "curve")
        for i, at in enumerate(traces[n]):
            yield dot("diamond", at, 2.4, "green", f"error {i}")

    def frame() -> Pieces:
        levels = ticks(np.linspace(0, top, 6), lang, "%")
        marks = dict(zip(places, map(str, ks), strict=True))
        yield from plot.axes(marks, levels, "", say("Error on validation", lang))
        yield text("k", (plot.left - 5, plot.bottom + 11), "end")
        yield text(say("Wins", lang), (14, 224), "upright")
        yield text(say("Who is held out for validation", lang), (46, 8), "small start")
        yield line([(plot.left, 23), (plot.right, 23)], "purple band tint")

    def draw(n: int) -> Pieces:
        rows = np.sort(held[n])
        for i, x in enumerate(np.interp(rows, (0, size), (plot.left, plot.right))):
            yield line([(x, 17), (x, 29)], "green thin", f"row {i}")
        at = traces[n][best[n]]
        yield line([at, (at[0], plot.bottom)], "thin dashed", "drop")
        tied = np.flatnonzero(curves[n] == curves[n].min()).tolist()
        for turn, i in enumerate(tied):
            yield dot("circle", traces[n][i], 6, "line thin", f"ring {turn}")
        for turn, i in enumerate(best[: n + 1]):
            at = plot.x(places[i]), 205 + pitch * best[:turn].count(i)
            yield dot("circle", at, 0.45 * pitch, "ink pop" if turn == n else "green")
        yield say("Shuffle {} of {}:", lang).format(n + 1, len(curves))
        said = say("the winner is {}, with an error rate of {}.", lang)
        if len(tied) > 1:
            said = say("a tie ({}) at {}; the dot goes to the smallest k.", lang)
        winners = ", ".join(f"k = {ks[i]}" for i in tied)
        yield said.format(winners, number(curves[n].min(), lang, "%"))
        if n:
            yield say("Different winners so far: {}.", lang).format(
                len({*best[: n + 1]})
            )

    return Explorable(
        say("Deal again", lang),
        say(
            "Here are the same shuffles, one by one. Can you guess the next winner?",
            lang,
        ),
        say(
            "The validation error against k, over a pile of dots for each winner.", lang
        ),
        254,
        {"n": Control("button", say("Reshuffle", lang), range(len(curves)))},
        [errors, frame, draw],
    )
