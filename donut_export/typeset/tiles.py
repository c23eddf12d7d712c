"""The two makers of tiles: type for characters, and squares for pixels."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import ClassVar, Protocol

import numpy as np
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from ..errors import InputError
from ..geometry import Pixels, Size
from ..legend import Cell, Half, Legend
from . import fallback, fonts, shapes
from .colors import Shape
from .style import Style

GRADIENT_BANDS = 128
"""These are too many to see, and few enough that any gradient and a window share one palette."""
SLANT = 0.2
"""Italics lean this far to the right for each pixel of height, as an oblique face does."""
FAINTEST_STROKE = 0.4
"""At two levels, a pixel is inked if it has this share of its glyph's fullest coverage."""
X_HEIGHT = 0.55
"""A small letter is this share of the font size high."""


class Tiles(Protocol):
    LEVELS: ClassVar[str]
    """What messages call its levels."""
    PALETTE_LEVELS: ClassVar[int]
    """How many levels a format with a palette gets."""
    ONE_BIT_LEVELS: ClassVar[int]
    """How many levels one bit of alpha can show."""
    FEWEST_LEVELS: ClassVar[int]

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

    def coverage(self, shape: Shape) -> Pixels:
        """How much of each pixel of a cell its ink covers, from 0 to 255."""

    def picture(self, shape: Shape) -> Pixels | None:
        """The cell in RGBA, if it has colours of its own, as an emoji does."""

    def alpha(self, cell: Cell, coverage: Pixels, levels: int) -> Pixels:
        """The coverage, rounded to so many levels."""


class Type:
    """A monospace font at one size."""

    LEVELS: ClassVar[str] = "edge levels"
    PALETTE_LEVELS: ClassVar[int] = 4
    ONE_BIT_LEVELS: ClassVar[int] = 2
    FEWEST_LEVELS: ClassVar[int] = 2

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
        self.font_of: dict[str, Path] = {}
        """The font of each character that is not drawn as a shape."""
        # The two halves of a wide character come from one drawing.
        self._drawn = lru_cache(maxsize=None)(self.drawn)

    def require(self, legend: Legend) -> None:
        characters = (cell.character for cell in legend.cells if not shapes.has(cell.character))
        self.font_of = fallback.fonts_for(characters, self.path, legend.origin)
        self.files += sorted({*self.font_of.values()} - {*self.files})

    def banded(self, cells: Sequence[Cell], levels: int) -> Sequence[Cell]:
        many = len({cell.tone for cell in cells}) > GRADIENT_BANDS
        return _banded(cells, GRADIENT_BANDS) if many else cells

    def strikes(self, shape: Shape) -> tuple[FreeTypeFont, tuple[int, ...]]:
        """The face for a character of one code point, and how far right each strike of it lies.

        With no bold glyph, the regular one is struck twice.
        """
        font, face, x = self.font_of[shape.character], self._face, 0
        if not self._is_native(shape):
            face, x = fallback.placed(shape.character, font, self.size, self._room(shape)[0])
        elif shape.bold and self._bold and fonts.has(self.files[1], shape.character):
            return self._bold, (0,)
        return face, (x, x + self.stroke) if shape.bold else (x,)

    @property
    def stroke(self) -> int:
        return max(1, self.size // 20)

    def lines(self, shape: Shape) -> list[int]:
        """The top row of each line that runs through the cell."""
        under = min(self.baseline + self.stroke, self.cell[1] - self.stroke)
        through = max(0, self.middle - self.stroke)
        return [y for y, drawn in ((under, shape.underline), (through, shape.strike)) if drawn]

    @property
    def middle(self) -> int:
        """The row of pixels at half the height of a small letter."""
        return self.baseline - round(self.size * X_HEIGHT / 2)

    def coverage(self, shape: Shape) -> Pixels:
        part = self._part(shape)
        coverage = part.copy() if part.ndim == 2 else np.zeros(part.shape[:2], np.uint8)
        for top in self.lines(shape):
            coverage[top : top + self.stroke] = 255
        return coverage

    def picture(self, shape: Shape) -> Pixels | None:
        return self._part(shape) if self.is_colored(shape.character) else None

    def is_colored(self, character: str) -> bool:
        font = self.font_of.get(character, self.path)
        return font != self.path and bool(fonts.color_size(font))

    def drawn(self, shape: Shape) -> Image.Image:
        """The whole character without its lines: its coverage, or RGBA if it is in colour."""
        character, room = shape.character, self._room(shape)
        if shapes.has(character):
            return Image.fromarray(shapes.coverage(character, self.cell))
        if self.is_colored(character):
            return fallback.in_color(character, self.font_of[character], room)
        image = Image.new("L", room)
        if len(character) > 1:
            image = fallback.in_ink(
                character, self.font_of[character], self.size, room, self.baseline
            )
        elif not character.isspace():
            face, strikes = self.strikes(shape)
            for x in strikes:
                ImageDraw.Draw(image).text((x, self.baseline), character, 255, face, anchor="ls")
        if not shape.italic:
            return image
        shear = 1, SLANT, -SLANT * self.middle, 0, 1, 0
        return image.transform(room, Image.Transform.AFFINE, shear, Image.Resampling.BICUBIC)

    def alpha(self, cell: Cell, coverage: Pixels, levels: int) -> Pixels:
        every = np.arange(256)
        # At two levels, rounding would lose each stroke that straddles two pixels.
        shares = (
            stepped(every / 255, levels) if levels > 2 else every > FAINTEST_STROKE * coverage.max()
        )
        return as_alpha(shares * shapes.opacity(cell.character)).take(coverage)

    @cached_property
    def _bold(self) -> FreeTypeFont | None:
        path = fonts.bold_of(self.path)
        return fonts.open_face(path, self.size) if path else None

    def _is_native(self, shape: Shape) -> bool:
        """Whether the font has it in the width of a cell, so that it needs no fitting."""
        return self.font_of[shape.character] == self.path and not shape.half

    def _room(self, shape: Shape) -> Size:
        return self.cell[0] * (2 if shape.half else 1), self.cell[1]

    def _part(self, shape: Shape) -> Pixels:
        unlined = Shape(shape.character, min(shape.half, Half.LEFT), shape.bold, shape.italic)
        whole = np.asarray(self._drawn(unlined))
        left = self.cell[0] if shape.half is Half.RIGHT else 0
        return whole[:, left : left + self.cell[0]]


class Squares:
    """Pixels, enlarged by a whole number. They have no edge: the levels are those of their grey."""

    LEVELS: ClassVar[str] = "greys"
    PALETTE_LEVELS: ClassVar[int] = 256
    ONE_BIT_LEVELS: ClassVar[int] = 256  # As halftones.
    FEWEST_LEVELS: ClassVar[int] = 8  # With fewer, the dimmer dots would vanish.

    def __init__(self, style: Style, size: int | None = None) -> None:
        self.size = size or style.scale
        self.cell, self.em = (self.size, self.size), self.size * Style.font_size
        self.files = [fonts.find(style.font)] if style.titled else []

    def require(self, legend: Legend) -> None:
        pass

    def banded(self, cells: Sequence[Cell], levels: int) -> Sequence[Cell]:
        return _banded(cells, levels)

    def coverage(self, shape: Shape) -> Pixels:
        return np.full(self.cell, 255, np.uint8)

    def picture(self, shape: Shape) -> None:
        return None

    def alpha(self, cell: Cell, coverage: Pixels, levels: int) -> Pixels:
        return np.full_like(coverage, as_alpha(np.array(cell.tone)))


def stepped(shares: Pixels, levels: int) -> Pixels:
    return np.asarray(np.round(shares * (levels - 1)) / (levels - 1))


def _banded(cells: Sequence[Cell], bands: int) -> list[Cell]:
    tones = stepped(np.array([cell.tone for cell in cells]), bands).tolist()
    return [cell._replace(tone=tone) for cell, tone in zip(cells, tones, strict=True)]


def as_alpha(shares: Pixels) -> Pixels:
    return np.asarray((shares * 255).round(), np.uint8)
