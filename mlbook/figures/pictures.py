"""Small greyscale pictures, drawn in ink so that they follow the page's theme."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from numpy.typing import ArrayLike

from mlbook import Array
from mlbook.figures.shapes import label
from mlbook.figures.style import INK, LARGE, WASH, sheet, styled

SHADES = 8  # besides blank; each costs one shape in the SVG
GAP = 0.14  # between the pictures of a gallery, as a share of their side

Point = tuple[float, float]


def picture(
    ax: Axes,
    pixels: ArrayLike,
    corner: Point,
    side: float = 1,
    *,
    full: float = 1,
    colour: str = INK,
) -> None:
    """Ink a square of `pixels`, flat or not, on axes whose y runs down.

    A pixel of 0 or less stays blank, and one of `full` or more is solid.
    """
    shades = np.rint(SHADES * np.clip(np.asarray(pixels) / full, 0, 1))
    size = round(shades.size**0.5)
    # A box for each run of one shade within a row.
    opens = np.diff(shades.reshape(size, size), prepend=-1) != 0
    top, left = np.nonzero(opens)
    right = left + np.diff(np.flatnonzero(opens), append=opens.size)
    corners = [left, right, right, left], [top, top, top + 1, top + 1]
    boxes = np.transpose(corners) * side / size + corner
    of_box = shades.ravel()[opens.ravel()]
    for shade in np.unique(of_box[of_box > 0]):
        path = Path.make_compound_path_from_polys(boxes[of_box == shade])
        ax.add_artist(
            PathPatch(path, fc=colour, ec="none", alpha=shade / SHADES, clip_on=False)
        )


def tile(
    ax: Axes, pixels: ArrayLike, corner: Point, full: float = 1, colour: str = INK
) -> None:
    """A `picture` of side 1 on a tinted square, framed if it is in colour."""
    frame = "none" if colour == INK else colour
    ax.add_artist(Rectangle(corner, 1, 1, fc=WASH, ec=frame, lw=1.2, clip_on=False))
    picture(ax, pixels, corner, full=full, colour=colour)


def signed_tile(ax: Axes, pixels: Array, corner: Point, colours: Sequence[str]) -> None:
    """A `tile` with its positive pixels in one colour and its negative in the other."""
    tile(ax, 0 * pixels, corner)
    for sign, colour in zip((1, -1), colours, strict=True):
        picture(ax, sign * pixels, corner, full=np.abs(pixels).max(), colour=colour)


@styled
def draw_gallery(
    pictures: ArrayLike,
    captions: Sequence[object] = (),
    *,
    columns: int = 10,
    full: float = 1,
) -> Figure:
    """Pictures in rows of `columns`, with a short caption under any that has one."""
    pictures = np.asarray(pictures)
    width = columns * (1 + GAP) + GAP
    pitch = 1 + GAP + (0.05 * width if len(captions) else 0)
    figure, ax = sheet(width, -(-len(pictures) // columns) * pitch + GAP)
    for i, pixels in enumerate(pictures):
        x, y = GAP + i % columns * (1 + GAP), GAP + i // columns * pitch
        tile(ax, pixels, (x, y), full=full)
        if i < len(captions):
            label(ax, x + 0.5, y + 1 + 0.028 * width, str(captions[i]), size=LARGE)
    return figure
