"""A port as we suppose it to be: donut.c, with a setting for each thing that ports change."""

import math
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from itertools import product
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..geometry import Box, Floats, Ints, Offset, Size, excerpt
from ..legend import SPACE
from ..scenes import donut
from ..scenes.camera import Camera
from ..scenes.donut import NOTHING, Program
from ..scenes.light import Light
from ..scenes.spin import Spin
from ..scenes.torus import Torus, Vector

Pair: TypeAlias = tuple[float, float]

DONUT_C = Program()
LEVELS = (np.arange(-24, 24) + 0.5) / 16
"""Luminance is kept in half steps of donut.c's ramp, and below zero too, so any ramp is a table."""
HALF_STEP = 1 / 16
COARSE = 4.5
"""Steps that are so many times donut.c's leave holes."""
INWARDS = 1, 1, -1, -1
"""The way from each side of a box to its middle."""


class Winner(Enum):
    """Which of the points that land in one cell is shown."""

    NEAREST = 1
    FARTHEST = 2
    LAST = 3
    LAST_ROUND_THE_RING = 4


class Dark(Enum):
    """What becomes of a point that faces away from the light."""

    DRAWN = 1
    SKIPPED = 2
    BLANK = 3


@dataclass(frozen=True, kw_only=True)
class Model:
    """The defaults are donut.c's. The tube's radius is the unit of length."""

    ring: float = Torus.ring
    distance: float = Camera.distance
    scale: Pair = DONUT_C.scale
    centre: Pair = DONUT_C.centre
    flat: bool = False
    angles: Pair = (0, 0)
    spin: Pair = Spin.steps
    poses: tuple[tuple[float, ...], ...] = ()
    """If no steady spin fits, the moment and the angles of each frame that is looked at."""

    spacing: int = 1
    """2 if it prints each cell twice, or a space after each."""
    has_holes: bool = False
    ends: Pair = (DONUT_C.full_turn, DONUT_C.full_turn)
    """Where the loops round the tube and round the ring stop."""
    winner: Winner = Winner.NEAREST
    light: tuple[float, float, float] = Light.direction
    turns_normals: tuple[bool, bool] = (True, True)
    dark: Dark = Dark.DRAWN
    ramp: str = donut.RAMP
    rounds: bool = False
    wraps: bool = False
    table: str = ""
    """The character for each of the LEVELS, in place of the three settings above."""
    lost: tuple[int, ...] = (0, 0, 0, 0)
    """How many columns or rows are cut off on the left, at the top, on the right and below."""
    clears: bool = True
    turns: bool = True

    @property
    def reach(self) -> Floats:
        """How many columns and rows from its centre the torus can appear."""
        camera = Camera(distance=self.distance)
        return np.multiply(self.scale, camera.reach(Torus(ring=self.ring)))

    def posed(self, moments: Floats) -> Floats:
        """The two angles at each moment."""
        if self.poses:
            poses = np.array(self.poses)
            return np.asarray(poses[poses[:, 0].searchsorted(moments), 1:])
        return np.asarray(np.add(self.angles, np.outer(moments * self.turns, self.spin)))

    def look_alikes(self) -> list[Self]:
        """They show the same torus, but go over its surface in another order."""
        (a, b), (step_a, step_b) = self.angles, self.spin
        tilt = a + math.pi / 2 if self.flat else a
        alikes = []
        for flat, sign, half_turn in product((False, True), (1, -1), (0, math.pi)):
            at_rest = math.pi / 2 if flat else 0
            angles = sign * tilt + half_turn - at_rest, b + math.pi if sign < 0 else b
            alikes.append(replace(self, flat=flat, angles=angles, spin=(sign * step_a, step_b)))
        return alikes

    def characters(self) -> Ints:
        """The code point for each of the LEVELS and, last, for an empty cell."""
        places = donut.place_in_ramp(abs(LEVELS) + HALF_STEP * self.rounds, len(self.ramp))
        places = np.where(LEVELS < 0, -places if self.wraps else 0, places)
        table = self.table or "".join(self.ramp[place] for place in places.tolist())
        points = np.array([*map(ord, table), SPACE])
        points[:-1][(LEVELS < 0) & (self.dark is Dark.BLANK)] = SPACE
        return points

    def geometry(self) -> Self:
        """The model less all that has no say in which point each cell shows."""
        shading = ["rounds", "wraps", "table", "has_holes"]
        if self.dark is not Dark.SKIPPED:
            shading += ["light", "turns_normals", "dark"]
        return replace(self, **{setting: getattr(Model, setting) for setting in shading})

    def normals(self, moments: Floats, size: Size, coarseness: float = 1) -> Floats:
        """The normal of the point that each cell shows, before it is turned, or NaN."""
        # It is drawn whole on a grid of its own, and then put in its place.
        reach = self.reach
        corner = np.floor(np.subtract(self.centre, reach)).astype(int) - 1
        columns, rows = (int(2 * cells) + 4 for cells in reach)
        camera = Camera(size=(columns, rows), distance=self.distance)
        x, y = np.subtract(self.centre, corner).tolist()
        program = replace(DONUT_C, centre=(x, y), scale=self.scale)

        # A larger picture needs finer steps, or it would have holes that the port may not.
        fineness = max(1, int((reach / USUAL_REACH).max() * 2) / 2)
        torus = Torus(ring=self.ring, flat=self.flat)
        ring_outermost = self.winner is Winner.LAST_ROUND_THE_RING
        points, normals = _surface(torus, coarseness / fineness, self.ends, ring_outermost)
        poses = self.posed(moments).astype(np.float32)
        shown = np.array([self._shown(points, normals, camera, program, *pose) for pose in poses])
        shown = excerpt(shown, Offset(*-corner[::-1]), size[::-1], blank=NOTHING)
        return np.where(shown == NOTHING, np.nan, [part.take(shown) for part in normals])

    def luminance(self, normals: Floats, moments: Floats) -> Floats:
        a, b = self.posed(moments).astype(np.float32).T[..., None, None]
        return self._lit(tuple(normals), a, b)

    def levels(self, normals: Floats, moments: Floats) -> Ints:
        """The place in LEVELS of each cell of each frame, or NOTHING."""
        places = np.floor(self.luminance(normals, moments) / HALF_STEP) + len(LEVELS) // 2
        return np.asarray(np.fmax(places, NOTHING), np.int8)

    def text(self, moment: float, size: Size) -> Ints:
        """One frame's code points, with the mistakes that are measured and not drawn elsewhere."""
        moments = np.array([moment]) if self.clears else np.arange(moment + 1)
        normals = self.normals(moments, size, COARSE if self.has_holes else 1)
        frame = np.full(size[::-1], SPACE)
        for drawn in self.characters()[self.levels(normals, moments)]:
            frame = np.where(drawn == SPACE, frame, drawn)
        left, top, right, bottom = np.add(
            Box.around(frame != SPACE), np.multiply(self.lost, INWARDS)
        )
        kept = np.full_like(frame, SPACE)
        kept[top:bottom, left:right] = frame[top:bottom, left:right]
        return kept

    def _shown(
        self,
        points: Vector,
        normals: Vector,
        camera: Camera,
        program: Program,
        a: Floats,
        b: Floats,
    ) -> Ints:
        cells, nearness = donut.project(donut.rotate(points, a, b), camera, program)
        if self.winner is Winner.FARTHEST:
            nearness = 1 / nearness
        elif self.winner is not Winner.NEAREST:
            nearness = np.arange(1, len(cells) + 1, dtype=np.float32)
        if self.dark is Dark.SKIPPED:
            nearness = np.where(self._lit(normals, a, b) > 0, nearness, np.float32(-1))
        return donut.nearest(cells, nearness, camera.size)

    def _lit(self, normals: Vector, a: Floats, b: Floats) -> Floats:
        by_a, by_b = self.turns_normals
        return donut.luminance(normals, a * by_a, b * by_b, Light(self.light))


USUAL_REACH = Model().reach


@lru_cache(maxsize=32)  # The trials of a short loop go round 16 surfaces.
def _surface(
    torus: Torus, coarseness: float, ends: Pair, ring_outermost: bool
) -> tuple[Vector, Vector]:
    steps = DONUT_C.tube_step * coarseness, DONUT_C.ring_step * coarseness
    tube, ring = (np.arange(0, *pair).astype(np.float32) for pair in zip(ends, steps, strict=True))
    surface = donut.surface(torus, tube, ring)
    if not ring_outermost:
        return surface
    by_tube: Floats = np.array(surface).reshape(2, 3, len(tube), -1)
    points, normals = by_tube.swapaxes(2, 3).reshape(2, 3, -1)
    return tuple(points), tuple(normals)


def rounded(pair: ArrayLike, digits: int) -> Pair:
    first, second = (np.round(np.asarray(pair), digits) + 0).tolist()  # The sum mends -0.0.
    return first, second
