"""The rule that says which snapshots end a frame. docs/your-donut.md has it in plain words.

Most programs make a mark between frames: they erase, go home or move up. No rule by time is safe
for those, since a slow one pauses within a frame. curses and its like make none, and there the
rests are the best guide. The rule is chosen from the opening of the output, and is chosen again
only if the program outgrows it.
"""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..errors import InputError
from .reading import Reading
from .shots import Shot
from .snapshots import GLANCE, LONGEST_DRAWING, SHORTEST_PAUSE, Mark, Snapshot, Turn

ENOUGH_SIGNS = 12
"""Rests or marks. Six tell the rule nearly as well, and more tell it no better."""
LONGEST_OPENING = 3
"""In seconds. A slow program is not waited for longer."""
MOST_SNAPSHOTS, MOST_CELLS = 2**11, 2**21
"""No more are held at a time, so that memory stays flat."""
LONG_PAUSE = 0.1
"""In seconds. A longer pause counts as this long, so that a splash screen does not set the pace."""
REST_SHARE = 1 / 3
"""Of the usual pause. A shorter one is a stall in the middle of a frame."""
SLEEP_SHARE = 3 / 4
"""Of a program's time. With less of it in rests, its pauses are a busy machine's."""
MARK_SHARE = 1 / 3
"""Of all marks. A rarer one begins a new scene, and a weaker one separates the frames."""
MARKS_PER_MISS = 3
"""A mark that misses more rests than one in so many is only a cell that is drawn now and then."""
SPECK_SHARE = 1 / 20
"""Of the picture. If no sweep of the screen draws as much, the cells come in no order."""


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
    labels = [_is_label(snapshot) for snapshot in opening if snapshot.mark][1:]
    labelled = len(labels) > 2 and len({*labels[::2]}) == len({*labels[1::2]}) == 1 < len({*labels})
    return Rule(rest, mark, ways_back(opening[:MOST_SNAPSHOTS]), labelled)


def shortest_rest(opening: Sequence[Snapshot]) -> float:
    """A pause in running text is no evidence, since typists and slow programs make those."""
    telling = [snapshot for snapshot in opening if snapshot.pause and _is_sign(snapshot)]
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
        sweeps += [0] * (snapshot.turn in ways)
    picture = sum(len(text.replace(" ", "")) for text, _ in opening[-1].rows)
    return ways if len(sweeps) > 1 and max(sweeps) >= SPECK_SHARE * picture else ()


def _is_sign(snapshot: Snapshot) -> bool:
    """Of the end of a frame. A move up with no pause is too often within one."""
    return snapshot.mark > Mark.UP or bool(snapshot.pause and (snapshot.jumped or snapshot.mark))


def _is_label(snapshot: Snapshot) -> bool:
    return snapshot.reach[0] == snapshot.origin


def _mostly_addresses(opening: Sequence[Snapshot]) -> bool:
    """Whether it gets from row to row by jumps, more than by newlines."""
    jumps = sum(one.turn in (Turn.LOWER, Turn.HIGHER) and not one.mark for one in opening)
    newlines = sum(one.reach[0] - one.strokes[0][0] for one in opening if one.strokes)
    return jumps > newlines


def cut(
    snapshots: Iterable[Snapshot], reading: Reading, want_turns: Callable[[bool], object]
) -> Iterator[Shot]:
    """`want_turns` is told whether a snapshot is of any use where the drawing only turns."""

    def adopted(rule: Rule, evidence: Sequence[Snapshot]) -> Rule:
        _say_if_unsure(rule, evidence, reading)
        want_turns(not (rule.mark or rule.sleeps))
        return rule

    snapshots = iter(snapshots)
    while opening := _opening(snapshots):  # After a silence, the program is taken afresh.
        rule, waiting = adopted(rule_for(opening), opening), deque(opening)
        shot = Shot(rule.rest, rule.mark)
        while snapshot := waiting.popleft() if waiting else next(snapshots, None):
            if len(shot.snapshots) < MOST_SNAPSHOTS or _is_more_than_a_turn(snapshot):
                shot.add(snapshot)
            ends = shot.last is snapshot and rule.ends(shot)
            if _has_outgrown(rule, shot, patient=not (ends or reading.live)):
                rule = adopted(_rule_within(shot), shot.snapshots)
                waiting.extendleft(reversed(shot.snapshots))
                shot = Shot(rule.rest, rule.mark)
            elif ends:
                yield shot
                shot = Shot(rule.rest, rule.mark)
                if snapshot.silent:
                    want_turns(True)
                    break
        if shot.printed or any(snapshot.pause for snapshot in shot.snapshots):
            yield shot


def _opening(snapshots: Iterator[Snapshot]) -> list[Snapshot]:
    opening: list[Snapshot] = []
    signs = cells = 0
    scattered = False
    for snapshot in snapshots:
        if not scattered or _is_more_than_a_turn(snapshot):
            opening.append(snapshot)
        signs, cells = signs + _is_sign(snapshot), cells + snapshot.printed
        if len(opening) == MOST_SNAPSHOTS and not scattered:
            # One frame of scattered cells can fill the opening, so its turns are let go.
            scattered = not ways_back(opening)
        is_full = len(opening) >= MOST_SNAPSHOTS * (1 + scattered) or cells >= MOST_CELLS
        is_long = snapshot.time - opening[0].time >= LONGEST_OPENING
        if signs >= ENOUGH_SIGNS or is_full or is_long or snapshot.silent:
            break
    return opening


def _is_more_than_a_turn(snapshot: Snapshot) -> bool:
    is_an_end = snapshot.silent or snapshot.final
    return bool(snapshot.pause or snapshot.mark or snapshot.began or is_an_end)


def _has_outgrown(rule: Rule, shot: Shot, *, patient: bool) -> bool:
    """Whether the program has changed its ways, so that many frames are running into one."""
    if rule is CAMERA or len(shot.snapshots) < 2:
        return False
    if not rule.mark and shot.homes > ENOUGH_SIGNS:
        return True
    # What runs on at the end of a file may be a shell's, which trimming.py leaves out.
    may_be_closing_text = patient and shot.restarts_on_top and shot.is_one_screenful
    return shot.drawing > LONGEST_DRAWING and not may_be_closing_text


def _rule_within(shot: Shot) -> Rule:
    """One that parts this shot."""
    rule, trial = rule_for(shot.snapshots[:-1]), Shot(shot.rest, shot.mark)
    for snapshot in shot.snapshots[:-1]:
        trial.add(snapshot)
        if rule.ends(trial):
            return rule
    return CAMERA


def _say_if_unsure(rule: Rule, opening: Sequence[Snapshot], reading: Reading) -> None:
    drawn = [snapshot for snapshot in opening if snapshot.printed]
    unmarked = [one for one in drawn[:-1] if not one.mark and (one.pause or one.turn in rule.turns)]
    may_hide_frames = any(one.addressed for one in drawn) and not any(one.mark for one in drawn)
    is_scattered = not rule.turns and any(one.turn is Turn.HIGHER for one in drawn)
    if rule.mark or rule.sleeps or not (unmarked or may_hide_frames or is_scattered):
        return
    advice = "" if reading.timed else "; --run can tell them by their times"
    if is_scattered and not reading.timed:
        raise InputError(
            f"{reading.name} draws its cells in no order, and nothing separates its frames: "
            "erase the screen or sleep before each, and use --run"
        )
    if rule.turns or not reading.timed:
        how = "one ends wherever the drawing goes back"
    else:
        how = f"the screen is taken {1 / GLANCE:g} times a second"
    reading.note(f"nothing marks its frames, so {how}{advice}")
