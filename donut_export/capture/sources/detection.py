"""Telling what kind of text has come, and reading its frames as they arrive."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise

from ... import limits
from ...errors import InputError
from ...geometry import Size
from ..reading import SHORTEST_PAUSE, Event, Reading
from ..terminal import USUAL_TERMINAL, palette
from ..text_frame import TextFrame, on_cells
from . import asciicast, stored
from .chunks import chunks_of

DECORATION = r"\[[ -?]*+(?:[mK]|\Z)|\[\?25[hl]|\(B?|\Z"
"""Escapes that a row may hold and still be just a row, or the start of one at a chunk's end."""
NEEDS_A_TERMINAL = re.compile(rf"\x1b(?!{DECORATION})|\r[^\r\n]|\x08")
SCREENFUL_OF_NEWLINES = re.compile(rf"[^\r\n](?:\r*+\n){{{USUAL_TERMINAL[1]},}}+[^\r\n]")
SCRIPT_HEADER = re.compile(r"Script started on .*\n")
SCRIPT_FOOTER = re.compile(r"\nScript done on .*\n\Z")
"""`script` puts these two lines in its file. They were never on the screen."""
AT_ONCE = 0.5
"""Plain rows have a pace if they take more seconds than this to come, or come with a pause."""


def read_frames(name: str, reading: Reading) -> Iterator[TextFrame]:
    """The frames of a file, or of stdin."""
    chunks, head = chunks_of(name), ""
    for chunk in filter(None, chunks):
        head += chunk
        may_be_a_header = head.lstrip().startswith(("{", "#")) and not head.endswith("\n")
        if not may_be_a_header or "}" in head or len(head) > limits.CONFIG_BYTES:
            break
    text: Iterable[str | None] = chain([head], chunks)
    if added := SCRIPT_HEADER.match(head):
        text = (one and SCRIPT_FOOTER.sub("", one) for one in chain([head[added.end() :]], chunks))
    if asciicast.VERSION_1.match(head):
        raise asciicast.other_version(reading.name, 1)
    if asciicast.OPENING.match(head):
        header, events = asciicast.read_cast(stored.lines(text, reading.name), reading.name)
        reading.timed, reading.theme = True, asciicast.theme_of(header)
        frames = frames_in(events, header["size"], reading)
        if reading.theme:
            by_name = palette.naming(reading.theme, sixteen_too=asciicast.is_ours(header))
            frames = (frame._replace(palette=frame.palette + by_name) for frame in frames)
        yield from frames
    else:
        yield from frames_in((Event(None, chunk) for chunk in text), reading.size, reading)


def frames_in(
    events: Iterable[Event],
    terminal: Size | None,
    reading: Reading,
    reply: Callable[[str], object] = lambda _: None,
) -> Iterator[TextFrame]:
    events = iter(events)
    opening, head = _opening(events)
    events = chain(opening, events)
    chunks = (event.text for event in events)
    if stored.HEADER_ENDED_BY_CR.search(head):
        raise InputError(f"{reading.name} ends its rows with CR alone: they must end in LF or CRLF")

    if stored.HEADER.search(f"\n{head}\n"):
        frames = with_colors(stored.dump(chunks, reading), reading)
    elif _is_for_a_terminal(opening, head, reading):
        from ..emulation import emulated  # Plain text needs no emulator.

        frames = emulated(events, terminal, reading, reply)
    elif "\f" in head:
        frames = with_colors(stored.between_form_feeds(chunks, reading.name), reading)
    else:
        frames = with_colors(stored.bare_rows(chunks, reading), reading)
    return on_cells(frames, reading.name, reading.alphabet)


def with_colors(frames: Iterable[TextFrame], reading: Reading) -> Iterator[TextFrame]:
    """Frames that are already cut apart, with any escapes in their rows carried out."""
    screen = None
    for frame in frames:
        if (screen and screen.pen and not frame.pens) or "\x1b" in "".join(frame.rows):
            from ..terminal.sheet import Sheet  # Plain text needs no emulator.

            screen = screen or Sheet(reading.name, reading.alphabet)
            rows, pens = zip(*screen.printed("\r\n".join(frame.rows)), strict=True)
            frame = frame._replace(rows=list(rows), pens=pens, laid=True, palette=screen.palette)
        yield frame


def _opening(events: Iterator[Event]) -> tuple[list[Event], str]:
    """As many events as show the kind of their text, and that text."""
    opening, head, lines = list[Event](), "", 0
    for event in events:
        if not (event.text or event.size or head):
            continue
        opening.append(event)
        text = event.text or ""
        head, lines = head + text, lines + text.count("\n")
        latest = head[-len(text) - 64 :]  # An escape or a header may span two events.
        has_separator = "\f" in text or stored.HEADER.search(f"\n{latest}")
        is_long = lines > limits.ROWS + 1 or len(head) > stored.LONGEST_FRAME
        is_slow = (event.time or 0) - (opening[0].time or 0) >= AT_ONCE
        has_stopped = event.text is None and lines > 1
        if has_separator or is_long or is_slow or has_stopped or NEEDS_A_TERMINAL.search(latest):
            break
    return opening, head


def _is_for_a_terminal(opening: list[Event], head: str, reading: Reading) -> bool:
    """Any other text is rows, with or without colours."""
    if NEEDS_A_TERMINAL.search(head) or ("\f" in head and (reading.timed or "\x1b" in head)):
        return True
    if reading.timed or not reading.size:
        scrolls_away = SCREENFUL_OF_NEWLINES.findall(f".{head}")
        if len(scrolls_away) > (0 if reading.timed else 1):
            return True
    if not reading.timed or reading.by_rows or head.count("\n") > limits.ROWS:
        return False
    times = [event.time or 0 for event in opening if event.text != ""]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    return sum(gaps) >= AT_ONCE or max(gaps, default=0) >= SHORTEST_PAUSE
