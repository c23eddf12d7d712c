"""Comparing two frames of text, cell by cell."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..errors import counted
from ..geometry import Ints
from .report import Tally

SPACE = ord(" ")


class Offset(NamedTuple):
    """How far a program prints its frames from where the buffer has them."""

    down: int = 0
    right: int = 0

    def __str__(self) -> str:
        rows = f"{counted(abs(self.down), 'row')} {'down' if self.down > 0 else 'up'}"
        columns = f"{counted(abs(self.right), 'column')} {'right' if self.right > 0 else 'left'}"
        return " and ".join(text for text, far in zip((rows, columns), self, strict=True) if far)


def window(cells: Ints, offset: Offset, shape: tuple[int, ...], blank: int = SPACE) -> Ints:
    """The part of some frames that starts at the offset, with blanks where they have none."""
    part = np.full((*cells.shape[:-2], *shape), blank, cells.dtype)
    top, left = max(0, offset.down), max(0, offset.right)
    into = part[..., top - offset.down :, left - offset.right :]
    there = cells[..., top : top + into.shape[-2], left : left + into.shape[-1]]
    into[..., : there.shape[-2], : there.shape[-1]] = there
    return part


def compare_cells(
    tally: Tally,
    file: str,
    number: int,
    expected: Ints,
    actual: Ints,
    corner: Offset,
    as_text: Callable[[str], str] = str,
) -> None:
    """Two grids of code points of one shape, whose first cell is this one of the buffer."""
    differs = expected != actual
    if tally.add(file, number, int(np.count_nonzero(differs))) and not tally.details:
        row, column = np.argwhere(differs)[0].tolist()
        shown = row, slice(min(column, -corner.right), None)
        above, below = (
            as_text("".join(map(chr, grid[shown]))).rstrip() for grid in (expected, actual)
        )
        marks = "".join(np.where(differs[shown], "^", " ")).rstrip()
        width = max(map(len, tally.labels))
        ours, theirs = (label.ljust(width) for label in tally.labels)
        lines = f"  {ours} |{above}", f"  {theirs} |{below}", f"  {'':{width}}  {marks}"
        tally.locate(file, number, row + corner.down, column + corner.right, *lines)
