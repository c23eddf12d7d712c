"""Which frame is due when, and whether a file kept to that."""

from collections.abc import Callable

import numpy as np

from ..clip import Clip
from ..errors import counted
from ..formats.job import Job
from ..legend import Codes
from .report import Tally

TIMING_SLACK = 0.002
"""In seconds. Another writer may round a millisecond the other way."""
LOOKAHEAD = 4


class Playback:
    """Follows a file's frames through those of a job."""

    def __init__(self, job: Job) -> None:
        self._clip = job.shown
        self._due = self._clip.times[1:]
        self._frames = self._clip.frames()
        self._ahead = next(self._frames, None)
        self._position = self._count = 0
        self._end, self._late = 0.0, False
        self._live = job.clip if job.clip.live else None

    def next(self, end: float, error: Callable[[Codes], float]) -> tuple[int, Codes] | None:
        """The number and the codes that are due for the file's next frame, which lasts to `end`."""
        self._count, self._end = self._count + 1, end
        if self._live:
            return self._nearest(self._live, error)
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
        if self._live:
            tally.remarks.append("its pace is not compared, as a program's own varies")
            if not self._count or self._position + LOOKAHEAD < len(self._live):
                tally.fault(f"it stops at frame {self._live.first + self._position}")
        elif self._position != len(self._clip):
            tally.fault(f"it has {counted(self._count, 'frame')}, not {len(self._clip):,}")
        elif abs(self._end - self._due[-1]) > TIMING_SLACK:
            tally.fault(f"the frame rate differs: it lasts {self._end:g} s, not {self._due[-1]:g}")
        elif self._late:
            tally.fault("the timing of its frames differs")

    def _advance(self) -> None:
        self._ahead, self._position = next(self._frames, None), self._position + 1

    def _nearest(self, clip: Clip, error: Callable[[Codes], float]) -> tuple[int, Codes]:
        """At another pace a format repeats or drops other frames, so only their order is held."""
        ahead = clip.draw(slice(self._position, self._position + 1 + LOOKAHEAD * (self._count > 1)))
        errors = [error(codes) for codes in ahead]
        step = len(errors) - 1 - int(np.argmin(errors[::-1]))
        self._position += step
        return clip.first + self._position, ahead[step]
