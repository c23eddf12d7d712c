"""What the video formats share: planes of YUV, piped to ffmpeg."""

import math
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ..clip import Batch
from ..geometry import Box, spelled
from .ffmpeg import running
from .job import Job, Writing
from .yuv import Planes, yuv

# Untagged video is taken for BT.601, and shown in the wrong colours. The filter tags it in every
# ffmpeg; the output options for that have changed between versions.
COLOR_TAGS = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
REPRODUCIBLE = "-fflags +bitexact -flags:v +bitexact -map_metadata -1"
SHORT_VIDEO, KEY_INTERVAL = 20, 10
"""A video of more seconds has a key frame every so many, so that a player can seek in it."""
USUAL_CONTRAST = 188
"""The default look's ink and page are this far apart in luma."""


@contextmanager
def encoding(job: Job, destination: Path, codec_options: str) -> Writing:
    (width, height), part = job.size, _moving_part(job)
    filters = COLOR_TAGS
    if part.size != job.size:
        borders = f"{part.left}:{width - part.right}:{part.top}:{height - part.bottom}"
        filters += f",pad={width}:{height}:{part.left}:{part.top},fillborders={borders}:smear"
    siting = "-chroma_sample_location center" if job.format.subsampled else ""
    options = (
        f"-y -f rawvideo -pixel_format {pixel_format(job)} -video_size {spelled(part.size)} "
        f"-framerate {job.shown.fps.limit_denominator(100_000)} -i pipe:0 "
        f"-vf {filters} {REPRODUCIBLE} -g {_key_interval(job)} {siting} {codec_options}"
    )
    # "file:" keeps a name such as take:1.mp4 from being read as a protocol.
    with running([*options.split(), f"file:{destination}"], f"write {job.output.name}") as ffmpeg:
        planes = Planes(job)

        def sink(batch: Batch) -> None:
            for codes in batch.codes:
                for plane in planes.paint(codes):
                    within = Box(*(side * len(plane) // height for side in part))
                    ffmpeg.feed(np.ascontiguousarray(plane[within.slices]).data)

        yield sink


def pixel_format(job: Job) -> str:
    planes = "yuva" if job.page.colors.transparent else "yuv"
    return f"{planes}{420 if job.format.subsampled else 444}p"


def quantiser(job: Job, usual: int, coarse: int, halving: int) -> int:
    """Faint glyphs need a finer quantiser, or they are lost. `halving` steps halve the codec's."""
    colors, contrast = job.page.colors, USUAL_CONTRAST
    if not colors.transparent:
        inks = [glyph.ink for glyph in job.page.glyphs]
        luma = yuv(np.array([colors.page, *inks]))[0].astype(int)
        contrast = np.median(abs(luma[1:] - luma[0])).clip(USUAL_CONTRAST / 4, USUAL_CONTRAST)
    return round((coarse if job.coarse else usual) + halving * math.log2(contrast / USUAL_CONTRAST))


def _key_interval(job: Job) -> int:
    clip = job.shown
    return len(clip) + 1 if clip.seconds <= SHORT_VIDEO else max(1, int(KEY_INTERVAL * clip.fps))


def _moving_part(job: Job) -> Box:
    """All that is piped: ffmpeg can spread a plain margin far faster than it can read one."""
    layout, (width, height) = job.page.layout, job.size
    if job.page.style.titled or layout.title_bar or any(g.background for g in job.page.glyphs):
        return Box(0, 0, width, height)
    used = layout.cells if job.page.style.crop else job.clip.source.used_cells
    left, top, right, bottom = layout.pixels(used.moved(-layout.cells.left, -layout.cells.top))
    # It takes in two pixels of the margin, on the even grid of 4:2:0.
    left, top = (side - side % 2 - 2 for side in (left, top))
    right, bottom = (side + side % 2 + 2 for side in (right, bottom))
    return Box(max(0, left), max(0, top), min(width, right), min(height, bottom))
