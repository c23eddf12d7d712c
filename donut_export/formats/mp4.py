"""H.264 in MP4, tuned for glyphs that jump by whole cells."""

from contextlib import AbstractContextManager
from pathlib import Path

from .job import Job, Sink
from .video import encoding
from .yuv import faintness


def write(job: Job, destination: Path) -> AbstractContextManager[Sink]:
    x264 = {
        # Nearly every block is a copy from a cell or two away in a recent frame, so the search
        # is wide and whole-pixel, and what smooths natural video is off.
        "me": "umh",
        "merange": min(max(2 * job.page.layout.cell[1], 16), 128),
        "subme": 0,
        "ref": 4,  # As many as a level 4 player holds at 1080p.
        "partitions": "p8x8",
        "8x8dct": 0,
        "bframes": 0,
        "psy": 0,
        "weightp": 0,
        "no-deblock": 1,
        # Later frames copy their glyphs from the key frame, so it is worth keeping sharp.
        "ipratio": 4,
        "scenecut": 0,
        "keyint": 500,
        # With the fixed thread count, this gives the same bytes on any machine.
        "cpu-independent": 1,
    }
    parameters = ":".join(f"{name}={value}" for name, value in x264.items())
    quantiser = round(29 - 6 * faintness(job.page))  # Six steps halve it.
    return encoding(
        job,
        destination,
        f"-c:v libx264 -preset veryfast -qp {quantiser} -threads 2 -x264-params {parameters} "
        "-movflags +faststart -f mp4",
    )
