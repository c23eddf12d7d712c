"""What an export made, and where it had to depart from what was asked."""

import base64
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from ..errors import counted
from ..formats.h264_levels import LEVELS, WIDELY_PLAYED, holds
from ..formats.job import Job
from ..formats.output import Output
from ..formats.table import FORMATS
from ..geometry import Size, spelled
from ..typeset.style import Style
from .staging import Draft
from .stdout import Stdout


@dataclass(frozen=True)
class Written:
    """One output. Its `str` is the summary line that the command prints."""

    path: str
    frames: int
    size: Size
    unit: str
    """That of the size is px or, for text, cells."""
    seconds: float
    bytes: int
    notes: tuple[str, ...]
    output: Output = field(repr=False, compare=False)
    style: Style = field(repr=False, compare=False)

    @classmethod
    def of(cls, draft: Draft, stdout: Stdout) -> Self:
        job = draft.job
        return cls(
            path=job.output.name,
            frames=len(job.shown),
            size=job.size,
            unit="px" if job.format.picture else "cells",
            seconds=float(job.shown.seconds),
            bytes=stdout.bytes if stdout.takes(job) else sum(draft.sizes()),
            notes=(*job.clip.notes, *draft.notes, *job.font_notes, *_departures(job)),
            output=job.output,
            style=job.page.style,
        )

    def __str__(self) -> str:
        notes = f" ({'; '.join(self.notes)})" if self.notes else ""
        return (
            f"{self.path}: {counted(self.frames, 'frame')}, {spelled(self.size)} {self.unit}, "
            f"{self.seconds:.2f} s, {counted(self.bytes, 'byte')}{notes}"
        )

    def _repr_html_(self) -> str | None:
        output = self.output
        if not output.format.picture or output.pattern:
            return None
        if isinstance(output.file, io.BytesIO) and not output.file.closed:
            data = output.file.getvalue()[-self.bytes :]
        elif not output.is_stream and output.path.is_file():
            data = output.path.read_bytes()
        else:
            return None
        return as_html(output.format.media_type, data, self.size[0] // self.style.scale)


class AllWritten(list[Written]):
    """A list that a notebook shows as its pictures."""

    def _repr_html_(self) -> str | None:
        return "".join(filter(None, (one._repr_html_() for one in self))) or None


def as_html(media_type: str, data: bytes, width: int = 0) -> str:
    """An element that holds the data itself, since a notebook keeps no link to a file."""
    source = f'src="data:{media_type};base64,{base64.b64encode(data).decode()}"'
    if width:
        source += f' width="{width}"'
    if media_type.startswith("video"):
        return f"<video {source} autoplay loop muted controls></video>"
    return f"<img {source}>"


def _departures(job: Job) -> Iterator[str]:
    if job.format.palette:
        if job.atlas.levels < job.levels:
            cause = "GIF has one bit of alpha" if job.one_bit_alpha else "more overflow one palette"
            yield f"{job.atlas.levels} {job.page.tiles.LEVELS}, since {cause}"
        if not job.atlas.exact:
            yield "colours reduced to fit one palette"
        if (dropped := len(job.clip) - len(job.shown)) > 0 and not job.clip.rate:
            yield f"{counted(dropped, 'frame')} dropped, since browsers would slow it down"
    if job.format.subsampled and job.size != job.page.layout.size:
        yield "padded to even sides"
    if not job.format.counts_plays and job.clip.plays > 1:
        yield "a video leaves --plays to its player"
    if job.format is FORMATS[".mp4"] and not holds(WIDELY_PLAYED, job.size, job.shown.fps):
        has_a_level = holds(max(LEVELS), job.size, job.shown.fps)
        beyond = "level 5.1" if has_a_level else "level 5.1, and every other,"
        yield f"this size and rate pass {beyond} of H.264, so some players will refuse it"
    if others := list(job.output.other_files(job.clip.numbers).values()):
        span = f"{others[0]} to {others[-1]}" if others[1:] else others[0]
        yield f"{counted(len(others), 'other numbered file')} left in place: {span}"
