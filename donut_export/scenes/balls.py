"""Balls that bounce in a box for ever. Lengths are in metres, and y points up."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..clip import NATURAL_FPS
from ..geometry import Box, Floats, Size
from ..legend import BLANK, Cell, Codes, Legend
from .shading import LOWER_HALF, UPPER_HALF

GRAVITY = 9.8
BOX_HEIGHT = 8
CYCLE_SECONDS = 10
FILLS = LOWER_HALF + UPPER_HALF + "G"


class Ball(NamedTuple):
    """Its path is set by whole numbers of trips in a cycle, so every path closes with the cycle."""

    radius: float
    """It is a share of the box's shorter side."""
    bounces: int
    """They are so many that gravity alone would turn it below the ceiling."""
    round_trips: int
    head_start: float
    """How many seconds it has already flown at frame 0."""
    tone: float
    hits_ceiling: bool = False


BALLS = (
    Ball(radius=0.20, bounces=6, round_trips=1, head_start=0.9, tone=0.25),
    Ball(radius=0.16, bounces=5, round_trips=2, head_start=3.1, tone=0.5),
    Ball(radius=0.13, bounces=5, round_trips=3, head_start=6.0, tone=0.75, hits_ceiling=True),
    Ball(radius=0.10, bounces=7, round_trips=2, head_start=1.3, tone=1),
)


@dataclass(frozen=True, kw_only=True)
class Balls:
    OPTIONS: ClassVar[tuple[str, ...]] = ("size",)
    legend: ClassVar = Legend((BLANK, *(Cell(fill, ball.tone) for ball in BALLS for fill in FILLS)))
    notes: ClassVar[tuple[str, ...]] = ()

    size: Size = (80, 22)
    frames_per_cycle: float = CYCLE_SECONDS * NATURAL_FPS

    @property
    def used_cells(self) -> Box:
        return Box(0, 0, *self.size)

    def varied(self, options: Mapping[str, Any]) -> Self:
        return replace(self, size=options.get("size", self.size))

    def cycle(self, fps: float) -> float:
        return CYCLE_SECONDS * fps

    def paced(self, fps: float, loop: int | None) -> Self:
        return replace(self, frames_per_cycle=loop or self.cycle(fps))

    def draw(self, moments: Floats) -> Codes:
        columns, rows = self.size
        half_row = BOX_HEIGHT / (2 * rows)  # Half a cell is a square.
        across = (np.arange(columns) + 0.5) * half_row
        up = BOX_HEIGHT - (np.arange(2 * rows)[:, None] + 0.5) * half_row
        seconds = (moments / self.frames_per_cycle % 1 * CYCLE_SECONDS)[:, None, None]

        halves = np.zeros((len(moments), 2 * rows, columns), self.legend.dtype)
        for number, ball in enumerate(BALLS, start=1):
            x, y, radius = path(ball, columns * half_row, seconds)
            halves[(across - x) ** 2 < radius**2 - (up - y) ** 2] = number
        upper, lower = halves[:, 0::2], halves[:, 1::2]
        fill = np.sign(lower) + 2 * np.sign(upper)
        return np.where(fill, len(FILLS) * (np.maximum(upper, lower) - 1) + fill, 0)


def path(ball: Ball, width: float, seconds: Floats) -> tuple[Floats, Floats, float]:
    """The x and y of a ball's centre in a box this wide, and its radius.

    A wall reflects a velocity V into V - 2(V·N)N, so each leg is the one before it played
    backwards, and time since the last bounce is all that a position depends on.
    """
    radius = ball.radius * min(width, BOX_HEIGHT)
    seconds = seconds + ball.head_start
    x = (width - 2 * radius) * _there_and_back(seconds * ball.round_trips / CYCLE_SECONDS)

    rise_time = CYCLE_SECONDS / ball.bounces / 2
    # Either gravity turns the ball in that time, or it is thrown to meet the ceiling just then.
    to_ceiling = (BOX_HEIGHT - 2 * radius) / rise_time + GRAVITY * rise_time / 2
    launch_speed = to_ceiling if ball.hits_ceiling else GRAVITY * rise_time
    flight = rise_time * _there_and_back(seconds * ball.bounces / CYCLE_SECONDS)
    y = launch_speed * flight - GRAVITY * flight * flight / 2
    return x + radius, y + radius, radius


def _there_and_back(trips: Floats) -> Floats:
    return 1 - abs(trips % 1 * 2 - 1)
