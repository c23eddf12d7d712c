"""Where the cells, and any title, stand in the picture."""

from dataclasses import dataclass, replace
from typing import Self

from ..geometry import Box, Size

BESIDE_SHARE, ABOVE_SHARE = 0.46, 0.68
"""The most of a picture's width, or height, that the cells take where there is a title."""
CLEARLY_LONGER = 1.2
"""A side that is not this many times the other makes a picture that looks square."""


@dataclass(frozen=True)
class Layout:
    cells: Box
    """The part of the grid that is shown."""
    cell: Size
    """One cell, in pixels."""
    origin: tuple[int, int]
    """The top left pixel of the first cell that is shown."""
    size: Size
    """The whole picture, in pixels."""
    title_bar: int
    """The height of the window's title bar, or 0 with no window."""
    title: tuple[int, int] = (0, 0)
    """The top left pixel of the title's block."""

    @classmethod
    def around(cls, cells: Box, cell: Size, padding: int, title_bar: int) -> Self:
        """The smallest picture that holds the cells."""
        columns, rows = cells.size
        margin = padding + window_edge(title_bar)
        size = columns * cell[0] + 2 * margin, rows * cell[1] + 2 * margin + title_bar
        layout = cls(cells, cell, (margin, margin + title_bar), size, title_bar)
        least_width, least_height = smallest_window(title_bar)
        return layout.grown_to((max(size[0], least_width), max(size[1], least_height)))

    def with_title(self, block: Size, gap: int, *, beside: bool, margin: int) -> Self:
        """A larger picture, with a block of type on the cells' right or under them."""
        (width, height), (x, y), (across, down) = self.grid.size, self.origin, block
        if beside:
            grown = self.grown_to((self.size[0], self.size[1] + max(0, down + 2 * margin - height)))
            title = x + width + gap, grown.origin[1] - (down - height) // 2
            size = self.size[0] + gap + across + margin, grown.size[1]
        else:
            grown = self.grown_to(
                (self.size[0] + max(0, across + 2 * margin - width), self.size[1])
            )
            title = grown.origin[0] - (across - width) // 2, y + height + gap
            size = grown.size[0], self.size[1] + gap + down + margin
        return replace(grown, size=size, title=title)

    def grown_to(self, size: Size) -> Self:
        """A larger picture with all of this one in its middle."""
        right, down = (size[0] - self.size[0]) // 2, (size[1] - self.size[1]) // 2
        origin, title = ((x + right, y + down) for x, y in (self.origin, self.title))
        return replace(self, origin=origin, title=title, size=size)

    def fits(self, size: Size) -> bool:
        return self.size[0] <= size[0] and self.size[1] <= size[1]

    @property
    def grid(self) -> Box:
        """Where all the cells that are shown lie in the picture."""
        return self.pixels(Box(0, 0, *self.cells.size))

    def pixels(self, cells: Box) -> Box:
        """Where some of the cells that are shown lie in the picture."""
        (x, y), (width, height) = self.origin, self.cell
        left, top, right, bottom = cells
        return Box(x + left * width, y + top * height, x + right * width, y + bottom * height)


def is_wide(picture: Size) -> bool:
    """Whether a title has room beside the cells."""
    return picture[0] > CLEARLY_LONGER * picture[1]


def room_for_cells(picture: Size, *, titled: bool) -> Size:
    width, height = picture
    if not titled:
        return picture
    if is_wide(picture):
        return int(width * BESIDE_SHARE), height
    return width, int(height * ABOVE_SHARE)


def window_edge(title_bar: int) -> int:
    """The room that a window's outline and round corners take from each side."""
    return title_bar // 4


def smallest_window(title_bar: int) -> Size:
    return 3 * title_bar, 2 * title_bar
