"""Where the cells stand in the picture."""

from dataclasses import dataclass, replace
from typing import Self

from ..geometry import Box, Size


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

    @classmethod
    def around(cls, cells: Box, cell: Size, padding: int, title_bar: int) -> Self:
        """The smallest picture that holds the cells."""
        columns, rows = cells.size
        margin = padding + window_edge(title_bar)
        size = columns * cell[0] + 2 * margin, rows * cell[1] + 2 * margin + title_bar
        layout = cls(cells, cell, (margin, margin + title_bar), size, title_bar)
        least_width, least_height = smallest_window(title_bar)
        return layout.grown_to((max(size[0], least_width), max(size[1], least_height)))

    def grown_to(self, size: Size) -> Self:
        """A larger picture with the cells in its middle."""
        left = self.origin[0] + (size[0] - self.size[0]) // 2
        top = self.origin[1] + (size[1] - self.size[1]) // 2
        return replace(self, origin=(left, top), size=size)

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


def window_edge(title_bar: int) -> int:
    """The room that a window's outline and round corners take from each side."""
    return title_bar // 4


def smallest_window(title_bar: int) -> Size:
    return 3 * title_bar, 2 * title_bar
