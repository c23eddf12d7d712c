"""A style applied to one source: its cells, its tiles, its title and its layout."""

from bisect import bisect
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from .. import limits
from ..clip import Source
from ..errors import InputError
from ..geometry import Box, Size, spelled
from ..legend import Cell
from .colors import Colors, Glyph, is_light, legible
from .layout import CLEARLY_LONGER, Layout, is_wide, room_for_cells
from .style import Style

if TYPE_CHECKING:
    from .tiles import Tiles
    from .title import Line

LEAST_TITLE_HEIGHT, LEAST_WIDTH_BESIDE, LEAST_WIDTH_UNDER = 6, 30, 12
"""A picture that has no set size gives its title at least this room, in font sizes."""


@dataclass(frozen=True, eq=False)
class Page:
    source: Source
    style: Style
    shown: Box | None = None
    """The cells that --crop keeps, if not all those that the source can use."""

    @cached_property
    def colors(self) -> Colors:
        return self.style.colors(self.source.legend.theme)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        legend = self.source.legend
        if legend.on_light:
            return legend.on_light if is_light(self.colors.page) else legend.cells
        return legible(legend.cells, self.colors.page) if self.style.is_of_a_pair else legend.cells

    @cached_property
    def glyphs(self) -> list[Glyph]:
        return self.colors.glyphs(self.cells, self.style.bold)

    @cached_property
    def tiles(self) -> "Tiles":
        style = self.style
        if style.resolution:
            tiles = self._largest(room_for_cells(style.resolution, titled=style.titled))
        else:
            tiles = self._maker(style)
            column = room_for_cells((style.widest, 0), titled=style.titled)[0], limits.PICTURE_SIDE
            if style.widest and self._around(tiles).size[0] > column[0]:
                tiles = self._largest(column)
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
        if self.style.titled:
            lines, gap, beside = self._title
            block = max(line.box.right for line in lines), lines[-1].box.bottom
            layout = layout.with_title(block, gap, beside=beside, margin=self._title_margin)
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

    @property
    def title(self) -> list["Line"]:
        """Its lines, in their places in the picture."""
        lines = self._title[0] if self.style.titled else []
        return [line._replace(box=line.box.moved(*self.layout.title)) for line in lines]

    @property
    def fonts(self) -> set[Path]:
        """The fonts that its cells and its title are set in."""
        return {*self.tiles.files, *(span.font for line in self.title for span in line.spans)}

    @property
    def has_emoji(self) -> bool:
        from .fonts import color_size  # Text needs no Pillow.

        return any(map(color_size, self.fonts))

    def restyled(self, **changes: Any) -> Self:
        return replace(self, style=replace(self.style, **changes))

    @cached_property
    def _title(self) -> tuple[list["Line"], int, bool]:
        """The lines, their gap from the cells, and whether they stand beside those."""
        from .title import set_title  # Text needs no Pillow.

        bare, style = self._around(self.tiles), self.style
        (width, height), em = bare.grid.size, self.tiles.em
        margins = bare.size[0] - width, bare.size[1] - height
        if style.resolution:
            picture, beside = style.resolution, is_wide(style.resolution)
        elif beside := height < CLEARLY_LONGER * width:
            tall = max(height, LEAST_TITLE_HEIGHT * em)
            wide = max(3 * tall // 2, LEAST_WIDTH_BESIDE * em)
            picture = style.widest or bare.size[0] + wide, tall + margins[1]
        else:
            tall = max(height // 2, LEAST_TITLE_HEIGHT * em)
            picture = max(bare.size[0], LEAST_WIDTH_UNDER * em), bare.size[1] + tall
        across, down = picture[0] - margins[0], picture[1] - margins[1]

        # These proportions were set by eye, so that the title and the cells weigh about the same.
        gap, margin = min(across, down) // (8 if beside else 16), self._title_margin
        if beside:  # The donut's own outline leaves it more air than its cells show.
            room = across - width - 3 * gap // 2 - margin, down - 2 * margin
            largest = min(down * 0.3, across / 12)
        else:
            room, largest = (across - 2 * margin, down - height - gap - margin), across / 7
        return set_title(style, self.colors, room, largest, centred=not beside), gap, beside

    @property
    def _title_margin(self) -> int:
        """Large type looks cramped nearer than this to a window's outline."""
        return max(0, self.tiles.em - self.style.padding) if self.style.window else 0

    def _largest(self, room: Size) -> "Tiles":
        """The largest tiles whose picture fits; the smallest if none does."""

        def overflows(size: int) -> bool:
            return not self._around(self._maker(self.style, size)).fits(room)

        smallest = self.style.smallest_font if self.source.legend.is_text else 1
        sizes = range(smallest, (self.style.largest_font or 2 * min(room) + smallest) + 1)
        return self._maker(self.style, sizes[max(0, bisect(sizes, False, key=overflows) - 1)])

    @property
    def _maker(self) -> type["Tiles"]:
        from .tiles import Squares, Type  # Text needs no Pillow.

        return Type if self.source.legend.is_text else Squares

    @cached_property
    def _shown(self) -> Box:
        if not self.style.crop:
            return Box(0, 0, *self.source.size)
        return self.shown or self.source.used_cells

    def _around(self, tiles: "Tiles") -> Layout:
        title_bar = 2 * tiles.em if self.style.window else 0
        return Layout.around(self._shown, tiles.cell, self.style.padding, title_bar)
