"""What a check must know of a program's run, whose pace is never quite the same twice."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...clip import NATURAL_FPS, Clip, Leeway
from ...geometry import Floats, median
from ...options.fields import Animation
from ..reading import PATIENCE
from ..spool import Recording, Spool
from . import pace

SPARE_TIME = 1.5
"""A check allows that the run which it checks was so many times as fast, or as slow."""
NEAR_COUNTS = 0, 1, -1, 2, -2, 3, -3


def with_leeway(clip: Clip, spool: Spool, animation: Animation) -> Clip:
    times = np.array(spool.times)
    in_time = _frames_in_time(clip, times, spool, animation)
    if not (times.size and (in_time or not animation.by_fps_alone)):
        return clip
    delays = _delays(times)[clip.first - spool.first :] / (animation.speed or 1)
    if animation.seamless and animation.seconds:
        delays *= float(clip.seconds) / delays[: len(clip)].sum()
    # If the program ends at about the time that is asked for, the file may end with it.
    may_end_first = spool.reading.ended > 0
    seconds = float(animation.seconds or 0) if in_time or animation.seamless else 0
    if seconds:
        seconds += float(animation.hold or 0)

    def with_frames(count: int, fewest: int) -> Clip:
        source = Recording(spool, spool.frame_numbers[:count], animation.ramp)
        is_whole = count == len(spool)
        leeway = Leeway(delays[:count], fewest, seconds, may_end_first and is_whole, others=tuple)
        moments = np.array(source.numbers, float)
        return replace(clip, source=source, moments=moments, starts=None, leeway=leeway)

    def others() -> Iterator[Clip]:
        if in_time:
            yield with_frames(len(spool), fewest=max(1, round(in_time / SPARE_TIME)))
            # Fewer frames may have fewer colours or a smaller crop, and so make another picture.
            counts = (in_time + step for step in NEAR_COUNTS)
            yield from (with_frames(count, count) for count in counts if 0 < count < len(spool))

    ends_first = may_end_first and len(clip) == len(spool) and not animation.seamless
    return replace(clip, leeway=Leeway(delays[: len(clip)], len(clip), seconds, ends_first, others))


def _frames_in_time(clip: Clip, times: Floats, spool: Spool, animation: Animation) -> int:
    """How many frames this run drew before the clock stopped an export. 0 if it never would."""
    if not times.size or animation.frames:
        return 0
    if wanted := pace.seconds_wanted(animation):
        is_cut = len(clip) < len(spool) or times[-1] - times[0] > wanted / SPARE_TIME
        return len(clip) if is_cut else 0
    is_cut = len(clip) == len(spool) and times[-2] > PATIENCE / SPARE_TIME
    return int(times[:-1].searchsorted(PATIENCE)) if is_cut else 0


def _delays(times: Floats) -> Floats:
    """The least that each frame may last in another run, in which no stall lengthens it."""
    gaps = np.diff(times[:-1])
    steps, tempo = len(gaps), pace.Tempo.of(gaps)
    if not (tempo.is_a_pace or steps <= pace.FASTEST_PACE * 2 * tempo.seconds):
        # It would have no pace of its own even at half this speed.
        return np.full(steps + 1, 1 / NATURAL_FPS)
    usual = median(gaps) if steps else 1
    return np.append(gaps, usual).clip(max=usual)
