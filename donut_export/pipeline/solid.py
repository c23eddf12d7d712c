"""Frames as shaded blocks that fill a picture, for one that is too small to read characters in."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .. import limits, oklab
from ..clip import Clip
from ..formats.job import Job
from ..geometry import Box, Floats, Ints, Size
from ..legend import BLANK, Cell, Codes, Legend
from ..themes import RGB, along, from_hex
from ..typeset import shapes
from ..typeset.layout import room_for_cells
from ..typeset.page import Page
from ..typeset.style import Style

DOUGH = "8a4a1c", "e0943a", "ffd27a"
BLACK = 0, 0, 0
SHADOW, HIGHLIGHT = 0.48, 0.86
"""A hue of the user's is shaded between these lightnesses, which are about the dough's."""
LEAST_HUE = 24
"""A colour whose channels are closer together than this is a grey."""
FULLEST = "@"


def as_solid(job: Job, ramp: str) -> Job:
    style = job.page.style
    source = Solid(job.clip, job.page, ramp)
    blocks = replace(style, color=(), crop=False, line_height=1, antialias=2)  # They have no edge.
    return replace(job, clip=replace(job.clip, source=source), page=Page(source, blocks))


class Solid:
    """A clip's source, cropped to its subject and scaled to fit, with one block for each code."""

    def __init__(self, clip: Clip, page: Page, ramp: str) -> None:
        self._source, cells = clip.source, clip.source.legend.cells
        self.legend = Legend((BLANK, *_blocks(page, ramp)[1:]), clip.source.legend.origin)
        self._is_subject = np.array([_is_seen(cell) for cell in cells])
        self._is_subject[[0, _ground(clip)]] = False
        used = np.zeros(clip.source.size[::-1], bool)
        for batch in clip.batches():
            used |= self._is_subject[batch.codes].any(axis=0)

        box = Box.around(used)
        self.size = _grid(box, page)
        self.used_cells = Box(0, 0, *self.size)
        self._columns = _neighbours(box.left, box.right, self.size[0], np.asarray(used.any(axis=0)))
        self._rows = _neighbours(box.top, box.bottom, self.size[1], np.asarray(used.any(axis=1)))

    def draw(self, moments: Floats) -> Codes:
        """Each block takes its nearest cell of the subject, if that covers most of it."""
        codes = self._source.draw(moments)
        codes = np.pad(codes * self._is_subject[codes], ((0, 0), (0, 1), (0, 1)))
        blocks = np.zeros((len(moments), *self.size[::-1]), codes.dtype)
        covered, nearest = np.zeros((2, *blocks.shape), np.float32)
        for rows, row_weights in self._rows:
            for columns, column_weights in self._columns:
                corner = codes[:, rows][:, :, columns]
                weights = (corner > 0) * (row_weights[:, None] * column_weights)
                blocks = np.where(weights > nearest, corner, blocks)
                covered += weights
                np.maximum(weights, nearest, out=nearest)
        return np.asarray(blocks * (covered >= 0.5))


def _is_seen(cell: Cell) -> bool:
    return cell.character != " " or cell.background is not None or cell.reverse


def _ground(clip: Clip) -> int:
    """A program may fill its screen with dots or a colour. If so, that is in most corners."""
    (codes,) = clip.draw([0])
    corners = codes[Box.around(codes).slices][[0, 0, -1, -1], [0, -1, 0, -1]]
    usual = int(np.bincount(corners).argmax())
    surrounds_something = np.any((codes != usual) & (codes != 0))
    return usual if np.count_nonzero(corners == usual) > 2 and surrounds_something else 0


def _grid(subject: Box, page: Page) -> Size:
    """Blocks are twice as tall as they are wide, as cells of text are. Those of pixels are not."""
    style, (across, down) = page.style, subject.size
    tall = down if page.source.legend.is_text else down / 2
    if not style.resolution:
        return across, max(1, round(tall))
    room = room_for_cells(style.resolution, titled=style.titled)
    width, height = (max(2, side - 2 * style.padding) for side in room)
    block = math.ceil(max(width, height) / limits.COLUMNS)
    scale = min(width // block / across, height // block // 2 / tall)
    return max(1, round(across * scale)), max(1, round(tall * scale))


def _neighbours(
    start: int, end: int, count: int, used: NDArray[np.bool_]
) -> list[tuple[Ints, Floats]]:
    """Along one axis: the cell on either side of each block's middle, and its weight.

    Some programs print a space after each cell. A line that is never used repeats the one before.
    """
    follows_a_used_line = np.r_[False, used[:-1] & ~used[1:], False]
    lines = np.arange(len(used) + 1) - follows_a_used_line
    lines[end:] = len(used)
    middles = start + (np.arange(count) + 0.5) * (end - start) / count - 0.5
    before, share = np.floor(middles).astype(int), (middles % 1).astype(np.float32)
    return [(lines[before], 1 - share), (lines[before + 1], share)]


def _blocks(page: Page, ramp: str) -> list[Cell]:
    """A block keeps its colour, and a character is shaded by its tone, in its hue or as dough."""
    cells = page.source.legend.cells
    glyphs = replace(page.colors, plain=False).glyphs(cells, bold=False)
    colors = [(g.background if g.character == " " else g.ink) or BLACK for g in glyphs]
    has_color = np.array([cell.ink is not None or cell.background is not None for cell in cells])
    is_block = has_color & [cell.character in (" ", *shapes.BLOCKS) for cell in cells]
    tones = np.where(is_block, oklab.lightness(colors), [_tone(cell, ramp) for cell in cells])

    inks = np.array(along(_gradient(page.style), tones))
    if not page.style.color and (np.ptp(colors, axis=1)[has_color] >= LEAST_HUE).any():
        shaded = oklab.with_lightness(colors, SHADOW + (HIGHLIGHT - SHADOW) * tones)
        inks[has_color] = np.where(is_block[:, None], colors, shaded)[has_color]
    return [Cell("█", ink=tuple(ink)) for ink in inks.tolist()]


def _gradient(style: Style) -> list[RGB]:
    gradient = [from_hex(color) for color in style.color or DOUGH]
    return gradient if gradient[1:] else oklab.with_lightness(gradient, [SHADOW, HIGHLIGHT])


def _tone(cell: Cell, ramp: str) -> float:
    """A character that has no tone from the ramp or the scene gets one from its ink."""
    if cell.tone < 1 or cell.character in ramp:
        return cell.tone
    if not cell.character.isascii():
        return shapes.opacity(cell.character)
    return min(1, _ink_of(cell.character) / _ink_of(FULLEST))


@cache
def _ink_of(character: str) -> int:
    from ..typeset import fonts  # Text needs no Pillow.

    return sum(bytes(fonts.open_face(fonts.BUNDLED, fonts.ANY_SIZE).getmask(character)))
