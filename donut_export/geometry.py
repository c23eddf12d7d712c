"""Arrays, sizes and rectangles."""

from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Pixels: TypeAlias = NDArray[Any]
Size: TypeAlias = tuple[int, int]
"""Width first: columns and rows, or pixels across and down."""


def distinct(values: Pixels) -> Pixels:
    """The different values, in order. Without counts NumPy imports numpy.ma, which is slow."""
    return np.unique(values, return_counts=True)[0]


def median(values: Floats) -> float:
    """NumPy's own imports numpy.ma too."""
    ordered = np.sort(values, axis=None)
    return float(ordered[[(ordered.size - 1) // 2, ordered.size // 2]].mean())


def spelled(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


class Box(NamedTuple):
    """A rectangle of cells or pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, mask: NDArray[Any]) -> Self:
        """The smallest box that holds all that is set in the mask; one cell if nothing is."""
        rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        if not rows.size:
            return cls(0, 0, 1, 1)
        return cls(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)

    def moved(self, right: int, down: int) -> Self:
        return type(self)(
            self.left + right, self.top + down, self.right + right, self.bottom + down
        )

    @property
    def size(self) -> Size:
        return self.right - self.left, self.bottom - self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)


class Offset(NamedTuple):
    down: int = 0
    right: int = 0


def excerpt(cells: Pixels, corner: Offset, shape: tuple[int, ...], blank: float) -> Pixels:
    """The part of some frames that starts at a corner, with blanks where they have none."""
    part = np.full((*cells.shape[:-2], *shape), blank, cells.dtype)
    top, left = max(0, corner.down), max(0, corner.right)
    into = part[..., top - corner.down :, left - corner.right :]
    there = cells[..., top : top + into.shape[-2], left : left + into.shape[-1]]
    into[..., : there.shape[-2], : there.shape[-1]] = there
    return part
