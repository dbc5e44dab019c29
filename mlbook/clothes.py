"""Small synthetic pictures of shirts, trousers and skirts.

A picture is a row of SIDE × SIDE pixels, from 0 (paper) to 1 (full ink). Each
garment has a cut, a shade and a place in the frame of its own.
"""

import numpy as np

from mlbook import Array, checks

SIDE = 16
KINDS = ("shirt", "trousers", "skirt")


def pictures(count: int, seed: int = 0) -> tuple[Array, Array]:
    """A row of pixels for each garment, and its place in KINDS."""
    count = checks.whole(count, "count", 1)
    rng = checks.generator(seed)
    kinds = rng.integers(len(KINDS), size=count)
    down, across = np.indices((SIDE, SIDE)).reshape(2, -1) - (SIDE - 1) / 2
    X = np.empty((count, SIDE * SIDE))
    for kind, outline in enumerate((_shirt, _trousers, _skirt)):
        rows = np.flatnonzero(kinds == kind)
        right, lower, wide, long, shade = rng.uniform(-1, 1, (5, len(rows), 1))
        depth = outline(np.abs(across - 0.7 * right), down - 0.7 * lower, wide, long)
        weave = rng.uniform(-0.08, 0.08, depth.shape)
        X[rows] = np.clip(depth + 0.5, 0, 1) * (0.75 + 0.17 * shade + weave)
    return X, kinds


# Each outline gives a point's depth inside the garment, in pixels: x is its
# distance from the middle seam, y runs down, and the cut varies from −1 to 1.


def _shirt(x: Array, y: Array, wide: Array, long: Array) -> Array:
    body = np.minimum(3.6 + 0.7 * wide - x, 5.6 + long - y)
    sleeves = np.minimum(0.7 * (5 + wide - x - y), 0.7 * (9.5 + wide - x + y))
    sleeves = np.minimum(sleeves, -1.2 - y)
    neck = np.hypot(x, y + 6.4) - 2
    cloth, top = np.maximum(body, sleeves), np.minimum(y + 6, neck)
    return np.minimum(cloth, top)


def _trousers(x: Array, y: Array, wide: Array, long: Array) -> Array:
    sides = 3.7 + 0.6 * wide + 0.1 * y - x
    legs = np.maximum(x - 0.8 - 0.12 * y, -2.5 - y)
    across, down = np.minimum(sides, legs), np.minimum(y + 7, 6.4 + 0.8 * long - y)
    return np.minimum(across, down)


def _skirt(x: Array, y: Array, wide: Array, long: Array) -> Array:
    sides = 2.4 + (0.4 + 0.1 * wide) * (y + 4.5) - x
    hem = 5 + 1.3 * long - 0.03 * x**2 - y
    down = np.minimum(y + 4.5, hem)
    return np.minimum(sides, down)
