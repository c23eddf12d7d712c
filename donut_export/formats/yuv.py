"""Video planes painted straight from tiles, which spares ffmpeg a conversion of every frame."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from ..geometry import Pixels
from ..legend import Codes
from ..typeset.atlas import Atlas
from ..typeset.canvas import Canvas, Tiling
from .job import Job

RED_LUMA, BLUE_LUMA = 0.2126, 0.0722  # BT.709


class Planes:
    """Y, U, V and, if the atlas is transparent, A: BT.709, limited range."""

    def __init__(self, job: Job) -> None:
        atlas = job.atlas
        height, width = atlas.backdrop.shape
        padding = (0, job.size[1] - height), (0, job.size[0] - width)
        atlas = replace(atlas, backdrop=np.pad(atlas.backdrop, padding, mode="edge"))
        # A player that ignores alpha shows the colour of clear pixels.
        y, u, v = yuv(np.where(atlas.colors[:, 3:], atlas.colors[:, :3], job.page.colors.page))
        chroma = _Chroma if job.format.subsampled else Canvas.of
        self._planes = [Canvas.of(atlas, y), chroma(atlas, u), chroma(atlas, v)]
        if atlas.transparent:
            self._planes.append(Canvas.of(atlas, atlas.colors[:, 3]))

    def paint(self, codes: Codes) -> list[Pixels]:
        return [plane.paint(codes) for plane in self._planes]


def yuv(colors: Pixels) -> Pixels:
    red, green, blue = colors.T[:3] / 255
    luma = RED_LUMA * red + (1 - RED_LUMA - BLUE_LUMA) * green + BLUE_LUMA * blue
    u, v = (blue - luma) / (1 - BLUE_LUMA), (red - luma) / (1 - RED_LUMA)
    return np.round([16 + 219 * luma, 128 + 112 * u, 128 + 112 * v]).astype(np.uint8)


class _Phase(NamedTuple):
    """Along one axis, the cells that meet the half-size grid of a chroma plane alike."""

    cells: slice
    pixels: slice
    origin: int
    pitch: int


def _phases(origin: int, side: int, count: int) -> Iterator[_Phase]:
    """Cells of an even size all meet it alike. With an odd size, every other one does."""
    period = 1 + side % 2
    for first in range(min(period, count)):
        start = origin + first * side
        if start % 2 < side:
            cells, pixels = slice(first, None, period), slice(start % 2, None, 2)
            yield _Phase(cells, pixels, (start + 1) // 2, period * side // 2)


class _Chroma:
    def __init__(self, atlas: Atlas, values: Pixels) -> None:
        layout = atlas.layout
        self._cells = layout.cells.slices
        self._pixels = values[atlas.backdrop[::2, ::2]]
        tiles = _mean_of_squares(values[atlas.tiles])
        phases = map(_phases, layout.origin, layout.cell, layout.cells.size)
        self._tilings = [
            (
                (y.cells, x.cells),
                Tiling(
                    self._pixels,
                    tiles[:, y.pixels, x.pixels],
                    (x.origin, y.origin),
                    (x.pitch, y.pitch),
                ),
            )
            for x, y in product(*phases)
        ]

    def paint(self, codes: Codes) -> Pixels:
        for cells, tiling in self._tilings:
            tiling.paint(codes[self._cells][cells])
        return self._pixels


def _mean_of_squares(tiles: Pixels) -> Pixels:
    """For each pixel of each tile, the mean of the 2x2 square that starts there."""
    padded = np.pad(tiles.astype(np.uint16), ((0, 0), (0, 1), (0, 1)), mode="edge")
    pairs = padded[:, :-1] + padded[:, 1:]
    return np.asarray((pairs[..., :-1] + pairs[..., 1:] + 2) // 4, np.uint8)
