"""The different pairs of a character and a pen in a recording, in bounded memory."""

from collections.abc import Iterator

import numpy as np

from ..errors import InputError
from ..geometry import Ints, distinct
from . import pens

MOST_STYLES = 2**13
"""Each needs a tile. Past this, exact colours lose their lowest bits until the rest fit."""
MOST_CHARACTERS = 2 ** (64 - pens.BITS)


class Styles:
    """A style is one key: a pen, and above it the number that its character was given."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.plain: set[str] = set()
        """The characters that occur with no pen."""
        self._characters = [" "]
        self._number_of_point = np.zeros(0x110000, np.uint16)  # Mostly never touched.
        self._keys: Ints = np.zeros(0, np.uint64)
        self._dropped_bits = 0

    def __iter__(self) -> Iterator[tuple[str, int]]:
        return ((self._characters[key >> pens.BITS], key & pens.ALL) for key in self._keys.tolist())

    def add(self, text: str, cell_pens: bytes) -> bytes:
        """The keys of these cells. A plain one's is 0."""
        points = np.frombuffer(text.encode("utf-32-le"), "<u4")
        blank, keys = points == ord(" "), np.frombuffer(cell_pens, np.uint64).copy()
        # Unless it is reversed, a space shows nothing of its pen but the background.
        keys[blank & (keys & pens.REVERSE == 0)] &= pens.BACKGROUND
        self.plain.update(map(chr, points[~blank & (keys == 0)].tolist()))
        for point in set(points[~blank & (self._number_of_point[points] == 0)].tolist()):
            self._number_of_point[point] = len(self._characters)
            self._characters.append(chr(point))
        if len(self._characters) > MOST_CHARACTERS:
            raise InputError(f"{self._name} colours over {MOST_CHARACTERS:,} different characters")
        keys |= (self._number_of_point[points].astype(np.uint64) << pens.BITS) * (keys != 0)

        new = self._coarse(keys[keys != 0])
        if not (
            len(self._keys)
            and (self._keys.take(self._keys.searchsorted(new), mode="clip") == new).all()
        ):
            self._keys = distinct(np.r_[self._keys, new])
        while len(self._keys) > MOST_STYLES and self._dropped_bits < 7:
            self._dropped_bits += 1
            self._keys = distinct(self._coarse(self._keys))
        return keys.tobytes()

    def places(self, data: bytes) -> Ints:
        """Of the keys that `add` gave, in the order of iteration; -1 for a plain cell."""
        keys = np.frombuffer(data, np.uint64)
        return np.where(keys, self._keys.searchsorted(self._coarse(keys)), -1)

    def _coarse(self, keys: Ints) -> Ints:
        """With each channel in the middle of the range that it has lost."""
        lost = ((1 << self._dropped_bits) - 1) * 0x010101
        middle = ((1 << self._dropped_bits) >> 1) * 0x010101
        for shift in (0, pens.BACKGROUND_SHIFT) if lost else ():
            rounded = keys & ~np.uint64(lost << shift) | middle << shift
            keys = np.where(keys & pens.EXACT << shift, rounded, keys)
        return keys
