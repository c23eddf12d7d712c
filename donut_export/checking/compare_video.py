"""Comparing video.

No two encoders give the same pixels, so the stored file and a fresh one are both measured against
the frames that they should show. The fresh one tells how much error is only the codec's.
"""

from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ..errors import ExportError, InputError
from ..formats.job import Job
from ..formats.yuv import Planes
from ..geometry import Ints, Pixels
from ..legend import Codes
from . import decoding
from .compare_files import Comparison
from .nearest_glyph import GlyphReader
from .playback import LivePlayback, Playback, playback
from .report import Difference, Tally

NOISE_MARGIN = 3
"""How many times the fresh file's error another encoder may leave."""
NOISE_FRAMES = 150
"""So many frames of the fresh file are enough to measure its error."""
HALFWAY, MOST_OF_THE_WAY = 1 / 2, 2 / 3
"""Noise can tip a cell just past halfway to a near twin, so a wrong one has to go further."""
INK_SLACK = 0.025
"""How far the ink's colour may be off, as a share of its contrast with the page."""
BLOCKS = 2, 4, 8, 16, 32, 64
"""Noise cancels in the mean of a block, and damage does not: the larger, the fainter it shows."""
INK_BLOCK = 3
"""The ink's colour is measured in blocks of this one of the sizes."""
INK_AREA = BLOCKS[INK_BLOCK] ** 2


def comparison(job: Job, tally: Tally) -> Comparison:
    def compare(first: int, fresh: Path, path: Path) -> None:
        wanted, ends = decoding.track(job, fresh)
        stride = 1 + len(job.shown) // NOISE_FRAMES
        noise = _measured(job, fresh, ends, Playback(job), share=HALFWAY, stride=stride)
        try:
            (traits, ends), player = decoding.track(job, path), playback(job)
            if (size := traits["size"]) != wanted["size"]:
                raise InputError(f"{path} is {size}, not {wanted['size']}")
            errors = _measured(job, path, ends, player, share=MOST_OF_THE_WAY, stride=1)
        except ExportError as error:  # ffmpeg has read the fresh file, so this one is at fault.
            raise InputError(f"it is cut or corrupt ({error})") from error

        _judge(job, path, errors, noise, tally)
        player.judge(tally)
        tally.compare_traits(traits, wanted)

    return compare


@dataclass
class _Errors:
    """How a file is off, frame by frame."""

    numbers: list[int] = field(default_factory=list)
    misread: list[Ints] = field(default_factory=list)
    """See `GlyphReader.misread`."""
    peaks: list[Pixels] = field(default_factory=list)
    """The largest mean error, in each plane and each size of block."""
    ink: Pixels = field(default_factory=lambda: np.zeros(()))
    """In each plane, the sum of the error times the ink under it."""
    weight: float = 1


def _measured(
    job: Job,
    path: Path,
    ends: list[float],
    player: Playback | LivePlayback,
    *,
    share: float,
    stride: int,
) -> _Errors:
    ideal, reader, errors = Planes(job), GlyphReader(job), _Errors()
    with closing(decoding.planes(job, path)) as frames:
        for place, planes in enumerate(frames):

            def distance(codes: Codes, luma: Pixels = planes[0]) -> float:
                return float(abs(ideal.paint(codes)[0].astype(np.int16) - luma).sum())

            due = player.next(ends[min(place, len(ends) - 1)], distance)
            if not due or place % stride:
                continue
            number, codes = due
            wanted = ideal.paint(codes)
            off = [np.subtract(*pair, dtype=np.int16) for pair in zip(planes, wanted, strict=True)]
            misread = reader.misread(off, codes, share)
            sums = [_block_sums(plane, job.size[0] // plane.shape[1]) for plane in off]
            ink = _block_sums(wanted[reader.plane].astype(np.int16), 1)[INK_BLOCK] / INK_AREA
            ink -= ink.mean()

            errors.numbers.append(number)
            errors.misread.append(misread)
            errors.peaks.append(np.array([[max(s.max(), -s.min()) for s in row] for row in sums]))
            errors.ink = errors.ink + [np.vdot(row[INK_BLOCK] / INK_AREA, ink) for row in sums]
            errors.weight += float(np.vdot(ink, ink))
    return errors


def _judge(job: Job, path: Path, errors: _Errors, noise: _Errors, tally: Tally) -> None:
    # Where the codec itself cannot tell two small glyphs apart, nor can a viewer.
    confused = {frozenset(pair) for cells in noise.misread for pair in cells[:, 2:].tolist()}
    areas = np.square(BLOCKS)
    allowed = NOISE_MARGIN * np.maximum(np.max(noise.peaks, axis=0), areas)
    shown = job.page.layout.cells
    for number, misread, peaks in zip(errors.numbers, errors.misread, errors.peaks, strict=True):
        wrong = [cell for cell in misread.tolist() if frozenset(cell[2:]) not in confused]
        if tally.add(path, number, len(wrong)):
            tally.locate(path, number, shown.top + wrong[0][0], shown.left + wrong[0][1])
        elif (peaks > allowed).any():
            if all(difference.cells for difference in tally.differences):
                tally.fault(f"its picture differs, first in frame {number}")
            tally.differences.append(Difference(str(path), number, None))

    by_chance = allowed[:, INK_BLOCK] / INK_AREA / errors.weight**0.5
    if (abs(errors.ink / errors.weight - noise.ink / noise.weight) > INK_SLACK + by_chance).any():
        tally.fault("the colours differ")


def _block_sums(plane: Pixels, step: int) -> list[Pixels]:
    """The sums for each size of block. A sample of the plane stands for `step` pixels each way."""
    sums = [plane * step**2] if step > 1 else []
    while len(sums) < len(BLOCKS):
        plane = sums[-1] if sums else plane
        if len(sums) == INK_BLOCK:  # Larger sums would overflow 16 bits.
            plane = plane.astype(np.int32)
        if plane.shape[0] % 2 or plane.shape[1] % 2:
            plane = np.pad(plane, [(0, side % 2) for side in plane.shape], "edge")
        rows = plane[::2] + plane[1::2]
        sums.append(rows[:, ::2] + rows[:, 1::2])
    return sums
