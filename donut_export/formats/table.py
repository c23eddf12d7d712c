"""The formats, by suffix."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from ..clip import Clip
from .timing import CENTISECONDS, MILLISECONDS, as_it_is, evenly

if TYPE_CHECKING:
    from .job import Job, Sink


class Medium(Enum):
    """What a file is made of, which decides how it is checked and how it can shrink."""

    TEXT = auto()
    TERMINAL = auto()
    VECTOR = auto()
    STILL = auto()
    FLIPBOOK = auto()
    """Lossless frames in one palette, each stored as the part that changed."""
    VIDEO = auto()


class Writer(Protocol):
    """A module of this package."""

    def write(self, job: "Job", destination: Path) -> AbstractContextManager["Sink"]:
        """The destination is a file or, for a file per frame, the folder for them."""


@dataclass(frozen=True)
class Format:
    module: str
    media_type: str
    medium: Medium
    timing: Callable[[Clip], Clip] = as_it_is
    characters: bool = False
    """Whether it holds characters, and so cannot show a scene of pixels."""
    picture: bool = True
    palette: bool = False
    alpha_bits: int = 8
    subsampled: bool = False
    """Whether it is 4:2:0, which needs even sides."""
    counts_plays: bool = True
    per_frame: bool = False
    """Whether %d in a name asks for one file per frame."""

    @property
    def writer(self) -> Writer:
        """Imported only when it is used, to keep start-up short."""
        return cast(Writer, import_module(f".{self.module}", __package__))


FORMATS = {
    ".gif": Format("gif", "image/gif", Medium.FLIPBOOK, CENTISECONDS, palette=True, alpha_bits=1),
    ".webp": Format("webp", "image/webp", Medium.FLIPBOOK, MILLISECONDS, palette=True),
    ".apng": Format("apng", "image/apng", Medium.FLIPBOOK, MILLISECONDS, palette=True),
    ".mp4": Format(
        "mp4", "video/mp4", Medium.VIDEO, evenly, subsampled=True, counts_plays=False, alpha_bits=0
    ),
    ".webm": Format(
        "webm", "video/webm", Medium.VIDEO, evenly, subsampled=True, counts_plays=False
    ),
    ".avif": Format("avif", "image/avif", Medium.VIDEO, evenly, alpha_bits=0),
    ".svg": Format("svg", "image/svg+xml", Medium.VECTOR, characters=True),
    ".png": Format("png", "image/png", Medium.STILL, Clip.head, per_frame=True),
    ".txt": Format(
        "text", "text/plain", Medium.TEXT, characters=True, picture=False, per_frame=True
    ),
    ".cast": Format(
        "cast", "application/x-asciicast", Medium.TERMINAL, characters=True, picture=False
    ),
}
TEXT = FORMATS[".txt"]
