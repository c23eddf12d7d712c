"""Frames for Python code: lazy and by index, each as text, an array or an image."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from typing import TYPE_CHECKING, overload

import numpy as np
from numpy.typing import NDArray

from .clip import Clip, Drawing, Source
from .formats.job import Job
from .formats.output import Output
from .legend import Codes, Legend
from .options.fields import Animation, Look, Task
from .options.settings import Settings, require
from .pipeline.passes import write
from .pipeline.staging import Stage
from .pipeline.written import as_html
from .typeset.page import Page
from .typeset.style import FULL_LEVELS

if TYPE_CHECKING:
    from PIL.Image import Image


NOTEBOOK_FRAMES = 628
"""A notebook keeps its pictures in its own file, so it plays no more than these."""


class Frame(Drawing):
    """It prints as its text. Two are equal if they show the same, whatever their numbers."""

    def __init__(self, number: int, codes: Codes, source: Source) -> None:
        super().__init__(codes, source)
        self.number = number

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


class Frames(Sequence[Frame]):
    """Each is drawn when it is asked for, and none is kept."""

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
        clip = self._clip
        if isinstance(index, slice):
            moments = clip.moments[index]
            seconds = clip.seconds * len(moments) / max(1, len(clip))
            part = replace(clip, moments=moments, seconds=seconds, starts=None)
            return Frames(part, self._numbers[index])
        require("an index", index, Integral)
        return Frame(self._numbers[index], clip.draw([int(index)])[0], clip.source)

    def __iter__(self) -> Iterator[Frame]:
        for number, codes in zip(self._numbers, self._clip.frames(), strict=True):
            yield Frame(number, codes, self._clip.source)

    def __repr__(self) -> str:
        return f"<Frames: {len(self):,}>"

    def _repr_html_(self) -> str | None:
        if not self:
            return None
        clip = self._clip.head(min(len(self), NOTEBOOK_FRAMES))
        page = page_for(clip.source, Look())
        with Stage(beside_outputs=False) as stage:
            draft = stage.draft(Job(Output.named("frames.gif"), clip, page))
            write([draft], None)
            return as_html(draft.job.format.media_type, draft.path.read_bytes())
