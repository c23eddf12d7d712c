"""Text that was stored as rows: a dump, frames between form feeds, or rows alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from .. import limits
from ..errors import InputError, counted
from .frame import TextFrame, too_large
from .stacking import NO_SEPARATOR, period

HEADER = re.compile(r"\n-- frame (\d{1,9}) --[ \t\r]*(?=\n)")
LONGEST_FRAME = 2**24
"""In characters, with room for colours. More with no separator is refused at once."""


def dump(
    chunks: Iterable[str | None], name: str, height: int | None, notes: list[str]
) -> Iterator[TextFrame]:
    """A chunk of None is a silence, in which a frame as tall as the last one is taken for whole."""
    number, taken = None, False
    for piece, header in _split(chain(["\n"], chunks, ["\n"]), HEADER, name):
        rows = (piece if header is True or header else piece.rstrip("\r\n")).split("\n")[1:]
        if header is True:
            if number is not None and not taken and rows[-1:] == [""] and len(rows) - 1 == height:
                taken = True
                yield TextFrame(rows[:-1], number=number)
            continue
        if number is None and piece.strip():
            title = counted(len(piece.strip().splitlines()), "line")
            notes.append(f"{title} before the first frame left out")
        elif taken and "".join(rows[height:]).strip():
            raise InputError(f"{name} fell silent in the middle of frame {number}")
        elif number is not None and not taken:
            height = len(rows)
            yield TextFrame(rows, number=number)
        number, taken = (int(header[1]) if header else None), False


def between_form_feeds(chunks: Iterable[str | None], name: str) -> Iterator[TextFrame]:
    for piece, separator in _split(filter(None, chunks), re.compile("\f"), name):
        text = piece.strip("\r").removesuffix("\n") if separator else piece.rstrip("\r\n")
        if text.strip("\r"):
            yield TextFrame(text.split("\n"))


def bare_rows(
    head: str, chunks: Iterable[str | None], name: str, height: int | None
) -> Iterator[TextFrame]:
    """Cut every `height` rows; with none, one frame."""
    sample = head.replace("\r", "").split("\n")
    found = period(sample, unless=height) if height or len(sample) > 60 else None
    if found or (not height and len(sample) > limits.ROWS + 1 and "".join(sample[limits.ROWS :])):
        limit = f"{limits.COLUMNS}x{limits.ROWS}"
        seems = f"frames of {found} rows" if found else f"rows past the limit of {limit}"
        raise InputError(
            f"{name} has {seems} and no separator, as when a program clears only a terminal. "
            f"{NO_SEPARATOR}, or give the frames' own --size"
        )
    all_rows = lines(chunks, name)
    while rows := list(islice(all_rows, height or 2 * limits.ROWS)):
        if len(rows) != height:
            if not height and len(rows) == 2 * limits.ROWS:
                raise too_large(name)
            while rows and not rows[-1].strip(" \r" if height else "\r"):
                rows.pop()
        if rows:
            yield TextFrame(rows)


def lines(chunks: Iterable[str | None], name: str) -> Iterator[str]:
    pieces = _split(filter(None, chunks), re.compile("\n"), name)
    return (line for line, end in pieces if end or line)


def _split(
    chunks: Iterable[str | None], separator: re.Pattern[str], name: str
) -> Iterator[tuple[str, re.Match[str] | bool]]:
    """Each piece, with the separator that ends it: False for the last, and True in a silence."""
    pending = ""
    for chunk in chunks:
        if chunk is None:
            yield pending, True
            continue
        searched, start = max(0, len(pending) - 64), 0
        pending += chunk
        for match in separator.finditer(pending, searched):
            yield pending[start : match.start()], match
            start = match.end()
        pending = pending[start:]
        if len(pending) > LONGEST_FRAME:
            raise too_large(name)
    yield pending, False
