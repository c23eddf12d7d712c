"""Comparing stored text frames, which must be just where they were."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..capture.reading import Reading
from ..capture.sources.detection import read_frames
from ..capture.text_frame import TextFrame, on_cells
from ..clip import Clip, Progress
from ..geometry import Offset
from ..paths import Pattern
from .report import Difference, Tally


def compare_per_frame(
    pattern: Pattern, clip: Clip, tally: Tally, progress: Progress | None
) -> None:
    missing, extra = [], []
    for number, rows in _expected(clip, progress):
        path = pattern.file(number)
        if not path.exists():
            missing.append(Difference(str(path), number, None))
            continue
        frames = read_frames(str(path), reading := Reading(str(path)))
        _compare(tally, reading, number, rows, next(frames, TextFrame([])).rows)
        extra += [Difference(str(path), number, None) for _ in frames]
    tally.strays("missing", _needed(missing, clip))
    tally.strays("extra", extra)


def compare_dump(
    frames: Iterable[TextFrame],
    reading: Reading,
    clip: Clip,
    tally: Tally,
    progress: Progress | None,
    *,
    may_run_on: bool,
) -> None:
    numbered = (
        (place if frame.number is None else frame.number, frame.rows)
        for place, frame in enumerate(frames, clip.first)
    )
    name, missing, extra, ahead = reading.name, [], [], None
    for number, rows in _expected(clip, progress):
        while (ahead := ahead or next(numbered, None)) and ahead[0] < number:
            extra.append(Difference(name, ahead[0], None))
            ahead = None
        if ahead and ahead[0] == number:
            _compare(tally, reading, number, rows, ahead[1])
            ahead = None
        else:
            missing.append(Difference(name, number, None))
    if not may_run_on:
        rest = chain([ahead], numbered) if ahead else numbered
        extra += [Difference(name, number, None) for number, _ in rest]
    tally.strays("missing", _needed(missing, clip))
    tally.strays("extra", extra)


def _needed(missing: list[Difference], clip: Clip) -> list[Difference]:
    """A run that the clock stopped may have had no time for the last frames."""
    are_the_last = missing and missing[0].frame == clip.numbers.stop - len(missing)
    has_enough = clip.leeway and len(clip) - len(missing) >= clip.leeway.fewest
    return [] if are_the_last and has_enough else missing


def _expected(clip: Clip, progress: Progress | None) -> Iterator[tuple[int, list[str]]]:
    for batch in clip.batches():
        for position, codes in zip(*batch, strict=True):
            yield clip.first + position, clip.source.legend.text(codes)[:-1].split("\n")
        if progress:
            progress(batch.positions.stop, len(clip))


def _compare(
    tally: Tally, reading: Reading, number: int, expected: list[str], actual: list[str]
) -> None:
    """The expected rows are text, and the actual ones are laid on cells."""
    file, alphabet = reading.name, reading.alphabet
    if expected == list(map(alphabet.text, actual)):
        tally.add(file, number, 0)
        return
    expected = next(on_cells([TextFrame(expected)], file, alphabet)).rows
    size = max(map(len, expected + actual)), max(len(expected), len(actual))
    ours, theirs = (TextFrame(rows).points(size) for rows in (expected, actual))
    tally.compare_cells(file, number, ours, theirs, Offset(), alphabet.text)
