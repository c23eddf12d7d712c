"""Finding out how a program separates its frames, from the start of its output.

Most restart: they erase, go home or move up. No rule by time is safe for those, since a slow one
pauses within a frame. curses and its like never restart, and there the pauses are the best guide.
"""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate, dropwhile, pairwise
from statistics import median
from typing import NamedTuple

from ..errors import InputError
from ..geometry import Size
from .frame import Event, alphabet
from .terminal import SHORTEST_PAUSE, Mark, Piece, Terminal

PICTURE = 100
"""In characters. Less could be a prompt or a countdown."""
ENOUGH_FRAMES = 12
MOST_PAUSES, MOST_CHARACTERS = 200, 2**21
"""Of a sample."""


class Habit(NamedTuple):
    marks: Mark
    pause: float = SHORTEST_PAUSE
    preamble: int = 0
    """How many characters are printed before the animation."""
    banner: int = 0
    """How many rows stand above the first frame."""
    least_ink: int = 0
    """A piece with less only wipes or labels the one before."""
    afresh: bool = False
    """Whether each frame is drawn whole, but not in the same place."""
    spare_screen: bool = False
    animated: bool = True
    """If not, it is a session at a terminal, which is shown as it is."""


def survey(events: Iterable[Event], name: str, size: Size | None) -> Habit | None:
    """None if nothing separates the frames."""
    terminal, read, overflowed = Terminal(name, size), 0, False
    for time, text in events:
        read += len(text or "")
        try:
            terminal.play(time, text or "")
        except InputError:
            overflowed = True
        if overflowed or read > MOST_CHARACTERS or _is_clear(terminal, idle=text is None):
            break
    terminal.cut(Mark(0))
    if not (pieces := terminal.pieces):
        return Habit(Mark.RESTART)

    largest = max(pieces, key=lambda piece: piece.printed)
    if pair := _first_pair(pieces, min(PICTURE, largest.printed // 2)):
        return _restarting(pieces, *pair)
    if largest.rewinds > 1 or len(largest.pauses) > 1 + 4 * overflowed:
        return _unbroken(largest, name)
    if largest.homes or largest.addressed or largest.overprints or pieces[0].mark:
        return Habit(Mark.RESTART, preamble=_first_frame(pieces, largest).start)
    return None


def _is_clear(terminal: Terminal, *, idle: bool) -> bool:
    pieces, piece = terminal.pieces, terminal.piece
    return bool(
        len(pieces) > ENOUGH_FRAMES
        or _first_pair(pieces, PICTURE)
        or (idle and terminal.looks_whole)
        or (piece.rewinds > ENOUGH_FRAMES and _in_order(piece))
        or (piece.addressed and len(piece.pauses) > MOST_PAUSES)
    )


def _least_pause_between_frames(piece: Piece) -> float:
    """A busy machine adds short pauses, but most of the time goes in those between frames."""
    lengths = sorted(length for length, _ in piece.pauses)
    if not lengths:
        return SHORTEST_PAUSE
    usual = lengths[bisect(list(accumulate(lengths)), sum(lengths) / 2)]
    return max(SHORTEST_PAUSE, min(usual, 2 * median(lengths)) / 3)


def _in_order(piece: Piece) -> bool:
    """Whether it draws from top to bottom, where another scatters its cells."""
    return piece.overprints <= piece.rewinds <= piece.printed / 8


def _first_pair(pieces: list[Piece], least: int) -> tuple[int, int] | None:
    """The places of the first two pieces that could be frames of one animation."""

    def could_be_frame(piece: Piece) -> bool:
        many_frames = piece.rewinds > 3 and _in_order(piece) and not piece.mark & Mark.SYNC
        return piece.ink > 0 and piece.printed >= least and not many_frames

    for first, second in pairwise(n for n, piece in enumerate(pieces) if could_be_frame(piece)):
        sizes = sorted(pieces[n].printed for n in (first, second))
        one, other = pieces[first].characters, pieces[second].characters
        if sizes[1] < 2 * sizes[0] and len(one & other) > 0.6 * min(len(one), len(other)):
            return first, second
    return None


def _first_frame(pieces: list[Piece], model: Piece) -> Piece:
    """An animation may start small, but not with characters that it never uses again."""

    def comes_before(piece: Piece) -> bool:
        if not piece.ink:
            return piece.printed != model.printed
        unmarked = not piece.start and not piece.homes and piece.height < model.height
        small = model.printed >= PICTURE and 2 * piece.printed < model.printed
        return (small or unmarked) and not piece.characters <= model.characters

    return next(dropwhile(comes_before, pieces), model)


def _restarting(pieces: list[Piece], first: int, second: int) -> Habit:
    one, model = pieces[first], pieces[second]
    marks, least_ink = Mark.RESTART, 0
    # Between two frames, a program may go home once more to wipe the screen or to add a label.
    extra = pieces[first + 1] if second == first + 2 else None
    if one.mark & Mark.SYNC:
        marks = Mark.SYNC | Mark.ERASE
    elif model.addressed and one.mark & Mark.ERASE:
        marks = Mark.ERASE  # Any cell that it addresses may be the first.
    elif extra and extra.ink and extra.mark & Mark.ERASE and not one.mark & Mark.ERASE:
        marks = Mark.ERASE
    elif extra and 4 * extra.ink < model.ink and not extra.mark & Mark.ERASE:
        least_ink = 2 * extra.ink + 1

    opening, height = _first_frame(pieces, model), model.height - model.origin
    above = alphabet([text for text, _ in opening.rows[: max(0, opening.height - height)]])
    has_banner = not opening.addressed and not above <= model.characters | {" "}
    banner = opening.height - height if has_banner else 0
    moved = one.mark == Mark.UP and bool(banner or model.origin)
    return Habit(
        marks,
        preamble=opening.start,
        banner=banner,
        least_ink=least_ink,
        afresh=moved and opening.height - banner == height,
        spare_screen=model.spare_screen,
    )


def _unbroken(piece: Piece, name: str) -> Habit:
    """The habit of a program that never restarts."""
    habit = Habit(
        Mark.ERASE | Mark.PAUSE,
        pause=_least_pause_between_frames(piece),
        preamble=piece.start,
        spare_screen=piece.spare_screen,
    )
    ends = [printed for length, printed in piece.pauses if length >= habit.pause]
    pauses, rewinds = len(ends), piece.rewinds

    if not piece.addressed and not rewinds:
        bursts = [after - before for before, after in pairwise([0, *ends])]
        frames_scroll = bursts and median(bursts) >= 2 * PICTURE and piece.height >= 4 * pauses
        if frames_scroll:
            return habit._replace(afresh=True)
        return Habit(Mark.ERASE | Mark.PAUSE, animated=False)
    if _in_order(piece) and rewinds > 4 * pauses:  # It never sleeps, or it was not timed.
        return habit._replace(marks=Mark.ERASE | Mark.REWIND)
    if _in_order(piece) and rewinds < 1.5 * pauses:
        # Large frames nearly always rewind, and a busy machine can pause in the middle of one.
        large = piece.printed > PICTURE * rewinds > 0.7 * PICTURE * pauses
        return habit._replace(
            marks=habit.marks | Mark.REWIND, pause=15 * habit.pause if large else habit.pause
        )
    if pauses < 2:
        raise InputError(
            f"{name} draws its cells in no order, and nothing separates its frames: "
            "erase the screen or sleep before each, and use --run"
        )
    return habit
