"""The ways to make a file smaller, as one ladder from the best-looking to the smallest."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, TypeAlias

from ..formats.job import Job
from ..options.settings import Settings

Rung: TypeAlias = dict[str, Any]
"""What it changes: `frames`, `coarse`, or fields of the style."""
Cut: TypeAlias = tuple[float, Rung]
"""The share of the file's good looks that a change keeps, and the change."""

EDGE_LEVELS = 128, 64, 32, 16, 8, 4, 3, 2
RATES = tuple(100 / delay for delay in range(2, 13))
"""Each gives a frame whole centiseconds, so that a GIF does not judder."""
SMOOTH_RATE = 12
"""At this rate a spin still looks like motion."""
SMALLEST_FONT = 7
"""In fewer pixels than this, the characters of a ramp cannot be told apart."""
BLOCK = 8
"""A codec copies blocks of this side. Cells that are made of them cost half as much, or less."""
ROUND_UP_WITHIN = 0.3
"""A cell's height is rounded up to whole blocks if it lacks this share of one, and else down."""
LEAST_SHARE_OF_PICTURE = 0.6
"""Under --resolution, smaller cells than this would leave a picture that is mostly margin."""


def applied(rung: Rung, job: Job) -> Job:
    style = {name: value for name, value in rung.items() if name not in ("frames", "coarse")}
    clip = job.clip.resampled(rung["frames"]) if "frames" in rung else job.clip
    page = job.page.restyled(**style) if style else job.page
    return replace(job, clip=clip, page=page, coarse="coarse" in rung)


def ladder(job: Job, settings: Settings) -> list[Rung]:
    """What the eye hardly sees goes first. Then cell size and rate fall, each by its share."""
    if not (job.format.palette or job.format.lossy):
        return [{}]
    # A budget that the user did not give is a default, and so gives way to the user's options.
    pinned = frozenset() if "max_size" in settings.chosen else settings.chosen
    cuts = [*(_video_cuts if job.format.lossy else _flipbook_cuts)(job, pinned)]
    if not pinned & {"fps", "frames"}:
        cuts = [*_rate_cuts(job, first=settings.preset.lowers_rate_first), *cuts]
    rungs: list[Rung] = [{}]
    for _, change in sorted(cuts, key=lambda cut: -cut[0]):  # In a tie, the rate falls first.
        rungs.append(rungs[-1] | change)
    return rungs


def described(job: Job) -> str:
    tiles = job.page.tiles
    parts = []
    if job.format.palette:
        parts.append(f"{job.atlas.levels} {tiles.LEVELS}")
    if job.coarse:
        parts.append("a coarser quantiser")
    if job.clip.source.legend.is_text:
        parts.append(f"font size {tiles.size / job.page.style.scale:g}")
    return ", ".join([*parts, f"{float(job.shown.fps):.3g} fps"])


def _rate_cuts(job: Job, *, first: bool) -> Iterator[Cut]:
    for rate in RATES:
        frames = round(job.clip.seconds * rate)
        if 1 < frames < len(job.shown):
            is_free = first and rate >= SMOOTH_RATE
            yield 1 if is_free else frames / len(job.shown), {"frames": frames}


def _flipbook_cuts(job: Job, pinned: frozenset[str]) -> Iterator[Cut]:
    tiles = job.page.tiles
    for levels in EDGE_LEVELS:
        if tiles.FEWEST_LEVELS <= levels < job.atlas.levels and "antialias" not in pinned:
            yield 1, {"antialias": levels}
    if not job.page.style.resolution and "font_size" not in pinned:
        for size in range(SMALLEST_FONT, tiles.size):
            # Better coarse pixels than type that is too small to read.
            legible = size >= SMALLEST_FONT * job.page.style.scale or "scale" in pinned
            yield size / tiles.size, {"font_size": size} | ({} if legible else {"scale": 1})


def _video_cuts(job: Job, pinned: frozenset[str]) -> Iterator[Cut]:
    yield 1, {"coarse": True}
    if pinned & {"font_size", "line_height"} or not job.clip.source.legend.is_text:
        return
    tiles, style = job.page.tiles, job.page.style
    across, down = tiles.cell
    for width in range(across - across % BLOCK, 0, -BLOCK):
        height = max(1, int(down * width / across / BLOCK + ROUND_UP_WITHIN)) * BLOCK
        too_small = style.resolution and width < LEAST_SHARE_OF_PICTURE * across
        size = next(n for n in count(1) if type(tiles)(style, n).cell[0] >= width)
        if not too_small and (width, height) != tiles.cell:
            # A smaller picture is easier on the eye than a lower rate.
            change = {"font_size": size, "largest_font": size, "line_height": height / size}
            yield (width / across) ** 0.5, change
