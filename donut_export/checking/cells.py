"""Comparing two frames of text, cell by cell."""

from collections.abc import Callable

import numpy as np

from ..geometry import Ints, Offset
from .report import Tally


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
