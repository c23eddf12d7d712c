"""Opening whichever source an animation names."""

import os
import shutil
from collections.abc import Generator, Iterable
from typing import Any, NamedTuple, cast

from ...errors import shortened
from ...geometry import Size
from ...options.fields import Animation
from ...paths import Identity, identity
from ..reading import Reading
from ..terminal import USUAL_TERMINAL
from ..text_frame import TextFrame
from . import files, iterables
from .chunks import shown_name


class Opened(NamedTuple):
    reading: Reading
    frames: Generator[TextFrame, None, None]
    """Close them after use."""
    files_read: tuple[tuple[Identity, str], ...]
    """Each file that the frames come from, and the option that named it."""


def opened(
    animation: Animation, size: Size | None, *, seconds: float = 0, spare: float = 1
) -> Opened:
    """A program is wanted for so many `seconds`, if any, and gets `spare` times the usual limit."""
    if words := animation.run:
        from .program import run_frames  # Most sources need no process.

        reading = Reading(shortened(" ".join(words)), size, live=True, timed=True)
        terminal, counted = animation.grid or USUAL_TERMINAL, bool(animation.frames or seconds)
        frames = run_frames(words, terminal, reading, counted=counted, seconds=seconds, spare=spare)
        named = filter(os.path.isfile, [shutil.which(words[0]) or "", *words[1:]])
        return Opened(reading, frames, tuple((identity(os.stat(word)), "--run") for word in named))
    if not isinstance(source := animation.source, str):
        reading = Reading("the iterable of frames", size)
        return Opened(reading, iterables.frames_from(cast(Iterable[Any], source), reading), ())
    listed, reading = files.list_files(source), Reading(shown_name(source), size)
    read = tuple((file, "--from") for file in files.identify(source, listed))
    return Opened(reading, files.frames_of(listed, reading), read)
