"""From the user's source to a clip."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from itertools import dropwhile, islice

import numpy as np

from ..clip import NATURAL_FPS, Clip, Progress, exactly
from ..errors import InputError, counted, quoted
from ..options.fields import Animation
from ..options.presets import BriefLoop
from ..options.settings import Settings
from .pacing import pace
from .pacing.leeway import SPARE_TIME, with_leeway
from .pacing.loops import best_seam, ends_where_it_began, loop_length
from .reading import PATIENCE, Reading
from .sources.files import numbered
from .sources.opener import opened
from .spool import Recording, Spool, refuse_cutting
from .text_frame import TextFrame

PROGRAM_FRAMES = 314
"""Unless it is told otherwise, a program is read for one cycle of donut.c."""
LOOP_SEARCH = range(350, 1001, 50)
"""A program is read up to each of these counts in turn, until its loop is found."""
SHORTEST_SEAM_SHARE = 1 / 4
"""Frames that are closer than this share of all that were read are alike without coming round."""


def record(settings: Settings, on_frame: Progress | None, *, to_check: bool) -> Clip:
    animation = settings.animation
    brief = settings.preset.brief_loop if animation.seamless else None
    if brief and not {"frames", "duration"} & settings.chosen:
        animation = replace(animation, frames=None)  # The preset's count is that of the result.
    else:
        brief = None

    spare = SPARE_TIME if to_check and animation.run else 1
    seconds = pace.seconds_wanted(animation) * spare
    source = opened(animation, animation.grid, seconds=seconds, spare=spare)
    reading, spool = source.reading, Spool(source.reading)
    with closing(source.frames):
        frames = _wanted(numbered(source.frames, reading.name), animation, seconds)
        is_endless = _read(spool, _reported(frames, reading, on_frame), animation, bool(brief))
    _refuse_unusable(spool, animation)
    if "frames" in settings.chosen and len(spool) < (animation.frames or 0):
        reading.note(f"the source ends after {counted(len(spool), 'frame')}")

    clip = _paced(_whole(spool, animation), spool, animation)
    if brief:
        clip = _brief(_in_time(clip, spool), brief, settings.animation.frames or 1, reading)
    elif animation.seamless:
        clip = _looped(_in_time(clip, spool) if is_endless else clip, reading, must_cut=is_endless)
    elif is_endless and len(spool) == PROGRAM_FRAMES:
        reading.note(f"stopped after {PROGRAM_FRAMES} frames; --frames takes more")
    has_own_pace = len(clip) < 2 or clip.moments[-1] == clip.numbers[-1]
    clip = pace.as_asked(clip, animation, reading)

    # Frames that are cut off have no say in the grid, the crop or the colours.
    shown = range(clip.first, int(clip.moments[-1]) + 1)
    clip = replace(
        clip,
        source=clip.source if len(shown) == len(spool) else Recording(spool, shown, animation.ramp),
        notes=tuple(reading.notes),
        files_read=source.files_read,
    )
    needs_leeway = to_check and animation.run and has_own_pace
    return with_leeway(clip, spool, animation) if needs_leeway else clip


def _wanted(
    frames: Iterable[tuple[int, TextFrame]], animation: Animation, seconds: float
) -> Iterable[tuple[int, TextFrame]]:
    frames = dropwhile(lambda pair: pair[0] < (animation.start or 0), frames)
    frames = islice(frames, animation.frames)
    return pace.lasting(frames, seconds) if seconds else frames


def _reported(
    frames: Iterable[tuple[int, TextFrame]], reading: Reading, on_frame: Progress | None
) -> Iterator[tuple[int, TextFrame]]:
    for count, (number, frame) in enumerate(frames, start=1):
        if reading.size:
            refuse_cutting(frame.rows, reading.size, f"frame {number} of {reading.name}")
        yield number, frame
        if on_frame:
            on_frame(count, 0)


def _read(
    spool: Spool, frames: Iterator[tuple[int, TextFrame]], animation: Animation, is_brief: bool
) -> bool:
    """Fill the spool. True if that stopped a program which had no length of the user's."""
    if not animation.run or animation.frames or pace.seconds_wanted(animation):
        spool.extend(frames)
        return False
    for count in LOOP_SEARCH if animation.seamless and not is_brief else [PROGRAM_FRAMES]:
        spool.extend(islice(frames, count - len(spool)))
        if len(spool) < count:
            return spool.reading.ran_out
        if animation.seamless and loop_length(_whole(spool, animation)):
            break
    return True


def _refuse_unusable(spool: Spool, animation: Animation) -> None:
    name = spool.reading.name
    if spool.is_empty:
        beyond = f" from --start {animation.start} on" if animation.start else ""
        raise InputError(f"{name} is empty: it has no frames{beyond}")
    if animation.start not in (None, spool.first):
        raise InputError(f"{name} begins at frame {spool.first}, after --start {animation.start}")
    if animation.ramp and not np.isin(list(map(ord, animation.ramp)), spool.codebook.points).any():
        raise InputError(
            f"{name} has no character of --ramp {quoted(animation.ramp)}, which for your frames "
            "only says how bright each of their own is. For solid blocks, use --preset avatar"
        )


def _whole(spool: Spool, animation: Animation) -> Clip:
    """All that was read, at the natural rate."""
    recording = Recording(spool, spool.frame_numbers, animation.ramp)
    moments = np.array(recording.numbers, float)
    return Clip(recording, moments, Fraction(len(spool), NATURAL_FPS), spool.first)


def _paced(clip: Clip, spool: Spool, animation: Animation) -> Clip:
    if not spool.times:
        return clip
    times = np.array(spool.times)
    times[-1] = max(times[-1], spool.reading.ended)
    own = pace.at_its_own_pace(clip, times)
    if not (own or animation.by_fps_alone):
        spool.reading.note(f"it has no pace of its own, so it plays at {NATURAL_FPS} fps")
    return own or clip


def _in_time(clip: Clip, spool: Spool) -> Clip:
    """A check gives a program more time than an export does, but must find the same loop."""
    if not (spool.reading.live and spool.times):
        return clip
    return clip.head(max(1, int(np.searchsorted(spool.times[:-1], PATIENCE, "right"))))


def _looped(clip: Clip, reading: Reading, *, must_cut: bool) -> Clip:
    if length := loop_length(clip):
        reading.note(f"it loops after {counted(length, 'frame')}")
        return clip.head(length)
    unclosed = f"it does not loop within {counted(len(clip), 'frame')}"
    shortest = max(2, int(len(clip) * SHORTEST_SEAM_SHARE))
    if must_cut and (seam := best_seam(clip, shortest, len(clip))) and seam.is_smooth:
        clip = clip.part(seam.frames)
        reading.note(f"{unclosed}, so {_cut_out(clip)}")
    elif ends_where_it_began(clip):
        reading.note("it ends where it began, so all its frames are kept")
    elif len(clip) > 1:
        reading.note(f"{unclosed}, so all are kept")
    return clip


def _brief(clip: Clip, brief: BriefLoop, most_frames: int, reading: Reading) -> Clip:
    length = loop_length(clip)
    is_too_long = (length or len(clip)) > brief.longest or (not length and reading.ran_out)
    opening = clip.head(min(len(clip), PROGRAM_FRAMES))
    if is_too_long and (seam := best_seam(opening, brief.shortest, brief.longest)):
        clip = clip.part(seam.frames)
        reading.note(_cut_out(clip))
    else:
        clip = _looped(clip, reading, must_cut=False)
    if len(clip) <= most_frames:
        return clip
    return clip.resampled(most_frames).lasting(most_frames / exactly(brief.fps))


def _cut_out(clip: Clip) -> str:
    return f"frames {clip.numbers[0]} to {clip.numbers[-1]} are used, whose ends are the most alike"
