"""Comparing casts by what a terminal shows of them, and when."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ..capture.asciicast import read_cast, theme_of
from ..capture.plain import lines
from ..capture.screen import Row, Screen
from ..capture.streams import chunks_of
from ..formats.job import Job
from .files import Comparison
from .playback import TIMING_SLACK
from .report import Tally


def comparison(job: Job, tally: Tally) -> Comparison:
    def compare(first: int, fresh: Path, path: Path) -> None:
        tally.compared += len(job.shown)
        for ours, theirs in zip_longest(_screens(fresh), _screens(path), fillvalue=(-1, None)):
            if ours[1] != theirs[1] or abs(ours[0] - theirs[0]) > TIMING_SLACK:
                tally.fault(f"it differs from {max(ours[0], theirs[0], 0):g} s on")
                return

    return compare


def _screens(path: Path) -> Iterator[tuple[float, object]]:
    """The terminal, each screen that stays for any time at all, and the end."""
    name = str(path)
    header, events = read_cast(lines(chunks_of(name), name), name)
    yield 0, (header["size"], theme_of(header))

    screen, time = Screen(name, header["size"], roomy=False), 0.0
    shown: list[Row] = []
    for later, text in events:
        if later > time and screen.rows() != shown:
            yield time, (shown := screen.rows())
        screen.feed(text)
        time = later
    yield time, screen.rows()
