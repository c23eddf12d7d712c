"""One frame for Python code: as text, an array or an image."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .clip import Source
from .legend import Codes, Legend
from .options.fields import Animation, Look, Task
from .options.settings import Settings, require
from .typeset.page import Page
from .typeset.style import FULL_LEVELS

if TYPE_CHECKING:
    from PIL.Image import Image


class Frame:
    """It prints as its text. Two are equal if they show the same, whatever their numbers."""

    def __init__(self, number: int, codes: Codes, source: Source) -> None:
        self.number, self.codes, self.source = number, codes, source

    @property
    def text(self) -> str:
        """The rows, each ended by a newline, as a per-frame text file holds them."""
        return self._legend.text(self.codes)

    @property
    def array(self) -> NDArray[np.str_]:
        """The character in each cell, shaped (rows, columns)."""
        return self._legend.spell(self.codes)

    def image(self, look: Look = Look()) -> "Image":
        """The picture that a .png output holds: RGB, or RGBA on a transparent background."""
        from .typeset.atlas import make_atlas  # Text needs no Pillow.
        from .typeset.canvas import ImageCanvas

        page = page_for(self.source, require("look", look, Look))
        canvas = ImageCanvas(make_atlas(page, page.style.antialias or FULL_LEVELS))
        return canvas.image(canvas.paint(self.codes)).convert(canvas.mode)

    def __str__(self) -> str:
        return self.text if self.source.legend.is_text else repr(self)

    def __repr__(self) -> str:
        return f"<Frame {self.number}, {self.codes.shape[1]}x{self.codes.shape[0]}>"

    def __eq__(self, other: object) -> bool:
        return self._value == other._value if isinstance(other, Frame) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value)

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.image().save(file, "PNG")
        return file.getvalue()

    @property
    def _legend(self) -> Legend:
        self.source.legend.require_text("text")
        return self.source.legend

    @property
    def _value(self) -> tuple[object, ...]:
        legend = self.source.legend
        # A character's tone is its place in a ramp, which is no part of what it shows.
        cells = [cell._replace(tone=0) for cell in legend.cells] if legend.is_text else legend.cells
        return self.codes.shape, *map(cells.__getitem__, self.codes.ravel().tolist())


@lru_cache(maxsize=2)  # Callers ask for one look, or a dark and a light one, frame after frame.
def page_for(source: Source, look: Look) -> Page:
    return Page(source, Settings.of(Animation(), look, Task()).styles[0])
