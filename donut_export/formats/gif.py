"""GIF89a with one global palette. Pillow does the LZW; the few blocks around it are packed here,
because Pillow's own writer holds every frame in memory and rounds each delay on its own.
"""

import struct
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from PIL import Image, ImageFile

from ..geometry import Box, Pixels
from ..typeset.atlas import Atlas
from ..typeset.canvas import Canvas, slots, strips
from .flipbook import Step, steps_to
from .job import Job, Writing

CLEAR = 0
"""The transparent index. The atlas's colours follow it."""
LEAVE_ON_SCREEN, ERASE_AFTERWARDS = 1, 2

Picture: TypeAlias = tuple[Box, Pixels]


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    with destination.open("wb") as file:
        file.write(_header(job.atlas, job.clip.plays))
        with steps_to(file.write, encode, job) as sink:
            yield sink
        file.write(b";")


def encode(atlas: Atlas, steps: Sequence[Step]) -> bytes:
    pictures = _whole_pictures(atlas, steps) if atlas.transparent else _patches(atlas, steps)
    disposal = ERASE_AFTERWARDS if atlas.transparent else LEAVE_ON_SCREEN
    # Pillow releases the GIL only while it encodes into a real file.
    with tempfile.TemporaryFile() as file:
        for step, (box, pixels) in zip(steps, pictures, strict=True):
            has_clear = atlas.transparent or step.before is not None
            file.write(
                struct.pack("<3sBHBx", b"!\xf9\4", disposal << 2 | has_clear, step.delay, CLEAR)
            )
            file.write(struct.pack("<c4Hx", b",", box.left, box.top, *box.size))
            _write_lzw(file, pixels)
        file.seek(0)
        return file.read()


def _header(atlas: Atlas, plays: int) -> bytes:
    bits = len(atlas.colors).bit_length()
    background = atlas.colors[atlas.tiles[0, 0, 0]]
    palette = np.vstack([background, atlas.colors])[:, :3].tobytes().ljust(3 << bits, b"\0")
    header = (
        struct.pack("<6s2HBBx", b"GIF89a", *atlas.layout.size, 0xF0 | bits - 1, CLEAR) + palette
    )
    if plays == 1:
        return header
    # The count is of repeats after the first play, and 0 is for ever.
    return header + struct.pack("<16sHx", b"!\xff\x0bNETSCAPE2.0\3\1", max(0, plays - 1))


def _write_lzw(file: IO[bytes], pixels: Pixels) -> None:
    bits = max(2, int(pixels.max()).bit_length())  # Short codes make the file 4% smaller.
    image = Image.fromarray(pixels)
    file.write(bytes([bits]))
    # What Pillow's own plugins call. Its public writers fix the code size at 8 bits.
    ImageFile._save(image, file, [ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))])
    file.write(b"\0")


def _indices(atlas: Atlas) -> Pixels:
    return np.where(atlas.colors[:, 3], np.arange(len(atlas.colors)) + 1, CLEAR).astype(np.uint8)


def _whole_pictures(atlas: Atlas, steps: Sequence[Step]) -> Iterator[Picture]:
    """All that is visible in each frame: a GIF can uncover the page only by erasing a frame."""
    canvas = Canvas.of(atlas, _indices(atlas))
    for step in steps:
        pixels = canvas.paint(step.after)
        box = Box(0, 0, *atlas.layout.size) if step.before is None else Box.around(pixels)
        yield box, pixels[box.slices]


def _patches(atlas: Atlas, steps: Sequence[Step]) -> Iterator[Picture]:
    """The cells that changed in each frame, clear wherever the old picture can stay."""
    if steps[0].before is None:
        yield from _whole_pictures(atlas, steps[:1])
    layout = atlas.layout
    moves = [(step.before, step.after) for step in steps if step.before is not None]
    if not moves:
        return
    before, after = np.array(moves)[(..., *layout.cells.slices)].swapaxes(0, 1)
    changed = before != after

    count = len(atlas.tiles)
    pairs, pair_of_cell = np.unique_inverse(before[changed].astype(int) * count + after[changed])
    tiles = _indices(atlas)[atlas.tiles]
    repaints = strips(_repaints(tiles[pairs // count], tiles[pairs % count]))

    ends = np.count_nonzero(changed, axis=(1, 2)).cumsum()
    for cells, cell_pairs in zip(changed, np.split(pair_of_cell, ends[:-1]), strict=True):
        part = Box.around(cells)
        box = layout.pixels(part)
        pixels = np.zeros(box.size[::-1], np.uint8)
        places = slots(pixels, repaints, part.size, (0, 0), layout.cell)
        places[cells[part.slices]] = repaints.take(cell_pairs, axis=0)
        yield box, pixels


def _repaints(old: Pixels, new: Pixels) -> Pixels:
    """In each row of a tile, the run from its first changed pixel to its last.

    Unbroken runs repeat more often than scattered pixels do, so LZW packs them better.
    """
    differs = old != new
    from_first = np.logical_or.accumulate(differs, axis=2)
    to_last = np.logical_or.accumulate(differs[..., ::-1], axis=2)[..., ::-1]
    return np.where(from_first & to_last, new, CLEAR)
