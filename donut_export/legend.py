"""A frame is a small array of codes, and its legend says what cell each code stands for."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import limits
from .errors import InputError
from .geometry import Ints

Codes: TypeAlias = Ints
"""Shaped (rows, columns) or (frames, rows, columns). Code 0 is the blank cell."""

RGB: TypeAlias = tuple[int, ...]
Color: TypeAlias = RGB | int | None
"""Itself, one of the theme's sixteen, or None to leave it to the theme."""


class Cell(NamedTuple):
    character: str = " "
    """Empty where the cell is a pixel."""
    tone: float = 1
    """From dim (0) to bright (1). It picks from the theme's gradient if there is no `ink`."""
    ink: Color = None
    background: Color = None
    bold: bool = False
    reverse: bool = False


BLANK = Cell(tone=0)


@dataclass(frozen=True)
class Legend:
    cells: tuple[Cell, ...]
    origin: str = "the scene's ramp"
    """Where the cells came from, for messages."""
    on_light: tuple[Cell, ...] = ()
    """What stands in for each cell on a light page, if anything does."""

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
        """The character in each cell."""
        return self._alphabet.take(codes)

    def text(self, codes: Codes) -> str:
        """One frame's rows, each ended by a newline."""
        rows, columns = codes.shape
        cells = np.full((rows, columns + 1), "\n", "<U1")
        cells[:, :columns] = self.spell(codes)
        return cells.tobytes().decode("utf-32-le")

    @cached_property
    def _alphabet(self) -> NDArray[np.str_]:
        return np.array([cell.character for cell in self.cells], "<U1")


def rows_of(characters: NDArray[np.str_]) -> list[str]:
    """Each row of a grid of characters as one string. Joining cell by cell is slow."""
    rows = np.ascontiguousarray(characters).view(f"U{characters.shape[1]}")
    return list(rows.ravel().tolist())


def runs(row: Codes) -> Iterator[tuple[int, int]]:
    """Each stretch of equal codes in a row, as its code and its length."""
    return ((code, len(list(run))) for code, run in groupby(row.tolist()))


def composed(text: str) -> str:
    """With é as one character, where it was saved as e and an accent. Other text is untouched."""
    if text.isascii() or len(text) > 4 * limits.RAMP:  # On a long run of marks, NFC is quadratic.
        return text
    has_marks = any(map(unicodedata.combining, text))
    return unicodedata.normalize("NFC", text) if has_marks else text


def unfit_for_a_cell(character: str) -> str | None:
    """Why a character would not fill exactly one cell, if it would not."""
    category = unicodedata.category(character)
    if category in {"Cc", "Cf", "Cs", "Zl", "Zp"} or character in "\ufffe\uffff":
        fault = "a control character"
    elif category in {"Mn", "Me"}:
        fault = "a combining mark"
    elif category != "Cn" and unicodedata.east_asian_width(character) in {"W", "F"}:
        fault = "double-width"
    else:
        return None
    return f"{character!r} (U+{ord(character):04X}) is {fault}"
