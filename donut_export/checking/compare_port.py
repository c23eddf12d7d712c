"""A port: someone's own donut, which may print its frames in another place and on other rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from ..capture.spool import Recording
from ..clip import Clip, Source
from ..errors import counted
from ..geometry import Box, Floats, Ints, Offset, excerpt
from ..legend import SPACE
from ..scenes.shading import Shaded
from .report import Difference, Tally

NEAR = 2
"""A port may be this many cells off. donut.c itself prints one row down and one column left."""
MOST_ROWS_SHORT = 4
"""A port that lacks more rows than this has lost them, and does not just have another grid."""
SAME_SHARE = 0.23
"""Ports of donut.c's mathematics miss up to 0.16 of its inked cells, and others over 0.3."""
SAMPLED_FRAMES = 8


def points(source: Source, moments: Floats) -> Ints:
    """The first code point in each cell of these frames."""
    characters = source.legend.spell(source.draw(moments)).astype("U1")
    return np.asarray(characters.view("<u4").clip(SPACE))


def compare_port(port: Recording, clip: Clip, offset: Offset | None, tally: Tally) -> None:
    name, count = port.legend.origin, min(len(port.numbers), len(clip))
    placed, rows = offset or Offset(), clip.source.size[1]
    uncut = _uncut(clip.source) if offset and port.used_cells.top <= offset.down else clip.source
    pairs = _overlaid(port, replace(clip, source=uncut), placed, count)
    for position, (expected, actual, corner) in enumerate(pairs):
        tally.compare_cells(name, clip.first + position, expected, actual, corner)
    tally.strays("missing", [Difference(name, number, None) for number in clip.numbers[count:]])

    if any(placed):
        tally.remarks.append(f"the capture has an offset of {_in_words(placed)}")
    shared, inked = shared_rows(port, clip.source, placed), port.used_cells
    theirs = range(inked.top - placed.down, inked.bottom - placed.down)
    ours = clip.source.used_cells if _first_row(clip.source) else Box(0, 0, 0, rows)
    if uncounted := len({*range(ours.top, ours.bottom), *theirs} - {*shared}):
        tally.remarks.append(f"not counted: {counted(uncounted, 'row')} that only one grid has")


def shared_rows(port: Recording, source: Source, offset: Offset) -> range:
    """The buffer's rows that the port has too. A port that is far too short is held to them all."""
    rows = source.size[1]
    shared = range(max(0, -offset.down), min(rows, port.tallest - offset.down))
    return shared if len(shared) >= rows - min(MOST_ROWS_SHORT, rows // 4) else range(rows)


def find_offset(port: Recording, clip: Clip, *, anywhere: bool) -> Offset | None:
    """The offset that explains the port's frames, if one does."""
    count = min(len(port.numbers), len(clip))
    positions = np.linspace(0, count - 1, min(count, SAMPLED_FRAMES)).round().astype(int)
    ours, theirs = points(clip.source, clip.moments[positions]), points(port, positions * 1.0)
    if not (ink := np.count_nonzero(ours != SPACE)):
        return None

    def wrong(offset: Offset) -> int:
        rows = shared_rows(port, clip.source, offset)
        differs = ours != excerpt(theirs, offset, ours.shape[1:], SPACE)
        return int(np.count_nonzero(differs[:, rows.start : rows.stop]))

    around = [Offset()]
    if anywhere and (theirs != SPACE).any():
        apart = _centroid(theirs != SPACE) - _centroid(ours != SPACE)
        around.append(Offset(*apart.round().astype(int).tolist()))
    # The nearest come first, so that they win a tie.
    steps = sorted(product(range(-NEAR, NEAR + 1), repeat=2), key=lambda step: np.abs(step).sum())
    best = min((Offset(y + dy, x + dx) for y, x in around for dy, dx in steps), key=wrong)
    return best if wrong(best) <= SAME_SHARE * ink else None


def _in_words(offset: Offset) -> str:
    down, right = offset
    rows = f"{counted(abs(down), 'row')} {'down' if down > 0 else 'up'}"
    columns = f"{counted(abs(right), 'column')} {'right' if right > 0 else 'left'}"
    return " and ".join(text for text, far in ((rows, down), (columns, right)) if far)


def _centroid(ink: Ints) -> Floats:
    """The mean row and column."""
    return np.asarray(np.mean(np.nonzero(ink)[1:], axis=1))


def _overlaid(
    port: Recording, clip: Clip, offset: Offset, count: int
) -> Iterator[tuple[Ints, Ints, Offset]]:
    """Both frames on their shared rows, wide enough for every cell of either."""
    rows = shared_rows(port, clip.source, offset)
    corner = Offset(rows.start, min(0, -offset.right))
    shape = len(rows), max(clip.source.size[0], port.size[0] - offset.right) - corner.right
    within = Offset(corner.down + offset.down, corner.right + offset.right)
    for position, codes in zip(range(count), clip.frames(), strict=False):
        expected = clip.source.legend.spell(codes).view("<u4")
        actual = points(port, np.array([position], float))[0]
        yield excerpt(expected, corner, shape, SPACE), excerpt(actual, within, shape, SPACE), corner


def _first_row(source: Source) -> int:
    return source.program.first_row if isinstance(source, Shaded) and source.program else 0


def _uncut(source: Source) -> Source:
    """The scene with its top row, which donut.c leaves blank and a port may draw."""
    if isinstance(source, Shaded) and source.program:
        return replace(source, program=replace(source.program, first_row=0))
    return source
