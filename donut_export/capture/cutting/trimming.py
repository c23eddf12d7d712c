"""What is left out of a program's output. It takes hard evidence, and a note quotes any text.

A frame is never dropped for its size or its characters.
"""

import math
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, dropwhile, islice

from ... import limits
from ..reading import Reading
from ..snapshots.snapshot import Mark, Place
from .cutter import ENOUGH_SIGNS
from .shots import Shot

SHELLS_NOTE = "text after the animation is left out"
PRELUDE_NOTE = "text before the animation is left out"


def trimmed(shots: Iterable[Shot], reading: Reading) -> Iterator[Shot]:
    shots = _without_banner(iter(shots), reading)
    shots = _without_text_outside(dropwhile(lambda shot: shot.is_blank, shots), reading)
    shots = dropwhile(lambda shot: shot.is_blank, _without_prelude(shots, reading))
    return _without_wipes(_with_a_whole_end(shots, reading), reading)


def _without_banner(shots: Iterator[Shot], reading: Reading) -> Iterator[Shot]:
    """Rows above a cursor-up animation, which it never goes back to."""
    opening = list(islice(shots, 1))
    if opening and opening[0].mark is Mark.UP:
        opening += islice(shots, ENOUGH_SIGNS)
    origins = {shot.origin for shot in opening if shot.began is Mark.UP}
    banner = (origins.pop() or 0) if len(origins) == 1 else 0
    if banner:
        reading.note(PRELUDE_NOTE, opening[0].text_from(until=(banner, 0)))
    for shot in chain(opening, shots):
        if shot.began is Mark.UP:
            banner = min(banner, shot.origin or 0)
        elif shot.began in (Mark.HOME, Mark.ERASE) and shot is not opening[0]:
            banner = 0
        shot.banner = banner
        yield shot


def _without_text_outside(shots: Iterable[Shot], reading: Reading) -> Iterator[Shot]:
    """Text on the way to the alternate screen or back, which no rest follows."""
    has_used_it = False
    for shot in shots:
        last = shot.last
        has_used_it |= last.alternate or last.switched
        if has_used_it and not last.alternate and (last.switched or last.final) and not shot.rested:
            reading.note(PRELUDE_NOTE if last.switched else SHELLS_NOTE, shot.text_from())
        else:
            yield shot


def _without_prelude(shots: Iterator[Shot], reading: Reading) -> Iterator[Shot]:
    """What precedes the first erase or home, unless it is a frame like the next."""
    opening = list(islice(shots, 1))
    if opening:
        (first,) = opening
        has_restarted = first.began or first.last.origin is not None
        precedes = not has_restarted and first.last.mark in (Mark.HOME, Mark.ERASE)
        if precedes and not first.rested and (second := next(shots, None)):
            opening.append(second)
            if second.rested or second.end[0] != first.end[0]:
                reading.note(PRELUDE_NOTE, opening.pop(0).text_from())
    return chain(opening, shots)


def _with_a_whole_end(shots: Iterable[Shot], reading: Reading) -> Iterator[Shot]:
    """The last shot has no mark to end it, so it may be cut short, or run on into other text."""
    ends: deque[Place] = deque(maxlen=ENOUGH_SIGNS)
    previous = None
    for shot in shots:
        if not (previous and shot.last.final):
            yield shot
        elif shot.mark and not shot.last.mark:
            yield from _last_frames(shot, previous, _usual_end(ends), reading)
        elif shot.rested or shot.began or shot.rows != previous.rows:  # Else it is only tidying up.
            yield shot
        ends.append(shot.end)
        previous = shot


def _usual_end(ends: Collection[Place]) -> Place | None:
    """Where the latest frames all ended. If they agree only on the row, the end of that."""
    rows, columns = {row for row, _ in ends}, {column for _, column in ends}
    if len(ends) < 2 or len(rows) > 1:
        return None
    return rows.pop(), columns.pop() if len(columns) == 1 else limits.COLUMNS


def _last_frames(shot: Shot, previous: Shot, end: Place | None, reading: Reading) -> Iterator[Shot]:
    frame = shot
    if (count := shot.snapshots_before_a_rest) and not previous.snapshots_before_a_rest:
        frame = shot.up_to(count)
    if end and frame.end[0] > end[0]:
        frame = frame.stopped_at(end)

    stops_short = end and frame.end[0] < end[0] and previous.text_from(frame.end).strip()
    if stops_short and not (reading.live or frame.rested):
        reading.note("the last frame was cut short, and is left out", shot.text_from())
        return
    yield frame
    if frame is not shot and shot.restarts_on_top and not reading.live:
        reading.note(SHELLS_NOTE, shot.text_from(frame.end))
    elif frame is not shot:
        yield shot


def _without_wipes(shots: Iterable[Shot], reading: Reading) -> Iterator[Shot]:
    """A blank screen is a frame, unless it only makes way for the next."""
    before = blank = None
    for shot in shots:
        if shot.is_blank and shot.rest < math.inf and not shot.rested:
            continue
        if before and blank and _is_wipe(before, blank, shot):
            if not reading.timed:
                reading.note("a lone blank screen between two frames is taken for an erase")
            shot = shot if shot.began else shot.after(blank)
        elif blank:
            yield (before := blank)
        blank = shot if shot.is_blank else None
        if not blank:
            yield (before := shot)
    if blank and (blank.rested or (before and before.is_blank)):
        yield blank


def _is_wipe(before: Shot, blank: Shot, after: Shot) -> bool:
    if before.is_blank or after.is_blank:
        return False
    if blank.rested and not before.rested:  # The time goes in working out the next frame.
        return True
    blinks = before.rows == after.rows
    has_its_own_turn = blank.rested and after.began >= blank.began
    return not (blinks or has_its_own_turn)
