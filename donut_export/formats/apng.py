"""Animated PNG. Pillow compresses each changed part as a PNG, whose chunks are relabelled here,
because Pillow's own writer holds every frame in memory.
"""

import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ..typeset.atlas import Atlas
from .flipbook import Step, changed_images, steps_to
from .job import Job, Writing
from .png import png_bytes
from .timing import MILLISECONDS

SIGNATURE = b"\x89PNG\r\n\x1a\n"
TICKS_PER_SECOND = MILLISECONDS.ticks_per_second


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    control = _chunk(b"acTL", struct.pack(">II", len(job.shown), job.clip.plays))
    with destination.open("wb") as file:
        with steps_to(file.write, partial(encode, control=control), job) as sink:
            yield sink
        file.write(_chunk(b"IEND", b""))


def encode(atlas: Atlas, steps: Sequence[Step], control: bytes = b"") -> bytes:
    """The first step brings the file's header with it, and `control` goes in there."""
    parts = []
    for step, box, image in changed_images(atlas, steps):
        chunks = list(_chunks(png_bytes(image)))
        data = b"".join(body for name, body in chunks if name == b"IDAT")
        # The last two bytes say: leave the frame on screen, and replace what lies under it.
        place = struct.pack(">4I2H2x", *box.size, box.left, box.top, step.delay, TICKS_PER_SECOND)
        if step.before is None:
            header = [_chunk(name, body) for name, body in chunks if name not in (b"IDAT", b"IEND")]
            parts += [SIGNATURE, *header, control, _numbered(b"fcTL", 0, place)]
            parts.append(_chunk(b"IDAT", data))
        else:
            parts.append(_numbered(b"fcTL", 2 * step.number - 1, place))
            parts.append(_numbered(b"fdAT", 2 * step.number, data))
    return b"".join(parts)


def _numbered(name: bytes, sequence: int, body: bytes) -> bytes:
    return _chunk(name, sequence.to_bytes(4) + body)


def _chunk(name: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)


def _chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = len(SIGNATURE)
    while start < len(png):
        length, name = struct.unpack_from(">I4s", png, start)
        yield name, png[start + 8 : start + 8 + length]
        start += length + 12
