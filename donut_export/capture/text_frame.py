"""One of the user's frames, as it was read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import limits
from ..errors import InputError
from ..geometry import Ints, Size
from ..legend import composed, unfit_for_a_cell

USUAL_GRID, USUAL_TERMINAL = (80, 22), (80, 24)


class Event(NamedTuple):
    time: float | None
    """In seconds, if it is known."""
    text: str | None
    """What was printed. None if the source has been silent for a while."""
    size: Size | None = None
    """The terminal's new size, if it was resized."""


class TextFrame(NamedTuple):
    rows: list[str]
    pens: Sequence[bytes] = ()
    """For each row, those of its first cells. See pens.py."""
    number: int | None = None
    """If a dump or a file's name gives it."""
    shown: tuple[float, float] | None = None
    """From when until when, if it was timed."""
    captured: bool = False
    """Whether a program printed it, where a person would have stored it."""
    bare: bool = False
    """Whether nothing but a count of rows parted it from the next."""
    room: Size = USUAL_GRID
    """The least grid for rows of uneven length."""

    def points(self, size: Size) -> Ints:
        """The code points on a grid, with spaces wherever the rows fall short of it."""
        width, height = size
        cells = np.zeros(height, f"<U{width}")
        cells[: len(self.rows)] = self.rows[:height]
        points: Ints = np.maximum(cells.view("<u4"), ord(" "))
        return points.reshape(height, width)

    def pen_grid(self, size: Size) -> Ints:
        width, height = size
        padded = b"".join([row_pens.ljust(8 * width, b"\0") for row_pens in self.pens])
        return np.frombuffer(padded.ljust(8 * width * height, b"\0"), np.uint64).reshape(-1, width)


def tidied(frame: TextFrame, name: str, accepted: set[str]) -> TextFrame:
    """With one character to a cell. `accepted` grows with those that are known to fit one."""
    rows, characters = frame.rows, alphabet(frame.rows)
    if characters - accepted:
        rows = [composed(row.strip("\r").expandtabs()) for row in rows]
        characters = alphabet(rows)
    if len(rows) > limits.ROWS or max(map(len, rows), default=0) > limits.COLUMNS:
        raise too_large(name)
    if "\r" in characters:
        raise InputError(f"{name} has a carriage return inside a row: rows must end in LF or CRLF")
    for character in sorted(characters - accepted):
        if fault := unfit_for_a_cell(character):
            raise InputError(f"{name} cannot be laid on a grid: {fault}")
    accepted |= characters
    return frame._replace(rows=rows)


def alphabet(rows: Sequence[str]) -> set[str]:
    text = "".join(rows)
    if text.isascii():  # Counting bytes is many times as fast as hashing characters.
        return set(map(chr, np.bincount(np.frombuffer(text.encode(), "B")).nonzero()[0].tolist()))
    return set(text)


def too_large(name: str) -> InputError:
    return InputError(f"{name} has a frame past the limit of {limits.COLUMNS}x{limits.ROWS} cells")
