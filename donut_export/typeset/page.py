"""A style applied to one source: its cells, its tiles and its layout."""

from bisect import bisect
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from .. import limits
from ..clip import Source
from ..errors import InputError
from ..geometry import Box, Size, spelled
from ..legend import Cell
from .colors import Colors, Glyph, is_light
from .layout import Layout
from .style import Style

if TYPE_CHECKING:
    from .tiles import Tiles


@dataclass(frozen=True, eq=False)
class Page:
    source: Source
    style: Style

    @property
    def colors(self) -> Colors:
        return self.style.colors

    @property
    def cells(self) -> tuple[Cell, ...]:
        legend = self.source.legend
        return (is_light(self.colors.page) and legend.on_light) or legend.cells

    @cached_property
    def glyphs(self) -> list[Glyph]:
        return self.colors.glyphs(self.cells, self.style.bold)

    @cached_property
    def tiles(self) -> "Tiles":
        style = self.style
        tiles = self._maker(
            style, self._largest_size(style.resolution) if style.resolution else None
        )
        if style.widest and not style.resolution and self._around(tiles).size[0] > style.widest:
            tiles = self._maker(style, self._largest_size((style.widest, limits.PICTURE_SIDE)))
        tiles.require(self.source.legend)
        return tiles

    @cached_property
    def layout(self) -> Layout:
        layout, room = self._around(self.tiles), self.style.resolution
        if room and not layout.fits(room):
            raise InputError(
                f"--resolution {spelled(room)} is too small for {spelled(layout.cells.size)} "
                f"cells, which need {spelled(layout.size)}: raise it, or lower --size"
                + ("" if self.style.crop else ", or add --crop")
            )
        layout = layout.grown_to(room or layout.size)
        if max(layout.size) > limits.PICTURE_SIDE:
            raise InputError(
                f"the picture would be {spelled(layout.size)}, past the limit of "
                f"{limits.PICTURE_SIDE} pixels a side: lower --size, --font-size or --padding"
            )
        if len(self.cells) * layout.cell[0] * layout.cell[1] > limits.ATLAS_PIXELS:
            raise InputError(
                f"{len(self.cells):,} different cells of {spelled(layout.cell)} pixels are past "
                f"the limit of {limits.ATLAS_PIXELS:,} pixels in all: make the cells smaller"
            )
        return layout

    def restyled(self, **changes: object) -> Self:
        return replace(self, style=replace(self.style, **changes))  # type: ignore[arg-type]

    def _largest_size(self, room: Size) -> int:
        """The largest size of tiles whose picture fits; the smallest if none does."""

        def overflows(size: int) -> bool:
            return not self._around(self._maker(self.style, size)).fits(room)

        sizes = range(self._maker.SMALLEST, 2 * min(room) + limits.SMALLEST_FONT + 1)
        return sizes[max(0, bisect(sizes, False, key=overflows) - 1)]

    @property
    def _maker(self) -> type["Tiles"]:
        from .tiles import Squares, Type  # Text needs no Pillow.

        return Type if self.source.legend.is_text else Squares

    @cached_property
    def _shown(self) -> Box:
        return self.source.used_cells if self.style.crop else Box(0, 0, *self.source.size)

    def _around(self, tiles: "Tiles") -> Layout:
        title_bar = 2 * tiles.em if self.style.window else 0
        return Layout.around(self._shown, tiles.cell, self.style.padding, title_bar)
