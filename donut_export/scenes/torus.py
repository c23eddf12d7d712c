"""The shape, and the vectors that it is made of.

x points right, y down and z away from the eye. The torus's centre is the origin.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..geometry import Floats

Vector: TypeAlias = tuple[Any, Any, Any]
"""x, y and z, each a number or an array, so that one formula serves many points and frames."""


@dataclass(frozen=True, kw_only=True)
class Torus:
    ring: float = 2
    """The radius from the centre to the middle of the tube."""
    tube: float = 1
    """The radius of the tube."""
    flat: bool = False
    """At rest the hole points up, where otherwise it faces the eye."""

    def at_rest(self, point: Vector) -> Vector:
        """Move a point of the torus that faces the eye to this one, or back."""
        x, y, z = point
        return (x, z, y) if self.flat else (x, y, z)


def dot(p: Vector, q: Vector) -> Any:
    return p[0] * q[0] + p[1] * q[1] + p[2] * q[2]


def cos_sin(angles: Floats) -> tuple[Floats, Floats]:
    """Worked out in double and rounded to the angles' own precision, as C does for a float."""
    exact, rounded = np.float64(angles), angles.dtype.type
    return rounded(np.cos(exact)), rounded(np.sin(exact))  # type: ignore[return-value]
