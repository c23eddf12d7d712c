"""A screen that is cut into pieces wherever a frame could end."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import cached_property
from typing import Any

from ..geometry import Size
from . import pens
from .frame import alphabet
from .screen import SPARE_SCREEN_MODES, Row, Screen

SYNCHRONIZED_OUTPUT = 2026
SHORTEST_PAUSE = 0.003
"""In seconds. The writes that make up one frame are at most half as far apart."""


class Mark(Flag):
    """What a program can do between two frames."""

    SYNC = auto()
    """Say so, with synchronized output."""
    ERASE = auto()
    HOME = auto()
    UP = auto()
    PAUSE = auto()
    REWIND = auto()
    """Go back to draw in a higher row."""
    RESTART = SYNC | ERASE | HOME | UP


@dataclass
class Piece:
    """What was drawn between two marks, and the screen that it left."""

    start: int = 0
    """How many characters were printed before it."""
    printed: int = 0
    texts: list[str] = field(default_factory=list)
    """What was printed, with each run of colour alone as a block."""
    origin: int = 0
    """The row that the cursor moved up to, before anything was drawn."""
    reach: tuple[int, int] = (0, 0)
    """The row and the column at which it stopped printing."""
    height: int = 0
    """Down to the cursor."""
    mid_row: bool = False
    """Whether the cursor stayed in the last row that it printed."""
    addressed: bool = False
    homes: int = 0
    """How often the cursor went home before anything was drawn."""
    rewinds: int = 0
    overprints: int = 0
    pauses: list[tuple[float, int]] = field(default_factory=list)
    """The length of each, and how much had been printed by then."""
    spare_screen: bool = False
    shown: tuple[float, float] | None = None
    """When it was finished, and when the mark came, if it was timed."""
    mark: Mark = Mark(0)
    rows: list[Row] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.start + self.printed

    @cached_property
    def characters(self) -> set[str]:
        return alphabet(self.texts) - {" "}

    @cached_property
    def ink(self) -> int:
        return sum(len(text) - text.count(" ") for text in self.texts)


class Terminal(Screen):
    def __init__(
        self,
        name: str,
        size: Size | None,
        marks: Mark = Mark.RESTART,
        *,
        roomy: bool = True,
        pause: float = SHORTEST_PAUSE,
        cleared_after: Callable[[Piece], bool] = lambda _: False,
    ) -> None:
        self.pieces: list[Piece] = []
        self.piece = Piece()
        self._marks, self._pause, self._cleared_after = marks, pause, cleared_after
        self._time = self._drawn_at = 0.0
        self._timed = False
        self._spare_screen = self._synchronized = self._curses = False
        super().__init__(name, size, roomy=roomy)

    @property
    def looks_whole(self) -> bool:
        """Whether the piece in hand has got as far as the one before it did."""
        return bool(self.pieces) and self.piece.reach == self.pieces[-1].reach

    def play(self, time: float | None, text: str) -> None:
        # A cast that was written by hand may have bare newlines too.
        self.bare_newlines = time is None or not (self._curses or self.piece.addressed)
        if time is not None:
            pause, self._time, self._timed = time - self._time, time, True
            if pause >= self._pause and self.piece.printed:
                self.piece.pauses.append((pause, self.piece.printed))
                self.cut(Mark.PAUSE)
        self.feed(text)

    def cut(self, mark: Mark) -> None:
        """End the piece, if this mark counts and anything was drawn. No mark ends the last one."""
        piece = self.piece
        counts = mark in self._marks and (not self._synchronized or mark in Mark.SYNC)
        if not (counts and piece.printed):
            return
        piece.height = max(self.cursor.y, piece.reach[0] + 1)
        piece.mid_row = self.cursor.y == piece.reach[0]
        piece.rows = self.rows(0 if piece.addressed else piece.height)
        piece.mark, piece.shown = mark, (self._drawn_at, self._time) if self._timed else None
        self.pieces.append(piece)
        self.piece = Piece(start=piece.end)
        if self._cleared_after(piece):
            self.buffer.clear()
            self.cursor.y = 0

    def put(self, text: str, cell_pens: bytes) -> None:
        self._note_rewind()
        row, column = self.piece.reach
        self.piece.overprints += self.cursor.y == row and self.cursor.x < column
        colored = cell_pens and text.isspace() and pens.fill_cells(cell_pens)
        self._count("█" * len(text) if colored else text)
        super().put(text, cell_pens)

    def splice(self, x: int, removed: int, text: str, cell_pens: bytes) -> None:
        if self._curses:  # It may begin a frame by erasing or shifting cells.
            self._note_rewind()
        super().splice(x, removed, text, cell_pens)

    def reset(self) -> None:
        self.cut(Mark.ERASE)
        super().reset()

    def erase_in_display(self, how: int = 0, *args: Any, **kwargs: Any) -> None:
        if how >= 2 or (not how and self.cursor.x == self.cursor.y == 0):
            self.cut(Mark.ERASE)
            if not self.piece.printed and self.pieces:
                self.pieces[-1].mark |= Mark.ERASE
            if self.roomy and not (self.piece.addressed or self._curses):
                self.cursor.x = self.cursor.y = 0  # Some never go home, and let the screen scroll.
        elif self._curses:  # It clears the bottom before it draws from the top.
            self.cut(Mark.REWIND)
        super().erase_in_display(how)

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        piece, whole_row = self.piece, how == 2 or not self.cursor.x
        if whole_row and not piece.addressed and self.cursor.y == piece.reach[0]:
            self.cut(Mark.UP)  # It wipes what it has just drawn, to draw there again.
        before = self.buffer[self.cursor.y]
        super().erase_in_line(how)
        if self.piece.addressed and self.buffer[self.cursor.y] != before:
            self._count("█")

    def cursor_position(self, line: int | None = None, column: int | None = None) -> None:
        self._move(home=(line or 1) == (column or 1) == 1)
        super().cursor_position(line, column)

    def cursor_to_line(self, line: int | None = None) -> None:
        self._move(home=(line or 1) == 1)
        super().cursor_to_line(line)

    def cursor_up(self, count: int | None = None) -> None:
        if not self.piece.addressed:
            self.cut(Mark.UP)
        super().cursor_up(count)
        self._land()

    def restore_cursor(self, *_: int) -> None:
        if not self.piece.addressed:
            self.cut(Mark.UP)
        super().restore_cursor()
        self._land()

    def set_margins(self, top: int | None = None, bottom: int | None = None) -> None:
        """curses begins with this, and does it again to scroll before it draws."""
        self.cut(Mark.REWIND)
        self._curses |= bool(bottom)
        super().set_margins(top, bottom)

    def switch(self, numbers: set[int], private: bool, *, on: bool) -> None:
        if private and SYNCHRONIZED_OUTPUT in numbers:
            self.cut(Mark.SYNC)
            self._synchronized = on
        super().switch(numbers, private, on=on)
        if private and numbers & SPARE_SCREEN_MODES:
            self._spare_screen = on

    def _note_rewind(self) -> None:
        if self.cursor.y < self.piece.reach[0]:
            self.piece.rewinds += 1
            self.cut(Mark.REWIND)

    def _move(self, *, home: bool) -> None:
        if home and not self._curses:
            self.cut(Mark.HOME)
            self.piece.homes += not self.piece.printed
        else:
            self.piece.addressed = True

    def _land(self) -> None:
        if not self.piece.printed:
            self.piece.origin = self.cursor.y

    def _count(self, text: str) -> None:
        piece, cursor = self.piece, self.cursor
        if not piece.printed:
            piece.spare_screen = self._spare_screen
            piece.addressed |= self._curses
        piece.printed += len(text)
        piece.texts.append(text)
        piece.reach, self._drawn_at = (cursor.y, cursor.x + len(text)), self._time
