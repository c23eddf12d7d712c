"""Block characters, as shares of a cell. A font's own would leave seams between the cells."""

from typing import NamedTuple, TypeAlias

import numpy as np

from ..geometry import Pixels, Size

Eighths: TypeAlias = tuple[int, int, int, int]
"""A rectangle's left, top, right and bottom, in eighths of the cell."""


class Block(NamedTuple):
    rectangles: tuple[Eighths, ...]
    opacity: float = 1


_FULL = 0, 0, 8, 8
_UPPER_LEFT, _UPPER_RIGHT = (0, 0, 4, 4), (4, 0, 8, 4)
_LOWER_LEFT, _LOWER_RIGHT = (0, 4, 4, 8), (4, 4, 8, 8)

BLOCKS = {
    **{block: Block(((0, 7 - step, 8, 8),)) for step, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: Block(((0, 0, 1 + step, 8),)) for step, block in enumerate("▏▎▍▌▋▊▉")},
    **{block: Block((_FULL,), (1 + step) / 4) for step, block in enumerate("░▒▓")},
    "▀": Block(((0, 0, 8, 4),)),
    "▔": Block(((0, 0, 8, 1),)),
    "▐": Block(((4, 0, 8, 8),)),
    "▕": Block(((7, 0, 8, 8),)),
    "▖": Block((_LOWER_LEFT,)),
    "▗": Block((_LOWER_RIGHT,)),
    "▘": Block((_UPPER_LEFT,)),
    "▝": Block((_UPPER_RIGHT,)),
    "▚": Block((_UPPER_LEFT, _LOWER_RIGHT)),
    "▞": Block((_UPPER_RIGHT, _LOWER_LEFT)),
    "▙": Block((_UPPER_LEFT, _LOWER_LEFT, _LOWER_RIGHT)),
    "▛": Block((_UPPER_LEFT, _UPPER_RIGHT, _LOWER_LEFT)),
    "▜": Block((_UPPER_LEFT, _UPPER_RIGHT, _LOWER_RIGHT)),
    "▟": Block((_UPPER_RIGHT, _LOWER_LEFT, _LOWER_RIGHT)),
}


def has(character: str) -> bool:
    return character in BLOCKS


def coverage(character: str, cell: Size) -> Pixels:
    pixels = np.zeros(cell[::-1], np.uint8)
    for left, top, right, bottom in rectangles(character, *cell):
        pixels[top:bottom, left:right] = 255
    return pixels


def opacity(character: str) -> float:
    return BLOCKS[character].opacity if character in BLOCKS else 1


def rectangles(character: str, width: int, height: int) -> list[tuple[int, int, int, int]]:
    """A block's rectangles in a cell of this many pixels, none thinner than one."""

    def span(start: int, end: int, side: int) -> tuple[int, int]:
        first = min((start * side + 4) // 8, side - 1)
        return first, max((end * side + 4) // 8, first + 1)

    fitted = []
    for left, top, right, bottom in BLOCKS[character].rectangles:
        (left, right), (top, bottom) = span(left, right, width), span(top, bottom, height)
        fitted.append((left, top, right, bottom))
    return fitted
