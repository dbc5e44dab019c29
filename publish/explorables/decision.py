"""Slide the decision threshold, and count the caught and the wrongly accused."""

import numpy as np

from mlbook import Array, evaluation
from mlbook.language import number, say
from publish.explorables.controls import Control
from publish.explorables.marks import box, dot, line, text
from publish.explorables.plot import Plot, ticks
from publish.explorables.states import Explorable, Pieces

EDGES = np.arange(51) / 50  # of the bars; each but the outermost is a threshold
TOP = 40  # students; the honest at the lowest probabilities are far more


def build(y: Array, chances: Array, *, lang: str) -> Explorable:
    """`y` is true for a cheat. A student is flagged from the threshold up."""
    thresholds = [float(edge) for edge in EDGES[1:-1] if edge <= chances.max()]
    honest, cheats = (
        Plot(40, top, 350, top + 56, (0, 1), (0, TOP)) for top in (22, 104)
    )
    chart = Plot(40, 192, 350, 262, (0, 1), (0, 1))
    rows = (
        (honest, ~y, "blue", say("honest, left alone: {}", lang)),
        (cheats, y, "orange", say("cheats missed: {}", lang)),
    )
    flagged_words = say("wrongly accused: {}", lang), say("cheats caught: {}", lang)
    heights = [np.histogram(chances[group], EDGES)[0] for _, group, _, _ in rows]
    metrics = (
        (evaluation.precision, "square", "purple", say("precision: {}", lang)),
        (evaluation.recall, "diamond", "green", say("recall: {}", lang)),
    )

    def frame() -> Pieces:
        for (plot, *_), counts in zip(rows, heights, strict=True):
            yield from plot.axes({}, ticks([0, TOP / 2, TOP], lang))
            if counts.max() > TOP:
                for edge in EDGES[:-1][counts > TOP]:
                    yield dot("triangle", (plot.x(edge + 0.01), plot.top), 2.4, "muted")
        yield text(say("Students", lang), (8, 91), "upright")
        across = ticks(np.arange(6) / 5, lang)
        name = say("Predicted probability of cheating", lang)
        yield from chart.axes(across, ticks([0, 0.5, 1], lang, "%"), name)
        for metric, _, colour, _ in metrics:
            yield line(
                chart.all((t, metric(y, chances >= t)) for t in thresholds), colour
            )
        yield box((chart.left, honest.top), 310, chart.bottom - honest.top, "pad")

    def bars(threshold: float) -> Pieces:
        for (plot, _, colour, _), counts in zip(rows, heights, strict=True):
            for edge, count in zip(EDGES, np.minimum(counts, TOP - 2), strict=False):
                x, top = plot.at(edge, int(count))
                look = colour if edge >= threshold else f"{colour} faint"
                if count:
                    yield box((x + 0.5, top), 5.2, plot.bottom - top, look, radius=0)

    def verdicts(threshold: float) -> Pieces:
        flagged, x = chances >= threshold, chart.x(threshold)
        for i, plot in enumerate((honest, cheats, chart)):
            yield line([(x, plot.top), (x, plot.bottom)], "thin quick", f"cursor {i}")
        for (plot, group, colour, passed), words in zip(
            rows, flagged_words, strict=True
        ):
            left, right = (number((group & s).sum(), lang) for s in (~flagged, flagged))
            level = plot.top - 11
            yield text(passed.format(left), (plot.left, level), "small muted start")
            yield text(words.format(right), (plot.right, level), f"{colour} bold end")
        shares = []
        for i, (metric, shape, colour, name) in enumerate(metrics):
            share = metric(y, flagged)
            shares.append(number(share, lang, "%"))
            yield dot(shape, (x, chart.y(share)), 3.8, f"{colour} edged quick", shape)
            yield dot(shape, (48 + 160 * i, 179), 3.8, colour)
            yield text(
                name.format(shares[-1]), (58 + 160 * i, 179), f"{colour} bold start"
            )
        said = say(
            "At a threshold of {} the precision is {} and the recall {}. "
            "Honest students accused: {}.",
            lang,
        )
        yield said.format(number(threshold, lang), *shares, (flagged & ~y).sum())

    words = [number(threshold, lang) for threshold in thresholds]
    slider = Control(
        "slider",
        say("Threshold", lang),
        thresholds,
        words,
        start=len(thresholds) // 2,
        x=list(map(chart.x, thresholds)),
    )
    return Explorable(
        say("Draw the line yourself", lang),
        say(
            "Everyone to the right of the line is flagged. Bars with a tip are off "
            "the chart. What does it cost to catch nine cheats in ten?",
            lang,
        ),
        say("The honest and the cheats by probability, over two metrics.", lang),
        296,
        {"threshold": slider},
        [bars, frame, verdicts],
    )
