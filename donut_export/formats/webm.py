"""VP9 in WebM, with alpha where the background is transparent."""

from contextlib import AbstractContextManager
from pathlib import Path

from .job import Job, Sink
from .video import encoding, quantiser


def write(job: Job, destination: Path) -> AbstractContextManager[Sink]:
    crf = quantiser(job, usual=39, coarse=44, halving=10)
    return encoding(
        job,
        destination,
        "-c:v libvpx-vp9 -deadline realtime -cpu-used 5 -tune-content screen "
        f"-crf {crf} -b:v 0 -threads 2 -f webm",
    )
