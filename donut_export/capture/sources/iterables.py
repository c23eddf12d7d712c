"""Frames that Python code hands in."""

from collections.abc import Generator, Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...clip import Drawing
from ...errors import InputError, quoted
from ...geometry import distinct
from ...legend import rows_of
from ..reading import Reading
from ..terminal import pens
from ..text_frame import TextFrame, on_cells
from .detection import with_colors


def frames_from(items: Iterable[Any], reading: Reading) -> Generator[TextFrame, None, None]:
    frames = with_colors(map(_text_frame, items), reading)
    yield from on_cells(frames, reading.name, reading.alphabet)


def _text_frame(item: Any) -> TextFrame:
    if isinstance(item, Drawing):
        legend = item.source.legend
        legend.require_text("text")
        own = np.array([pens.of_cell(cell) for cell in legend.cells], np.uint64)
        row_pens = [row.tobytes() for row in own[item.codes]] if own.any() else []
        return TextFrame(legend.text(item.codes)[:-1].split("\n"), row_pens)
    if isinstance(item, str):
        return TextFrame(item.removesuffix("\n").split("\n"))
    if isinstance(item, np.ndarray):
        if item.dtype.kind == "S":
            item = np.char.decode(item, "latin-1")
        if item.ndim == 2 and item.size and item.dtype.kind == "U":
            return TextFrame(_rows(item))
    if isinstance(item, list | tuple | np.ndarray):
        with suppress(TypeError):
            return TextFrame(["".join(row).removesuffix("\n") for row in item])
    kinds = "a string, a list of rows, an array of characters or a Frame"
    raise InputError(f"a frame is {kinds}, not {quoted(item)}")


def _rows(cells: NDArray[np.str_]) -> list[str]:
    """An empty cell is a blank, unless it is the right half of a wide character."""
    is_blank = cells == ""
    if is_blank.any():
        from wcwidth import wcswidth  # Plain text needs none of its tables.

        wide = [one for one in distinct(cells).tolist() if wcswidth(one) > 1]
        is_blank[:, 1:] &= ~np.isin(cells[:, :-1], wide)
    return rows_of(np.where(is_blank, " ", cells))
