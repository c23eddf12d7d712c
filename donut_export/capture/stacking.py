"""Telling many frames, one under another, from one tall frame."""

from collections.abc import Sequence

import numpy as np

from .. import limits
from .frame import TextFrame

NO_SEPARATOR = "Use --run, which gives the program a terminal"
SHORTEST_FRAME = 8


def period(rows: Sequence[str], unless: int | None = None) -> int | None:
    """The height of the frames, if the rows are alike pictures with a blank row between them.

    None if frames of the height `unless` are kept apart by blank rows too.
    """
    rows = list(rows[: limits.ROWS])
    width = min(max(map(len, rows), default=0), limits.COLUMNS)
    heights = range(SHORTEST_FRAME, len(rows) // 2 + 1)
    if not width or not heights:
        return None
    cells = TextFrame(rows).points((width, len(rows)))
    ink = cells != ord(" ")
    inked_rows = ink.any(axis=1)

    def apart(height: int) -> bool:
        return not all(inked_rows[phase::height].any() for phase in range(height))

    def likeness(height: int) -> float:
        same = (cells[height:] == cells[:-height]) & ink[height:]
        return float(same.sum() / max(1, np.count_nonzero(ink[height:])))

    if unless and apart(unless):
        return None
    best = max(filter(apart, heights), key=likeness, default=0)
    return best if best and likeness(best) > 0.4 and best % (unless or best + 1) else None
