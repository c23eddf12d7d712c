"""Checking one stream of text frames, which is a fixture or else a port."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from ..capture.reading import Reading
from ..capture.recording import Recording, Spool
from ..capture.sources.opening import opened
from ..capture.text_frame import TextFrame
from ..clip import Clip, Progress
from ..errors import InputError
from ..options.fields import Animation
from ..options.settings import Settings
from ..paths import suffix
from .port import compare_port, find_offset
from .report import Checked, Tally
from .text import compare_dump


def check_stream(
    theirs: Animation, clip: Clip, settings: Settings, progress: Progress | None
) -> Checked:
    clip.source.legend.require_text("--check of text")
    tally = Tally(settings.tolerance, remarks=[*clip.notes])
    is_fixture = isinstance(theirs.source, str) and suffix(Path(theirs.source)) == ".txt"
    reading, frames, _ = opened(theirs, theirs.grid or clip.source.size)
    name, reading.by_rows = reading.name, True
    try:
        with closing(frames):
            first = list(islice(frames, 1))
            frames_again = chain(first, frames)
            unnumbered = first and first[0].number is None
            if settings.port or (unnumbered and (first[0].captured or theirs.reads_stdin)):
                is_fixture = False
                _check_port(frames_again, reading, clip, settings, tally, progress)
            else:
                may_run_on = theirs.reads_stdin and "frames" in settings.chosen
                compare_dump(frames_again, reading, clip, tally, progress, may_run_on=may_run_on)
    except InputError as unreadable:
        if is_fixture:
            return Checked(name, False, str(unreadable))
        raise
    tally.remarks += reading.notes
    return replace(tally.checked(name), stored=is_fixture)


def _check_port(
    frames: Iterator[TextFrame],
    reading: Reading,
    clip: Clip,
    settings: Settings,
    tally: Tally,
    progress: Progress | None,
) -> None:
    spool = Spool(reading.of_one_file(reading.name))
    spool.extend(enumerate(islice(frames, len(clip))))
    if spool.is_empty:
        raise InputError(f"{reading.name} is empty: it has no frames")
    port = Recording(spool, spool.frame_numbers)
    tally.labels = (
        "donut.c" if settings.animation.scene in (None, "classic") else "the scene",
        "yours",
    )
    # A cast, or a list of frames, is as long as it is. A program is expected to go on.
    has_an_end = not settings.port.run if settings.port else reading.timed
    if has_an_end and "frames" not in settings.chosen:
        clip = clip.head(len(port.numbers))

    offset = find_offset(port, clip, anywhere="angles" in settings.chosen)
    compare_port(port, clip, offset, tally)
    if tally.differences:
        from .judging import judged  # A port that passes needs no diagnosis.

        tally.verdict = judged(port, clip, progress, is_cut_by_rows=spool.is_cut_by_rows)
