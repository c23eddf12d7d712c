"""The colours of a page, and those that each cell takes on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from ..errors import InputError
from ..geometry import Floats
from ..legend import RGB, Cell
from .themes import ANY_PAGE, THEMES, TRANSPARENT

DARK, LIGHT = THEMES["dark"], THEMES["light"]
LEAST_CONTRAST = 1.5
"""As WCAG measures it. Below this, a colour that nobody chose gives way."""
LEAST_DIFFERENCE = 24
"""Colours that are closer than this in every channel cannot be told apart."""


class Glyph(NamedTuple):
    """A cell as it is drawn on one page."""

    character: str
    ink: RGB
    background: RGB | None
    """None lets the page show."""
    bold: bool


@dataclass(frozen=True)
class Colors:
    page: RGB
    gradient: tuple[RGB, ...]
    sixteen: tuple[RGB, ...]
    transparent: bool
    """If so, `page` is only what the gradient would show on."""
    plain: bool
    """Whether the gradient overrules all that a cell has of its own."""

    @classmethod
    def chosen(cls, theme_name: str | None, color: Sequence[str], background: str | None) -> Self:
        """Of the ink and the page, one that was not chosen is picked so that the text shows."""
        transparent = background == TRANSPARENT
        theme = THEMES[theme_name] if theme_name else ANY_PAGE if transparent else DARK
        own_page = None if transparent else background
        page = from_hex(own_page or theme.background)
        gradient = _all_from_hex(color or theme.gradient.split())

        if color and own_page:
            if all(alike(ink, page) for ink in gradient):
                raise InputError(
                    f"--color {color[-1]} cannot be told apart from --background {own_page}"
                )
        elif max(contrast(ink, page) for ink in gradient) < LEAST_CONTRAST:
            if color:
                page = _most_unlike(gradient[-1], DARK.background, LIGHT.background)
            else:
                gradient = (_most_unlike(page, DARK.gradient, LIGHT.gradient),)
        if is_light(page) != is_light(from_hex(theme.background)):
            theme = LIGHT if is_light(page) else DARK
        return cls(page, gradient, _all_from_hex(theme.sixteen.split()), transparent, bool(color))

    @property
    def background(self) -> RGB | None:
        return None if self.transparent else self.page

    def inks(self, tones: Sequence[float] | Floats) -> list[RGB]:
        stops = np.linspace(0, 1, len(self.gradient))
        channels = [np.interp(tones, stops, channel) for channel in np.transpose(self.gradient)]
        return list(map(tuple, np.stack(channels, axis=-1).round().astype(int).tolist()))

    def glyphs(self, cells: Sequence[Cell], bold: bool) -> list[Glyph]:
        inks = self.inks([cell.tone for cell in cells])
        pairs = list(zip(cells, inks, strict=True))
        if not self.plain:
            own = [self._own(cell._replace(bold=bold or cell.bold), ink) for cell, ink in pairs]
            # Inks that a program meant for another page may all vanish on this one.
            if any(glyph.background or not alike(glyph.ink, self.page) for glyph in own[1:]):
                return own
        return [Glyph(cell.character, ink, None, bold) for cell, ink in pairs]

    def _own(self, cell: Cell, usual_ink: RGB) -> Glyph:
        ink, background = (
            self.sixteen[color] if isinstance(color, int) else color
            for color in (cell.ink, cell.background)
        )
        if ink is None:
            lost = background and contrast(usual_ink, background) < LEAST_CONTRAST
            ink = self.page if lost else usual_ink
        elif isinstance(cell.ink, int) and not background:
            lost = contrast(ink, self.page) < LEAST_CONTRAST  # As a theme's black can be.
            ink = mixed(ink, self.gradient[-1], 0.5) if lost else ink
        if cell.reverse:
            ink, background = background or self.page, ink
        return Glyph(cell.character, ink, background, cell.bold)


def from_hex(color: str) -> RGB:
    return tuple(bytes.fromhex(color.removeprefix("#")))


def to_hex(color: RGB) -> str:
    return "#" + bytes(color).hex()


def mixed(first: RGB, second: RGB, share: float) -> RGB:
    """With this share of the second."""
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
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (channel / 255 for channel in color)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _all_from_hex(colors: Iterable[str]) -> tuple[RGB, ...]:
    return tuple(map(from_hex, colors))


def _most_unlike(color: RGB, *choices: str) -> RGB:
    return max(map(from_hex, choices), key=lambda choice: contrast(choice, color))
