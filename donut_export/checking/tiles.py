"""The tiles of a stored lossless picture.

Another FreeType may shade a glyph's edge a little differently, but it does so in every cell of
that glyph. So each tile is learnt where the file first shows it, and must then recur exactly.
"""

from functools import cache, cached_property

import numpy as np
from PIL import Image, ImageFilter

from ..formats.job import Job
from ..geometry import Ints, Pixels
from ..legend import Cell, Codes
from ..typeset import shapes
from ..typeset.atlas import drawn_cells, shade_table
from ..typeset.canvas import Canvas, cells_of
from ..typeset.palette import packed, unpacked

PIXEL_SLACK, GLYPH_SLACK = 1 / 3, 1 / 10
"""How far another FreeType may move the coverage of one pixel, and of all the glyphs together."""


def visible(rgba: Pixels) -> Pixels:
    """Each colour as one number, which is 0 for all that are clear."""
    return np.asarray(packed(rgba) * (rgba[..., 3] > 0))


class StoredTiles:
    def __init__(self, job: Job) -> None:
        self._page, self._atlas, self._layout = job.page, job.atlas, job.page.layout
        colors = visible(job.atlas.colors)
        self._tiles, self._backdrop = colors[job.atlas.tiles], colors[job.atlas.backdrop]
        self._canvas = Canvas(self._layout, self._tiles, self._backdrop.copy())
        self._cells, glyphs = drawn_cells(job.page, job.atlas.levels)
        shades, self._row_of_code = shade_table(glyphs, job.page.colors)
        self._shades = visible(shades)
        self._coverage = cache(job.page.tiles.coverage)
        self._known = np.zeros(len(self._tiles), bool)
        self._moved = 0

    @property
    def strayed(self) -> bool:
        """Whether what was learnt adds up to other glyphs, or to fewer edge levels."""
        if not self._moved:
            return False
        theirs, ours = (len(np.unique(t[self._known])) for t in (self._tiles, self._atlas.tiles))
        return self._moved > GLYPH_SLACK * self._all_ink or 2 * theirs <= ours

    def error(self, pixels: Pixels, codes: Codes) -> float:
        return float(np.count_nonzero(self._canvas.paint(codes) != pixels))

    def differences(self, codes: Codes, pixels: Pixels) -> tuple[Ints, bool]:
        """The row and column of each wrong cell, and whether anything else is wrong."""
        due = codes[self._layout.cells.slices]
        differs = self._canvas.paint(codes) != pixels
        if not differs.any():
            self._known[due] = True
            return np.empty((0, 2), int), False

        cells = cells_of(pixels, self._layout)
        wrong = np.asarray(cells_of(differs, self._layout).any(axis=(2, 3)))
        self._known[due[~wrong]] = True
        if new := set(due[~self._known[due]].tolist()):
            for code in new:
                self._learn(code, cells[due == code][0])
            self._canvas = Canvas(self._layout, self._tiles, self._backdrop.copy())
            wrong[wrong] = (cells[wrong] != self._tiles[due[wrong]]).any(axis=(1, 2))
        differs[self._layout.grid.slices] = False
        return np.argwhere(wrong), bool(differs.any())

    def has_other_colors(self, pixels: Pixels) -> bool:
        return not np.isin(pixels, np.r_[self._shades.ravel(), visible(self._atlas.colors)]).all()

    def _learn(self, code: int, tile: Pixels) -> None:
        """Take the tile for this code's, if it is our glyph with its edge a little off."""
        cell = self._cells[code]
        coverage = self._coverage_of(cell)
        slack = 0 if shapes.has(cell.character) else _near(coverage) * round(PIXEL_SLACK * 255)
        lowest, ours, highest, possible = (
            self._page.tiles.alpha(cell, moved.clip(0, 255).astype(np.uint8), self._atlas.levels)
            for moved in (coverage - slack, coverage, coverage + slack, np.arange(256))
        )
        shades = unpacked(self._shades[self._row_of_code[code]]).astype(int)
        # Where a palette was reduced, another Pillow may miss each colour by as much again.
        miss = 0 if self._atlas.exact else 2 * abs(unpacked(self._tiles[code]) - shades[ours]).max()

        alphas = np.unique_counts(possible).values.astype(int)
        fits = abs(unpacked(tile)[..., None, :] - shades[alphas]).max(axis=-1) <= miss
        fits &= (lowest[..., None] <= alphas) & (alphas <= highest[..., None])
        if fits.any(axis=-1).all():
            self._moved += np.where(fits, abs(alphas - ours[..., None]), 255).min(axis=-1).sum()
            self._tiles[code], self._known[code] = tile, True

    def _coverage_of(self, cell: Cell) -> Ints:
        return self._coverage(Cell(cell.character, bold=cell.bold)).astype(int)

    @cached_property
    def _all_ink(self) -> int:
        return sum(self._coverage_of(cell).sum() for cell in self._cells)


def _near(coverage: Ints) -> Pixels:
    """The pixels that have ink, or lie next to one that has."""
    image = Image.fromarray(coverage.astype(np.uint8))
    return np.asarray(image.filter(ImageFilter.MaxFilter(3))) > 0
