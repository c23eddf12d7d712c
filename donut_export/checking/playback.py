"""Which frame is due when, and whether a file kept to that."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..clip import Leeway
from ..errors import counted
from ..formats.job import Job
from ..formats.timing import LONGEST_LAG
from ..legend import Codes
from .report import Tally

TIMING_SLACK = 0.002
"""Another writer may round a time in seconds to the other millisecond."""
LENGTH_SLACK = 0.006
"""A GIF's running time is rounded to a hundredth of a second."""
PACE_SLACK = 1.5
"""Another run of a program may be so many times as fast, and so have more of its frames skipped."""

Error: TypeAlias = Callable[[Codes], float]
"""How far a file's frame is from these codes."""


def playback(job: Job) -> "Playback | LivePlayback":
    return LivePlayback(job, job.clip.leeway) if job.clip.leeway else Playback(job)


class Playback:
    """Follows a file's frames through those of a job."""

    def __init__(self, job: Job) -> None:
        self._clip = job.shown
        self._due = self._clip.times[1:]
        self._frames = self._clip.frames()
        self._ahead = next(self._frames, None)
        self._position = self._count = 0
        self._end, self._late = 0.0, False

    def next(self, end: float, error: Error) -> tuple[int, Codes] | None:
        """The number and the codes that are due for the file's next frame, which lasts to `end`."""
        self._count, self._end = self._count + 1, end
        number, codes = self._clip.first + self._position, self._ahead
        if codes is None:
            self._position += 1
            return None
        self._advance()
        # Other writers store a run of equal frames as one long frame.
        while self._ahead is not None and self._due[self._position] <= end + TIMING_SLACK:
            if not np.array_equal(self._ahead, codes):
                break
            self._advance()
        self._late |= abs(self._due[self._position - 1] - end) > TIMING_SLACK
        return number, codes

    def judge(self, tally: Tally) -> None:
        if self._position != len(self._clip):
            tally.fault(f"it has {counted(self._count, 'frame')}, not {len(self._clip):,}")
        elif abs(self._end - self._due[-1]) > TIMING_SLACK:
            tally.fault(f"the frame rate differs: it lasts {self._end:g} s, not {self._due[-1]:g}")
        elif self._late:
            tally.fault("the timing of its frames differs")

    def _advance(self) -> None:
        self._ahead, self._position = next(self._frames, None), self._position + 1


class Upcoming(NamedTuple):
    position: int
    codes: Codes
    starts: float
    """The seconds of new pictures that a file has skipped, if it shows this one next."""
    ends: float


class LivePlayback:
    """Follows a file's frames through those of a program, which drew them at another pace.

    A frame may be held for any time, but skipped only where an export would skip it.
    """

    def __init__(self, job: Job, leeway: Leeway) -> None:
        self._job, self._leeway = job, leeway
        self._position, self._codes = -1, np.empty(0, int)
        self._end = self._changed_at = 0.0
        self._has_leapt = self._leapt_too_soon = False
        self._brief = PACE_SLACK * _shortest_frame(job, leeway)
        # At a rate that was asked for, the running time is a whole number of frames.
        self._rounding = float(1 / job.clip.rate) / 2 if job.clip.rate else 0

    def next(self, end: float, error: Error) -> tuple[int, Codes]:
        start, self._end, before = self._end, end, self._codes
        self._leapt_too_soon |= self._has_leapt
        # An export of quick frames may lag behind them, and then leaps to catch up at its end.
        are_quick = self._leeway.delays[max(0, self._position)] <= self._brief
        lag = PACE_SLACK * LONGEST_LAG if are_quick else 0
        frames = self._ahead(self._brief + lag)
        self._position, codes, skipped, _ = min(frames, key=lambda frame: error(frame.codes))
        self._has_leapt, self._codes = skipped > self._brief, codes
        if not np.array_equal(codes, before):
            self._changed_at = start
        return self._job.clip.first + self._position, codes

    def judge(self, tally: Tally) -> None:
        leeway = self._leeway
        tally.remarks.append("its pace is not compared, as a program's own varies")
        gone_by = [one.position for one in self._ahead(self._brief) if one.ends <= self._brief]
        reached = max(gone_by, default=-1) + 1
        has_ended_first = leeway.may_end_first and reached == len(leeway.delays)
        slack = LENGTH_SLACK + self._rounding
        is_short = self._end < leeway.seconds - slack and not has_ended_first
        is_long = self._end > leeway.seconds + slack
        if self._position < 0 or reached < leeway.fewest:
            tally.fault(f"it stops at frame {self._job.clip.first + max(0, self._position)}")
        elif self._leapt_too_soon:
            tally.fault("it skips frames that the program drew")
        elif self._end - self._changed_at < self._job.clip.hold - self._brief:
            tally.fault("its last frame is not held")
        elif leeway.seconds and (is_short or is_long):
            tally.fault(f"it lasts {self._end:g} s, not {leeway.seconds:g}")

    def _ahead(self, seconds: float) -> Iterator[Upcoming]:
        """The frame on the screen, and those that come within so long after it."""
        clip, delays, starts = self._job.clip, self._leeway.delays, 0.0
        on_screen = np.empty(0, int)
        for position in range(max(0, self._position), len(delays)):
            (codes,) = clip.source.draw(np.array([clip.first + position], float))
            if position == self._position:
                on_screen = codes
            ends = starts if np.array_equal(codes, on_screen) else starts + delays[position]
            yield Upcoming(position, codes, starts, ends)
            if (starts := ends) > seconds:
                return


def _shortest_frame(job: Job, leeway: Leeway) -> float:
    """An export skips what lasts less than this many seconds."""
    is_sampled = len(job.clip) != len(leeway.delays) or (job.clip.rate and job.format.picture)
    return float(1 / job.shown.fps) if is_sampled else job.format.shortest_frame
