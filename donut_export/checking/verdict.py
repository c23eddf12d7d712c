"""Why a port differs from donut.c."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

import numpy as np

from ..capture.recording import Recording
from ..clip import Clip
from ..geometry import Box, Ints, distinct
from ..scenes.donut import Program
from ..scenes.shading import Shaded
from .cells import SPACE, Offset
from .port import SAME_SHARE, compare_port, find_offset, points, shared_rows
from .poses import Fit, Motion, fit_motion, fit_poses
from .report import Tally

SAMPLED = np.array([0, 1, 2, 3, 5, 7, 10, 14, 19, 24, 31, 39, 49, 62, 78, 99])
"""Uneven, so that no other spin passes through the same poses."""
OUTLINE_SHARE = 0.08
FEW_CELLS = 10


def verdict(port: Recording, clip: Clip) -> list[str]:
    """Nothing, unless it was asked to be donut.c frame by frame."""
    scene = clip.source
    if not isinstance(scene, Shaded) or scene.program != Program() or scene.half_rows:
        return []
    if scene.spin.loop or not np.array_equal(clip.moments, clip.numbers):
        return []
    count = min(len(port.numbers), len(clip))
    moments = distinct(SAMPLED.clip(0, count - 1)).astype(float)
    theirs = points(port, moments)
    # A character that is not in the ramp counts as ink of no right shade.
    codes = np.where(theirs == SPACE, 0, len(scene.ramp) // 2).astype(np.int16)
    for code, character in enumerate(scene.ramp, start=1):
        codes[theirs == ord(character)] = code
    if not codes.any():
        return ["it is not donut.c's mathematics: its frames are blank"]

    def rows_at(offset: Offset) -> range:
        """Less the top two, which a test for y > 0 cuts from some ports and not from others."""
        rows = shared_rows(port, scene, offset)
        return range(max(2, rows.start), rows.stop)

    fit_to = partial(fit_poses, scene, codes, rows_at)
    fit = fit_to(shading=True)
    ours = scene.posed(*fit.poses.T)
    stray = _ink_beside(codes, fit)
    in_ramp = np.isin(theirs[theirs != SPACE], list(map(ord, scene.ramp))).mean() > 1 - SAME_SHARE
    share = _share(ours[:, fit.rows] != fit.theirs, ours, stray) if in_ramp else 1
    # A pose that is fitted alone has its samples in other places, and so misses more.
    if share <= 1.5 * SAME_SHARE and _has_every_shade(ours[:, fit.rows], fit.theirs):
        if lines := _with_steady_spin(port, clip, scene, fit_motion(scene, fit, moments)):
            return lines
        if share <= SAME_SHARE:
            return [
                "each frame is a pose of donut.c's torus, but it does not turn at a steady rate"
            ]

    fit = fit_to(shading=False)
    ours = scene.posed(*fit.poses.T)
    outline = _share((ours[:, fit.rows] > 0) != (fit.theirs > 0), ours, _ink_beside(codes, fit))
    fault = "its outline is off" if outline > OUTLINE_SHARE else "only its shading is off"
    middle = len(moments) // 2
    return [
        f"it is not donut.c's mathematics: no pose fits, and {fault}",
        f"its frame {clip.first + int(moments[middle])}, beside the nearest of donut.c's:",
        *_side_by_side(theirs[middle], scene.legend.spell(ours[middle]).view("<u4")),
    ]


def _ink_beside(codes: Ints, fit: Fit) -> Ints:
    """In each frame, on the rows that count but outside the buffer's columns."""
    rows = slice(max(0, fit.rows.start + fit.offset.down), max(0, fit.rows.stop + fit.offset.down))
    return np.asarray((codes[:, rows] > 0).sum(axis=(1, 2)) - (fit.theirs > 0).sum(axis=(1, 2)))


def _share(wrong: Ints, ours: Ints, stray: Ints) -> float:
    """Of the inked cells, in nearly the worst frame."""
    shares = (wrong.sum(axis=(1, 2)) + stray) / (ours > 0).sum(axis=(1, 2))
    return float(np.sort(shares)[len(shares) * 3 // 4])


def _has_every_shade(ours: Ints, theirs: Ints) -> bool:
    """Other samples move a cell by a shade. A fault in the shadow alone is small, but no noise."""
    far_off = (abs(ours - theirs) > 1) | (theirs == 0)
    cells, wrong = (np.bincount(ours.ravel(), weights)[1:] for weights in (None, far_off.ravel()))
    return bool((wrong <= SAME_SHARE * cells + FEW_CELLS).all())


def _with_steady_spin(port: Recording, clip: Clip, scene: Shaded, motion: Motion) -> list[str]:
    """The options are tried, as the next run will try them, before they are given."""
    (a, b, step_a, step_b), count = motion, min(len(port.numbers), len(clip))
    angles = round(a - clip.first * step_a, 4) + 0, round(b - clip.first * step_b, 4) + 0
    tried = replace(clip.head(count), source=scene.varied({"angles": angles, "spin": motion[2:]}))
    offset, tally = find_offset(port, tried, anywhere=True), Tally(0)
    if offset is None:
        return []
    compare_port(port, tried, offset, tally)

    tolerance = max((difference.cells or 0 for difference in tally.differences), default=0)
    if tolerance > 2 * SAME_SHARE * np.count_nonzero(tried.draw([0])):
        worst = max(tally.differences, key=lambda difference: difference.cells or 0)
        return [f"it follows donut.c's mathematics, but not in frame {worst.frame}"]
    options = "--angles {:.10g} {:.10g} --spin {:g} {:g}".format(*angles, step_a + 0, step_b + 0)
    options += f" --tolerance {tolerance}" * bool(tolerance)
    options += f" --frames {count}" * (count < len(clip))
    return [
        "; ".join(["it is donut.c's mathematics", *tally.remarks]),
        f"it passes with: {options}",
    ]


def _side_by_side(*frames: Ints) -> list[str]:
    pictures = [frame[Box.around(frame != SPACE).slices][:50, :80] for frame in frames]
    left, right = (["".join(map(chr, row)) for row in picture] for picture in pictures)
    rows = zip_longest(left, right, fillvalue="")
    return [f"  {theirs:{len(left[0])}} | {ours}".rstrip() for theirs, ours in rows]
