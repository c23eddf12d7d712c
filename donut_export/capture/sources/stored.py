"""Text that was stored as rows: a dump, frames between form feeds, or rows alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ... import limits
from ...errors import InputError, counted
from ...limits import too_large
from ..reading import Reading
from ..terminal import USUAL_TERMINAL
from ..text_frame import TextFrame

HEADER = re.compile(r"\n-- frame (\d{1,9}) --[ \t\r]*(?=\n)")
HEADER_ENDED_BY_CR = re.compile(r"(?:\A|\r)-- frame \d{1,9} --\r[^\r\n]")
LONGEST_FRAME = 2**24
"""More characters than this with no separator are refused at once. It leaves room for colours."""


def dump(chunks: Iterable[str | None], reading: Reading) -> Iterator[TextFrame]:
    """A chunk of None is a silence, in which a frame as tall as the last one is taken for whole."""
    name, height = reading.name, reading.size and reading.size[1]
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
            reading.note(f"{title} before the first frame left out", piece)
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


def bare_rows(chunks: Iterable[str | None], reading: Reading) -> Iterator[TextFrame]:
    """They are cut by the rows of the size that was asked for. With no size, they are one frame."""
    all_rows, height = lines(chunks, reading.name), reading.size and reading.size[1]
    while rows := list(islice(all_rows, height or 2 * limits.ROWS)):
        is_full = len(rows) == (height or 2 * limits.ROWS)
        while len(rows) != height and rows and not rows[-1].strip(" \r" if height else "\r"):
            rows.pop()
        if not height and (is_full or len(rows) > limits.ROWS):
            raise InputError(
                f"{reading.name} has no separator between its frames, and as one frame it is past "
                f"the limit of {limits.COLUMNS}x{limits.ROWS}: {reading.how_to_separate}"
            )
        if not height and len(rows) > 2 * USUAL_TERMINAL[1]:
            reading.note(
                f"its {len(rows)} rows have no separator, so they are one frame; "
                f"if they are more, {reading.how_to_separate}"
            )
        if rows:
            yield TextFrame(rows, bare=bool(height))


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
