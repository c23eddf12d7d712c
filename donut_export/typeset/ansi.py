"""Frames as a terminal takes them."""

from collections.abc import Callable, Sequence

import numpy as np

from ..legend import Cell, Codes, Half, rows_of, runs
from ..themes import RGB, XTERM
from .colors import Glyph
from .page import Page

HOME, ERASE_SCREEN, HIDE_CURSOR = "\x1b[H", "\x1b[2J", "\x1b[?25l"
CLOSING = "\x1b[0m\x1b[?25h"
"""The terminal's own colours, and its cursor."""
RESETS = {1: 22, 2: 22, 3: 23, 4: 24, 9: 29}
"""The codes that set bold, dim, italic, underline and strike, each with the one that ends it."""


def painter(page: Page, *, exact_colors: bool = True) -> tuple[str, Callable[[Codes], str]]:
    """What sets a terminal up for this page, and a function that gives each frame.

    A frame ends with no newline, which would scroll a terminal of just its height.
    """
    # A terminal dims for itself.
    glyphs = page.colors.glyphs([cell._replace(dim=False) for cell in page.cells], page.style.bold)
    color, background = _exact if exact_colors else _of_256, page.colors.background
    attributes = _attributes(page.cells, glyphs)
    pens = [escape + color(38, glyph.ink) for escape, glyph in zip(attributes, glyphs, strict=True)]
    opening = HIDE_CURSOR + (color(48, background) if background else "") + pens[-1] + ERASE_SCREEN
    if any(glyph.background for glyph in glyphs):
        pens = [
            color(48, g.background or background) + pen for g, pen in zip(glyphs, pens, strict=True)
        ]
    elif not any(cell.underline or cell.strike for cell in page.cells):
        pens[0] = ""  # A blank looks the same in any ink.
    texts = [cell.text for cell in page.cells]
    alphabet = np.array(texts)
    # Terminals disagree on the width of some characters, so each is followed by its next column.
    is_doubtful = [len(cell.character) > 1 and cell.half is not Half.LEFT for cell in page.cells]

    def plain(codes: Codes) -> str:
        return HOME + "\r\n".join(rows_of(alphabet.take(codes)))

    def colored(row: Codes) -> str:
        return "".join(pens[code] + texts[code] * count for code, count in runs(row))

    def addressed(row: Codes) -> str:
        parts, before = [], None
        for column, code in enumerate(row.tolist(), start=1):
            if texts[code]:
                parts.append(texts[code] if pens[code] == before else pens[code] + texts[code])
            if is_doubtful[code] and column < len(row):
                parts.append(f"\x1b[{column + 1}G")
            before = pens[code]
        return "".join(parts)

    if not (any(is_doubtful) or pens[0]) and len({*pens[1:]}) <= 1:
        return opening, plain
    painted = addressed if any(is_doubtful) else colored
    return opening, lambda codes: HOME + "\r\n".join(map(painted, codes))


def _attributes(cells: Sequence[Cell], glyphs: Sequence[Glyph]) -> list[str]:
    """For each cell, an escape that sets or resets each attribute that any of them has."""
    table = [
        {1: glyph.shape.bold, 2: cell.dim, 3: cell.italic, 4: cell.underline, 9: cell.strike}
        for cell, glyph in zip(cells, glyphs, strict=True)
    ]
    used = [code for code in RESETS if any(row[code] for row in table)]

    def escape(row: dict[int, bool]) -> str:
        resets = dict.fromkeys(RESETS[code] for code in used if not row[code])
        return f"\x1b[{';'.join(map(str, [*resets, *filter(row.get, used)]))}m" if used else ""

    return list(map(escape, table))


def _exact(layer: int, rgb: RGB | None) -> str:
    return f"\x1b[{layer};2;{';'.join(map(str, rgb))}m" if rgb else f"\x1b[{layer + 1}m"


def _of_256(layer: int, rgb: RGB | None) -> str:
    if not rgb:
        return _exact(layer, None)
    return f"\x1b[{layer};5;{16 + np.square(np.subtract(XTERM, rgb)).sum(axis=1).argmin()}m"
