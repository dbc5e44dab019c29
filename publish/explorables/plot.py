"""A rectangle of the picture in which data have a place."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil, floor

from mlbook.language import number
from publish.explorables.marks import Mark, Point, box, breadth, line, text

Ticks = Mapping[float, str]


def ticks(values: Iterable[float], lang: str, spec: str = "") -> Ticks:
    return {value: number(value, lang, spec) for value in values}


def every(gap: int, span: tuple[float, float], lang: str) -> Ticks:
    """Ticks at the multiples of `gap` within the span."""
    return ticks(range(gap * ceil(span[0] / gap), floor(span[1]) + 1, gap), lang)


@dataclass(frozen=True)
class Plot:
    """Its edges in the picture, and the values of the data at those edges."""

    left: float
    top: float
    right: float
    bottom: float
    across: tuple[float, float]
    up: tuple[float, float]

    def x(self, value: float) -> float:
        low, high = self.across
        return float(
            self.left + (self.right - self.left) * (value - low) / (high - low)
        )

    def y(self, value: float) -> float:
        low, high = self.up
        return float(
            self.bottom - (self.bottom - self.top) * (value - low) / (high - low)
        )

    def at(self, x: float, y: float) -> Point:
        return self.x(x), self.y(y)

    def all(self, points: Iterable[Iterable[float]]) -> list[Point]:
        return [self.at(*point) for point in points]

    def holds(self, at: Point) -> bool:
        return self.left <= at[0] <= self.right and self.top <= at[1] <= self.bottom

    def inside(self, *marks: Mark) -> list[Mark]:
        """The marks, cut off at the plot's edges."""
        edges = f"M{self.left} {self.top}V{self.bottom}H{self.right}V{self.top}z"
        return [mark._replace(clip=edges) for mark in marks]

    def axes(
        self, across: Ticks, up: Ticks, x_name: str = "", y_name: str = ""
    ) -> Iterator[Mark]:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        yield line([(left, top), (left, bottom), (right, bottom)], "muted hair")
        for value, words in across.items():
            x = self.x(value)
            yield line([(x, bottom), (x, bottom + 3)], "muted hair")
            yield text(words, (x, bottom + 11), "muted small")
        for value, words in up.items():
            y = self.y(value)
            yield line([(left - 3, y), (left, y)], "muted hair")
            yield text(words, (left - 5, y), "muted small end")
        if x_name:
            yield text(x_name, ((left + right) / 2, bottom + 26))
        if y_name:
            margin = 16 + max(map(breadth, up.values()), default=0)
            yield text(y_name, (left - margin, (top + bottom) / 2), "upright")

    def grid(self, levels: Iterable[float]) -> Iterator[Mark]:
        for y in map(self.y, levels):
            yield line([(self.left, y), (self.right, y)], "rule hair")

    def pad(self) -> Mark:
        """Pressing or dragging here sets the controls that have an `x` or a `y`."""
        size = self.right - self.left, self.bottom - self.top
        return box((self.left, self.top), *size, "pad")
