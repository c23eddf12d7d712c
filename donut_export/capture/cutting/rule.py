"""The rule that says which snapshots end a frame. docs/your-donut.md has it in plain words.

Most programs make a mark between frames: they erase, go home or move up. No rule by time is safe
for those, since a slow one pauses within a frame. curses and its like make none, and there the
rests are the best guide.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..reading import SHORTEST_PAUSE, SLEEP_SHARE
from ..snapshots.snapshot import GLANCE, Mark, Snapshot, Turn
from .shots import Shot

LONG_PAUSE = 0.1
"""A pause counts for no more seconds than this, so that a splash screen does not set the pace."""
REST_SHARE = 1 / 3
"""A pause that is shorter than this share of the usual one is a stall in the middle of a frame."""
MARK_SHARE = 1 / 3
"""A mark that is a smaller share of all marks begins a new scene, and not a new frame."""
MARKS_PER_MISS = 3
"""A mark that misses more rests than one in so many is only a cell that is drawn now and then."""
SPECK_SHARE = 1 / 20
"""If no sweep of the screen draws this share of the picture, the cells come in no order."""
MOST_SNAPSHOTS = 2**11
"""No more are held at a time, so that memory stays flat."""


class Rule(NamedTuple):
    rest: float
    """The shortest pause that is a rest. It is infinite if the program does not sleep."""
    mark: Mark
    turns: tuple[Turn, ...]
    """The ways in which its drawing goes back. Empty if that says nothing."""
    labelled: bool
    """Whether it goes back once more in each frame, to write a label on the top row."""

    def ends(self, shot: Shot) -> bool:
        last = shot.last
        rests = last.pause >= self.rest
        if last.silent or last.mark is Mark.SYNC:
            return True
        if not (shot.printed or rests):  # It has only erased or moved, to make way for a frame.
            return False
        if last.mark is Mark.ERASE:
            return True
        if self.mark:
            awaits_label = self.labelled and not _is_label(last)
            return (last.mark >= self.mark and not awaits_label) or (rests and last.jumped)
        if self.sleeps:
            return rests
        if self.turns:
            return last.turn in self.turns
        return bool(last.mark) or shot.drawing + last.pause >= GLANCE

    @property
    def sleeps(self) -> bool:
        return self.rest < math.inf


CAMERA = Rule(math.inf, Mark.NONE, (), labelled=False)
"""Where nothing tells the frames apart, they are the screens that a viewer saw."""


def rule_for(opening: Sequence[Snapshot]) -> Rule:
    rest = shortest_rest(opening)
    mark = mark_between_frames(opening, rest)
    return Rule(rest, mark, ways_back(opening[:MOST_SNAPSHOTS]), _has_labels(opening))


def shortest_rest(opening: Sequence[Snapshot]) -> float:
    """A pause in running text is no evidence, since typists and slow programs make those."""
    telling = [snapshot for snapshot in opening if snapshot.pause and is_sign(snapshot)]
    pauses = sorted(min(snapshot.pause, LONG_PAUSE) for snapshot in telling or opening)
    half = sum(pauses) / 2
    usual = next(p for p, spent in zip(pauses, accumulate(pauses), strict=True) if spent >= half)
    rest = max(SHORTEST_PAUSE, usual * REST_SHARE)

    resting = sum(snapshot.pause for snapshot in opening if snapshot.pause >= rest)
    running_time = opening[-1].time + opening[-1].pause - opening[0].time
    return rest if resting and resting >= SLEEP_SHARE * running_time else math.inf


def mark_between_frames(opening: Sequence[Snapshot], rest: float) -> Mark:
    """The strongest that comes again and again, and that the program's rests bear out."""
    marks = Counter(one.mark for one in opening if one.mark and one.printed and not one.switched)
    # A rest on an erased screen may be the time that the next frame takes to work out.
    at_rests = [one.mark for one in opening if one.pause >= rest and one.jumped and one.printed]
    for mark in sorted(marks, reverse=True):
        comes = sum(count for other, count in marks.items() if other >= mark)
        misses = sum(other < mark for other in at_rests)
        is_usual = mark is Mark.SYNC or comes >= MARK_SHARE * marks.total()
        is_untested = mark is Mark.HOME and not at_rests and _mostly_addresses(opening)
        if comes >= 2 and is_usual and misses * MARKS_PER_MISS <= comes and not is_untested:
            return mark
    return Mark.NONE


def ways_back(opening: Sequence[Snapshot]) -> tuple[Turn, ...]:
    """A frame is drawn down the screen, or now and then up it. The other way begins the next."""
    first_rows = [snapshot.strokes[0][0] if snapshot.strokes else 0 for snapshot in opening]
    pairs = zip(opening, first_rows[1:], strict=False)
    drops_to = {row for snapshot, row in pairs if snapshot.turn is Turn.LOWER}
    draws_upwards = opening[0].turn is Turn.HIGHER and drops_to == {first_rows[0]}
    ways = (Turn.LOWER,) if draws_upwards else (Turn.HIGHER, Turn.SAME_ROW)
    sweeps = [0]
    for snapshot in opening:
        sweeps[-1] += snapshot.printed
        if snapshot.turn in ways:
            sweeps.append(0)
    picture = sum(len(text.replace(" ", "")) for text, _ in opening[-1].rows)
    return ways if len(sweeps) > 1 and max(sweeps) >= SPECK_SHARE * picture else ()


def is_sign(snapshot: Snapshot) -> bool:
    """Whether a frame may well end here. A move up with no pause is too often within one."""
    return snapshot.mark > Mark.UP or bool(snapshot.pause and (snapshot.jumped or snapshot.mark))


def _has_labels(opening: Sequence[Snapshot]) -> bool:
    """Whether its marks follow a label and a picture by turns."""
    labels = [_is_label(snapshot) for snapshot in opening if snapshot.mark][1:]
    return len(labels) > 2 and all(one != following for one, following in pairwise(labels))


def _is_label(snapshot: Snapshot) -> bool:
    return snapshot.reach[0] == snapshot.origin


def _mostly_addresses(opening: Sequence[Snapshot]) -> bool:
    """Whether it gets from row to row by jumps, more than by newlines."""
    jumps = sum(one.turn in (Turn.LOWER, Turn.HIGHER) and not one.mark for one in opening)
    newlines = sum(one.reach[0] - one.strokes[0][0] for one in opening if one.strokes)
    return jumps > newlines
