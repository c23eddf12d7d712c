"""Reading a video back through ffmpeg.

imageio's reader will not do here, as tests/checking/test_imageio.py shows: it gives no frame its
time, it drops a WebM's alpha, and it reads a damaged file with no error.
"""

import re
from collections.abc import Generator
from fractions import Fraction
from pathlib import Path

import numpy as np

from ..errors import ExportError
from ..formats import avif
from ..formats.ffmpeg import running
from ..formats.job import Job
from ..formats.video import pixel_format
from ..geometry import Pixels

# Each frame comes out once. The options for that have changed between versions; these have not.
EVERY_FRAME = "settb=1,setpts=N -r 1"


def track(job: Job, path: Path) -> tuple[dict[str, object], list[float]]:
    """What the container says that a viewer can see, and the time at which each frame ends."""
    with running(
        [*_input(job, path), *"-map 0 -c copy -f framecrc -".split()], "read it"
    ) as ffmpeg:
        listing = ffmpeg.stdout.read().decode(errors="replace")
    facts = dict(re.findall(r"^#(\w+ \d+): (.*)", listing, re.MULTILINE))
    stream = _stream(job)
    packets = re.findall(rf"^{stream}, *-?\d+, *(-?\d+), *(\d+),", listing, re.MULTILINE)
    if not packets or f"dimensions {stream}" not in facts:
        raise ExportError("it has no frames")
    starts = sorted(int(start) for start, _ in packets)
    last_end = max(int(start) + int(length) for start, length in packets)
    tick = Fraction(facts[f"tb {stream}"])
    traits: dict[str, object] = {
        "size": facts[f"dimensions {stream}"],
        "pixel aspect": facts.get(f"sar {stream}", "0/1").replace("0/1", "1/1"),
        "set of streams": [kind for key, kind in facts.items() if key.startswith("media_type")],
        "number of plays": job.format.counts_plays and avif.plays(path),
    }
    return traits, [float(end * tick) for end in (*starts[1:], last_end)]


def planes(job: Job, path: Path) -> Generator[list[Pixels], None, None]:
    """Each frame as `Planes` paints it, whatever colour space the file is tagged with."""
    width, height = job.size
    step = 2 if job.format.subsampled else 1
    luma, chroma = (height, width), (height // step, width // step)
    shapes, before = [luma, chroma, chroma], "-xerror -err_detect explode"
    if job.page.colors.transparent:
        shapes.append(luma)
        before += " -c:v libvpx-vp9"  # Of ffmpeg's two VP9 decoders, only this one reads alpha.
    after = (
        f"-map 0:{_stream(job)} -vf scale={width}:{height}:out_color_matrix=bt709:out_range=tv,"
        f"{EVERY_FRAME} -pix_fmt {pixel_format(job)} -f rawvideo -"
    )
    ends = np.cumsum([rows * columns for rows, columns in shapes])
    with running([*before.split(), *_input(job, path), *after.split()], "decode it") as ffmpeg:
        while len(data := ffmpeg.stdout.read(ends[-1])) == ends[-1]:
            parts = np.split(np.frombuffer(data, np.uint8), ends[:-1])
            yield [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]


def _input(job: Job, path: Path) -> list[str]:
    # Left to guess, ffmpeg would follow a playlist that is named like a video.
    return ["-f", "webm" if job.format.module == "webm" else "mp4", "-i", f"file:{path}"]


def _stream(job: Job) -> int:
    """An animated AVIF has a still in front of its frames."""
    return int(job.format.module == "avif" and len(job.shown) > 1)
