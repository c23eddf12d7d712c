"""donut.c, from top to bottom. docs/mathematics.md has a figure for each step.

It is exact because every value is a float32 and every sum and product is taken in the C
program's order. Regrouping a formula here changes frames that people keep as fixtures.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..geometry import Floats, Ints, Size
from .camera import Camera
from .light import BRIGHTEST, Light
from .spin import steps_below
from .torus import Torus, Vector, cos_sin

RAMP = ".,-~:;=!*#$@"
NOTHING = -1


@dataclass(frozen=True, kw_only=True)
class Program:
    """The constants of a program in the manner of donut.c. The defaults are its own."""

    tube_step: float = 0.07
    ring_step: float = 0.02
    full_turn: float = 6.28
    centre: tuple[float, float] = (40, 12)
    scale: tuple[float, float] = (30, 15)
    first_row: int = 1
    """donut.c tests for y > 0, so it never draws its top row."""


def surface(torus: Torus, tube_angles: Floats, ring_angles: Floats) -> tuple[Vector, Vector]:
    """Sweep a circle round the axis: a point and its normal for each pair of angles."""
    theta, phi = (grid.ravel() for grid in np.meshgrid(tube_angles, ring_angles, indexing="ij"))
    cos_theta, sin_theta = cos_sin(theta)
    cos_phi, sin_phi = cos_sin(phi)
    from_axis = torus.ring + torus.tube * cos_theta
    points = from_axis * cos_phi, from_axis * sin_phi, torus.tube * sin_theta
    normals = cos_theta * cos_phi, cos_theta * sin_phi, sin_theta
    return torus.at_rest(points), torus.at_rest(normals)


def rotate(point: Vector, a: Floats, b: Floats) -> Vector:
    """Turn by `a` about the x axis, then by `b` about the z axis."""
    x, y, z = point
    (cos_a, sin_a), (cos_b, sin_b) = cos_sin(a), cos_sin(b)
    y, z = y * cos_a - z * sin_a, y * sin_a + z * cos_a
    x, y = x * cos_b - y * sin_b, x * sin_b + y * cos_b
    return x, y, z


def project(point: Vector, camera: Camera, program: Program) -> tuple[Ints, Floats]:
    """The cell that each point lands in, counted along the rows, and how near the point is."""
    x, y, z = point
    inverse_depth = 1 / (z + camera.distance)
    column = program.centre[0] + program.scale[0] * inverse_depth * x
    row = program.centre[1] + program.scale[1] * inverse_depth * y
    return row.astype(np.int32) * camera.size[0] + column.astype(np.int32), inverse_depth


def nearest(cell: Ints, inverse_depth: Floats, size: Size) -> Ints:
    """The depth buffer: which point each cell shows, or NOTHING. The first wins a tie."""
    columns, rows = size
    # Positive floats are in the order of their bits, and integers are compared sooner.
    cell, nearness = cell.astype(np.intp), inverse_depth.view(np.int32)
    # The grid may cut the torus's bottom edge. Spare rows catch what falls off.
    depth_buffer = np.zeros(2 * rows * columns, np.int32)
    np.maximum.at(depth_buffer, cell, nearness)

    in_front = (nearness == depth_buffer.take(cell, mode="wrap")).nonzero()[0][::-1]
    shown = np.full(len(depth_buffer), NOTHING)
    shown[cell[in_front]] = in_front  # Of several values for one cell, the last is kept.
    return shown.reshape(-1, columns)[:rows]


def luminance(normal: Vector, a: Floats, b: Floats, light: Light) -> Floats:
    """The dot product of the rotated normal and the light."""
    x, y, z = normal
    cos_a, sin_a = cos_sin(a)
    # Turning the one light back by b gives the same product as turning every normal by b.
    light_x, light_y, light_z = light.turned((light.orbits - 1) * b)
    product: Floats = (
        (y * cos_a - z * sin_a) * light_y + y * sin_a * light_z + z * cos_a * light_z + x * light_x
    )
    return product


def place_in_ramp(luminance: Floats, length: int) -> Ints:
    """Which character of a ramp stands for each luminance; NOTHING for NaN."""
    # donut.c multiplies by 8 for its 12 characters; a longer ramp needs more to reach its end.
    gain = max(length * 8 / 12, (length - 0.7) / BRIGHTEST)
    place = (luminance * gain).clip(0, length - 1)
    return np.where(np.isnan(place), NOTHING, place).astype(np.int32)


def draw(
    torus: Torus, camera: Camera, light: Light, program: Program, a: Floats, b: Floats
) -> Floats:
    """A frame for each pair of angles: the luminance of each cell, or NaN where it is empty."""
    points, normals = samples(torus, program)
    a, b = a.astype(np.float32), b.astype(np.float32)

    shown = np.array(
        [
            nearest(*project(rotate(points, *angles), camera, program), camera.size)
            for angles in zip(a, b, strict=True)
        ]
    )
    shown[:, : program.first_row] = NOTHING

    # donut.c shades every point; only those that are shown need it.
    x, y, z = (part.take(shown, mode="clip") for part in normals)
    frames = luminance((x, y, z), a[:, None, None], b[:, None, None], light)
    return np.where(shown == NOTHING, np.nan, frames)


@cache
def samples(torus: Torus, program: Program) -> tuple[Vector, Vector]:
    """The surface at rest, which is the same for every frame."""
    tube_angles = steps_below(program.full_turn, program.tube_step)
    ring_angles = steps_below(program.full_turn, program.ring_step)
    return surface(torus, tube_angles, ring_angles)
