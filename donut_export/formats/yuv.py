"""Video planes painted straight from tiles, which spares ffmpeg a conversion of every frame."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from ..geometry import Pixels
from ..legend import Codes
from ..typeset.atlas import Atlas
from ..typeset.canvas import Canvas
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

        chroma = _halved if job.format.subsampled else _whole
        planes = [_whole(atlas, y), chroma(atlas, u), chroma(atlas, v)]
        if atlas.transparent:
            planes.append(_whole(atlas, atlas.colors[:, 3]))
        self._pixels = [pixels for pixels, _ in planes]
        self._canvases = [canvas for _, canvases in planes for canvas in canvases]

    def paint(self, codes: Codes) -> list[Pixels]:
        for canvas in self._canvases:
            canvas.paint(codes)
        return self._pixels


def yuv(colors: Pixels) -> Pixels:
    red, green, blue = colors.T[:3] / 255
    luma = RED_LUMA * red + (1 - RED_LUMA - BLUE_LUMA) * green + BLUE_LUMA * blue
    u, v = (blue - luma) / (1 - BLUE_LUMA), (red - luma) / (1 - RED_LUMA)
    return np.round([16 + 219 * luma, 128 + 112 * u, 128 + 112 * v]).astype(np.uint8)


def _whole(atlas: Atlas, values: Pixels) -> tuple[Pixels, list[Canvas]]:
    canvas = Canvas.of(atlas, values)
    return canvas.pixels, [canvas]


def _halved(atlas: Atlas, values: Pixels) -> tuple[Pixels, list[Canvas]]:
    """A plane of half the size each way.

    Cells of an even size all meet its grid alike. With an odd size every other one does, so up to
    four canvases share its pixels.
    """
    layout, pixels = atlas.layout, values[atlas.backdrop[::2, ::2]]
    tiles, (width, height) = _mean_of_squares(values[atlas.tiles]), layout.cell
    every = 1 + width % 2, 1 + height % 2

    def phases(axis: int) -> Iterator[tuple[int, int]]:
        """The first of the cells that meet it alike, and the pixel at which that starts."""
        for first in range(min(every[axis], layout.cells.size[axis])):
            yield layout.cells[axis] + first, layout.origin[axis] + first * layout.cell[axis]

    canvases = []
    for (left, x), (top, y) in product(phases(0), phases(1)):
        part = replace(
            layout,
            cells=layout.cells._replace(left=left, top=top),
            cell=(every[0] * width // 2, every[1] * height // 2),
            origin=((x + 1) // 2, (y + 1) // 2),
        )
        if (halves := tiles[:, y % 2 :: 2, x % 2 :: 2]).size:
            canvases.append(Canvas(part, halves, pixels, every))
    return pixels, canvases


def _mean_of_squares(tiles: Pixels) -> Pixels:
    """For each pixel of each tile, the mean of the 2x2 square that starts there."""
    padded = np.pad(tiles.astype(np.uint16), ((0, 0), (0, 1), (0, 1)), mode="edge")
    pairs = padded[:, :-1] + padded[:, 1:]
    return np.asarray((pairs[..., :-1] + pairs[..., 1:] + 2) // 4, np.uint8)
