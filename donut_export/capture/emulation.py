"""From a program's output to its frames, through the terminal."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..errors import InputError
from ..geometry import Size
from .cutting.cutter import cut
from .cutting.shots import Shot
from .cutting.trimming import trimmed
from .reading import Event, Reading
from .snapshots.watcher import Watcher, snapshots_of
from .terminal import USUAL_TERMINAL
from .terminal.palette import with_defaults
from .text_frame import USUAL_GRID, TextFrame

CLEAR = "\x1b[H\x1b[2J"


def emulated(
    events: Iterable[Event], size: Size | None, reading: Reading, reply: Callable[[str], object]
) -> Iterator[TextFrame]:
    """`size` is the terminal's, if it is known, and `reply` is given the terminal's answers."""
    terminal = Watcher(reading.name, size, reading.alphabet)
    terminal.reply, terminal.bare_newlines = reply, not reading.live
    snapshots = snapshots_of(map(_with_form_feeds_as_erases, events), terminal)
    shots = cut(snapshots, reading, want_turns=partial(setattr, terminal, "stops_at_turns"))
    for shot in trimmed(shots, reading):
        _refuse_overtaken(shot, reading)
        last = shot.last
        reading.theme = with_defaults(reading.theme, last.palette)
        yield TextFrame(
            [text for text, _ in shot.rows],
            [row_pens for _, row_pens in shot.rows],
            shown=(last.time, last.time + last.pause) if reading.timed else None,
            captured=True,
            room=_least_grid(shot, last.size if size else USUAL_GRID),
            laid=True,
            palette=last.palette,
        )


def _with_form_feeds_as_erases(event: Event) -> Event:
    """They separate frames here as they do in stored text, though xterm takes them for newlines."""
    has_any = event.text and "\f" in event.text
    return event._replace(text=str(event.text).replace("\f", CLEAR)) if has_any else event


def _least_grid(shot: Shot, terminal: Size) -> Size:
    """What addresses cells or scrolls uses its whole terminal. Any other gets donut.c's grid."""
    if shot.addressed or (shot.origin is None and shot.last.top > 0):
        return terminal
    return min(terminal[0], USUAL_GRID[0]), min(terminal[1], USUAL_GRID[1])


def _refuse_overtaken(shot: Shot, reading: Reading) -> None:
    """The sign is several erases in a row, and then a screenful of rows for each of them."""
    erases = shot.snapshots[0].erases
    holds_several_frames = len(shot.rows) > 1.5 * USUAL_TERMINAL[1]
    if erases > 2 and holds_several_frames and not reading.timed:
        raise InputError(
            f"{reading.name} has several frames between one clearing of the screen and the next: "
            "in a pipe, `clear` overtakes the rows that the program buffers. "
            "Use --run, which gives the program a terminal"
        )
