"""Frames as a terminal takes them."""

import numpy as np

from ..legend import RGB, Codes, runs
from .page import Page

HOME, ERASE_SCREEN, HIDE_CURSOR = "\x1b[H", "\x1b[2J", "\x1b[?25l"
CLOSING = "\x1b[0m\x1b[?25h"
"""The terminal's own colours, and its cursor."""


class Screen:
    def __init__(self, page: Page) -> None:
        glyphs, colors = page.glyphs, page.colors
        self._characters = [glyph.character for glyph in glyphs]
        self._alphabet = np.array(self._characters)
        self._page = _color(48, colors.background) if colors.background else ""
        self._pens = [_color(38, glyph.ink) for glyph in glyphs]
        if any(glyph.bold for glyph in glyphs):
            weights = ["\x1b[1m" if glyph.bold else "\x1b[22m" for glyph in glyphs]
            self._pens = list(map(str.__add__, weights, self._pens))
        self._last_pen = self._pens[-1]
        if any(glyph.background for glyph in glyphs):
            behind = [_color(48, glyph.background or colors.background) for glyph in glyphs]
            self._pens = list(map(str.__add__, behind, self._pens))
        else:
            self._pens[0] = ""  # A blank looks the same in any ink.
        self._one_pen = {*self._pens} <= {"", self._last_pen}

    def opening(self) -> str:
        return HIDE_CURSOR + self._page + self._last_pen + ERASE_SCREEN

    def frame(self, codes: Codes) -> str:
        """It ends with no newline, which would scroll a terminal of just this height."""
        if self._one_pen:
            rows = self._alphabet.take(codes).view(f"U{codes.shape[1]}").ravel().tolist()
        else:
            rows = [self._colored(row) for row in codes]
        return HOME + "\r\n".join(rows)

    def _colored(self, row: Codes) -> str:
        return "".join(self._pens[code] + self._characters[code] * n for code, n in runs(row))


def _color(layer: int, rgb: RGB | None) -> str:
    return f"\x1b[{layer};2;{';'.join(map(str, rgb))}m" if rgb else f"\x1b[{layer + 1}m"
