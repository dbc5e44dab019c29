"""A room of square cells, in which a robot must get from the start to the goal.

A cell is (row, column), counted from the top left.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlbook import checks

type Cell = tuple[int, int]

MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left
DRAWS = 1000  # how many plans `generate` tries


@dataclass(frozen=True)
class Room:
    """The free cells, the two ends of the way, and the reward for each move."""

    shape: tuple[int, int]
    floor: frozenset[Cell]
    start: Cell
    goal: Cell
    reward: float = -1

    def __post_init__(self) -> None:
        if self.start == self.goal or not {self.start, self.goal} <= self.floor:
            raise ValueError(
                f"the start {self.start} and the goal {self.goal} "
                "must be two different free cells"
            )
        if not math.isfinite(self.reward):
            raise ValueError(f"reward must be finite, but it is {self.reward}")
        if self.start not in moves_left(self.floor, self.goal):
            raise ValueError(
                f"the goal {self.goal} is walled off from the start {self.start}"
            )


def step(room: Room, cell: Cell, move: int) -> tuple[Cell, float]:
    """Where a move leads, and the reward for it."""
    down, right = MOVES[move]
    after = cell[0] + down, cell[1] + right
    if after not in room.floor:
        after = cell  # a bump
    return after, room.reward


def moves_left(floor: frozenset[Cell], goal: Cell) -> dict[Cell, int]:
    """Breadth-first search: the fewest moves from each cell that has a way."""
    left, queue = {goal: 0}, deque([goal])
    while queue:
        cell = queue.popleft()
        for down, right in MOVES:
            near = cell[0] + down, cell[1] + right
            if near in floor and near not in left:
                left[near] = left[cell] + 1
                queue.append(near)
    return left


def shortest(room: Room) -> int:
    """The fewest moves from the start to the goal."""
    checks.instance(room, Room, "room")
    return moves_left(room.floor, room.goal)[room.start]


def from_plan(plan: Sequence[str] | str) -> Room:
    """A room from lines of `.` (floor), `#` (obstacle), `S` (start), `G` (goal)."""
    lines = plan.split() if isinstance(plan, str) else plan
    if not isinstance(lines, Sequence) or not all(isinstance(s, str) for s in lines):
        raise ValueError('a plan is text, or a list of lines such as ["S.", "#G"]')
    signs = "".join(lines)
    strange = set(signs) - set(".#SG")
    if strange:
        raise ValueError(f"a plan holds only . # S G, but not {sorted(strange)}")
    if signs.count("S") != 1 or signs.count("G") != 1:
        raise ValueError("a plan needs exactly one S and one G")
    width = len(lines[0])
    if any(len(line) != width for line in lines):
        raise ValueError("the lines of a plan must be of one length")
    floor, where = set(), {}
    for row, line in enumerate(lines):
        for column, sign in enumerate(line):
            where[sign] = row, column
            if sign != "#":
                floor.add((row, column))
    return Room((len(lines), width), frozenset(floor), where["S"], where["G"])


def generate(size: int = 8, clutter: float = 0.25, seed: int = 0) -> Room:
    """A square room with a way from its top left corner to its bottom right.

    Each other cell holds an obstacle with the chance `clutter`.
    """
    size = checks.whole(size, "size", 2)
    clutter = checks.share(clutter, "clutter", zero=True)
    rng = checks.generator(seed)
    start, goal = (0, 0), (size - 1, size - 1)
    for _ in range(DRAWS):
        free = rng.random((size, size)) >= clutter
        free[start] = free[goal] = True
        floor = frozenset((row, column) for row, column in np.argwhere(free).tolist())
        if start in moves_left(floor, goal):
            return Room((size, size), floor, start, goal)
    raise ValueError(
        f"with clutter {clutter}, the goal was walled off in all {DRAWS} rooms drawn"
    )
