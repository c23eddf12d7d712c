"""The tiles of a stored lossless picture.

Another FreeType may shade a glyph's edge a little differently, but it does so in every cell of
that glyph. So each tile is learnt where the file first shows it, and must then recur exactly.
"""

from collections.abc import Callable
from functools import cache, cached_property, partial

import numpy as np
from PIL import Image, ImageFilter

from ..formats.job import Job
from ..geometry import Ints, Pixels, distinct
from ..legend import Codes
from ..typeset import shapes
from ..typeset.atlas import drawn_cells, shade_table, title_alpha
from ..typeset.canvas import Canvas, cells_of
from ..typeset.colors import Shape
from ..typeset.reduction import packed, unpacked

PIXEL_SLACK, GLYPH_SLACK = 1 / 3, 1 / 10
"""How far another FreeType may move the coverage of one pixel, and of all the glyphs together."""
PALETTE_SLACK = 2
"""Another Pillow reduces a palette to other colours, and may miss any by twice our worst miss."""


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
        self._shapes = [glyph.shape for glyph in glyphs]
        shades, self._rows = shade_table(glyphs, job.page)
        self._shades = visible(shades)
        self._coverage = cache(job.page.tiles.coverage)
        self._known = np.zeros(len(self._tiles), bool)
        self._moved = 0
        self._title = [*zip(job.page.title, self._rows[len(glyphs) :], strict=True)]
        self._title_alpha = partial(
            title_alpha, levels=job.atlas.levels, one_bit_alpha=job.one_bit_alpha
        )

    @property
    def strayed(self) -> bool:
        """Whether what was learnt adds up to other glyphs, or to fewer edge levels."""
        if not self._moved:
            return False
        theirs, ours = (len(distinct(t[self._known])) for t in (self._tiles, self._atlas.tiles))
        return self._moved > GLYPH_SLACK * self._all_ink or 2 * theirs <= ours

    def error(self, pixels: Pixels, codes: Codes) -> float:
        return float(np.count_nonzero(self._canvas.paint(codes) != pixels))

    def differences(self, codes: Codes, pixels: Pixels) -> tuple[Ints, bool]:
        """The row and column of each wrong cell, and whether anything else is wrong."""
        self._learn_title(pixels)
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
        cell, shape = self._cells[code], self._shapes[code]
        if self._page.tiles.picture(shape) is not None:
            off = abs(unpacked(tile).astype(int) - unpacked(self._tiles[code])).max()
            if off <= PALETTE_SLACK * self._atlas.miss:
                self._tiles[code], self._known[code] = tile, True
            return
        alpha = partial(self._page.tiles.alpha, cell, levels=self._atlas.levels)
        moved = self._moved_by(
            tile, self._tiles[code], self._coverage_of(shape), alpha, self._rows[code]
        )
        if moved is not None and not (shapes.has(cell.character) and self._atlas.exact):
            self._tiles[code], self._known[code] = tile, True
            self._moved += moved

    def _learn_title(self, pixels: Pixels) -> None:
        while self._title:
            line, row = self._title.pop()
            theirs, ours = pixels[line.box.slices], self._backdrop[line.box.slices]
            coverage = line.coverage().astype(int)
            moved = self._moved_by(theirs, ours, coverage, self._title_alpha, row)
            if moved is not None and moved <= GLYPH_SLACK * coverage.sum():
                ours[:] = self._canvas.pixels[line.box.slices] = theirs

    def _moved_by(
        self,
        theirs: Pixels,
        ours: Pixels,
        coverage: Ints,
        alpha: Callable[[Pixels], Pixels],
        row: int,
    ) -> int | None:
        """How far the coverage has moved, if their pixels are our glyph with another edge."""
        slack, differs = _near(coverage) * round(PIXEL_SLACK * 255), theirs != ours
        lowest, own, highest, possible = (
            alpha(moved.clip(0, 255).astype(np.uint8))
            for moved in (coverage - slack, coverage, coverage + slack, np.arange(256))
        )
        shades = unpacked(self._shades[row]).astype(np.int16)
        alphas = distinct(possible).astype(np.int16)
        miss = PALETTE_SLACK * np.where(alphas % 255, self._atlas.miss, self._atlas.solid_miss)

        fits = abs(unpacked(theirs[differs])[:, None] - shades[alphas]).max(axis=-1) <= miss
        fits &= (lowest[differs, None] <= alphas) & (alphas <= highest[differs, None])
        if not fits.any(axis=-1).all():
            return None
        return int(np.where(fits, abs(alphas - own[differs, None]), 255).min(axis=-1).sum())

    def _coverage_of(self, shape: Shape) -> Ints:
        return self._coverage(shape).astype(int)

    @cached_property
    def _all_ink(self) -> int:
        return sum(self._coverage_of(shape).sum() for shape in self._shapes)


def _near(coverage: Ints) -> Pixels:
    """The pixels that have ink, or lie next to one that has."""
    image = Image.fromarray(coverage.astype(np.uint8))
    return np.asarray(image.filter(ImageFilter.MaxFilter(3))) > 0
