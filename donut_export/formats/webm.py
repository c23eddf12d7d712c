"""VP9 in WebM, with alpha where the background is transparent."""

from contextlib import AbstractContextManager
from pathlib import Path

from .job import Job, Sink
from .video import encoding
from .yuv import faintness


def write(job: Job, destination: Path) -> AbstractContextManager[Sink]:
    quantiser = round(39 - 10 * faintness(job.page))  # About ten steps halve it.
    return encoding(
        job,
        destination,
        "-c:v libvpx-vp9 -deadline realtime -cpu-used 5 -tune-content screen "
        f"-crf {quantiser} -b:v 0 -threads 2 -f webm",
    )
