"""H.264 in MP4, tuned for glyphs that jump by whole cells."""

from contextlib import contextmanager
from pathlib import Path

from .h264_levels import raise_to_bit_rate
from .job import Job, Writing
from .video import encoding, quantiser


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    large = job.size[0] * job.size[1] > 2**20
    x264 = {
        # Nearly every block is a copy from a cell or two away in a recent frame, so the search
        # is wide and whole-pixel, and what smooths natural video is off.
        "me": "umh",
        "merange": min(max(2 * job.page.layout.cell[1], 16), 128),
        "subme": 0,
        "ref": 3 if large else 4,
        "partitions": "p8x8",
        "8x8dct": 0,
        "bframes": 0,
        "psy": 0,
        "weightp": 0,
        "no-deblock": 1,
        # Later frames copy their glyphs from the key frame, so it is worth keeping sharp.
        "ipratio": 4,
        "scenecut": 0,
        "chromaloc": 1,  # Centre-sited.
        # With the fixed thread count, this gives the same bytes on any machine.
        "cpu-independent": 1,
    }
    parameters = ":".join(f"{name}={value}" for name, value in x264.items())
    qp = quantiser(job, usual=29, coarse=35, halving=6)
    options = (
        f"-c:v libx264 -preset veryfast -qp {qp} -threads {4 if large else 2} "
        f"-x264-params {parameters} -movflags +faststart -f mp4"
    )
    with encoding(job, destination, options) as sink:
        yield sink
    raise_to_bit_rate(destination, job.shown.fps)
