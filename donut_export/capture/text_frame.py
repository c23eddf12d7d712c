"""One of the user's frames, as it was read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .. import limits
from ..errors import InputError
from ..geometry import Ints, Size
from ..legend import is_control, is_narrow, spelled_out
from ..limits import too_large
from .terminal.alphabet import Alphabet, is_plain
from .terminal.palette import NO_PALETTE, Palette

USUAL_GRID = 80, 22


class TextFrame(NamedTuple):
    rows: list[str]
    pens: Sequence[bytes] = ()
    """Each row has the pens of its first cells, as pens.py packs them."""
    number: int | None = None
    """It is known only if a dump or a file's name gives it."""
    shown: tuple[float, float] | None = None
    """When it came and when it went, if it was timed."""
    captured: bool = False
    """Whether a program printed it, where a person would have stored it."""
    bare: bool = False
    """Whether nothing but a count of rows parted it from the next."""
    room: Size = USUAL_GRID
    """The least grid for rows of uneven length."""
    laid: bool = False
    """Whether its rows have one code point to a cell yet. See alphabet.py."""
    palette: Palette = NO_PALETTE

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


def on_cells(frames: Iterable[TextFrame], name: str, alphabet: Alphabet) -> Iterator[TextFrame]:
    width = 0
    for frame in frames:
        rows = frame.rows if frame.laid else _laid(frame.rows, width, name, alphabet)
        width = max(map(len, rows), default=0)
        if len(rows) > limits.ROWS or width > limits.COLUMNS:
            raise too_large(name)
        yield frame._replace(rows=rows, laid=True)


def _laid(rows: list[str], width_before: int, name: str, alphabet: Alphabet) -> list[str]:
    points = _points_in(rows)
    controls = set(filter(is_control, points))
    if controls:
        rows = [row.strip("\r") for row in rows]
    if any("\r" in row for row in rows):
        raise InputError(f"{name} has a carriage return inside a row: rows must end in LF or CRLF")
    if others := controls - {"\r", "\t"}:
        raise InputError(f"{name} has {spelled_out(min(others))}, a control character")

    if not is_plain("".join(points)):
        if max(map(len, rows)) > limits.COLUMNS * limits.POINTS_IN_A_CHARACTER:
            raise too_large(name)
        by_width = [alphabet.laid(row)[0] for row in rows]
        # Text format 1 gave some symbols one cell, where wcwidth now gives them two.
        could_be_format_1 = _are_even(rows) and all(map(is_narrow, points))
        fits_by_width = _are_even(by_width) and len(by_width[0]) in (len(rows[0]), width_before)
        rows = rows if could_be_format_1 and not fits_by_width else by_width
    return [row.expandtabs() for row in rows] if "\t" in controls else rows


def _are_even(rows: list[str]) -> bool:
    return len(set(map(len, rows))) == 1


def _points_in(rows: Sequence[str]) -> set[str]:
    text = "".join(rows)
    if text.isascii():  # Counting bytes is many times as fast as hashing characters.
        return set(map(chr, np.bincount(np.frombuffer(text.encode(), "B")).nonzero()[0].tolist()))
    return set(text)
