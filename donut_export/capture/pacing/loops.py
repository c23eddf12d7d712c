"""Where the user's frames can be cut so that they loop with no jump.

A picture is a frame that differs from the one before it. The distance between two is the number of
cells in which they differ, and a step is the distance from one picture to the next.
"""

from array import array
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

import numpy as np

from ...clip import Clip
from ...geometry import Ints
from ...legend import Codes

PICTURES_MATCHED = 20
"""One is not enough: donut.c's first picture comes again at 79 and 157, but turning another way."""
FEWEST_MATCHED = 4
"""This many pictures are enough where the frames end soon after their loop does."""
STEP_SHARE = 0.8
"""A loop's length is seldom a whole number of frames, so it may miss by this much of a step."""
SAMPLED_CELLS = 2048
PICTURES_AFTER_A_SEAM = 3
"""A seam is better where the motion goes on the same way, so these are compared too."""


class Seam(NamedTuple):
    frames: range
    """The frame after these is much like the first of them."""
    is_smooth: bool
    """Whether those two frames are within one step of each other."""


def loop_length(clip: Clip) -> int | None:
    """The frames in one round, if all of the clip goes round and round."""
    first = np.array([codes for _, codes in islice(_pictures(clip), PICTURES_MATCHED)])
    if len(first) < 2:
        return None
    # For each picture, how far it and those that follow it are from the first ones, in all.
    positions, totals = array("q"), np.zeros(len(clip) + len(first))
    for count, (position, codes) in enumerate(_pictures(clip)):
        positions.append(position)
        totals[count : count + len(first)] += _distances(first, codes)[::-1]

    lengths = np.arange(len(positions))
    matched = np.minimum(len(first), len(positions) - lengths)
    misses = totals[len(first) - 1 :][lengths] / matched
    step = _distances(first[1:], first[:-1]).mean()
    is_near = (lengths >= PICTURES_MATCHED) & (misses < STEP_SHARE * step)
    closes = (lengths > 1) & (matched >= np.minimum(FEWEST_MATCHED, lengths))
    closes &= is_near | (misses == 0)
    ruled_out = 0
    for length in np.flatnonzero(closes).tolist():
        next_closes = length + 1 < len(closes) and closes[length + 1]
        next_is_better = next_closes and misses[length + 1] < misses[length]
        if length > ruled_out and not next_is_better:
            repeated = _repeated_pictures(clip, length, exactly=not misses[length])
            if length + repeated == len(positions):
                return positions[length]
            ruled_out = repeated  # A loop has to be long enough to hold what came after these.
    return None


def ends_where_it_began(clip: Clip) -> bool:
    """Whether the last frame is no further from the first than the first steps are long."""
    pictures = (codes for _, codes in islice(_pictures(clip), PICTURES_MATCHED + 1))
    first, last = clip.draw([0, -1]).reshape(2, -1)
    steps = [_distances(*pair) for pair in pairwise(pictures)]
    return len(steps) >= PICTURES_MATCHED and bool(_distances(first, last) <= max(steps))


def best_seam(clip: Clip, shortest: int, longest: int) -> Seam | None:
    """The seam between the two most alike frames that are so far apart, if any are."""
    longest = min(longest, len(clip) - PICTURES_AFTER_A_SEAM)
    if longest < shortest:
        return None
    frames = _sampled(clip)
    step = np.mean([step for step in _distances(frames[1:], frames[:-1]) if step] or 0)
    seams = []
    for length in range(shortest, longest + 1):
        misses = _distances(frames[length:], frames[:-length])
        onward = np.convolve(misses, np.ones(PICTURES_AFTER_A_SEAM), "valid")
        is_rough = misses[: len(onward)] > step
        start = int(np.lexsort([onward, is_rough])[0])
        seams.append((is_rough[start], onward[start], -length, start))
    is_rough, _, negated_length, start = min(seams)
    return Seam(range(start, start - negated_length), not is_rough)


def _repeated_pictures(clip: Clip, length: int, *, exactly: bool) -> int:
    """How many follow the first round before anything new, such as the result after a spinner."""
    characters = np.unique_inverse([cell.character for cell in clip.source.legend.cells])[1]
    seen, largest_step, before = np.zeros(len(characters), bool), 0, None
    pictures = _pictures(clip)
    for _, codes in islice(pictures, length):
        seen[characters.take(codes)] = True
        if before is not None:
            largest_step = max(largest_step, int(_distances(codes, before)))
        before = codes
    allowed = 0 if exactly else largest_step
    repeats = (
        np.count_nonzero(codes != earlier) <= allowed and seen[characters.take(codes)].all()
        for (_, codes), (_, earlier) in zip(pictures, _pictures(clip), strict=False)
    )
    return sum(1 for _ in takewhile(bool, repeats))


def _pictures(clip: Clip) -> Iterator[tuple[int, Codes]]:
    """Each picture as one row of cells, after the position of the frame that brings it."""
    before = b""
    for position, codes in enumerate(clip.frames()):
        if (data := codes.tobytes()) != before:
            yield position, codes.ravel()
        before = data


def _sampled(clip: Clip) -> Codes:
    """A sample of each frame's cells, spread over those that ever change."""
    first, changes = clip.draw([0])[0], np.zeros(clip.source.size[::-1], bool)
    for batch in clip.batches():
        changes |= (batch.codes != first).any(axis=0)
    cells = np.flatnonzero(changes)
    cells = cells[:: len(cells) // SAMPLED_CELLS + 1]
    return np.array([codes.take(cells) for codes in clip.frames()])


def _distances(pictures: Codes, others: Codes) -> Ints:
    return np.asarray(np.bitwise_count(np.packbits(pictures != others, axis=-1)).sum(-1, int))
