"""The light: one direction, far away."""

import math
from dataclasses import dataclass

from ..geometry import Floats
from .torus import Vector, cos_sin

BRIGHTEST = math.sqrt(2)
"""The length of donut.c's light, (0, 1, -1), and so the highest luminance."""


@dataclass(frozen=True)
class Light:
    direction: tuple[float, float, float] = (0, 1, -1)
    """As users give it: right, up and away."""
    orbits: int = 0
    """How often it circles the z axis while the torus turns about that once."""

    def turned(self, angle: Floats) -> Vector:
        """The way to the light, turned about the z axis, in the angle's precision."""
        length = math.hypot(*self.direction)
        right, up, away = (part / length * BRIGHTEST for part in self.direction)
        cos, sin = cos_sin(angle)
        return right * cos + up * sin, right * sin - up * cos, away
