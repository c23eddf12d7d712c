"""A number for each different cell of a recording, in bounded memory."""

import numpy as np

from ..geometry import Ints, distinct
from .terminal import pens

MOST_CELLS = 2**13
"""Each cell needs a tile. Past this many, exact colours lose their lowest bits until they fit."""
POINT_BITS = 32
MOST_BITS_LOST = 7


class Numbering:
    """It numbers keys in the order in which they first come."""

    def __init__(self, first: int) -> None:
        self.keys: Ints = np.array([first], np.uint64)
        self._sorted, self._numbers = self.keys, np.zeros(1, np.uint32)

    def numbers(self, keys: Ints) -> Ints:
        places = self._sorted.searchsorted(keys)
        is_new = self._sorted.take(places, mode="clip") != keys
        if is_new.any():
            new = distinct(keys[is_new])
            places, count = self._sorted.searchsorted(new), len(self.keys)
            self._sorted = np.insert(self._sorted, places, new)
            self._numbers = np.insert(self._numbers, places, np.arange(count, count + len(new)))
            self.keys = np.concatenate([self.keys, new])
            places = self._sorted.searchsorted(keys)
        return self._numbers.take(places)


class Codebook:
    """A cell is a code point and a pen. Number 0 is the blank one."""

    def __init__(self) -> None:
        self._pens, self._cells = Numbering(0), Numbering(ord(" "))
        self._bits_lost = 0

    def __len__(self) -> int:
        return len(self._cells.keys)

    @property
    def points(self) -> Ints:
        return self._cells.keys & (1 << POINT_BITS) - 1

    @property
    def pens(self) -> Ints:
        return self._pens.keys.take(self._cells.keys >> POINT_BITS)

    @property
    def is_overfull(self) -> bool:
        has_colors_to_merge = len(self._pens.keys) > 2**8 and self._bits_lost < MOST_BITS_LOST
        return len(self) > MOST_CELLS and has_colors_to_merge

    def numbers(self, points: Ints, cell_pens: Ints | None) -> Ints:
        keys = points.astype(np.uint64)
        if cell_pens is not None:
            # Unless it is reversed or lined, a space shows nothing of its pen but the background.
            is_bare = (points == ord(" ")) & (cell_pens & pens.INKS_A_SPACE == 0)
            shown = np.where(
                is_bare, cell_pens & pens.BACKGROUND, cell_pens & ~np.uint64(pens.HIDDEN)
            )
            keys |= self._pens.numbers(self._coarse(shown)).astype(np.uint64) << POINT_BITS
        return self._cells.numbers(keys)

    def coarsen(self) -> Ints:
        """Drop one more bit of each exact colour. Returns the new number for each old one."""
        points, cell_pens = self.points, self.pens
        self._pens, self._cells = Numbering(0), Numbering(ord(" "))
        self._bits_lost += 1
        return self.numbers(points, cell_pens)

    def _coarse(self, cell_pens: Ints) -> Ints:
        """The pens with each channel in the middle of the range that it has lost."""
        lost = ((1 << self._bits_lost) - 1) * 0x010101
        middle = ((1 << self._bits_lost) >> 1) * 0x010101
        for shift in (pens.INK_SHIFT, pens.BACKGROUND_SHIFT) if lost else ():
            rounded = cell_pens & ~np.uint64(lost << shift) | middle << shift
            cell_pens = np.where(cell_pens & pens.EXACT << shift, rounded, cell_pens)
        return cell_pens
