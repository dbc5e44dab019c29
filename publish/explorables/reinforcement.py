"""Scrub through the episodes of Q-learning."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import log10

import numpy as np

from mlbook import qlearning, rooms
from mlbook.language import number, plural, say
from publish.explorables.controls import Control
from publish.explorables.marks import (
    Mark,
    Point,
    box,
    dot,
    line,
    outline,
    path,
    text,
)
from publish.explorables.plot import Plot
from publish.explorables.states import Explorable, Pieces

SIDE = 216  # of the room
ARROW = np.array([(-6, 1), (1, 1), (1, 4), (7, 0), (1, -4), (1, -1), (-6, -1)])


def build(
    room: rooms.Room, episodes: Sequence[qlearning.Episode], *, lang: str
) -> Explorable:
    size, shortest = SIDE / max(room.shape), rooms.shortest(room)
    moves = [episode.moves for episode in episodes]
    # Most is learnt early, so later episodes are sampled more thinly.
    shown = [n for n in range(1, len(moves) + 1) if n % (1 + n // 40) == 0]
    shown = sorted({*shown, len(moves)})
    heights = log10(shortest / 1.6), log10(1.1 * max(moves))
    chart = Plot(254, 22, 348, 200, (-0.1, log10(len(moves))), heights)
    curve = chart.all(np.log10(list(enumerate(moves, 1))))
    deepest = -min(max(values) for values in episodes[-1].Q.values())
    routes = [qlearning.route(room, episode.Q) for episode in episodes]
    forms = say("move/moves", lang).split("/")

    def middle(cell: rooms.Cell) -> Point:
        return 6 + size * (cell[1] + 0.5), 14 + size * (cell[0] + 0.5)

    @cache
    def tile(cell: rooms.Cell, look: str, shade: float = 0) -> Mark:
        corner = np.subtract(middle(cell), size / 2 - 0.8).tolist()
        return box(corner, size - 1.6, size - 1.6, look)._replace(shade=shade)

    @cache
    def arrow(cell: rooms.Cell, move: int) -> Mark:
        down, right = rooms.MOVES[move]
        d = path(ARROW @ [[right, down], [-down, right]]) + "z"
        return outline(d, middle(cell), "edged quick", f"arrow {cell}")

    def frame() -> Pieces:
        for row, column in np.ndindex(room.shape):
            yield tile(
                (row, column), "wash" if (row, column) in room.floor else "muted"
            )
        marks = {log10(n): number(n, lang) for n in (10, 30, 100, 300, 1000, 3000)}
        marks = {
            at: words for at, words in marks.items() if heights[0] < at < heights[1]
        }
        ends = {log10(n): str(n) for n in (1, 10, 100) if n <= len(moves)}
        yield from chart.axes(ends, marks, say("Episode", lang))
        yield text(say("Moves to the goal", lang), (356, 10), "small end")
        level = chart.y(log10(shortest))
        yield line([(chart.left, level), (chart.right, level)], "green thin dashed")
        yield text(say("shortest way", lang), (352, level + 9), "green small end")
        yield line(curve, "muted hair faint")
        yield chart.pad()

    def night(n: int) -> Pieces:
        episode, route = episodes[n - 1], routes[n - 1]
        tried = [cell for cell, values in episode.Q.items() if any(values)]
        for cell in tried:
            if tenths := round(-10 * max(episode.Q[cell]) / deepest):
                yield tile(cell, "purple", tenths / 25)
        steps = sorted({tuple(sorted(pair)) for pair in pairwise(episode.path)})
        yield Mark("line orange band faint", d=path(map(middle, route)))
        # A long walk covers the whole floor, and would hide the arrows.
        walk = "line blue" if episode.moves < 3 * shortest else "line blue thin soft"
        yield Mark(walk, d="".join(path(map(middle, s)) for s in steps))
        yield from (arrow(cell, qlearning.best(episode.Q[cell])) for cell in tried)
        yield tile(room.start, "line blue")
        yield dot("star", middle(room.goal), 0.42 * size, "green edged")
        trace = curve[:n]
        yield line(trace, "blue thin")
        yield dot("circle", trace[-1], 3.5, "blue edged quick", "now")
        took = plural(episode.moves, forms, lang)
        yield say("Episode {} took {}.", lang).format(n, took)
        if all(earlier[-1] != room.goal for earlier in routes[:n]):
            yield say("The arrows do not lead to the goal yet.", lang)
        elif route[-1] != room.goal:
            yield say("The arrows have led to the goal before, but now do not.", lang)
        else:
            said = say(
                "The arrows lead to the goal in {}; the shortest way takes {}.", lang
            )
            yield said.format(plural(len(route) - 1, forms, lang), shortest)

    spots = [curve[n - 1][0] for n in shown]
    return Explorable(
        say("Watch it learn", lang),
        say(
            "The blue line is the episode’s walk; the orange band follows the arrows. "
            "The deeper the purple, the more moves the robot expects.",
            lang,
        ),
        say("The room with its arrows, beside the moves of each episode.", lang),
        236,
        {"n": Control("player", say("Episode", lang), shown, x=spots, pace=180)},
        [frame, night],
    )
