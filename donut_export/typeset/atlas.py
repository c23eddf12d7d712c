"""The atlas: one tile of pixels for each cell code, and the backdrop that the tiles stand on."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PIL import Image

from ..geometry import Ints, Pixels, distinct
from ..legend import Cell
from ..themes import RGB
from .colors import Glyph, Shape
from .layout import Layout
from .page import Page
from .reduction import PALETTE_SIZE, packed, reduced, unpacked
from .tiles import as_alpha, stepped
from .window import draw_window, stretch

TITLE_LEVELS = 16
HALFTONE = np.array([[1, 5], [7, 3]]) * 32


@dataclass(frozen=True, eq=False)
class Atlas:
    """Tiles and backdrop hold indices into `colors`, so any format is one look-up away."""

    colors: Pixels
    """They are in RGBA, and those of the tiles come first."""
    tiles: Pixels
    backdrop: Pixels
    layout: Layout
    levels: int
    solid: Ints
    """The colours that are no edge's: the page's, and each ink and background."""
    miss: int = 0
    """The furthest that any colour is from the one asked for, in any channel."""
    solid_miss: int = 0
    """The furthest that any solid colour is."""

    @property
    def exact(self) -> bool:
        return not self.miss

    @property
    def transparent(self) -> bool:
        return bool(self.colors[self.tiles[0, 0, 0], 3] < 255)


@lru_cache(maxsize=4)  # Outputs share a page, and so do the frames that Python code asks for.
def make_atlas(page: Page, levels: int, one_bit_alpha: bool = False) -> Atlas:
    cells, glyphs = drawn_cells(page, levels)
    alpha = _alphas(page, cells, glyphs, levels)
    shades, rows = shade_table(glyphs, page)
    row_of_code, row_of_line = rows[: len(glyphs)], rows[len(glyphs) :]
    clear = shades[row_of_code[0], 0]

    window = clear[None, None]
    if page.layout.title_bar:
        window = draw_window(page.layout.title_bar, page.colors).copy()
    if one_bit_alpha:
        over_page = [glyph.background is None for glyph in glyphs]
        alpha[over_page], window[..., 3] = _halftone(alpha[over_page]), _halftone(window[..., 3])
    window = packed(np.where(window[..., 3:], window, clear))

    shades, in_tiles = packed(shades), (row_of_code[:, None, None], alpha)
    used = np.zeros(shades.shape, bool)
    used[in_tiles] = True
    pictures = {
        code: overlaid(shades[row_of_code[code], alpha[code]], picture, one_bit_alpha)
        for code, glyph in enumerate(glyphs)
        if (picture := page.tiles.picture(glyph.shape)) is not None
    }
    tile_colors = distinct(np.concatenate([shades[used], *pictures.values()], axis=None))
    title = [
        overlaid(
            shades[row, title_alpha(line.coverage(), levels, one_bit_alpha)],
            line.picture(),
            one_bit_alpha,
        )
        for line, row in zip(page.title, row_of_line, strict=True)
    ]
    others = distinct(np.concatenate([window, *title], axis=None))
    colors = np.r_[tile_colors, np.setdiff1d(others, tile_colors, assume_unique=True)]
    order = colors.argsort()

    def indices(pixels: Pixels) -> Pixels:
        places = order.take(colors.searchsorted(pixels, sorter=order), mode="clip")
        return np.asarray(places, np.min_scalar_type(len(colors)))

    index_of_shade = np.zeros(shades.shape, np.min_scalar_type(len(colors)))
    index_of_shade[used] = indices(shades[used])
    solid = distinct(index_of_shade[:, ::255][used[:, ::255]])
    backdrop = stretch(indices(window), page.layout)
    for line, pixels in zip(page.title, title, strict=True):
        backdrop[line.box.slices] = indices(pixels)
    tiles = index_of_shade[in_tiles]
    for code, pixels in pictures.items():
        tiles[code] = indices(pixels)
    return Atlas(unpacked(colors), tiles, backdrop, page.layout, levels, solid)


@lru_cache(maxsize=4)
def make_paletted_atlas(page: Page, levels: int, one_bit_alpha: bool) -> Atlas:
    """The atlas in one palette.

    A gradient's few inks stay exact at every edge, in fewer levels. Cells with colours of their
    own can have too many for that, so they keep their levels and share the edges' colours.
    """

    def overflows(levels: int) -> bool:
        return len(make_atlas(page, levels, one_bit_alpha).colors) > PALETTE_SIZE

    gradient = page.colors.plain or all(cell.ink is cell.background is None for cell in page.cells)
    if gradient and overflows(levels) and not page.has_emoji:
        levels = 2 + bisect(range(3, levels), False, key=overflows)
    atlas = make_atlas(page, levels, one_bit_alpha)
    if not overflows(levels):
        return atlas
    colors, index = reduced(atlas.colors, atlas.solid, page=atlas.tiles[0, 0, 0])
    misses = abs(colors[index].astype(int) - atlas.colors).max(axis=1)
    return replace(
        atlas,
        colors=colors,
        tiles=index[atlas.tiles],
        backdrop=index[atlas.backdrop],
        solid=index[atlas.solid],
        solid_miss=int(misses[atlas.solid].max()),
        miss=int(misses.max()),
    )


def drawn_cells(page: Page, levels: int) -> tuple[Sequence[Cell], list[Glyph]]:
    """Each cell in the tone that it is drawn in, and its glyph."""
    cells = page.tiles.banded(page.cells, levels)
    return cells, page.glyphs if cells is page.cells else page.colors.glyphs(cells, page.style.bold)


def _alphas(page: Page, cells: Sequence[Cell], glyphs: Sequence[Glyph], levels: int) -> Pixels:
    """The alpha of each cell. Many differ only in their colours, and share one."""
    kinds = [(glyph.shape, cell.tone) for cell, glyph in zip(cells, glyphs, strict=True)]
    places = {kind: place for place, kind in enumerate(dict.fromkeys(kinds))}
    tiles = page.tiles
    alphas = [
        tiles.alpha(Cell(shape.character, tone), tiles.coverage(shape), levels)
        for shape, tone in places
    ]
    return np.array(alphas)[[places[kind] for kind in kinds]]


def overlaid(pixels: Pixels, picture: Pixels | None, one_bit_alpha: bool) -> Pixels:
    """Packed pixels, with any picture in RGBA on top of them."""
    if picture is None:
        return pixels
    below, above = Image.fromarray(unpacked(pixels)), Image.fromarray(picture)
    both = np.array(Image.alpha_composite(below, above))
    if one_bit_alpha:
        both[..., 3] = 255 * (both[..., 3] > 127)
    return np.where(both[..., 3], packed(both), pixels)


def title_alpha(coverage: Pixels, levels: int, one_bit_alpha: bool) -> Pixels:
    """Large type shows its steps, and is stored only once, so it gets more levels."""
    return as_alpha(stepped(coverage / 255, 2 if one_bit_alpha else max(levels, TITLE_LEVELS)))


def shade_table(glyphs: Sequence[Glyph], page: Page) -> tuple[Pixels, Ints]:
    """A row of RGBA, from alpha 0 to 255, for each ink on each background.

    Also the row of each glyph, and then of each line of the title.
    """
    colors = page.colors
    glyphs = [*glyphs, *(Glyph(Shape(""), line.ink, None) for line in page.title)]
    rows: dict[tuple[RGB, RGB | None], int] = {}
    row_of_glyph = [
        rows.setdefault((glyph.ink, glyph.background or colors.background), len(rows))
        for glyph in glyphs
    ]
    inks = np.array([ink for ink, _ in rows], np.uint16)[:, None]
    backgrounds = np.array([background or ink for ink, background in rows], np.uint16)[:, None]
    alpha = np.arange(256, dtype=np.uint16)[:, None]

    shades = np.full((len(rows), 256, 4), 255, np.uint8)
    shades[..., :3] = (inks * alpha + backgrounds * (255 - alpha) + 127) // 255
    over_nothing = [background is None for _, background in rows]
    shades[over_nothing, :, 3:] = alpha
    # Scaling mixes in the colour of clear pixels; the text's own leaves no fringe.
    shades[over_nothing, 0, :3] = colors.inks([0.5])
    return shades, np.array(row_of_glyph)


def _halftone(alpha: Pixels) -> Pixels:
    """With one bit of alpha, shades such as ▒ become patterns, as they are in a font."""
    rows, columns = np.indices(alpha.shape[-2:])
    return np.asarray(255 * (alpha >= HALFTONE[rows % 2, columns % 2]))
