"""The text format: rows padded to the grid's width, in UTF-8, each ended by LF."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..clip import Batch, Clip
from .job import Job, Writing


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    def to_files(batch: Batch) -> None:
        for number, text in _texts(job.clip, batch):
            (destination / str(number)).write_bytes(text.encode())

    if job.output.pattern:
        yield to_files
    else:
        with destination.open("wb") as file:
            yield lambda batch: file.write(dump(job.clip, batch))


def dump(clip: Clip, batch: Batch) -> bytes:
    return "".join(f"-- frame {number} --\n{text}" for number, text in _texts(clip, batch)).encode()


def _texts(clip: Clip, batch: Batch) -> Iterator[tuple[int, str]]:
    return enumerate(map(clip.source.legend.text, batch.codes), clip.first + batch.positions.start)
