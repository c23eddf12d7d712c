"""Animated AVIF. It is 4:4:4, because halving the colour's resolution washes out thin glyphs."""

import math
from contextlib import AbstractContextManager
from pathlib import Path

from .job import Job, Sink
from .video import encoding, quantiser


def write(job: Job, destination: Path) -> AbstractContextManager[Sink]:
    # Below -cpu-used 7 the file is smaller, but only because it takes one glyph for another.
    crf = quantiser(job, usual=42, coarse=44, halving=6)
    return encoding(
        job,
        destination,
        "-c:v libaom-av1 -usage realtime -cpu-used 7 -aom-params tune-content=screen "
        f"-crf {crf} -b:v 0 -threads 2 -loop {job.clip.plays} -f avif",
    )


def plays(path: Path) -> int | None:
    """How often the track's length holds that of its one edit; 0 for ever, None for a still."""
    with path.open("rb") as file:
        head = file.read(2**12)
    if b"tkhd" not in head or b"elst" not in head:
        return None
    track, edits = (head[head.index(name) + 4 :] for name in (b"tkhd", b"elst"))
    # Version 1 of either box has times of 8 bytes, and version 0 of 4.
    length = int.from_bytes(track[28:36] if track[0] else track[20:24])
    once = int.from_bytes(edits[8:16] if edits[0] else edits[8:12])
    repeats, is_endless = edits[3] & 1, length >= 2**32 - 1
    if not repeats:
        return 1
    return 0 if is_endless else math.ceil(length / max(1, once))
