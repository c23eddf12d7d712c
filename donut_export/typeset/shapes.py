"""Blocks, braille and box drawing, fitted to the cell. A font's own would leave seams."""

import re
import unicodedata

import numpy as np

from ..geometry import Pixels, Size

# Rectangles, as left, top, right and bottom in eighths of the cell.
_UPPER_LEFT, _UPPER_RIGHT = (0, 0, 4, 4), (4, 0, 8, 4)
_LOWER_LEFT, _LOWER_RIGHT = (0, 4, 4, 8), (4, 4, 8, 8)
BLOCKS = {
    **{block: [(0, 7 - step, 8, 8)] for step, block in enumerate("▁▂▃▄▅▆▇█")},
    **{block: [(0, 0, 1 + step, 8)] for step, block in enumerate("▏▎▍▌▋▊▉")},
    **{block: [(0, 0, 8, 8)] for block in "░▒▓"},
    "▀": [(0, 0, 8, 4)],
    "▔": [(0, 0, 8, 1)],
    "▐": [(4, 0, 8, 8)],
    "▕": [(7, 0, 8, 8)],
    "▖": [_LOWER_LEFT],
    "▗": [_LOWER_RIGHT],
    "▘": [_UPPER_LEFT],
    "▝": [_UPPER_RIGHT],
    "▚": [_UPPER_LEFT, _LOWER_RIGHT],
    "▞": [_UPPER_RIGHT, _LOWER_LEFT],
    "▙": [_UPPER_LEFT, _LOWER_LEFT, _LOWER_RIGHT],
    "▛": [_UPPER_LEFT, _UPPER_RIGHT, _LOWER_LEFT],
    "▜": [_UPPER_LEFT, _UPPER_RIGHT, _LOWER_RIGHT],
    "▟": [_UPPER_RIGHT, _LOWER_LEFT, _LOWER_RIGHT],
}
SHADES = {"░": 1 / 4, "▒": 2 / 4, "▓": 3 / 4}
BRAILLE, BOXES = range(0x2800, 0x2900), range(0x2500, 0x2580)
BRAILLE_DOTS = (0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)
"""The column and the row of each bit of the code point."""
DOT_SHARE = 0.7
"""A braille dot, or a dash, inks this share of its place."""

ARMS = {
    "LEFT": [(1, -1)],
    "RIGHT": [(1, 1)],
    "UP": [(0, -1)],
    "DOWN": [(0, 1)],
    "HORIZONTAL": [(1, -1), (1, 1)],
    "VERTICAL": [(0, -1), (0, 1)],
}
"""The words of a box character's name: the axis that each arm lies along, and which way."""
WEIGHTS = {"LIGHT": 1, "SINGLE": 1, "HEAVY": 2, "DOUBLE": 3}
"""Each weight is so many light lines thick. A double line is hollow."""


def has(character: str) -> bool:
    point = ord(character) if len(character) == 1 else 0
    return character in BLOCKS or point in BRAILLE or point in BOXES


def opacity(character: str) -> float:
    return SHADES.get(character, 1)


def coverage(character: str, cell: Size) -> Pixels:
    pixels = np.zeros(cell[::-1], np.uint8)
    if character in BLOCKS:
        for left, top, right, bottom in BLOCKS[character]:
            pixels[_eighths(top, bottom, cell[1]), _eighths(left, right, cell[0])] = 255
    elif ord(character) in BRAILLE:
        for bit, (column, row) in enumerate(BRAILLE_DOTS):
            if ord(character) >> bit & 1:
                pixels[_dot(row, 4, cell[1]), _dot(column, 2, cell[0])] = 255
    else:
        _draw_box(pixels, unicodedata.name(character), line=max(1, round(cell[0] / 8)))
    return pixels


def _eighths(start: int, end: int, side: int) -> slice:
    """No part is thinner than a pixel."""
    first = min((start * side + 4) // 8, side - 1)
    return slice(first, max((end * side + 4) // 8, first + 1))


def _dot(place: int, places: int, side: int) -> slice:
    """Dots are as far apart between cells as within one."""
    length = max(1, int(side / places * DOT_SHARE + 0.4))
    first = max(0, int((place + 0.5) * side / places - length / 2 + 0.25))
    return slice(first, first + length)


def _draw_box(pixels: Pixels, name: str, line: int) -> None:
    if "ARC" in name or "DIAGONAL" in name:
        covered = 0.5 + line / 2 - _distances(pixels.shape, name, line)
        pixels[:] = (255 * covered.clip(0, 1)).round()
        return
    name, *dashes = re.split(r" (DOUBLE|TRIPLE|QUADRUPLE) DASH", name, maxsplit=1)
    arms: dict[tuple[int, int], int] = {}
    weight = 1
    for part in (name + "".join(dashes[1:])).split(" AND "):
        weight = next((WEIGHTS[word] for word in part.split() if word in WEIGHTS), weight)
        arms |= {arm: weight for word in part.split() for arm in ARMS.get(word, [])}

    def band(axis: int, weight: int) -> slice:
        first = (pixels.shape[axis] - weight * line) // 2
        return slice(max(0, first), first + weight * line)

    def paint(arm: tuple[int, int], weight: int, crossing: int, value: int) -> None:
        """Paint from the edge through a line of the weight `crossing`, or if negative up to it."""
        (axis, way), middle = arm, band(arm[0], abs(crossing))
        near, far = (middle.stop, middle.start) if way > 0 else (middle.start, middle.stop)
        end = far if crossing > 0 else near
        along = slice(end, None) if way > 0 else slice(0, end)
        np.moveaxis(pixels, axis, 0)[along, band(1 - axis, weight)] = value

    def crossed_by(arm: tuple[int, int]) -> list[int]:
        return [weight for (axis, _), weight in arms.items() if axis != arm[0]]

    doubles = [arm for arm in arms if arms[arm] == 3]
    for arm in doubles:
        paint(arm, 3, max(crossed_by(arm), default=1), 255)
    for arm in doubles:
        paint(arm, 1, 1, 0)
    for arm in arms.keys() - doubles:
        meets_a_wall = crossed_by(arm) == [3, 3] and (arm[0], -arm[1]) not in arms
        paint(arm, arms[arm], -1 if meets_a_wall else max(crossed_by(arm), default=1), 255)
    if dashes:
        along = np.moveaxis(pixels, next(iter(arms))[0], 0)
        count = 2 + ["DOUBLE", "TRIPLE", "QUADRUPLE"].index(dashes[0])
        along[(np.arange(len(along)) + 0.5) * count / len(along) % 1 > DOT_SHARE] = 0


def _distances(shape: tuple[int, ...], name: str, line: int) -> Pixels:
    """How far each pixel's middle is from a diagonal, or from a line with a round corner."""
    height, width = shape
    y, x = np.indices(shape) + 0.5
    if "DIAGONAL" in name:
        falling = abs(y * width - x * height) / np.hypot(width, height)
        rising = falling[:, ::-1]
        if "CROSS" in name:
            return np.asarray(np.minimum(falling, rising))
        return np.asarray(falling if "UPPER LEFT" in name else rising)
    x = (x - (width - line) // 2 - line / 2) * (1 if "RIGHT" in name else -1)
    y = (y - (height - line) // 2 - line / 2) * (1 if "DOWN" in name else -1)
    radius = min(width, height) / 2 - line / 2
    return np.asarray(abs(np.hypot(np.minimum(x - radius, 0), np.minimum(y - radius, 0)) - radius))
