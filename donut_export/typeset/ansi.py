"""Frames as a terminal takes them."""

from collections.abc import Callable
from itertools import product

import numpy as np

from ..legend import RGB, Codes, rows_of, runs
from .page import Page

HOME, ERASE_SCREEN, HIDE_CURSOR = "\x1b[H", "\x1b[2J", "\x1b[?25l"
CLOSING = "\x1b[0m\x1b[?25h"
"""The terminal's own colours, and its cursor."""

CUBE = 0, 95, 135, 175, 215, 255
XTERM = [*product(CUBE, repeat=3), *((grey,) * 3 for grey in range(8, 248, 10))]
"""Colours 16 to 255, which are the same in every terminal."""


def painter(page: Page, *, exact_colors: bool = True) -> tuple[str, Callable[[Codes], str]]:
    """What sets a terminal up for this page, and a function that gives each frame.

    A frame ends with no newline, which would scroll a terminal of just its height.
    """
    glyphs, background = page.glyphs, page.colors.background
    color = _exact if exact_colors else _of_256
    pens = [color(38, glyph.ink) for glyph in glyphs]
    if any(glyph.bold for glyph in glyphs):
        pens = [f"\x1b[{1 if g.bold else 22}m{pen}" for g, pen in zip(glyphs, pens, strict=True)]
    opening = HIDE_CURSOR + (color(48, background) if background else "") + pens[-1] + ERASE_SCREEN
    if any(glyph.background for glyph in glyphs):
        pens = [
            color(48, g.background or background) + pen for g, pen in zip(glyphs, pens, strict=True)
        ]
    else:
        pens[0] = ""  # A blank looks the same in any ink.
    alphabet = np.array([glyph.character for glyph in glyphs])

    def plain(codes: Codes) -> str:
        return HOME + "\r\n".join(rows_of(alphabet.take(codes)))

    def colored(codes: Codes) -> str:
        rows = (
            "".join(pens[code] + glyphs[code].character * n for code, n in runs(row))
            for row in codes
        )
        return HOME + "\r\n".join(rows)

    return opening, plain if not pens[0] and len({*pens[1:]}) <= 1 else colored


def _exact(layer: int, rgb: RGB | None) -> str:
    return f"\x1b[{layer};2;{';'.join(map(str, rgb))}m" if rgb else f"\x1b[{layer + 1}m"


def _of_256(layer: int, rgb: RGB | None) -> str:
    if not rgb:
        return _exact(layer, None)
    return f"\x1b[{layer};5;{16 + np.square(np.subtract(XTERM, rgb)).sum(axis=1).argmin()}m"
