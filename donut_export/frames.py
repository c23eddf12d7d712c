"""An animation's frames for Python code: lazy, and by index."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from numbers import Integral
from typing import overload

from .clip import Clip
from .formats.job import Job
from .formats.output import Output
from .frame import Frame, page_for
from .options.fields import Look
from .options.settings import require
from .pipeline.staging import Stage
from .pipeline.write import write
from .pipeline.written import as_html

NOTEBOOK_FRAMES = 628
"""A notebook keeps its pictures in its own file, so it plays no more than these."""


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
