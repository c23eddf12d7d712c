"""A torus at any size: one ray through the middle of each cell, solved in closed form."""

import math
from collections.abc import Callable

import numpy as np

from ..geometry import Box, Floats
from .camera import Camera
from .donut import rotate
from .light import Light
from .torus import Torus, Vector, dot

RAYS_AT_ONCE = 8192
"""With so few, the solver's temporaries stay in the processor's cache."""


class RayCaster:
    """Draws a torus centred and fitted to the grid, with each row split into `rows_per_cell`."""

    def __init__(self, torus: Torus, camera: Camera, rows_per_cell: int = 1) -> None:
        self._torus, self._distance = torus, camera.distance
        self._rows_per_cell = rows_per_cell
        (columns, rows), reach = camera.size, camera.reach(torus)

        # A cell is twice as tall as it is wide, so the grid is 2 * rows columns high.
        column_width = reach / (min(columns / 2, rows) * camera.zoom)
        self._x, self._y = np.meshgrid(
            _middles(columns) * column_width,
            _middles(rows * rows_per_cell) * column_width * 2 / rows_per_cell,
        )
        self._cells = np.flatnonzero(np.hypot(self._x, self._y) < reach)
        x, y = self._x.take(self._cells), self._y.take(self._cells)
        self.rays = np.stack([x, y, np.ones_like(x)]) / np.sqrt(x * x + y * y + 1)

    def used_cells(self, sweep: tuple[float, float]) -> Box:
        used = (abs(self._x) < sweep[0]) & (abs(self._y) < sweep[1])
        return Box.around(used.reshape(-1, self._rows_per_cell, used.shape[1]).any(axis=1))

    def draw(self, light: Light, a: Floats, b: Floats) -> Floats:
        """A frame for each pair of angles: the luminance of each cell, or NaN where it is empty."""
        towards_light = light.turned(light.orbits * b[:, None])
        return self.shade(lambda normal, _: dot(normal, towards_light), a, b)

    @np.errstate(all="ignore")  # A ray that misses is NaN from its first square root on.
    def shade(self, shader: Callable[[Vector, Vector], Floats], a: Floats, b: Floats) -> Floats:
        """Frames of what `shader` makes of each normal, and of the point that it stands on."""
        frames = np.full((len(a), math.prod(self._x.shape)), np.nan)
        axis = rotate(self._torus.at_rest((0, 0, 1)), a[:, None], b[:, None])
        step = max(1, RAYS_AT_ONCE // len(a))
        for first in range(0, len(self._cells), step):
            x, y, z = self.rays[:, first : first + step]
            point, normal = cast(self._torus, self._distance, (x, y, z), axis)
            frames[:, self._cells[first : first + step]] = shader(normal, point)
        return frames.reshape(-1, *self._x.shape)


def cast(torus: Torus, distance: float, ray: Vector, axis: Vector) -> tuple[Vector, Vector]:
    """Where unit rays from the eye first meet the torus, from its centre, and the normals there.

    `axis` is the unit vector through the hole. A ray that misses gives NaN.
    """
    # Starting each ray at its closest point to the centre leaves the quartic no cubic term.
    ahead = distance * ray[2]
    start = ahead * ray[0], ahead * ray[1], ahead * ray[2] - distance
    height, climb = dot(start, axis), dot(ray, axis)
    start_squared, ring_term = dot(start, start), 4 * torus.ring**2
    shell = start_squared + torus.ring**2 - torus.tube**2

    t = _smallest_root(
        p=2 * shell - ring_term * (1 - climb * climb),
        q=2 * ring_term * height * climb,
        r=shell * shell - ring_term * (start_squared - height * height),
    )
    point = start[0] + t * ray[0], start[1] + t * ray[1], start[2] + t * ray[2]

    # The normal leads from the nearest point of the ring's circle to the surface.
    height = height + t * climb
    to_ring = torus.ring / np.sqrt(start_squared + t * t - height * height)
    x, y, z = (
        (part - (part - height * up) * to_ring) / torus.tube
        for part, up in zip(point, axis, strict=True)
    )
    return point, (x, y, z)


def _smallest_root(p: Floats, q: Floats, r: Floats) -> Floats:
    """Solve t⁴ + pt² + qt + r, which Descartes factors as (t² + st + u)(t² - st + v)."""
    s_squared = np.maximum(_largest_root(2 * p, p * p - 4 * r, -q * q), 0)
    s = np.sqrt(s_squared)
    total = p + s_squared
    # v - u is also q / s, but s is 0 for every ray that meets the torus symmetrically.
    difference = np.copysign(np.sqrt(np.maximum(total * total - 4 * r, 0)), q)
    first = -s - np.sqrt(s_squared - 2 * (total - difference))
    second = s - np.sqrt(s_squared - 2 * (total + difference))
    smallest: Floats = np.fmin(first, second) / 2
    return smallest


def _largest_root(b: Floats, c: Floats, d: Floats) -> Floats:
    """Solve z³ + bz² + cz + d: by Cardano if it has one real root, by Viète if it has three."""
    shift = b / 3
    spread = shift * shift - c / 3
    middle = shift * (c / 2 - shift * shift) - d / 2
    discriminant = middle * middle - spread * spread * spread

    cube_root = np.cbrt(middle + np.copysign(np.sqrt(abs(discriminant)), middle))
    root: Floats = cube_root + np.where(cube_root == 0, 0, spread / cube_root)
    three = discriminant < 0
    radius = np.sqrt(spread[three])
    angle = np.arccos(np.clip(middle[three] / (radius * spread[three]), -1, 1))
    root[three] = 2 * radius * np.cos(angle / 3)
    return root - shift


def _middles(count: int) -> Floats:
    return np.arange(count) - (count - 1) / 2
