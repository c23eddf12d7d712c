"""A snapshot: the screen, what was drawn on it, and what the program did next."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

from ...geometry import Size
from ..terminal.palette import NO_PALETTE, Palette
from ..terminal.rows import EMPTY, Row

GLANCE = 0.04
"""A program that never pauses is looked at this often: 25 times a second."""
LONGEST_DRAWING = 1
"""Whatever is on the screen for this many seconds has been seen, finished or not."""


class Mark(IntEnum):
    """What a program can do between two frames, from the weakest sign to the strongest."""

    NONE = 0
    UP = 1
    HOME = 2
    ERASE = 3
    SYNC = 4


class Turn(IntEnum):
    """Where the drawing goes on, from where it stopped."""

    ONWARD = 0
    LOWER = 1
    SAME_ROW = 2
    HIGHER = 3


Place: TypeAlias = tuple[int, int]
"""A row and a column as on an endless page, where nothing would scroll or wrap."""


@dataclass(slots=True)
class Snapshot:
    # How its drawing began.
    began: Mark = Mark.NONE
    origin: int | None = None
    """The row of the page at which it restarted, if it did."""
    erases: int = 0

    # What was drawn since the snapshot before.
    strokes: list[tuple[int, int, Row]] = field(default_factory=list)
    """Each run of cells, after its place."""
    printed: int = 0
    reach: Place = (0, 0)
    """Where the printing stopped."""
    depth: int = 0
    """The rows of the page down to the last that was printed or that a newline ended."""
    top: int = 0
    """The row of the page that is at the top of the screen."""
    addressed: bool = False
    overflowed: bool = False
    """Whether running text scrolled or wrapped."""
    time: float = 0
    """When it last changed, in seconds. It stays 0 where there are no times."""

    # The screen.
    rows: tuple[Row, ...] = ()
    size: Size = (0, 0)
    ground: Row = EMPTY
    """What the last erase left in every row."""
    alternate: bool = False
    palette: Palette = NO_PALETTE

    # What came after it, before the next change.
    pause: float = 0
    mark: Mark = Mark.NONE
    jumped: bool = False
    """Any addressing or move is a jump, even to the same cell. A newline is not."""
    turn: Turn = Turn.ONWARD
    switched: bool = False
    """Whether the program went to the alternate screen, or came back."""
    silent: bool = False
    """Whether the program fell silent, so that what comes after it is not known yet."""
    final: bool = False
