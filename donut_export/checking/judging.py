"""Asking for the verdict on a port that differs, and trying any options before they are given."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..capture.spool import Recording
from ..clip import Clip, Progress
from ..diagnosis.model import DONUT_C, Model, Pair, rounded
from ..diagnosis.verdict import Verdict, moments_to_look_at, verdict
from ..legend import SPACE
from ..scenes.shading import Shaded
from .compare_port import SAME_SHARE, compare_port, find_offset, points
from .report import Tally


def judged(
    port: Recording, clip: Clip, progress: Progress | None, *, is_cut_by_rows: bool
) -> Verdict:
    scene = clip.source
    if not (isinstance(scene, Shaded) and _is_donut_c(scene, clip)):
        return Verdict(lines=["A verdict is given only against donut.c's own scene and motion."])
    moments = moments_to_look_at(min(len(port.numbers), len(clip)))
    frames = points(port, moments)
    if (frames == SPACE).all():
        has_colors = any(cell.background is not None or cell.reverse for cell in port.legend.cells)
        what = "have colours and no characters" if has_colors else "are blank"
        return Verdict(lines=[f"Its frames {what}, so they cannot be judged."])

    usual = Model(light=scene.light.direction, ramp=scene.ramp)
    found = verdict(frames, moments, usual, partial(_options, port, clip, scene), progress)
    if is_cut_by_rows and not found.scale:
        rows = f"Nothing separates its frames, so they were cut every {port.tallest} rows."
        return Verdict(lines=[f"{rows} Give their --size, or make it go home before each."])
    return found


def _is_donut_c(scene: Shaded, clip: Clip) -> bool:
    is_frame_by_frame = not scene.spin.loop and np.array_equal(clip.moments, clip.numbers)
    return scene.program == DONUT_C and not scene.half_rows and is_frame_by_frame


def _options(
    port: Recording, clip: Clip, scene: Shaded, first_angles: Pair, spin: Pair
) -> list[str] | None:
    """The options that the port needs to pass with this motion, besides those that were given."""
    angles = rounded(np.subtract(first_angles, np.multiply(spin, clip.first)), 4)
    count = min(len(port.numbers), len(clip))
    tried = replace(clip.head(count), source=scene.varied({"angles": angles, "spin": spin}))
    near = find_offset(port, tried, anywhere=False)
    offset, tally = near or find_offset(port, tried, anywhere=True), Tally(0)
    if offset is None:
        return None
    compare_port(port, tried, offset, tally)

    wrong = {one.frame - clip.first: one.cells or 0 for one in tally.differences}
    too_many = 2 * SAME_SHARE * np.count_nonzero(tried.draw([0]))
    if wrong.get(count - 1, 0) > too_many:  # A recording may stop before its last frame is whole.
        count -= 1
    tolerance = max((cells for position, cells in wrong.items() if position < count), default=0)
    if tolerance > too_many or not count:
        return None

    options = {
        "--angles": angles if angles != (scene.spin.first or (0, 0)) or not near else (),
        "--spin": spin if spin != scene.spin.steps else (),
        "--tolerance": (tolerance,) if tolerance else (),
        "--frames": (count,) if count < len(clip) else (),
    }
    words = []
    for name, values in options.items():
        if values:
            words += [name, *(f"{one:.10g}" for one in values)]
    return words
