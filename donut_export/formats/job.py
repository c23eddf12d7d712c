"""A job is all that a writer is told."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from ..clip import Batch, Clip
from ..geometry import Size
from ..typeset.page import Page
from ..typeset.style import FULL_LEVELS
from .output import Output
from .table import Format

if TYPE_CHECKING:
    from ..typeset.atlas import Atlas

Sink: TypeAlias = Callable[[Batch], object]
"""It takes each batch of the job's `shown` frames in turn."""

Writing: TypeAlias = Iterator[Sink]


@dataclass(frozen=True, eq=False)
class Job:
    output: Output
    clip: Clip
    page: Page
    coarse: bool = False
    """Whether a video, to fit a budget, takes the coarsest quantiser that confuses no glyphs."""

    @property
    def format(self) -> Format:
        return self.output.format

    def writer(self, destination: Path) -> AbstractContextManager[Sink]:
        """The destination is a file or, for a file per frame, the folder for them."""
        # A format's module is imported only when it is used, to keep start-up short.
        module = import_module(f".{self.format.module}", __package__)
        writer: AbstractContextManager[Sink] = module.write(self, destination)
        return writer

    @cached_property
    def shown(self) -> Clip:
        """The clip as the format can time it."""
        clip = self.clip
        if self.output.pattern:
            return clip
        if clip.rate and self.format.picture:
            count = max(1, round(clip.seconds * clip.rate))
            clip = clip.resampled(count).lasting(count / clip.rate)
        return self.format.timing(clip)

    @property
    def size(self) -> Size:
        """It is in pixels or, if the output is no picture, in cells."""
        if not self.format.picture:
            return self.clip.source.size
        width, height = self.page.layout.size
        if self.format.subsampled:
            return width + width % 2, height + height % 2
        return width, height

    @property
    def levels(self) -> int:
        """The edge levels that were asked for. The atlas may have fewer."""
        usual = self.page.tiles.PALETTE_LEVELS if self.format.palette else FULL_LEVELS
        return self.page.style.antialias or usual

    @property
    def one_bit_alpha(self) -> bool:
        return self.format.alpha_bits == 1 and self.page.colors.transparent

    @property
    def font_notes(self) -> list[str]:
        """Another machine may lack these fonts, and would then make another picture."""
        if not self.format.picture:
            return []
        from ..typeset.fonts import installed_among  # Text needs no Pillow.

        names = installed_among(self.page.fonts, self.page.style.font)
        fonts = f"{'fonts' if len(names) > 1 else 'font'} {', '.join(names)}"
        return [f"some characters are set in the installed {fonts}"] if names else []

    @cached_property
    def atlas(self) -> "Atlas":
        from ..typeset.atlas import make_atlas, make_paletted_atlas  # Text needs no Pillow.

        levels = self.page.tiles.ONE_BIT_LEVELS if self.one_bit_alpha else self.levels
        make = make_paletted_atlas if self.format.palette else make_atlas
        return make(self.page, min(levels, self.levels), self.one_bit_alpha)
