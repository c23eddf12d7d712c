"""PNG: a still of the first frame, or one file per frame."""

import io
from collections.abc import Sequence
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from ..legend import Codes
from ..typeset.canvas import ImageCanvas
from .job import Job, Writing
from .workers import in_order


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    atlas = job.atlas

    def save(frames: Sequence[tuple[int, Codes]]) -> None:
        canvas = ImageCanvas(atlas)
        for position, codes in frames:
            file = destination / str(job.clip.first + position) if job.output.pattern else None
            (file or destination).write_bytes(png_bytes(canvas.image(canvas.paint(codes))))

    with in_order(save, lambda _: None, job.size) as submit:
        yield lambda batch: submit(list(zip(*batch, strict=True)))


def png_bytes(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=5)
    return file.getvalue()
