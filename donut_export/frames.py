"""Frames for Python code: lazy, by index, and as text, an array or an image."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, overload

import numpy as np
from numpy.typing import NDArray

from .clip import Clip, Source
from .legend import Codes, Legend
from .options.fields import Animation, Look, Task
from .options.settings import Settings
from .typeset.page import Page
from .typeset.style import FULL_LEVELS

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, eq=False)
class Frame:
    number: int
    _codes: Codes = field(repr=False)
    _source: Source = field(repr=False)

    @property
    def text(self) -> str:
        """The rows, each ended by a newline, as a per-frame text file holds them."""
        return self._legend().text(self._codes)

    @property
    def array(self) -> NDArray[np.str_]:
        """The character in each cell, shaped (rows, columns)."""
        return self._legend().spell(self._codes)

    def image(self, look: Look = Look()) -> "Image":
        """The picture that a .png output holds: RGB, or RGBA on a transparent background."""
        from .typeset.atlas import make_atlas  # Text needs no Pillow.
        from .typeset.canvas import ImageCanvas

        page = _page(self._source, look)
        canvas = ImageCanvas(make_atlas(page, page.style.antialias or FULL_LEVELS))
        return canvas.image(canvas.paint(self._codes)).convert(canvas.mode)

    def _legend(self) -> Legend:
        self._source.legend.require_text("text")
        return self._source.legend


class Frames(Sequence[Frame]):
    """An animation's frames. Each is drawn when it is asked for, and none is kept."""

    def __init__(self, clip: Clip, numbers: range | None = None) -> None:
        self._clip = clip
        self._numbers = clip.numbers if numbers is None else numbers

    def __len__(self) -> int:
        return len(self._clip)

    @overload
    def __getitem__(self, index: int) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> "Frames": ...
    def __getitem__(self, index: int | slice) -> "Frame | Frames":
        if isinstance(index, slice):
            clip, moments = self._clip, self._clip.moments[index]
            seconds = clip.seconds * len(moments) / max(1, len(clip))
            part = replace(clip, moments=moments, seconds=seconds, starts=None)
            return Frames(part, self._numbers[index])
        return Frame(self._numbers[index], self._clip.draw([index])[0], self._clip.source)

    def __iter__(self) -> Iterator[Frame]:
        for number, codes in zip(self._numbers, self._clip.frames(), strict=True):
            yield Frame(number, codes, self._clip.source)


@lru_cache(maxsize=2)  # Callers ask for one look, or a dark and a light one, frame after frame.
def _page(source: Source, look: Look) -> Page:
    return Page(source, Settings.of(Animation(), look, Task()).styles[0])
