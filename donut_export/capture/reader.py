"""Telling what kind of text has come, and reading its frames as they arrive."""

from collections.abc import Iterable, Iterator
from itertools import chain, tee

from .. import limits
from ..geometry import Size
from . import asciicast, plain
from .frame import Event, TextFrame, tidied
from .streams import chunks_of, shown_name


def read_frames(name: str, size: Size | None, notes: list[str]) -> Iterator[TextFrame]:
    """The frames of a file, or of stdin. Rows with no separator are cut by `size`."""
    shown, chunks = shown_name(name), chunks_of(name)
    head = ""
    for chunk in filter(None, chunks):
        head += chunk
        if not head.startswith("{") or "\n" in head or len(head) > limits.CONFIG_BYTES:
            break
    text = chain([head], chunks)
    if asciicast.OPENING.match(head.lstrip()):
        header, events = asciicast.read_cast(plain.lines(text, shown), shown)
        yield from frames_in(events, shown, size, header["size"], notes)
    else:
        yield from frames_in(((None, chunk) for chunk in text), shown, size, size, notes)


def frames_in(
    events: Iterable[Event], name: str, size: Size | None, terminal: Size | None, notes: list[str]
) -> Iterator[TextFrame]:
    accepted: set[str] = set()
    for frame in _by_kind(events, name, size, terminal, notes):
        yield tidied(frame, name, accepted)


def with_colors(frames: Iterable[TextFrame], name: str) -> Iterator[TextFrame]:
    """Frames that are already cut apart, with any escapes in their rows carried out."""
    screen = None
    for frame in frames:
        if (screen and screen.pen and not frame.pens) or "\x1b" in "".join(frame.rows):
            from .screen import Screen  # Plain text needs no emulator.

            screen = screen or Screen(name, None)
            rows = screen.alone("\r\n".join(frame.rows))
            frame = frame._replace(rows=[row[0] for row in rows], pens=[row[1] for row in rows])
        yield frame


def _by_kind(
    events: Iterable[Event], name: str, size: Size | None, terminal: Size | None, notes: list[str]
) -> Iterator[TextFrame]:
    events, head, timed = _with_head(events)
    chunks, height = (text for _, text in events), size[1] if size else None
    if plain.HEADER.search(f"\n{head}\n"):
        return with_colors(plain.dump(chunks, name, height, notes), name)
    if timed or "\x1b" in head:
        from .cutting import cut
        from .habits import survey

        events, sample = tee(events)
        if habit := survey(sample, name, terminal):
            return cut(events, habit, name, terminal, notes)
        events, head, _ = _with_head(events, until_escape=False)
        chunks = (text for _, text in events)
    elif "\f" in head:
        return with_colors(plain.between_form_feeds(chunks, name), name)
    return with_colors(plain.bare_rows(head, chunks, name, height), name)


def _with_head(
    events: Iterable[Event], *, until_escape: bool = True
) -> tuple[Iterator[Event], str, bool]:
    """The events again, as much of their text as shows its kind, and whether they are timed."""
    events = iter(events)
    taken, head, lines = [], "", 0
    for time, text in events:
        taken.append((time, text))
        head, lines = head + (text or ""), lines + (text or "").count("\n")
        separated = "\f" in (text or "") or (until_escape and "\x1b" in (text or ""))
        if separated or lines > limits.ROWS + 1 or len(head) > plain.LONGEST_FRAME:
            break
        if (text is None and lines > 1 and time is None) or plain.HEADER.search(
            f"\n{head[-4096:]}"
        ):
            break
    return chain(taken, events), head, any(time is not None for time, _ in taken)
