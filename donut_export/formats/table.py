"""The formats, by suffix."""

from collections.abc import Callable
from dataclasses import dataclass

from ..clip import Clip
from .timing import CENTISECONDS, FASTEST_VIDEO, MILLISECONDS, Clock, evenly


@dataclass(frozen=True)
class Format:
    module: str
    media_type: str
    comparison: str
    """It names the module of checking/ that compares it."""
    timing: Callable[[Clip], Clip] = Clip.held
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
    def shortest_frame(self) -> float:
        """Where frames last fewer seconds than this, some are dropped."""
        if isinstance(self.timing, Clock):
            return self.timing.shortest_delay / self.timing.ticks_per_second
        return 1 / FASTEST_VIDEO if self.timing is evenly else 0

    @property
    def lossy(self) -> bool:
        return self.comparison == "video"


FORMATS = {
    ".gif": Format("gif", "image/gif", "pictures", CENTISECONDS, palette=True, alpha_bits=1),
    ".webp": Format("webp", "image/webp", "pictures", MILLISECONDS, palette=True),
    ".apng": Format("apng", "image/apng", "pictures", MILLISECONDS, palette=True),
    ".mp4": Format(
        "mp4", "video/mp4", "video", evenly, subsampled=True, counts_plays=False, alpha_bits=0
    ),
    ".webm": Format("webm", "video/webm", "video", evenly, subsampled=True, counts_plays=False),
    ".avif": Format("avif", "image/avif", "video", evenly, alpha_bits=0),
    ".svg": Format("svg", "image/svg+xml", "svg", characters=True),
    ".png": Format("png", "image/png", "pictures", Clip.head, per_frame=True),
    ".txt": Format("text", "text/plain", "text", characters=True, picture=False, per_frame=True),
    ".cast": Format("cast", "application/x-asciicast", "casts", characters=True, picture=False),
}
TEXT = FORMATS[".txt"]
