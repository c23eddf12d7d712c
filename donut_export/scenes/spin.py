"""The two angles of a torus over time, and how long they take to come round together."""

import math
from array import array
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from ..geometry import Floats

MOST_TURNS = 10
"""A cycle is cut to this many turns of the faster angle, by rounding the ratio of the two."""


@dataclass(frozen=True)
class Spin:
    steps: tuple[float, float] = (0.04, 0.02)
    """Radians per frame about the x axis and the z axis."""
    first: tuple[float, float] | None = None
    """The angles of frame 0, if they are not those of the torus at rest."""
    loop: int | None = None
    """If set, the steps are stretched to make exactly one cycle in this many frames."""

    @cached_property
    def turns(self) -> tuple[int, int]:
        """The whole turns that each angle makes in one cycle."""
        fastest = max(map(abs, self.steps))
        if not fastest:
            return 0, 0
        a, b = (Fraction(step / fastest).limit_denominator(MOST_TURNS) for step in self.steps)
        common = a.denominator * b.denominator
        return int(a * common), int(b * common)

    @property
    def cycle(self) -> float:
        """The frames in one cycle."""
        fastest = max(map(abs, self.steps))
        return math.tau * max(map(abs, self.turns)) / fastest if fastest else 1

    @property
    def rounded(self) -> tuple[float, float]:
        """The steps that come round together in one cycle."""
        a, b = self.turns
        return math.tau * a / self.cycle, math.tau * b / self.cycle

    def angles(self, moments: Floats, *, like_c: bool = False) -> list[Floats]:
        """`a` and `b` at each moment."""
        first, steps = self.first or (0, 0), self.steps
        if self.loop:
            a, b = self.turns
            moments = moments % self.loop
            steps = math.tau * a / self.loop, math.tau * b / self.loop
        elif like_c:
            return [float_sums(*pair, moments) for pair in zip(first, steps, strict=True)]
        return [start + moments * step for start, step in zip(first, steps, strict=True)]


def float_sums(first: float, step: float, counts: Floats) -> Floats:
    """`first` and so many steps, as a C `float` adds them up: rounding after every addition.

    The rounding shows in donut.c's frames, so `count * step` will not do.
    """
    whole = counts.astype(int)
    sums: Floats = _sums(first, step, 1 << int(whole.max()).bit_length())[whole] + counts % 1 * step
    return sums


def steps_below(limit: float, step: float) -> Floats:
    """The values of `for (float i = 0; i < limit; i += step)`."""
    sums = float_sums(0, step, np.arange(limit // abs(step) + 2))
    return sums[abs(sums) < limit].astype(np.float32)


@lru_cache(maxsize=8)
def _sums(first: float, step: float, count: int) -> Floats:
    sums = array("f", [first])
    for _ in range(count):
        sums.append(sums[-1] + step)
    return np.asarray(sums)
