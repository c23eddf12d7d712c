"""A pen is how a terminal draws a cell, as one number, so that a frame's pens are an array.

From the lowest bit it holds the ink, the background and the attributes. A colour is 0 for the
default, 1 to 256 for a place in the terminal's palette, or EXACT plus its RGB.
"""

import re
import struct
from functools import lru_cache
from itertools import compress, islice

import numpy as np

from ...geometry import Ints
from ...legend import Cell, Color, Half
from ...themes import XTERM

BYTES = 8
EXACT = 1 << 24
COLOR = 2 * EXACT - 1
INK_SHIFT, BACKGROUND_SHIFT = 0, 25
INK, BACKGROUND = COLOR << INK_SHIFT, COLOR << BACKGROUND_SHIFT
BOLD, REVERSE, DIM, ITALIC, UNDERLINE, STRIKE, HIDDEN = (1 << bit for bit in range(50, 57))
ATTRIBUTES = BOLD, REVERSE, DIM, ITALIC, UNDERLINE, STRIKE
FIELDS = INK, BACKGROUND, *ATTRIBUTES, HIDDEN
ALL = sum(FIELDS)
INKS_A_SPACE = REVERSE | UNDERLINE | STRIKE

CSI, SGR = "\x1b[", re.compile("([ -?]*+)m")
RUN = struct.Struct("=3Q")
"""The bits of the pen that its escape changes, what it makes them, and the length of its text."""
MOST_KEPT, LONGEST_KEPT = 2**15, 100
ATTRIBUTE_CODES = {1: BOLD, 2: DIM, 3: ITALIC, 4: UNDERLINE, 7: REVERSE, 8: HIDDEN, 9: STRIKE}
SWITCHES = {
    0: (ALL, 0),
    **{code: (bit, bit) for code, bit in ATTRIBUTE_CODES.items()},
    **{20 + code: (bit, 0) for code, bit in ATTRIBUTE_CODES.items()},
    21: (UNDERLINE, UNDERLINE),  # A double underline.
    22: (BOLD | DIM, 0),
    39: (INK, 0),
    49: (BACKGROUND, 0),
    **{code: (INK, 1 + place) for place, code in enumerate([*range(30, 38), *range(90, 98)])},
    **{
        code: (BACKGROUND, 1 + place << BACKGROUND_SHIFT)
        for place, code in enumerate([*range(40, 48), *range(100, 108)])
    },
}
"""The bits that each SGR code changes, and what it makes them."""
NUMBERS_IN_A_COLOR = {5: 1, 2: 3}
"""A colour of kind 5 is a place in the palette, and one of kind 2 is red, green and blue."""
COLOR_FOLLOWS = {38: INK_SHIFT, 48: BACKGROUND_SHIFT, 58: 64}
"""Where each code that is followed by a colour puts it. An underline's falls off the end."""


def unstyled(text: str, pen: int) -> tuple[str, bytes, int]:
    """The text without its SGR escapes, the pen of each character, and the pen at the end.

    Programs may change colour in every cell, so this works on a whole chunk of output at once.
    """
    first, *pieces = text.split(CSI)
    if "m" not in text or not pieces:
        return text, filled(pen, len(text)), pen
    records, runs = zip(
        (RUN.pack(ALL, pen, len(first)), first), *map(_runs.__getitem__, pieces), strict=True
    )
    changed, values, lengths = np.frombuffer(b"".join(records), np.uint64).reshape(-1, 3).T

    # Each field of a run's pen is from the latest escape that changed it.
    places, run_pens = np.arange(len(runs)), np.zeros(len(runs), np.uint64)
    ever_set = int(np.bitwise_or.reduce(values))
    for field in FIELDS:
        if ever_set & field:
            latest = np.maximum.accumulate(places * (changed & field != 0))
            run_pens |= values[latest] & field
    pens = run_pens.repeat(lengths.astype(int)).tobytes() if ever_set else b""
    return "".join(runs), pens, int(run_pens[-1])


class _Runs(dict[str, tuple[bytes, str]]):
    """It maps the text from one CSI to the next to its RUN, and to that text without any SGR."""

    def __missing__(self, piece: str) -> tuple[bytes, str]:
        match = SGR.match(piece)
        text = piece[match.end() :] if match else CSI + piece
        run = RUN.pack(*_effect(match[1]) if match else (0, 0), len(text)), text
        if len(self) == MOST_KEPT:
            self.clear()
        return self.setdefault(piece, run) if len(piece) <= LONGEST_KEPT else run


_runs = _Runs()


def filled(pen: int, count: int) -> bytes:
    """The pens of so many cells. The default pen is left unsaid."""
    return struct.pack("=Q", pen) * count if pen else b""


def hidden(pens: bytes) -> Ints:
    """The places of the cells that are concealed."""
    return np.flatnonzero(np.frombuffer(pens, np.uint64) & HIDDEN)


def show_on_spaces(pens: bytes) -> bool:
    return bool(pens) and bool((np.frombuffer(pens, np.uint64) & (BACKGROUND | INKS_A_SPACE)).any())


def to_cell(character: str, half: Half, tone: float, pen: int) -> Cell:
    ink, background = (_unpacked(pen >> shift & COLOR) for shift in (INK_SHIFT, BACKGROUND_SHIFT))
    bold, reverse, dim, italic, underline, strike = (bool(pen & bit) for bit in ATTRIBUTES)
    return Cell(
        character, tone, ink, background, bold, reverse, dim, italic, underline, strike, half
    )


def of_cell(cell: Cell) -> int:
    colors = packed(cell.ink) << INK_SHIFT | packed(cell.background) << BACKGROUND_SHIFT
    attributes = cell.bold, cell.reverse, cell.dim, cell.italic, cell.underline, cell.strike
    return colors | sum(compress(ATTRIBUTES, attributes))


def packed(color: Color) -> int:
    if color is None:
        return 0
    return 1 + color if isinstance(color, int) else EXACT + int.from_bytes(color)


def _unpacked(color: int) -> Color:
    if color >= EXACT:
        return tuple((color - EXACT).to_bytes(3))
    if color > 16:
        return XTERM[color - 17]
    return color - 1 if color else None


@lru_cache(maxsize=2**15)
def _effect(parameters: str) -> tuple[int, int]:
    """The bits of a pen that an SGR escape changes, and what it makes them."""
    changed = values = 0
    is_well_formed = not parameters.strip("0123456789;:")
    codes = map(_numbers, parameters.split(";") if is_well_formed else ())
    for code, parts in codes:
        bits, value = SWITCHES.get(code, (0, 0))
        if bits == UNDERLINE and parts == (0,):  # The styles of underline begin with "none".
            value = 0
        if code in COLOR_FOLLOWS:
            kind = parts[0] if parts else next(codes, (0, ()))[0]
            count = NUMBERS_IN_A_COLOR.get(kind, 0)
            # With colons, the name of a colour space may come before the channels.
            given = parts[1:][-count:] if parts else [first for first, _ in islice(codes, count)]
            if len(given) == count > 0 and max(given) < 256:
                color = packed(given[0] if count == 1 else tuple(given))
                bits, value = COLOR << COLOR_FOLLOWS[code], color << COLOR_FOLLOWS[code]
        changed, values = changed | bits, values & ~bits | value
    return changed & ALL, values & ALL


@lru_cache(maxsize=2**10)  # A gradient has a new colour in each cell, but only 256 channels.
def _numbers(parameter: str) -> tuple[int, tuple[int, ...]]:
    """A parameter's number, and those of any parts that follow it after colons."""
    # Four digits are past any code or channel, and thousands would be slow to convert.
    first, *parts = (int(digits.lstrip("0")[:4] or 0) for digits in parameter.split(":"))
    return first, tuple(parts)
