"""From a program's output to whole frames."""

from collections.abc import Iterable, Iterator

from ..errors import InputError
from ..geometry import Size
from .frame import USUAL_GRID, Event, TextFrame
from .habits import Habit
from .stacking import NO_SEPARATOR, period
from .terminal import Mark, Piece, Terminal
from .trailer import without_trailer


def cut(
    events: Iterable[Event], habit: Habit, name: str, size: Size | None, notes: list[str]
) -> Iterator[TextFrame]:
    pieces = _pieces(events, habit, name, size)
    if habit.animated:
        pieces = without_trailer(_without_preamble(pieces, habit), notes)
    for piece in pieces:
        if habit.afresh and size and not any(text.strip() for text, _ in piece.rows[: -size[1]]):
            piece.rows = piece.rows[-size[1] :]  # It clears the screen by scrolling it.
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
