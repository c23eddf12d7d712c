"""Laying text on cells, with one code point to a cell.

Rows are strings, since those are quick to cut and join. So a character that is wide, or that is
made of several code points, has a stand-in for each of its cells, from planes that Unicode has not
used. Any real character from those planes or above them gets a stand-in too.
"""

import re
import unicodedata

import numpy as np

from ... import limits
from ...errors import InputError
from ...legend import Half, is_control, precomposed, spelled_out

FIRST_STAND_IN, TO_RIGHT_HALF = 0x40000, 0x40000
FIRST_RIGHT_HALF = chr(FIRST_STAND_IN + TO_RIGHT_HALF)
NOT_PLAIN = re.compile("[^\0-\u02ff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc\u2800-\u28ff]")
"""Latin letters, dashes, arrows, mathematics, boxes, blocks and braille all take one cell each."""


def is_plain(text: str) -> bool:
    return text.isascii() or not NOT_PLAIN.search(text)


class Alphabet(dict[str, str]):
    """The cells of each character of one source. A character is what a reader takes for one."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._stood_for: dict[int, tuple[str, Half]] = {}
        self._stand_ins: dict[str, str] = {}

    def laid(self, text: str, pens: bytes = b"") -> tuple[str, bytes]:
        """The cells of some text, each with the pen of its character's first code point."""
        from wcwidth import iter_graphemes  # Plain text needs none of its tables.

        characters = list(iter_graphemes(text))
        cells = list(map(self.__getitem__, characters))
        if pens:
            lengths, widths = (np.fromiter(map(len, one), int) for one in (characters, cells))
            pens = (
                np.frombuffer(pens, np.uint64)[lengths.cumsum() - lengths].repeat(widths).tobytes()
            )
        return "".join(cells), pens

    def character(self, point: int) -> tuple[str, Half]:
        """What a cell shows."""
        return self._stood_for.get(point) or (chr(point), Half.WHOLE)

    def text(self, cells: str) -> str:
        if not self._stood_for:
            return cells
        shown = map(self.character, map(ord, cells))
        return "".join(character for character, half in shown if half is not Half.RIGHT)

    def __missing__(self, character: str) -> str:
        from wcwidth import wcswidth

        if len(character) > limits.POINTS_IN_A_CHARACTER:
            raise InputError(
                f"{self._name} has a character with so many marks that it is past the limit of "
                f"{limits.POINTS_IN_A_CHARACTER} code points"
            )
        if len(self) == limits.CHARACTERS:
            raise InputError(
                f"{self._name} is past the limit of {limits.CHARACTERS:,} different characters"
            )
        if character.isascii():
            return self.setdefault(character, character)
        for control in filter(is_control, character):
            raise InputError(f"{self._name} has {spelled_out(control)}, a control character")

        shown = precomposed(character)
        width = min(wcswidth(shown), 2)
        if width < 1 or (len(shown) == 1 and unicodedata.category(shown) == "Cf"):
            cells = " " * width  # It has nothing to stand on, or nothing to show.
        elif width == len(shown) == 1 and ord(shown) < FIRST_STAND_IN:
            cells = shown
        else:
            cells = self._stand_ins.get(shown) or self._new_stand_in(shown, width)
        return self.setdefault(character, cells)

    def _new_stand_in(self, character: str, width: int) -> str:
        first = FIRST_STAND_IN + len(self._stand_ins)
        halves = {first: Half.WHOLE}
        if width == 2:
            halves = {first: Half.LEFT, first + TO_RIGHT_HALF: Half.RIGHT}
        self._stood_for |= {point: (character, half) for point, half in halves.items()}
        return self._stand_ins.setdefault(character, "".join(map(chr, halves)))
