"""Comparing text frames, cell by cell."""

from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..capture.reader import TextFrame, code_points, read_frames, shown_name
from ..errors import counted
from ..formats.job import Job
from ..pipeline.write import Progress
from .report import Difference, Tally

MOST_OFFSET = 2


class Offset(NamedTuple):
    """How far a capture's frames lie from where the buffer has them."""

    down: int
    right: int

    def __str__(self) -> str:
        rows = f"{counted(abs(self.down), 'row')} {'down' if self.down > 0 else 'up'}"
        columns = f"{counted(abs(self.right), 'column')} {'right' if self.right > 0 else 'left'}"
        return " and ".join(text for text, far in zip((rows, columns), self, strict=True) if far)


IN_PLACE = Offset(0, 0)
# The nearest come first, so that they win a tie.
OFFSETS = sorted(
    (Offset(*pair) for pair in product(range(-MOST_OFFSET, MOST_OFFSET + 1), repeat=2)),
    key=lambda offset: abs(offset.down) + abs(offset.right),
)


class Pair(NamedTuple):
    """A frame that should be there, or is there, or both."""

    number: int
    expected: list[str] | None
    actual: TextFrame | None
    file: str


def compare_text(job: Job, tally: Tally, *, may_run_on: bool, progress: Progress | None) -> None:
    expected = _expected(job, progress)
    pairs = _by_file(job, expected) if job.output.pattern else _in_one(job, expected, may_run_on)
    missing: list[Difference] = []
    extra: list[Difference] = []
    offset = None
    for pair in pairs:
        if pair.expected is None or pair.actual is None:
            (extra if pair.actual else missing).append(Difference(pair.file, pair.number, None))
            continue
        if offset is None and pair.actual.captured and "".join(pair.expected).strip():
            offset = _best_offset(pair.expected, pair.actual.rows)
        if pair.expected == pair.actual.rows and offset in (None, IN_PLACE):
            tally.add(pair.file, pair.number, 0)
            continue
        grids = _overlaid(pair.expected, pair.actual.rows, offset or IN_PLACE)
        if tally.add(pair.file, pair.number, int((grids[0] != grids[1]).sum())):
            tally.locate(pair.file, pair.number, *_marked(*grids))

    tally.strays("missing", missing)
    tally.strays("extra", extra)
    if offset not in (None, IN_PLACE):
        tally.remarks.append(f"the capture has an offset of {offset}")


def _expected(job: Job, progress: Progress | None) -> Iterator[tuple[int, list[str]]]:
    clip = job.clip
    for batch in clip.batches():
        for number, codes in enumerate(batch.codes, clip.first + batch.positions.start):
            yield number, clip.source.legend.text(codes).splitlines()
        if progress:
            progress(batch.positions.stop, len(clip))


def _by_file(job: Job, expected: Iterator[tuple[int, list[str]]]) -> Iterator[Pair]:
    for (number, rows), path in zip(expected, job.output.files(job.clip.numbers), strict=True):
        name = str(path)
        if not path.exists():
            yield Pair(number, rows, None, name)
            continue
        frames = read_frames(name)
        # A fixture is never allowed an offset, whatever it holds.
        yield Pair(number, rows, TextFrame(next(frames, TextFrame([])).rows), name)
        yield from (Pair(number, None, frame, name) for frame in frames)


def _in_one(
    job: Job, expected: Iterator[tuple[int, list[str]]], may_run_on: bool
) -> Iterator[Pair]:
    name = shown_name(job.output.name)
    frames = read_frames(job.output.name, height=job.clip.source.size[1])
    numbered = (
        (place if frame.number is None else frame.number, frame)
        for place, frame in enumerate(frames, job.clip.numbers.start)
    )
    ahead = last = None
    for number, rows in expected:
        while (ahead := ahead or next(numbered, None)) and ahead[0] < number:
            yield Pair(ahead[0], None, ahead[1], name)
            ahead = None
        if ahead and ahead[0] == number:
            last, ahead = ahead[1], None
            yield Pair(number, rows, last, name)
        else:
            yield Pair(number, rows, None, name)

    # A program runs on for ever, but a dump or a file of rows should end where the frames do.
    from_program = last and (last.captured or (job.output.is_stream and last.number is None))
    if not (may_run_on or from_program):
        rest = [ahead] if ahead else []
        yield from (Pair(number, None, frame, name) for number, frame in chain(rest, numbered))


def _best_offset(expected: list[str], actual: list[str]) -> Offset:
    return min(
        OFFSETS, key=lambda o: np.count_nonzero(np.not_equal(*_overlaid(expected, actual, o)))
    )


def _overlaid(
    expected: list[str], actual: list[str], offset: Offset
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Both frames on one grid, with a margin that keeps every cell in view at any offset."""
    width = max(map(len, expected + actual)) + 3 * MOST_OFFSET
    height = max(len(expected), len(actual)) + 3 * MOST_OFFSET

    def placed(rows: list[str], top: int, left: int) -> NDArray[np.uint32]:
        return code_points([""] * top + [" " * left + row for row in rows], (width, height))

    return (
        placed(expected, MOST_OFFSET, MOST_OFFSET),
        placed(actual, MOST_OFFSET - offset.down, MOST_OFFSET - offset.right),
    )


def _marked(expected: NDArray[np.uint32], actual: NDArray[np.uint32]) -> tuple[int, int, str]:
    row, column = np.argwhere(expected != actual)[0]
    shown = slice(min(column, MOST_OFFSET), None)
    above, below = ("".join(map(chr, grid[row, shown])).rstrip() for grid in (expected, actual))
    marks = "".join(np.where(expected[row, shown] != actual[row, shown], "^", " ")).rstrip()
    lines = f"  expected |{above}\n  actual   |{below}\n            {marks}"
    return row - MOST_OFFSET, column - MOST_OFFSET, lines
