"""Comparing casts by what a terminal shows of them, and when."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ..capture.sources.asciicast import read_cast, theme_of
from ..capture.sources.chunks import chunks_of
from ..capture.sources.stored import lines
from ..capture.terminal.alphabet import Alphabet
from ..capture.terminal.rows import Row
from ..capture.terminal.terminal import Terminal
from ..clip import Clip, Leeway
from ..formats.job import Job
from .compare_files import Comparison
from .playback import LENGTH_SLACK, TIMING_SLACK
from .report import Tally

END = "the end"


def comparison(job: Job, tally: Tally) -> Comparison:
    def compare(first: int, fresh: Path, path: Path) -> None:
        tally.compared += len(job.shown)
        if leeway := job.clip.leeway:
            _compare_at_any_pace(fresh, path, leeway, job.clip, tally)
            return
        alphabet = Alphabet(str(path))
        both = _screens(fresh, alphabet), _screens(path, alphabet)
        for ours, theirs in zip_longest(*both, fillvalue=(-1, None)):
            if ours[1] != theirs[1] or abs(ours[0] - theirs[0]) > TIMING_SLACK:
                tally.fault(f"it differs from {max(ours[0], theirs[0], 0):g} s on")
                return

    return compare


def _compare_at_any_pace(fresh: Path, path: Path, leeway: Leeway, clip: Clip, tally: Tally) -> None:
    tally.remarks.append("its pace is not compared, as a program's own varies")
    alphabet = Alphabet(str(path))
    pairs = zip(*(_screens(file, alphabet, every=True) for file in (fresh, path)), strict=False)
    time = 0.0
    for shown, ((_, ours), (later, theirs)) in enumerate(pairs):
        last_frame_lasts, time = later - time, later
        has_enough = theirs == END and shown > leeway.fewest
        if ours != theirs and not has_enough:
            tally.fault(f"it differs from {time:g} s on")
            return
    has_ended_first = leeway.may_end_first and shown > len(clip) and time < leeway.seconds
    if leeway.seconds and abs(time - leeway.seconds) > LENGTH_SLACK and not has_ended_first:
        tally.fault(f"it lasts {time:g} s, not {leeway.seconds:g}")
    if last_frame_lasts < clip.hold - LENGTH_SLACK:
        tally.fault("its last frame is not held")


def _screens(
    path: Path, alphabet: Alphabet, *, every: bool = False
) -> Iterator[tuple[float, object]]:
    """The terminal, each new screen that stays for any time at all, and the end.

    With `every`, it is the screen after each event but the last.
    """
    name = str(path)
    header, events = read_cast(lines(chunks_of(name), name), name)
    theme = theme_of(header)
    yield 0, (header["size"], theme and (theme.background, theme.gradient))  # No frame uses more.

    screen, time = Terminal(name, header["size"], alphabet), 0.0
    shown: list[Row] = []
    for count, (later, text, _) in enumerate(events):
        if count and (every or (later != time and screen.rows != shown)):
            yield time, (shown := list(screen.rows))
        screen.feed(text or "")
        time = later or 0
    if screen.rows != shown:
        yield time, screen.rows
    yield time, END
