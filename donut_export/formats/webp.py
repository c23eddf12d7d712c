"""Animated lossless WebP. Pillow compresses each changed part as a still, and the container is
packed here, because Pillow's own writer holds every frame in memory and uses one core.
"""

import io
import struct
from collections.abc import Sequence
from contextlib import contextmanager
from pathlib import Path

from PIL import WebPImagePlugin  # noqa: F401  Spares Pillow a search through all its plugins.

from ..errors import ExportError
from ..typeset.atlas import Atlas
from .flipbook import Step, changed_images, steps_to
from .job import Job, Writing

ANIMATED, HAS_ALPHA = 0x02, 0x10
REPLACE_WHAT_IS_UNDER = b"\2"
RIFF_HEADER_BYTES = 12


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    atlas = job.atlas
    width, height = job.size
    features = ANIMATED | HAS_ALPHA if atlas.transparent else ANIMATED
    red, green, blue, alpha = atlas.colors[atlas.tiles[0, 0, 0]].tolist()
    with destination.open("wb") as file:
        file.seek(RIFF_HEADER_BYTES)
        file.write(_chunk(b"VP8X", struct.pack("<I", features) + _uint24s(width - 1, height - 1)))
        file.write(_chunk(b"ANIM", struct.pack("<4BH", blue, green, red, alpha, job.clip.plays)))
        with steps_to(file.write, encode, job) as sink:
            yield sink
        length = file.tell() - 8
        if length >= 2**32 - 8:
            raise ExportError(f"{job.output.name} would pass the 4 GiB that a WebP can hold")
        file.seek(0)
        file.write(struct.pack("<4sI4s", b"RIFF", length, b"WEBP"))


def encode(atlas: Atlas, steps: Sequence[Step]) -> bytes:
    frames = []
    for step, box, image in changed_images(atlas, steps, align=2):
        still = io.BytesIO()
        # In lossless WebP these two set the effort. Any less, and the file grows by a sixth.
        image.save(still, "WEBP", lossless=True, exact=True, method=1, quality=50)
        place = _uint24s(box.left // 2, box.top // 2, image.width - 1, image.height - 1, step.delay)
        bitstream = still.getvalue()[RIFF_HEADER_BYTES:]
        frames.append(_chunk(b"ANMF", place + REPLACE_WHAT_IS_UNDER + bitstream))
    return b"".join(frames)


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack("<4sI", name, len(body)) + body + b"\0" * (len(body) % 2)


def _uint24s(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
