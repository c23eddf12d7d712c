"""Cutting text into frames as it arrives: a dump, a terminal capture, or plain rows."""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..errors import InputError, os_errors_as
from ..geometry import Size
from ..legend import composed, unfit_for_a_cell
from ..paths import STREAM

CHUNK_BYTES = 2**16
LONGEST_FRAME = 2 * limits.COLUMNS * limits.ROWS
"""In characters. Text that goes on for longer with no separator is refused at once."""

HEADER = re.compile(r"\n-- frame (\d{1,9}) --[ \t\r]*(?=\n)")
SEPARATOR = re.compile(
    r"""(?:
        (?: \x1b\[ [01]? (?:;[01]?)? [Hf]   # cursor home
          | \x1b\[ [01]? d                  # to the first row
          | \x1b\[ [23] J | \x1bc           # erase the screen
          | \x1b\[ \d{0,4} [AF]             # cursor up
          | \f
        ) \r*
    )+""",
    re.VERBOSE,
)
CURSOR_UP = re.compile(r"\x1b\[(\d*)[AF]\r*")
DROPPED = re.compile(
    r"""\x1b (?: \[ [\d;:]* [mK]                    # colours; erase in the row
               | \[ [01]? J                         # erase from or to the cursor
               | \[ \? [\d;]* [hl]                  # modes, such as the cursor's visibility
               | \( B                               # part of `tput sgr0`
               | \] [^\a\x1b]* (?: \a | \x1b\\ )    # the window's title
    )""",
    re.VERBOSE,
)
UNFINISHED_ESCAPE = re.compile(r"\x1b(?:\[[\d;:?]*|\(|\][^\a\x1b]*\x1b?)?\Z")
LONGEST_ESCAPE = 256


class TextFrame(NamedTuple):
    rows: list[str]
    number: int | None = None
    """If a dump gives it."""
    captured: bool = False


def code_points(rows: list[str], size: Size) -> NDArray[np.uint32]:
    """The rows on a grid, with spaces wherever they fall short of it."""
    width, height = size
    cells = np.zeros(height, f"<U{width}")
    cells[: len(rows)] = rows[:height]
    points: NDArray[np.uint32] = np.maximum(cells.view("<u4"), ord(" "))
    return points.reshape(height, width)


def shown_name(name: str) -> str:
    return "stdin" if name == STREAM else name


def too_much_input(name: str) -> InputError:
    return InputError(f"{name} is past the limit of 1 GiB of frames")


def read_frames(name: str, height: int | None = None) -> Iterator[TextFrame]:
    """The frames of a file, or of stdin. Text with no separator is cut every `height` rows."""
    shown = shown_name(name)
    chunks = _without_dropped_escapes(_decoded(name))
    head = ""
    for chunk in chunks:
        head += chunk
        if _kind_is_clear(head):
            break

    if HEADER.match("\n" + head.lstrip() + "\n"):
        frames = _dump(chain(["\n" + head.lstrip()], chunks, ["\n"]), shown)
    elif SEPARATOR.search(head):
        frames = _capture(chain([head], chunks), shown)
    else:
        frames = _plain(chain([head], chunks), shown, height)

    accepted: set[str] = set()
    for frame in frames:
        yield frame._replace(rows=_tidy(frame.rows, shown, accepted))


def _kind_is_clear(head: str) -> bool:
    too_long_for_one_frame = len(head) > LONGEST_FRAME or head.count("\n") > limits.ROWS
    return too_long_for_one_frame or bool(
        HEADER.match("\n" + head.lstrip()) or SEPARATOR.search(head)
    )


def _decoded(name: str) -> Iterator[str]:
    shown = shown_name(name)
    if name == STREAM and not sys.stdin:
        raise InputError("cannot read stdin: it is closed")
    decoder = codecs.getincrementaldecoder("utf-8-sig")()
    with (
        os_errors_as(InputError, f"read {shown}"),
        nullcontext(sys.stdin.buffer) if name == STREAM else Path(name).open("rb") as file,
    ):
        total = 0
        try:
            # read1 takes what has come, so a slow program is not waited on for more than we need.
            while data := cast(io.BufferedReader, file).read1(CHUNK_BYTES):
                total += len(data)
                if total > limits.SOURCE_BYTES:
                    raise too_much_input(shown)
                yield decoder.decode(data)
            yield decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            byte = error.object[error.start]
            raise InputError(f"{shown} is not UTF-8 text: it has the byte {byte:#04x}") from None


def _without_dropped_escapes(chunks: Iterable[str]) -> Iterator[str]:
    held = ""
    for chunk in chunks:
        text = held + chunk
        unfinished = UNFINISHED_ESCAPE.search(text, max(0, len(text) - LONGEST_ESCAPE))
        held = unfinished[0] if unfinished else ""
        yield DROPPED.sub("", text.removesuffix(held))


def _split(
    chunks: Iterable[str], separator: re.Pattern[str], name: str
) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Each piece of the text, with the separator that ends it; None ends the last."""
    pending = ""
    for chunk in chain(chunks, [None]):
        pending += chunk or ""
        start = 0
        for match in separator.finditer(pending):
            if chunk is not None and match.end() == len(pending):
                break  # The next chunk may carry on with it.
            yield pending[start : match.start()], match
            start = match.end()
        pending = pending[start:]
        if len(pending) > LONGEST_FRAME:
            raise _too_large(name)
    yield pending, None


def _dump(chunks: Iterable[str], name: str) -> Iterator[TextFrame]:
    number = None
    for piece, header in _split(chunks, HEADER, name):
        if number is not None:
            yield TextFrame((piece if header else piece.rstrip("\r\n")).split("\n")[1:], number)
        number = int(header[1]) if header else None


def _capture(chunks: Iterable[str], name: str) -> Iterator[TextFrame]:
    for piece, separator in _split(chunks, SEPARATOR, name):
        if separator and not CURSOR_UP.sub("", separator[0]):
            rows_up = sum(int(rows or 1) for rows in CURSOR_UP.findall(separator[0]))
            if rows_up + 2 < piece.count("\n"):  # Programs are often a row or two out.
                raise _cursor_addressing(name, separator[0])
        text = piece.strip("\r").removesuffix("\n") if separator else piece.rstrip("\r\n")
        if text.strip("\r"):
            yield TextFrame(text.split("\n"), captured=True)


def _plain(chunks: Iterable[str], name: str, height: int | None) -> Iterator[TextFrame]:
    lines = (line for line, end in _split(chunks, re.compile("\n"), name) if end or line)
    while rows := list(islice(lines, height or 2 * limits.ROWS)):
        if len(rows) != height:
            if not height and len(rows) == 2 * limits.ROWS:
                raise _too_large(name)
            while rows and not rows[-1].strip("\r"):
                rows.pop()
        if rows:
            yield TextFrame(rows)


def _tidy(rows: list[str], name: str, accepted: set[str]) -> list[str]:
    """The rows with one character to a cell. `accepted` grows with those known to fit one."""
    characters = set("".join(rows))
    if characters & {"\r", "\t"}:
        rows = [row.strip("\r").expandtabs() for row in rows]
        characters = set("".join(rows))
    if any(map(unfit_for_a_cell, characters - accepted)):
        rows = [composed(row) for row in rows]
        characters = set("".join(rows))
    if "\x1b" in characters:
        row = next(row for row in rows if "\x1b" in row)
        raise _cursor_addressing(name, row[row.index("\x1b") :])
    if "\r" in characters:
        raise InputError(f"{name} has a carriage return inside a row: rows must end in LF or CRLF")
    for character in sorted(characters - accepted):
        if fault := unfit_for_a_cell(character):
            raise InputError(f"{name} cannot be laid on a grid: {fault}")
    accepted |= characters
    if len(rows) > limits.ROWS or max(map(len, rows), default=0) > limits.COLUMNS:
        raise _too_large(name)
    return rows


def _cursor_addressing(name: str, text: str) -> InputError:
    escape = re.match(r"\x1b\[?[\d;]{0,12}.?", text)
    assert escape
    return InputError(
        f"{name} draws by cursor addressing (ESC{escape[0][1:]}), which needs a terminal emulator: "
        "print whole frames, with cursor home or a form feed between them"
    )


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} has a frame past the limit of {limits.COLUMNS}x{limits.ROWS} cells; "
        "if it is many frames with no separator, give their --size"
    )
