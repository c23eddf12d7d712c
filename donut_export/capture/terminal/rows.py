"""A row of cells. It is never changed in place, so a copy of a screen costs next to nothing."""

from typing import TypeAlias

from . import pens
from .alphabet import FIRST_RIGHT_HALF

Row: TypeAlias = tuple[str, bytes]
"""The characters up to the last that was written, and the pens of the first of them."""

EMPTY: Row = "", b""


def spaces(count: int, pen: int) -> Row:
    return " " * count, pens.filled(pen, count)


def part(row: Row, start: int, end: int) -> Row:
    text, row_pens = row
    if not text.isascii():
        text = _parted_at(_parted_at(text, start), end)
    return text[start:end], row_pens[start * pens.BYTES : end * pens.BYTES]


def spliced(row: Row, start: int, end: int, cells: Row) -> Row:
    """The row with these cells in place of those from `start` to `end`."""
    (old, old_pens), (new, new_pens) = row, cells
    if start == 0 and end >= len(old):
        return cells
    if not old.isascii():
        old = _parted_at(_parted_at(old, start), end)
    if new_pens or old_pens:
        before = old_pens[: start * pens.BYTES].ljust(start * pens.BYTES, b"\0")
        middle = new_pens.ljust(len(new) * pens.BYTES, b"\0")
        new_pens = before + middle + old_pens[end * pens.BYTES :]
    return old[:start].ljust(start) + new + old[end:], new_pens


def _parted_at(text: str, column: int) -> str:
    """A wide character that is cut in two is erased whole."""
    if text[column : column + 1] < FIRST_RIGHT_HALF:
        return text
    return text[: column - 1] + "  " + text[column + 1 :]


def concealed(row: Row) -> Row:
    """The row with a space for each hidden character, so that no output can give it away."""
    text, row_pens = row
    characters = list(text)
    for place in pens.hidden(row_pens).tolist():
        characters[place] = " "
    return "".join(characters), row_pens


def is_blank(row: Row) -> bool:
    text, row_pens = row
    return not text.strip(" ") and not pens.show_on_spaces(row_pens)
