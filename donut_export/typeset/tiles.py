"""The two makers of tiles: type for characters, and squares for pixels."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Protocol

import numpy as np
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from .. import limits
from ..errors import InputError
from ..geometry import Pixels, Size
from ..legend import Cell, Legend
from . import fonts, shapes
from .style import Style

GRADIENT_BANDS = 128
"""Too many to see, and few enough that any gradient and a window share one palette."""


class Tiles(Protocol):
    LEVELS: ClassVar[str]
    """What its levels are levels of."""
    PALETTE_LEVELS: ClassVar[int]
    """How many a format with a palette gets."""
    ONE_BIT_LEVELS: ClassVar[int]
    """How many one bit of alpha can show."""
    FEWEST_LEVELS: ClassVar[int]
    SMALLEST: ClassVar[int]

    size: int
    cell: Size
    em: int
    """The size of type that suits it."""
    files: list[Path]

    def __init__(self, style: Style, size: int | None = None) -> None: ...

    def require(self, legend: Legend) -> None:
        """Raise unless each cell can be drawn."""

    def banded(self, cells: Sequence[Cell], levels: int) -> Sequence[Cell]:
        """The cells with no more tones than are drawn."""

    def coverage(self, character: str, bold: bool) -> Pixels:
        """How much of each pixel of a cell its ink covers, from 0 to 255."""

    def alpha(self, cell: Cell, coverage: Pixels, levels: int) -> Pixels:
        """That coverage in so many levels."""


class Type:
    """A monospace font at one size."""

    LEVELS: ClassVar[str] = "edge levels"
    PALETTE_LEVELS: ClassVar[int] = 4
    ONE_BIT_LEVELS: ClassVar[int] = 2
    FEWEST_LEVELS: ClassVar[int] = 2
    SMALLEST: ClassVar[int] = limits.SMALLEST_FONT

    def __init__(self, style: Style, size: int | None = None) -> None:
        self.size = self.em = size or style.font_size
        self.path = fonts.find(style.font)
        self._face = fonts.open_face(self.path, self.size)
        self.files = list(filter(None, [self.path, fonts.bold_of(self.path)]))

        advance = self._face.getlength("M")
        if any(self._face.getlength(character) != advance for character in "iW."):
            raise InputError(f"the font {style.font} is proportional; a monospace one is needed")
        self.cell = max(1, round(advance)), max(1, round(self.size * style.line_height))
        ascent, descent = self._face.getmetrics()
        self.baseline = ascent + (self.cell[1] - ascent - descent) // 2

    def require(self, legend: Legend) -> None:
        for character in dict.fromkeys(cell.character for cell in legend.cells):
            if not shapes.has(character) and fonts.lacks(self._face, character):
                raise fonts.no_glyph(self.path, character, legend.origin)

    def banded(self, cells: Sequence[Cell], levels: int) -> Sequence[Cell]:
        many = len({cell.tone for cell in cells}) > GRADIENT_BANDS
        return _banded(cells, GRADIENT_BANDS) if many else cells

    def strikes(self, character: str, bold: bool) -> tuple[FreeTypeFont, tuple[int, ...]]:
        """The face for a character, and how far right each strike of it lies.

        With no bold glyph, the regular one is struck twice.
        """
        if not bold:
            return self._face, (0,)
        if self._bold and not fonts.lacks(self._bold, character):
            return self._bold, (0,)
        return self._face, (0, max(1, self.size // 20))

    def coverage(self, character: str, bold: bool) -> Pixels:
        if shapes.has(character):
            return shapes.coverage(character, self.cell)
        image = Image.new("L", self.cell)
        if not character.isspace():
            face, strikes = self.strikes(character, bold)
            for x in strikes:
                ImageDraw.Draw(image).text((x, self.baseline), character, 255, face, anchor="ls")
        return np.asarray(image)

    def alpha(self, cell: Cell, coverage: Pixels, levels: int) -> Pixels:
        every = np.arange(256)
        # At two levels, rounding would lose each stroke that straddles two pixels.
        shares = stepped(every / 255, levels) if levels > 2 else every > 0.4 * coverage.max()
        return as_alpha(shares * shapes.opacity(cell.character)).take(coverage)

    @cached_property
    def _bold(self) -> FreeTypeFont | None:
        return fonts.open_face(self.files[1], self.size) if self.files[1:] else None


class Squares:
    """Pixels, enlarged by a whole number. They have no edge: the levels are those of their grey."""

    LEVELS: ClassVar[str] = "greys"
    PALETTE_LEVELS: ClassVar[int] = 256
    ONE_BIT_LEVELS: ClassVar[int] = 256  # As halftones.
    FEWEST_LEVELS: ClassVar[int] = 8  # With fewer, the dimmer dots would vanish.
    SMALLEST: ClassVar[int] = 1

    def __init__(self, style: Style, size: int | None = None) -> None:
        self.size = size or style.scale
        self.cell, self.em = (self.size, self.size), self.size * Style.font_size
        self.files = [fonts.find(style.font)] * style.titled

    def require(self, legend: Legend) -> None:
        pass

    def banded(self, cells: Sequence[Cell], levels: int) -> Sequence[Cell]:
        return _banded(cells, levels)

    def coverage(self, character: str, bold: bool) -> Pixels:
        return np.full(self.cell, 255, np.uint8)

    def alpha(self, cell: Cell, coverage: Pixels, levels: int) -> Pixels:
        return np.full_like(coverage, as_alpha(np.array(cell.tone)))


def stepped(shares: Pixels, levels: int) -> Pixels:
    return np.asarray(np.round(shares * (levels - 1)) / (levels - 1))


def _banded(cells: Sequence[Cell], bands: int) -> list[Cell]:
    tones = stepped(np.array([cell.tone for cell in cells]), bands).tolist()
    return [cell._replace(tone=tone) for cell, tone in zip(cells, tones, strict=True)]


def as_alpha(shares: Pixels) -> Pixels:
    return np.asarray((shares * 255).round(), np.uint8)
