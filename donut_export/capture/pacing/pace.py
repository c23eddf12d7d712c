"""How much of a source is read, and at what pace its frames play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

import numpy as np

from ... import limits
from ...clip import NATURAL_FPS, Clip, exactly, speed_note
from ...errors import InputError
from ...geometry import Floats, median
from ...options.fields import Animation
from ..reading import SLEEP_SHARE, Reading
from ..text_frame import TextFrame

FASTEST_PACE = 100
"""A program that draws more frames a second, and does not sleep, has no pace of its own."""
LONGEST_BURST = 60
"""A program that draws more frames for each rest does not sleep: a busy machine held it up."""
SURE_OF_PACE = 0.2
"""Within this many seconds, many frames may be one burst of a program that sleeps."""
JITTER = 0.25
"""Frames whose times differ by less than this share are evened out."""
SAME_SPEED = 0.05
"""A --fps that is within this share of the source's own is worth no note."""


@dataclass
class Tempo:
    """What the gaps between a program's frames add up to."""

    steps: int = 0
    seconds: float = 0
    rests: int = 0
    """A rest is a gap that is too long for the fastest pace."""
    seconds_at_rest: float = 0

    @classmethod
    def of(cls, gaps: Floats) -> Self:
        tempo = cls()
        for gap in gaps.tolist():
            tempo.add(gap)
        return tempo

    def add(self, gap: float) -> None:
        self.steps, self.seconds = self.steps + 1, self.seconds + gap
        if gap * FASTEST_PACE >= 1:
            self.rests, self.seconds_at_rest = self.rests + 1, self.seconds_at_rest + gap

    @property
    def is_a_pace(self) -> bool:
        rests_often = self.steps <= LONGEST_BURST * self.rests
        sleeps = rests_often and self.seconds_at_rest >= SLEEP_SHARE * self.seconds
        return sleeps or self.steps <= FASTEST_PACE * self.seconds


def seconds_wanted(animation: Animation) -> float:
    """How much of the source's own time to read. With --seamless, a duration is the loop's."""
    return 0 if animation.seamless else float(animation.seconds or 0) * (animation.speed or 1)


def lasting(
    frames: Iterable[tuple[int, TextFrame]], seconds: float
) -> Iterator[tuple[int, TextFrame]]:
    """The frames that play within so many seconds, and at least one more if there is one."""
    tempo, before = Tempo(), None
    for count, (number, frame) in enumerate(frames, start=1):
        yield number, frame
        if frame.shown and before:
            tempo.add(frame.shown[0] - before[0])
        before = frame.shown
        if frame.shown and tempo.is_a_pace:
            has_enough = tempo.seconds >= seconds
        else:
            is_sure = not frame.shown or tempo.seconds >= SURE_OF_PACE
            has_enough = is_sure and count / NATURAL_FPS >= seconds
        if has_enough:
            return


def at_its_own_pace(clip: Clip, times: Floats) -> Clip | None:
    """The times are when each frame came and when the last went. With no pace, it gives None."""
    if len(clip) < 2:
        return clip
    times = np.maximum.accumulate(times) - times[0]
    gaps = np.diff(times[:-1])
    if not Tempo.of(gaps).is_a_pace:
        return None
    # A recording may stop as soon as its last frame is drawn.
    times[-1] = max(times[-1], times[-2] + median(gaps))
    delays = np.diff(times)
    is_steady = (abs(delays / delays.mean() - 1) < JITTER).all()
    return replace(clip, seconds=exactly(times[-1]), starts=None if is_steady else times[:-1])


def as_asked(clip: Clip, animation: Animation, reading: Reading) -> Clip:
    """The clip under --fps, --speed and --duration."""
    if animation.by_fps_alone:
        if reading.timed and abs(animation.rate / clip.fps - 1) > SAME_SPEED:
            reading.note(speed_note(animation.rate, float(clip.fps)))
        return replace(clip, seconds=len(clip) / animation.rate, starts=None)

    clip, wanted = clip.lasting(clip.seconds / exactly(animation.speed or 1)), animation.seconds
    if wanted and animation.seamless:
        clip = clip.lasting(wanted)
    elif wanted and clip.seconds < wanted * Fraction(99, 100):
        reading.note(f"the source ends after {float(clip.seconds):.3g} seconds")
    elif wanted:
        clip = _first_seconds(clip, wanted)
    if clip.seconds > limits.SECONDS and animation.in_seconds:
        raise InputError(f"at this speed it is past the limit of {limits.SECONDS:,} seconds")
    return replace(clip, rate=animation.rate if animation.fps else None)


def _first_seconds(clip: Clip, seconds: Fraction) -> Clip:
    rounding = 1e-6
    clip = clip.head(int(clip.times[:-1].searchsorted(float(seconds) - rounding)))
    is_even = clip.starts is None and abs(clip.seconds - seconds) < rounding
    return replace(clip, seconds=seconds, starts=None if is_even else clip.times[:-1])
