"""Cutting snapshots into shots.

The rule is chosen from the opening of the output, and again only if the program outgrows it.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...errors import InputError
from ..reading import Reading
from ..snapshots.snapshot import GLANCE, LONGEST_DRAWING, Snapshot, Turn
from .rule import CAMERA, MOST_SNAPSHOTS, Rule, is_sign, rule_for, ways_back
from .shots import Shot

ENOUGH_SIGNS = 12
"""Six rests or marks tell the rule nearly as well as this many, and more tell it no better."""
LONGEST_OPENING = 3
"""A slow program is not waited for longer than this many seconds."""
MOST_CELLS = 2**21
"""An opening holds no more printed cells than this, so that memory stays flat."""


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
        signs, cells = signs + is_sign(snapshot), cells + snapshot.printed
        if len(opening) == MOST_SNAPSHOTS and not scattered:
            # One frame of scattered cells can fill the opening, so its turns are let go.
            scattered = not ways_back(opening)
        room = 2 * MOST_SNAPSHOTS if scattered else MOST_SNAPSHOTS
        is_full = len(opening) >= room or cells >= MOST_CELLS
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
    """A rule that parts this shot."""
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
