"""The robot's room, and the arrows of its table."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle

from mlbook.figures.style import BLUE, GREEN, INK, MUTED, ORANGE, WASH, sheet, styled
from mlbook.language import say
from mlbook.qlearning import Table, best, route
from mlbook.rooms import MOVES, Room

# An arrow's outline, as distances along its move and across it, in % of a cell.
ARROW = np.array([(-22, 3), (4, 3), (4, 14), (26, 0), (4, -14), (4, -3), (-22, -3)])


def _room(ax: Axes, room: Room, Q: Table | None, corner: tuple[float, float]) -> None:
    """One unit a cell. With a table, its best moves and the route they make."""
    origin = np.add(corner, 0.5)
    for cell in np.ndindex(room.shape):
        low = tuple(origin + cell[::-1] - 0.47)
        colour = WASH if cell in room.floor else MUTED
        ax.add_artist(Rectangle(low, 0.94, 0.94, fc=colour, ec="none"))
    low = tuple(origin + room.start[::-1] - 0.42)
    ax.add_artist(Rectangle(low, 0.84, 0.84, fill=False, ec=BLUE, lw=1.6))
    angles = np.arange(10) * np.pi / 5
    star = np.tile([0.4, 0.17], 5) * np.array([np.sin(angles), -np.cos(angles)])
    ax.add_artist(Polygon(origin + room.goal[::-1] + star.T, fc=GREEN, lw=0, zorder=3))
    if Q is None:
        return
    path = route(room, Q)
    points = origin + np.flip(path, axis=1)
    ax.plot(*points.T, color=ORANGE, lw=9, alpha=0.3, solid_capstyle="round")
    for cell in sorted(room.floor - {room.goal}):
        if any(Q.get(cell, [])):
            down, right = MOVES[best(Q[cell])]
            outline = (
                origin + cell[::-1] + ARROW @ [[right, down], [-down, right]] / 100
            )
            colour = INK if cell in path else MUTED
            ax.add_artist(Polygon(outline, fc=colour, ec="none", zorder=3))


@styled
def draw_room(room: Room, *, lang: str) -> Figure:
    """The obstacles, the start and the goal."""
    rows, columns = room.shape
    margin = 0.35 * max(room.shape)
    figure, ax = sheet(columns + 2 * margin, rows + 0.2)
    _room(ax, room, None, (margin, 0.1))
    start, goal = room.start[0] + 0.6, room.goal[0] + 0.6
    ax.text(margin - 0.2, start, say("start", lang), c=BLUE, ha="right", va="center")
    ax.text(margin + columns + 0.2, goal, say("goal", lang), c=GREEN, va="center")
    return figure


@styled
def draw_arrows(room: Room, tables: Mapping[str, Table]) -> Figure:
    """The best move in each visited cell, and the route: a panel for each table."""
    rows, columns = room.shape
    gap = 0.08 * columns
    width = len(tables) * (columns + gap)
    top = 0.065 * width
    figure, ax = sheet(width, top + rows + 0.1)
    for i, (title, Q) in enumerate(tables.items()):
        left = gap / 2 + i * (columns + gap)
        ax.text(left + columns / 2, 0.65 * top, title, ha="center")
        _room(ax, room, Q, (left, top))
    return figure
