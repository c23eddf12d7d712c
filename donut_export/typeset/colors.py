"""The colours of a page, and those that each cell takes on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from .. import oklab
from ..errors import InputError
from ..geometry import Floats
from ..legend import Cell, Color, Half
from ..themes import ANY_PAGE, RGB, THEMES, TRANSPARENT, Theme, along, from_hex
from .shapes import BLOCKS

DARK, LIGHT = THEMES["dark"], THEMES["light"]
LEAST_CONTRAST = 1.5
"""Below this contrast, as WCAG measures it, a colour that nobody chose is replaced."""
READABLE_CONTRAST = 3
"""What WCAG asks of large type and of graphics."""
LEAST_DIFFERENCE = 24
"""Colours that are closer than this in every channel cannot be told apart."""
DIM_SHARE = 0.45
"""Dim ink has this much of its background in it."""
DIMMEST_ON_DARK = 0.5
"""Type of a lower lightness is hard to read on a dark page."""
FOLDED_ON_LIGHT = 0.9, 0.35
"""On a light page, type is no lighter than a line that runs between these from black to white."""
BLOCKS_ON_LIGHT = 0.85
"""Blocks keep this share of their lightness on a light page, so that the palest still shows."""


class Shape(NamedTuple):
    """All that decides which pixels of a cell are inked."""

    character: str
    half: Half = Half.WHOLE
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False


class Glyph(NamedTuple):
    """A cell as it is drawn on one page."""

    shape: Shape
    ink: RGB
    background: RGB | None
    """None lets the page show."""

    @property
    def character(self) -> str:
        return self.shape.character


@dataclass(frozen=True)
class Colors:
    page: RGB
    gradient: tuple[RGB, ...]
    sixteen: tuple[RGB, ...]
    black: RGB
    transparent: bool
    """If so, `page` is only what the gradient would show on."""
    plain: bool
    """Whether the gradient overrules all that a cell has of its own."""

    @classmethod
    def chosen(
        cls, theme: Theme | None, color: Sequence[str], background: str | None, *, keeps_page: bool
    ) -> Self:
        """Of the ink and the page, one that was not chosen is picked so that the text shows."""
        transparent = background == TRANSPARENT
        theme = theme or (ANY_PAGE if transparent else DARK)
        own_page = None if transparent else background
        page = from_hex(own_page or theme.background)
        gradient = _all_from_hex(color or theme.gradient.split())

        if color and own_page:
            if all(alike(ink, page) for ink in gradient):
                raise InputError(
                    f"--color {color[-1]} cannot be told apart from --background {own_page}"
                )
        elif color and keeps_page and not transparent:
            moved = zip(
                gradient, oklab.with_lightness(gradient, _as_ink(gradient, page)), strict=True
            )
            gradient = tuple(
                ink if contrast(ink, page) >= READABLE_CONTRAST else other for ink, other in moved
            )
        elif max(contrast(ink, page) for ink in gradient) < LEAST_CONTRAST:
            if color:
                page = _most_unlike(gradient[-1], DARK.background, LIGHT.background)
            else:
                gradient = (_most_unlike(page, DARK.gradient, LIGHT.gradient),)
        if is_light(page) != is_light(from_hex(theme.background)):
            theme = LIGHT if is_light(page) else DARK
        sixteen, black = _all_from_hex(theme.sixteen.split()), from_hex(theme.black)
        return cls(page, gradient, sixteen, black, transparent, bool(color))

    @property
    def background(self) -> RGB | None:
        return None if self.transparent else self.page

    def inks(self, tones: Sequence[float] | Floats) -> list[RGB]:
        return along(self.gradient, tones)

    def glyphs(self, cells: Sequence[Cell], bold: bool) -> list[Glyph]:
        inks = self.inks([cell.tone for cell in cells])
        pairs: list[tuple[RGB, RGB | None]] = [(ink, None) for ink in inks]
        keeps_its_own = not self.plain
        if keeps_its_own:
            own = list(map(self._own, cells, inks))
            # Inks that a program meant for another page may all vanish on this one.
            keeps_its_own = any(behind or not alike(ink, self.page) for ink, behind in own[1:])
            pairs = own if keeps_its_own else pairs

        glyphs = []
        for cell, (ink, behind) in zip(cells, pairs, strict=True):
            is_bold = bold or (cell.bold and keeps_its_own)
            shape = Shape(
                cell.character, cell.half, is_bold, cell.italic, cell.underline, cell.strike
            )
            ink = mixed(ink, behind or self.page, DIM_SHARE) if cell.dim else ink
            glyphs.append(Glyph(shape, ink, behind))
        return glyphs

    def _own(self, cell: Cell, usual_ink: RGB) -> tuple[RGB, RGB | None]:
        """Its ink and its background."""
        is_on_page = cell.background is None and not cell.reverse
        ink, background = self._named(cell.ink, is_on_page), self._named(cell.background, False)
        if ink is None:
            lost = background and contrast(usual_ink, background) < LEAST_CONTRAST
            ink = self.page if lost else usual_ink
        elif isinstance(cell.ink, int) and is_on_page:
            lost = contrast(ink, self.page) < LEAST_CONTRAST  # As a theme's black can be.
            ink = mixed(ink, self.gradient[-1], 0.5) if lost else ink
        return (background or self.page, ink) if cell.reverse else (ink, background)

    def _named(self, color: Color, is_on_page: bool) -> RGB | None:
        if not isinstance(color, int):
            return color
        return self.sixteen[color] if color or is_on_page else self.black


def legible(cells: tuple[Cell, ...], page: RGB) -> tuple[Cell, ...]:
    """Move each exact colour in lightness, so that it reads on the page in its own hue."""
    colors = [one for cell in cells for one in (cell.ink, cell.background) if type(one) is tuple]
    if not (colors := list(dict.fromkeys(colors))):
        return cells
    # Blocks must keep their order of lightness, or the picture would become its negative.
    dimmed = oklab.lightness(colors) * (BLOCKS_ON_LIGHT if is_light(page) else 1)
    inks, blocks = (
        dict[Color, Color](zip(colors, oklab.with_lightness(colors, lightness), strict=True))
        for lightness in (_as_ink(colors, page), dimmed)
    )

    def moved(cell: Cell) -> Cell:
        is_block = cell.character in BLOCKS or cell.background is not None or cell.reverse
        ink = (blocks if is_block else inks).get(cell.ink, cell.ink)
        return cell._replace(ink=ink, background=blocks.get(cell.background, cell.background))

    return tuple(map(moved, cells))


def _as_ink(colors: Sequence[RGB], page: RGB) -> Floats:
    """The lightness at which each reads as type. On a light page, highlights become the darkest."""
    own = oklab.lightness(colors)
    if is_light(page):
        return np.minimum(own, np.interp(own, (0, 1), FOLDED_ON_LIGHT))
    return np.maximum(own, DIMMEST_ON_DARK)


def mixed(first: RGB, second: RGB, share: float) -> RGB:
    """The mixture has this share of the second colour."""
    return tuple(round(b * share + a * (1 - share)) for a, b in zip(first, second, strict=True))


def alike(first: RGB, second: RGB) -> bool:
    return all(abs(a - b) < LEAST_DIFFERENCE for a, b in zip(first, second, strict=True))


def contrast(first: RGB, second: RGB) -> float:
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def is_light(color: RGB) -> bool:
    return contrast(color, (0, 0, 0)) > contrast(color, (255, 255, 255))


@lru_cache(maxsize=256)
def _luminance(color: RGB) -> float:
    return float(oklab.linear(color) @ (0.2126, 0.7152, 0.0722))


def _all_from_hex(colors: Iterable[str]) -> tuple[RGB, ...]:
    return tuple(map(from_hex, colors))


def _most_unlike(color: RGB, *choices: str) -> RGB:
    return max(map(from_hex, choices), key=lambda choice: contrast(choice, color))
