"""Painting: copying each cell's tile to its place in the picture."""

import math
from typing import Any

import numpy as np
from PIL import Image

from ..geometry import Pixels, Size
from ..legend import Codes
from .atlas import Atlas
from .layout import Layout
from .reduction import PALETTE_SIZE


def strips(tiles: Pixels) -> Pixels:
    """Tiles with each row as one opaque item, which NumPy copies far faster than its bytes."""
    rows = np.ascontiguousarray(tiles).reshape(*tiles.shape[:2], math.prod(tiles.shape[2:]))
    return rows.view(f"V{rows.shape[2] * rows.itemsize}")[..., 0]


def slots(pixels: Pixels, like: Pixels, grid: Size, origin: tuple[int, int], pitch: Size) -> Pixels:
    """A view of the pixels in which [row, column] is the place for one of these strips' tiles."""
    down, across = pixels.strides[:2]
    return np.ndarray(
        shape=(grid[1], grid[0], like.shape[1]),
        dtype=like.dtype,
        buffer=pixels,
        offset=origin[1] * down + origin[0] * across,
        strides=(pitch[1] * down, pitch[0] * across, down),
    )


def cells_of(pixels: Pixels, layout: Layout) -> Pixels:
    """A view of a picture in which [row, column] is the tile of that cell."""
    (columns, rows), (width, height) = layout.cells.size, layout.cell
    return pixels[layout.grid.slices].reshape(rows, height, columns, width).swapaxes(1, 2)


class Canvas:
    """Some cells of a frame as tiles in some pixels. It repaints only those that have changed."""

    def __init__(
        self, layout: Layout, tiles: Pixels, backdrop: Pixels, every: Size = (1, 1)
    ) -> None:
        """`every` skips columns and rows."""
        self.pixels, self._layout, self._strips = backdrop, layout, strips(tiles)
        left, top, right, bottom = layout.cells
        self._cells = slice(top, bottom, every[1]), slice(left, right, every[0])
        self._shown: Codes | None = None

    @staticmethod
    def of(atlas: Atlas, values: Pixels) -> "Canvas":
        """A canvas that stores each of the atlas's colours as its row of `values`."""
        return Canvas(atlas.layout, values[atlas.tiles], values[atlas.backdrop])

    def paint(self, codes: Codes) -> Pixels:
        """The picture of a frame. The next call paints over it."""
        codes, layout = codes[self._cells], self._layout
        rows, columns = codes.shape
        cells = slots(self.pixels, self._strips, (columns, rows), layout.origin, layout.cell)
        changed: Any = ... if self._shown is None else np.nonzero(codes != self._shown)
        cells[changed] = self._strips.take(codes[changed], axis=0)
        self._shown = codes
        return self.pixels


class ImageCanvas(Canvas):
    """A canvas for Pillow: in palette indices if the colours allow, else in RGB or RGBA."""

    def __init__(self, atlas: Atlas) -> None:
        self.mode = "RGBA" if atlas.transparent else "RGB"
        colors = atlas.colors[:, : len(self.mode)]
        self._palette = colors.tobytes() if len(colors) <= PALETTE_SIZE else None
        values = np.arange(len(colors), dtype=np.uint8) if self._palette else colors
        super().__init__(atlas.layout, values[atlas.tiles], values[atlas.backdrop])

    def image(self, pixels: Pixels) -> Image.Image:
        """Painted pixels, or a part of them, as an image of their own."""
        image = Image.fromarray(pixels.copy())
        if self._palette:
            image.putpalette(self._palette, self.mode)
        return image
