"""Fitting a clip's pace to what a format can hold. The running time is always kept."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ..clip import Clip
from ..geometry import Ints, median

LONGEST_DELAY = 60_000
"""GIF and APNG count the ticks of a delay in 16 bits."""
LONGEST_LAG = 0.1
"""A frame that cannot be shown within this many seconds of its time is dropped."""
SLOWEST_VIDEO, FASTEST_VIDEO = 10, 60
"""Frames of uneven pace become a video of so many frames a second."""


@dataclass(frozen=True)
class Clock:
    """How a flipbook counts time. Browsers play a delay of 10 ms or less as 100 ms."""

    ticks_per_second: int
    shortest_delay: int

    def __call__(self, clip: Clip) -> Clip:
        """The frames that can be shown, each starting on a tick."""
        clip = clip.held()
        per_second, shortest = self.ticks_per_second, self.shortest_delay
        ticks = max(shortest, round(clip.seconds * per_second))
        if clip.starts is None:
            # Each start comes from the total, so rounding never adds up.
            steps: Ints = np.arange(min(len(clip), ticks // shortest))
            positions, starts = steps * len(clip) // len(steps), steps * ticks // len(steps)
        else:
            positions, starts = self._spaced((clip.starts * per_second).round().astype(int), ticks)
        positions, starts = _with_pauses_split(positions, starts, ticks)
        return replace(
            clip,
            moments=clip.moments[positions],
            starts=starts / per_second,
            seconds=Fraction(ticks, per_second),
        )

    def delays(self, clip: Clip) -> Ints:
        """The ticks that each frame lasts, in a clip that is fitted to this clock."""
        return np.asarray(np.diff(clip.times * self.ticks_per_second).round(), int)

    def _spaced(self, due: Ints, ticks: int) -> tuple[Ints, Ints]:
        shown: dict[int, int] = {}
        free, lag = 0, LONGEST_LAG * self.ticks_per_second
        for position, tick in enumerate(due.tolist()):
            start = min(max(tick, free), ticks - self.shortest_delay)
            if free <= start <= tick + lag:
                free = start + self.shortest_delay
            else:  # It takes the place of the one before, so that a pause holds the right frame.
                start = free - self.shortest_delay
            shown[start] = position
        return np.array(list(shown.values())), np.array(list(shown))


MILLISECONDS, CENTISECONDS = Clock(1000, 11), Clock(100, 2)


def evenly(clip: Clip) -> Clip:
    """The clip at one rate, as players expect of a video. A pause repeats its frame."""
    clip = _at_one_rate(clip)
    moments = np.pad(clip.moments, (0, round(clip.hold * clip.fps)), mode="edge")
    return replace(clip, moments=moments, seconds=len(moments) / clip.fps, hold=Fraction(0))


def _at_one_rate(clip: Clip) -> Clip:
    if clip.starts is None:
        return clip
    usual = max(median(np.diff(clip.times)), 1 / FASTEST_VIDEO)
    rate = max(1, round(usual * SLOWEST_VIDEO)) / usual
    count = max(1, round(clip.seconds * rate))
    if count < len(clip):
        return clip.resampled(count)
    # Every frame gets a place of its own, as near to its time as the others allow.
    steps = np.arange(len(clip))
    waits = np.maximum.accumulate((clip.starts * rate).round() - steps).clip(0, count - len(clip))
    holds = np.diff(steps + waits.astype(int), append=count)
    return replace(clip, moments=clip.moments.repeat(holds), starts=None)


def _with_pauses_split(positions: Ints, starts: Ints, ticks: int) -> tuple[Ints, Ints]:
    delays = np.diff(starts, append=ticks)
    if delays.max() <= LONGEST_DELAY:
        return positions, starts
    parts = -(-delays // LONGEST_DELAY)
    within = np.concatenate([np.arange(n) * d // n for n, d in zip(parts, delays, strict=True)])
    return positions.repeat(parts), starts.repeat(parts) + within
