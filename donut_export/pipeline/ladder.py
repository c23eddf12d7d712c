"""The ways to make a file smaller, as one ladder from the best-looking to the smallest."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..formats.job import Job

EDGE_LEVELS = 128, 64, 32, 16, 8, 4, 3, 2
RATES = tuple(100 / delay for delay in range(2, 13))
"""Whole centiseconds a frame, so that a GIF does not judder. The last is the least watchable."""
SMALLEST_FONT = 7


class Rung(NamedTuple):
    levels: int
    font_size: int
    frames: int

    def applied(self, job: Job) -> Job:
        clip = job.clip if self.frames == len(job.clip) else job.clip.resampled(self.frames)
        page = job.page.restyled(antialias=self.levels, font_size=self.font_size)
        return replace(job, clip=clip, page=page)


def flipbook_ladder(job: Job, pinned: frozenset[str]) -> Iterator[Rung]:
    """Edge levels go first. Then font size and frame rate fall together, each by its share."""
    tiles = job.page.tiles
    rung = Rung(job.atlas.levels, tiles.size, len(job.clip))
    yield rung

    for levels in EDGE_LEVELS:
        if tiles.FEWEST_LEVELS <= levels < rung.levels and "antialias" not in pinned:
            yield (rung := rung._replace(levels=levels))

    cuts: list[tuple[float, str, int]] = []
    if not job.page.style.resolution and "font_size" not in pinned:
        sizes = range(SMALLEST_FONT, tiles.size)
        cuts += [(size / tiles.size, "font_size", size) for size in sizes]
    if not pinned & {"fps", "frames"}:
        shown = len(job.shown)
        counts = {round(job.clip.seconds * rate) for rate in RATES}
        cuts += [(count / shown, "frames", count) for count in counts if 1 < count < shown]
    for _, name, value in sorted(cuts, reverse=True):
        yield (rung := rung._replace(**{name: value}))


def described(job: Job) -> str:
    tiles = job.page.tiles
    font_size = f"font size {tiles.size}, " if job.clip.source.legend.is_text else ""
    return f"{job.atlas.levels} {tiles.LEVELS}, {font_size}{float(job.shown.fps):.3g} fps"
