"""Reading each cell of a video's frame as its nearest glyph.

One wrong glyph is a smaller error than a codec's noise, but noise has no glyph's shape.
"""

import numpy as np

from ..formats.job import Job
from ..formats.yuv import yuv
from ..geometry import Box, Ints, Pixels, distinct
from ..legend import Cell, Codes
from ..typeset.canvas import cells_of


class GlyphReader:
    def __init__(self, job: Job) -> None:
        page, tiles = job.page, job.page.tiles
        self._layout = page.layout
        kinds = [glyph.shape for glyph in page.glyphs]
        places = {kind: place for place, kind in enumerate(dict.fromkeys(kinds))}
        self._shape_of_code = np.array([places[kind] for kind in kinds])
        alphas = [
            tiles.alpha(Cell(kind.character), tiles.coverage(kind), job.atlas.levels)
            for kind in places
        ]
        self._shapes = np.array(alphas, np.float32).reshape(len(places), -1) / 255
        self._squares = np.square(self._shapes).sum(axis=1)

        self.plane = 3 if page.colors.transparent else 0
        """The glyphs' shapes are in the alpha plane if there is one, and else in luma."""
        if page.colors.transparent:
            contrast = np.array([0 if glyph.background else 255 for glyph in page.glyphs])
        else:
            pairs = [(glyph.ink, glyph.background or page.colors.page) for glyph in page.glyphs]
            ink, behind = (
                yuv(np.array(colors))[0].astype(int) for colors in zip(*pairs, strict=True)
            )
            contrast = ink - behind
        legible = abs(contrast) > abs(contrast).max() / 4
        self._gain = np.divide(1, contrast, np.zeros(len(contrast), np.float32), where=legible)

    def misread(self, errors: list[Pixels], codes: Codes, share: float) -> Ints:
        """The cells that have gone this share of the way to another glyph.

        For each: its row, its column, and the two glyphs. Its error is taken out of the planes.
        """
        layout, codes = self._layout, codes[self._layout.cells.slices]
        due = self._shape_of_code[codes].ravel()
        cells = cells_of(errors[self.plane], layout).astype(np.float32, "C").reshape(len(due), -1)
        along = cells @ self._shapes.T * self._gain[codes].reshape(-1, 1)
        along -= np.take_along_axis(along, due[:, None], axis=1)
        # Glyphs that are less than a pixel apart are one glyph to the eye.
        past = along - share * self._distances_from(due).clip(1)
        places = distinct(np.flatnonzero(past > 0) // past.shape[1])

        rows, columns = np.divmod(places, codes.shape[1])
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            box = layout.pixels(Box(column, row, column + 1, row + 1))
            for plane in errors:
                step = len(errors[0]) // len(plane)
                plane[Box(*(side // step for side in box)).slices] = 0
        return np.column_stack([rows, columns, due[places], past[places].argmax(axis=1)])

    def _distances_from(self, due: Ints) -> Pixels:
        """The square of the distance from each of these shapes to every shape."""
        few, places = np.unique_inverse(due)
        overlaps = self._shapes[few] @ self._shapes.T
        return np.asarray(self._squares + self._squares[few, None] - 2 * overlaps)[places]
