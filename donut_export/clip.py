"""A clip is a lazy, timed run of frames from one source."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, Protocol, Self, TypeAlias

import numpy as np

from .geometry import Box, Floats, Ints, Size
from .legend import Codes, Legend
from .paths import Identity

NATURAL_FPS = 25
"""The rate at which a scene, or frames with no pace of their own, move at their natural speed."""

SHORTEST_CLIP = Fraction(1, 1000)

# A batch spreads NumPy's cost per call over many frames, and still fits the processor's cache.
BATCH_FRAMES, BATCH_CELLS = 32, 2**18

Progress: TypeAlias = Callable[[int, int], object]
"""Called with the frames done and the frames in all."""


def exactly(number: float) -> Fraction:
    """29.97 as 2997/100, and 29.970029... as 30000/1001."""
    return Fraction(number).limit_denominator(10_000)


def speed_note(fps: Fraction, natural: float) -> str:
    return (
        f"--fps alone makes it {float(fps / natural):.3g} times as fast; --speed 1 keeps its speed"
    )


class Source(Hashable, Protocol):
    """Where frames come from: a scene, or a recording of the user's own."""

    @property
    def size(self) -> Size: ...

    @property
    def legend(self) -> Legend: ...

    @property
    def used_cells(self) -> Box:
        """A box that no frame reaches out of."""

    def draw(self, moments: Floats) -> Codes:
        """The frames at these moments. Moment k is frame k; fractions lie between frames."""


class Drawing:
    """One frame's codes, with the source that drew them."""

    def __init__(self, codes: Codes, source: Source) -> None:
        self.codes, self.source = codes, source


class Batch(NamedTuple):
    positions: range
    """The frames' places in their clip, from 0."""
    codes: Codes


class Leeway(NamedTuple):
    """What a file must hold of a program's frames, at whatever pace the program drew them."""

    delays: Floats
    """The least that each frame lasts, in seconds."""
    fewest: int
    """How many of the frames it must reach."""
    seconds: float
    """Its running time, or 0 if that is the program's own."""
    may_end_first: bool
    """Whether a file that reaches the last frame may be shorter than that."""
    others: Callable[[], Iterable["Clip"]]
    """The clips of runs that fitted more frames into the time, or fewer."""


@dataclass(frozen=True, eq=False)
class Clip:
    source: Source
    moments: Floats
    """What each frame shows of the source."""
    seconds: Fraction
    """The running time of one play."""
    first: int = 0
    """The first frame's number."""
    plays: int = 0
    hold: Fraction = Fraction(0)
    """How much longer the last frame is shown. It is no part of `seconds` until `held` adds it."""
    starts: Floats | None = None
    """When each frame comes, if they do not share the running time evenly."""
    rate: Fraction | None = None
    """The rate at which pictures and video sample it, if they do not show each frame once."""
    notes: tuple[str, ...] = ()
    """Where it departs from what was asked."""
    files_read: tuple[tuple[Identity, str], ...] = ()
    """Each file that the frames came from, and the option that named it."""
    leeway: Leeway | None = None
    """It is set for a check, if its pace is that of a running program."""

    def __len__(self) -> int:
        return len(self.moments)

    @property
    def numbers(self) -> range:
        return range(self.first, self.first + len(self))

    @property
    def fps(self) -> Fraction:
        return len(self) / self.seconds

    @property
    def times(self) -> Floats:
        """When each frame comes, and when the last one goes."""
        if self.starts is None:
            return np.linspace(0, float(self.seconds), len(self) + 1)
        return np.append(self.starts, float(self.seconds))

    def draw(self, positions: slice | list[int] | Ints) -> Codes:
        # Once glibc has freed a block this large, it keeps smaller ones for reuse. Until then it
        # hands every temporary back to the system, and faulting them in triples the time.
        np.empty(2**23, np.uint8)
        return self.source.draw(self.moments[positions])

    def batches(self) -> Iterator[Batch]:
        columns, rows = self.source.size
        length = max(1, min(BATCH_FRAMES, BATCH_CELLS // (columns * rows)))
        for first in range(0, len(self), length):
            part = slice(first, first + length)
            yield Batch(range(len(self))[part], self.draw(part))

    def frames(self) -> Iterator[Codes]:
        for batch in self.batches():
            yield from batch.codes

    def head(self, count: int = 1) -> Self:
        return self.part(range(count))

    def part(self, positions: range) -> Self:
        """A clip of just these frames, which follow one another."""
        start, stop = positions.start, positions.stop
        part = replace(self, moments=self.moments[start:stop], first=self.first + start)
        if self.starts is None:
            return replace(part, seconds=len(positions) / self.fps)
        times = self.times[start : stop + 1] - self.times[start]
        return replace(part, seconds=max(exactly(times[-1]), SHORTEST_CLIP), starts=times[:-1])

    def held(self) -> Self:
        """The same clip, with its hold as a part of its last frame's time."""
        if not self.hold:
            return self
        seconds = self.seconds + self.hold
        return replace(self, seconds=seconds, starts=self.times[:-1], hold=Fraction(0))

    def lasting(self, seconds: Fraction) -> Self:
        """The same frames, faster or slower."""
        starts = None if self.starts is None else self.starts * float(seconds / self.seconds)
        return replace(self, seconds=seconds, starts=starts)

    def resampled(self, count: int) -> Self:
        """The same motion in the same time, in this many even frames. A loop stays closed."""
        steps = np.arange(count)
        moments: Floats
        if self.starts is None:
            moments = np.interp(steps * len(self) / count, np.arange(len(self)), self.moments)
        else:
            middles = (steps + 0.5) * float(self.seconds / count)
            moments = self.moments[self.starts.searchsorted(middles, "right") - 1]
        if self.hold:  # The frame that is held must not be one that is skipped.
            moments[-1] = self.moments[-1]
        return replace(self, moments=moments, starts=None, rate=None)
