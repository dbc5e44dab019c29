"""Q-learning: find the way through a room from rewards alone, with a table of values.

`Q[cell][move]` is the total reward that the robot expects if it makes that move
and then does its best. Of moves with equal values, the earlier is taken.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from numpy.random import Generator

from mlbook import checks
from mlbook.rooms import MOVES, Cell, Room, step

type Table = dict[Cell, list[float]]


@dataclass(frozen=True)
class Episode:
    """The cells walked through in one episode, and the table after it."""

    path: list[Cell]
    Q: Table

    @property
    def moves(self) -> int:
        return len(self.path) - 1


def blank(room: Room) -> Table:
    """The table of a robot that knows nothing."""
    checks.instance(room, Room, "room")
    return {cell: [0.0] * len(MOVES) for cell in sorted(room.floor)}


def best(values: list[float]) -> int:
    """The move with the highest value; in a tie, the first."""
    return values.index(max(values))


def target(reward: float, ahead: list[float]) -> float:
    """What a move seems worth, given the next cell's values."""
    return reward + max(ahead)


def update(value: float, wanted: float, rate: float) -> float:
    """The value, moved part of the way to the wanted one."""
    return value + rate * (wanted - value)


def attempt(
    room: Room, Q: Table, rng: Generator, explore: float, rate: float
) -> list[Cell]:
    """One episode: walk from the start, and update Q after every move."""
    cell, path = room.start, [room.start]
    patience = 100 * len(room.floor)  # stops a robot that is hopelessly lost
    while cell != room.goal and len(path) <= patience:
        move = best(Q[cell])
        if rng.random() < explore:
            move = int(rng.integers(len(MOVES)))
        after, reward = step(room, cell, move)
        Q[cell][move] = update(Q[cell][move], target(reward, Q[after]), rate)
        cell = after
        path.append(cell)
    return path


def episodes(
    room: Room,
    count: int,
    explore: float = 0.1,
    rate: float = 0.5,
    seed: int = 0,
    known: Table | None = None,
) -> Iterator[Episode]:
    """`count` episodes, one after another, from a blank or a `known` table.

    `explore` is epsilon, the chance of a random move, and `rate` is the learning rate.
    """
    count = checks.whole(count, "count", 1)
    explore = checks.share(explore, "explore", zero=True, one=True)
    rate = checks.share(rate, "rate", one=True)
    rng = checks.generator(seed)
    Q = _filled(room, {} if known is None else known, "known")
    return _episodes(room, Q, count, rng, explore, rate)


def _episodes(
    room: Room, Q: Table, count: int, rng: Generator, explore: float, rate: float
) -> Iterator[Episode]:
    for _ in range(count):
        path = attempt(room, Q, rng, explore, rate)
        # `yield` hands over an episode, and carries on when the next is asked for.
        yield Episode(path, {cell: list(Q[cell]) for cell in Q})


def route(room: Room, Q: Table) -> list[Cell]:
    """The cells passed by always taking the best move.

    It ends at the goal, or else where the robot first returns to a cell. A cell
    that the table lacks counts as untried.
    """
    Q = _filled(room, Q, "Q")
    cell, path = room.start, []
    while cell != room.goal and cell not in path:
        path.append(cell)
        cell, _ = step(room, cell, best(Q[cell]))
    path.append(cell)
    return path


def _filled(room: Room, known: Table, name: str) -> Table:
    """A copy of a table, with zeros for the room's cells that it lacks."""
    checks.instance(known, dict, name)
    Q = blank(room)
    for cell, values in known.items():
        Q[cell] = list(values)
    return Q
