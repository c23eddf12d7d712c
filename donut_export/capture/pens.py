"""A pen is how a terminal draws a cell, as one number, so that a frame's pens are an array.

From the lowest bit: ink, background, bold, reverse. A colour is 0 for the default, 1 to 16 for
the theme's own, or EXACT plus its RGB.
"""

import re
from functools import lru_cache
from itertools import islice

import numpy as np

from ..legend import Cell, Color
from ..typeset.ansi import XTERM

BYTES, BITS = 8, 52
EXACT = 1 << 24
COLOR = 2 * EXACT - 1
BACKGROUND_SHIFT = 25
INK, BACKGROUND = COLOR, COLOR << BACKGROUND_SHIFT
BOLD, REVERSE = 1 << 50, 1 << 51
ALL = (1 << BITS) - 1

SWITCHES = {
    0: (ALL, 0),
    1: (BOLD, BOLD),
    22: (BOLD, 0),
    7: (REVERSE, REVERSE),
    27: (REVERSE, 0),
    39: (INK, 0),
    49: (BACKGROUND, 0),
    **{code: (INK, 1 + n) for n, code in enumerate([*range(30, 38), *range(90, 98)])},
    **{
        code: (BACKGROUND, 1 + n << BACKGROUND_SHIFT)
        for n, code in enumerate([*range(40, 48), *range(100, 108)])
    },
}
"""The bits that each SGR code changes, and what it makes them."""
EXTENDED = {38: 0, 48: BACKGROUND_SHIFT, 58: BITS}
"""Where each code that is followed by a colour puts it. An underline's falls off the end."""
ONE_EXACT_COLOR = re.compile(r"([34]8);2" + r";(1?\d?\d|2[0-4]\d|25[0-5])" * 3)


@lru_cache(maxsize=2**15)
def effect(parameters: str | None) -> tuple[int, int]:
    """Of an SGR escape: the bits of a pen that it keeps, and those that it sets."""
    if exact := ONE_EXACT_COLOR.fullmatch(parameters or ""):  # Too many of these for the cache.
        layer, *channels = map(int, exact.groups())
        return ALL & ~(COLOR << EXTENDED[layer]), _color(channels) << EXTENDED[layer]
    kept, put = ALL, 0
    codes = iter(parameters.split(";") if parameters is not None else ())
    for code in codes:
        first, *rest = map(_number, code.split(":"))
        changed, value = SWITCHES.get(first, (0, 0))
        if first in EXTENDED:
            kind = rest[0] if rest else _number(next(codes, ""))
            count = {5: 1, 2: 3}.get(kind, 0)
            # With colons, the name of a colour space may come before the channels.
            given = rest[1:][-count:] if rest else list(map(_number, islice(codes, count)))
            if len(given) == count > 0 and max(given) < 256:
                changed, value = COLOR << EXTENDED[first], _color(given) << EXTENDED[first]
        kept, put = kept & ~changed, (put & ~changed | value) & ALL
    return kept, put


def fill_cells(pens: bytes) -> bool:
    """Whether any of them makes a space visible."""
    return bool((np.frombuffer(pens, np.uint64) & (BACKGROUND | REVERSE)).any())


def cell(character: str, tone: float, pen: int) -> Cell:
    ink, background = (_unpacked(pen >> shift & COLOR) for shift in (0, BACKGROUND_SHIFT))
    return Cell(character, tone, ink, background, bool(pen & BOLD), bool(pen & REVERSE))


def of(cell: Cell) -> int:
    ink, background = (
        0 if color is None else _color([color] if isinstance(color, int) else list(color))
        for color in (cell.ink, cell.background)
    )
    return ink | background << BACKGROUND_SHIFT | BOLD * cell.bold | REVERSE * cell.reverse


def _number(digits: str) -> int:
    return int(digits.lstrip("0")[:4] or 0)


def _color(numbers: list[int]) -> int:
    """From red, green and blue, or from a place in xterm's 256."""
    if len(numbers) == 1:
        (index,) = numbers
        if index < 16:
            return 1 + index
        numbers = list(XTERM[index - 16])
    return EXACT + int.from_bytes(numbers)


def _unpacked(color: int) -> Color:
    if color >= EXACT:
        return tuple((color - EXACT).to_bytes(3))
    return color - 1 if color else None
