"""From a program's output to whole frames."""

from collections.abc import Iterable, Iterator

from ..errors import InputError
from ..geometry import Size
from . import pens
from .frame import USUAL_GRID, Event, TextFrame
from .habits import Habit
from .stacking import NO_SEPARATOR, period
from .terminal import Mark, Piece, Terminal

MOST_HELD = 50
"""So many strange pieces in a row are part of the animation after all."""


def cut(
    events: Iterable[Event], habit: Habit, name: str, size: Size | None, notes: list[str]
) -> Iterator[TextFrame]:
    pieces = _pieces(events, habit, name, size)
    if habit.animated:
        pieces = _without_trailer(_without_preamble(pieces, habit), notes)
    for piece in pieces:
        rows = [text for text, _ in piece.rows]
        if piece.homes > 1 and not piece.shown and period(rows):
            raise InputError(
                f"{name} has several frames between one clearing of the screen and the next: "
                f"in a pipe, `clear` overtakes the rows that the program buffers. {NO_SEPARATOR}"
            )
        room = size or USUAL_GRID
        if habit.animated and not piece.addressed:
            room = min(room[0], USUAL_GRID[0]), min(room[1], USUAL_GRID[1])
        yield TextFrame(
            rows,
            [row_pens for _, row_pens in piece.rows],
            shown=piece.shown,
            captured=True,
            room=room,
        )


def _pieces(events: Iterable[Event], habit: Habit, name: str, size: Size | None) -> Iterator[Piece]:
    def cleared_after(piece: Piece) -> bool:
        has_banner = bool(habit.banner) and piece.start <= habit.preamble
        return habit.afresh or has_banner or piece.end <= habit.preamble

    terminal = Terminal(
        name,
        size,
        habit.marks,
        roomy=habit.animated,
        pause=habit.pause,
        cleared_after=cleared_after,
    )
    given = 0
    for time, text in events:
        if text is not None:
            terminal.play(time, text)
        elif terminal.looks_whole or Mark.PAUSE in habit.marks:
            terminal.cut(habit.marks)  # A silent program is not waited for.
        yield from terminal.pieces[given:]
        del terminal.pieces[:-1]
        given = len(terminal.pieces)
    terminal.cut(Mark(0))
    yield from terminal.pieces[given:]


def _without_preamble(pieces: Iterable[Piece], habit: Habit) -> Iterator[Piece]:
    for piece in pieces:
        wanted = piece.end > habit.preamble and piece.spare_screen >= habit.spare_screen
        if wanted and (not habit.least_ink or piece.ink >= habit.least_ink):
            top = habit.banner if piece.start <= habit.preamble else piece.origin * habit.afresh
            piece.rows, piece.height = piece.rows[top:], piece.height - top
            piece.reach = piece.reach[0] - top, piece.reach[1]
            yield piece


def _without_trailer(pieces: Iterable[Piece], notes: list[str]) -> Iterator[Piece]:
    """A strange piece is held until a frame follows it. If none does, it came after the end."""
    frames: list[Piece] = []
    held: list[Piece] = []
    seen: set[str] = set()
    for piece in pieces:
        model = frames[-1] if frames else piece
        held.append(piece)
        same = (piece.printed, piece.reach) == (model.printed, model.reach)
        alike = piece.height == model.height and 2 * piece.printed >= model.printed
        familiar = same or (piece.mark and (alike or len(piece.characters - seen) < 2))
        if familiar or len(held) > MOST_HELD:
            if not same or len(frames) < 2:
                seen.update(*(frame.characters for frame in held))
            yield from held
            frames, held = [*frames, *held][-2:], []
    if not held:
        return
    # Whatever is followed by a piece as large as a frame is still part of the animation.
    last = max(n for n, p in enumerate(held) if not n or 2 * p.printed >= frames[-1].printed)
    yield from held[:last]
    frames = [*frames, *held[:last]][-2:]
    if whole := _last_frame(held[last], frames, seen | frames[-1].characters, notes):
        yield whole


def _last_frame(
    piece: Piece, frames: list[Piece], seen: set[str], notes: list[str]
) -> Piece | None:
    """The frame that a last piece begins with, if that is whole."""
    model = frames[-1]
    strange = len(piece.characters - seen) >= 2
    mid_row = piece.mid_row and not piece.mark and piece.reach[1] < model.reach[1]
    steady = len({frame.height for frame in frames}) == 1 and (
        len(frames) > 1 or model.printed > 100
    )
    if model.addressed or not steady:
        return None if strange and len(frames) > 1 and piece.ink < model.ink / 2 else piece

    inked = max((y for y, (text, _) in enumerate(model.rows) if text.strip()), default=0)
    even = len({len(text) for text, _ in model.rows if text}) == 1
    last_row = min(inked + 1, model.reach[0])
    whole = piece.reach[0] > last_row or (piece.reach[0] == last_row and not (even and mid_row))
    whole |= not even and piece.reach[0] >= inked and not piece.mark
    whole &= 2 * piece.printed >= model.printed
    if strange and piece.reach > model.reach:
        width = max(len(text) for text, _ in model.rows) if even else None
        rows = piece.rows[: len(model.rows)]
        piece.rows = [(text[:width], p[: width and width * pens.BYTES]) for text, p in rows]
        whole &= len(set("".join(text for text, _ in piece.rows)) - seen - {" "}) < 2
    if whole:
        piece.rows += model.rows[len(piece.rows) :] if even else []
        return piece
    if not strange or piece.ink > 10 * len(piece.characters):
        notes.append("the last frame was cut short, and is left out")
    return None
