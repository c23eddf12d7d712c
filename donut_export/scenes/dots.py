"""The torus as a cloud of lit dots. Its cells are pixels, and a cell's code is its grey."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from ..geometry import Box, Floats
from ..legend import Cell, Codes, Legend
from .donut import rotate, surface
from .light import BRIGHTEST
from .scene import TorusScene
from .torus import Vector, dot

DOT_SIDE = 2
TUBE_STEP, RING_STEP = 0.3, 0.1
GREY_PER_LUMINANCE = 0.7 * 255
GREYS = range(round(GREY_PER_LUMINANCE * BRIGHTEST) + 1)


@dataclass(frozen=True, kw_only=True)
class Dots(TorusScene):
    legend: ClassVar = Legend(tuple(Cell("", grey / 255) for grey in GREYS), "--scene dots")

    scale: float
    """Pixels per unit, on a screen 1 away from the eye."""

    def varied(self, options: Mapping[str, Any]) -> Self:
        varied = super().varied(options)
        # Whatever its shape, the torus takes the same share of the canvas.
        nearer = self.camera.reach(self.torus) / varied.camera.reach(varied.torus)
        refit = min(varied.size) / min(self.size) * nearer
        return replace(varied, scale=self.scale * refit * varied.camera.zoom)

    @property
    def used_cells(self) -> Box:
        middle, sweep = np.divide(self.size, 2), np.multiply(self.sweep, self.scale)
        corners = np.clip([middle - sweep, middle + sweep + DOT_SIDE], 0, self.size)
        return Box(*corners.astype(int).ravel().tolist())

    def draw(self, moments: Floats) -> Codes:
        width, height = self.size
        frames = np.zeros((len(moments), height, width), self.legend.dtype)
        down, across = np.indices((DOT_SIDE, DOT_SIDE)).reshape(2, -1)
        # Left to itself, the sketch advances its angles before it draws.
        angles = self.spin.angles(moments if self.spin.first else moments + 1)
        for frame, a, b in zip(frames, *angles, strict=True):
            left, top, grey = self._lit_dots(a, b)
            x, y = np.floor(left)[:, None] + across, np.floor(top)[:, None] + down
            seen = (x >= 0) & (x < width) & (y >= 0) & (y < height)
            # Of several values for one index NumPy keeps the last, which is the nearest dot.
            frame.flat[(y * width + x)[seen].astype(int)] = grey.round()[seen.nonzero()[0]]
        return frames

    @cached_property
    def _surface(self) -> tuple[Vector, Vector]:
        tube_angles, ring_angles = (np.arange(0, math.tau, step) for step in (TUBE_STEP, RING_STEP))
        return surface(self.torus, tube_angles, ring_angles)

    def _lit_dots(self, a: Floats, b: Floats) -> tuple[Floats, Floats, Floats]:
        """The left, top and grey of each dot that faces the light, from far to near."""
        points, normals = self._surface
        x, y, z = rotate(normals, a, b)
        # The sketch's y axis points up.
        luminance = dot((x, -y, z), self.light.turned(self.light.orbits * b))
        x, y, z = rotate(points, a, b)
        lit = np.flatnonzero(luminance > 0)
        lit = lit[np.argsort(-z[lit], kind="stable")]
        scale = self.scale / (z[lit] + self.camera.distance)
        left, top = self.size[0] / 2 + scale * x[lit], self.size[1] / 2 - scale * y[lit]
        return left, top, luminance[lit] * GREY_PER_LUMINANCE
