"""What the video formats share: planes of YUV, piped to ffmpeg."""

from contextlib import contextmanager
from pathlib import Path

from ..clip import Batch
from .ffmpeg import running
from .job import Job, Writing
from .yuv import Planes

# Untagged video is taken for BT.601, and shown in the wrong colours. The filter tags it in every
# ffmpeg; the output options for that have changed between versions.
COLOR_TAGS = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
REPRODUCIBLE = "-fflags +bitexact -flags:v +bitexact -map_metadata -1"


@contextmanager
def encoding(job: Job, destination: Path, codec_options: str) -> Writing:
    options = (
        f"-y -f rawvideo -pixel_format {pixel_format(job)} -video_size {job.size[0]}x{job.size[1]} "
        f"-framerate {job.shown.fps.limit_denominator(10_000)} -i pipe:0 "
        f"-vf {COLOR_TAGS} {REPRODUCIBLE} {codec_options}"
    )
    # "file:" keeps a name such as take:1.mp4 from being read as a protocol.
    with running([*options.split(), f"file:{destination}"], f"write {job.output.name}") as ffmpeg:
        planes = Planes(job)

        def sink(batch: Batch) -> None:
            for codes in batch.codes:
                for plane in planes.paint(codes):
                    ffmpeg.feed(plane.data)

        yield sink


def pixel_format(job: Job) -> str:
    return "yuva420p" if job.page.colors.transparent else "yuv420p"
