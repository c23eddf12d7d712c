"""The eye, and the grid that it looks through."""

import math
from dataclasses import dataclass

from ..geometry import Size
from .torus import Torus


@dataclass(frozen=True, kw_only=True)
class Camera:
    size: Size = (80, 22)
    distance: float = 5
    """From the eye to the torus's centre."""
    zoom: float = 1

    def reach(self, torus: Torus) -> float:
        """How far from the centre the torus can appear, on a screen 1 away from the eye."""
        return math.tan(math.asin((torus.ring + torus.tube) / self.distance))
