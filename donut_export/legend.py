"""A frame is a small array of codes, and its legend says what cell each code stands for."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import limits
from .errors import InputError
from .geometry import Ints
from .themes import RGB, Theme

Codes: TypeAlias = Ints
"""Shaped (rows, columns) or (frames, rows, columns). Code 0 is the blank cell."""

Color: TypeAlias = RGB | int | None
"""An exact colour, one of the theme's sixteen, or None to leave it to the theme."""


class Half(IntEnum):
    """The part of its character that a cell shows. A wide character takes two cells."""

    WHOLE = 0
    LEFT = 1
    RIGHT = 2


class Cell(NamedTuple):
    character: str = " "
    """It has any marks and joiners that belong to it, and is empty where the cell is a pixel."""
    tone: float = 1
    """It runs from dim (0) to bright (1), and picks from the gradient if there is no `ink`."""
    ink: Color = None
    background: Color = None
    bold: bool = False
    reverse: bool = False
    dim: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    half: Half = Half.WHOLE

    @property
    def text(self) -> str:
        return "" if self.half is Half.RIGHT else self.character


BLANK = Cell(tone=0)
SPACE = ord(BLANK.character)


@dataclass(frozen=True)
class Legend:
    cells: tuple[Cell, ...]
    origin: str = "the scene's ramp"
    """Where the cells came from, for messages."""
    on_light: tuple[Cell, ...] = ()
    """What stands in for each cell on a light page, if anything does."""
    theme: Theme | None = None
    """The colours of the terminal that the cells were drawn on, if those are known."""

    @property
    def dtype(self) -> np.dtype[np.unsignedinteger]:
        return np.min_scalar_type(len(self.cells) - 1)

    @property
    def is_text(self) -> bool:
        return bool(self.cells[0].character)

    def require_text(self, use: str) -> None:
        if not self.is_text:
            raise InputError(f"{use} does not go with {self.origin}: it is pixels, not characters")

    def spell(self, codes: Codes) -> NDArray[np.str_]:
        """The character in each cell. The right half of a wide one is empty."""
        return self._alphabet.take(codes)

    def text(self, codes: Codes) -> str:
        """One frame's rows, each ended by a newline."""
        rows, columns = codes.shape
        cells = np.full((rows, columns + 1), "\n", self._alphabet.dtype)
        cells[:, :columns] = self.spell(codes)
        return cells.tobytes().decode("utf-32-le").replace("\0", "")  # NumPy pads with NUL.

    @cached_property
    def _alphabet(self) -> NDArray[np.str_]:
        return np.array([cell.text for cell in self.cells], str)


def rows_of(characters: NDArray[np.str_]) -> list[str]:
    """Each row of a grid of characters as one string. Joining cell by cell is slow."""
    rows = np.ascontiguousarray(characters).view(f"U{characters[0].nbytes // 4}")
    return [row.replace("\0", "") for row in rows.ravel().tolist()]


def runs(row: Codes) -> Iterator[tuple[int, int]]:
    """Each stretch of equal codes in a row, as its code and its length."""
    return ((code, len(list(run))) for code, run in groupby(row.tolist()))


def precomposed(text: str) -> str:
    """The text with é as one character, where it was saved as e and an accent. All else is kept."""
    if text.isascii() or len(text) > 4 * limits.RAMP:  # On a long run of marks, NFC is quadratic.
        return text
    has_marks = any(map(unicodedata.combining, text))
    return unicodedata.normalize("NFC", text) if has_marks else text


def is_control(point: str) -> bool:
    """Whether no file could hold it as text."""
    return unicodedata.category(point) in {"Cc", "Cs", "Zl", "Zp"} or point in "\ufffe\uffff"


def is_narrow(point: str) -> bool:
    """Whether it can fill just one cell by itself, as each character of a ramp must."""
    category = unicodedata.category(point)
    is_wide = category != "Cn" and unicodedata.east_asian_width(point) in {"W", "F"}
    return not (is_wide or is_control(point) or category in {"Cf", "Mn", "Me"})


def spelled_out(character: str) -> str:
    """A character with its code points, since the reader of a message may have no font for it."""
    return f"{character!r} ({' '.join(f'U+{ord(point):04X}' for point in character)})"
