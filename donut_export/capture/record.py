"""From the user's source to a clip."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from itertools import dropwhile, islice

import numpy as np

from ..clip import NATURAL_FPS, Clip, Progress
from ..errors import InputError, counted
from ..options.fields import Animation
from ..options.settings import Settings
from ..scenes.donut import RAMP
from ..scenes.shading import tones
from . import pace
from .loops import loop_length
from .reading import Reading
from .recording import Recording, Spool, refuse_cutting
from .runs import SPARE_TIME, with_its_run
from .sources.files import numbered
from .sources.opening import opened
from .text_frame import TextFrame

PROGRAM_FRAMES = 314
"""How many a program gets unless it is told: one cycle of donut.c."""


def record(settings: Settings, on_frame: Progress | None, *, to_check: bool) -> Clip:
    animation = settings.animation
    spare = SPARE_TIME if to_check and animation.run else 1
    seconds = pace.seconds_wanted(animation) * spare
    source = opened(animation, animation.grid, seconds=seconds, spare=spare)
    reading = source.reading
    with closing(source.frames):
        wanted = _wanted(numbered(source.frames, reading.name), animation, seconds)
        spool = Spool(_reported(wanted, reading, on_frame), reading)

    ramp = animation.ramp or RAMP
    ramp_tones = dict(zip(ramp, tones(len(ramp)), strict=True))
    clip = _paced(_whole(spool, ramp_tones, settings), spool, animation)
    if len(clip) < len(spool):
        clip = replace(clip, source=Recording(spool, len(clip), reading.size, ramp_tones))
    clip = replace(clip, plays=animation.plays or 0, files_read=source.files_read)
    clip = replace(clip, notes=tuple(reading.notes))
    return with_its_run(clip, spool, ramp_tones, animation) if to_check and animation.run else clip


def _most_frames(animation: Animation) -> int | None:
    is_endless = animation.run and not pace.seconds_wanted(animation)
    return animation.frames or (PROGRAM_FRAMES if is_endless else None)


def _wanted(
    frames: Iterable[tuple[int, TextFrame]], animation: Animation, seconds: float
) -> Iterable[tuple[int, TextFrame]]:
    frames = dropwhile(lambda pair: pair[0] < (animation.start or 0), frames)
    frames = islice(frames, _most_frames(animation))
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


def _whole(spool: Spool, ramp_tones: Mapping[str, float], settings: Settings) -> Clip:
    """All that was read, at the natural rate."""
    animation, reading, count = settings.animation, spool.reading, len(spool)
    if not count or (recording := Recording(spool, count, reading.size, ramp_tones)).is_empty:
        beyond = f" from --start {animation.start} on" if animation.start else ""
        raise InputError(f"{reading.name} is empty: it has no frames{beyond}")
    if animation.start not in (None, spool.first):
        raise InputError(
            f"{reading.name} begins at frame {spool.first}, after --start {animation.start}"
        )
    if "frames" in settings.chosen and count < (animation.frames or 0):
        reading.note(f"the source ends after {counted(count, 'frame')}")
    if count == _most_frames(animation) and not animation.frames:
        reading.note(f"stopped after {PROGRAM_FRAMES} frames; --frames takes more")
    moments = np.array(recording.numbers, float)
    return Clip(recording, moments, Fraction(count, NATURAL_FPS), spool.first)


def _paced(clip: Clip, spool: Spool, animation: Animation) -> Clip:
    reading = spool.reading
    if spool.times:
        times = np.array(spool.times)
        times[-1] = max(times[-1], reading.ended)
        own = pace.at_its_own_pace(clip, times)
        if not (own or animation.by_fps_alone):
            reading.note(f"it has no pace of its own, so it plays at {NATURAL_FPS} fps")
        clip = own or clip
    if animation.seamless and (length := loop_length(clip)) < len(clip):
        clip = clip.head(length)
        reading.note(f"cut after {counted(length, 'frame')}, where the loop closes best")
    return pace.as_asked(clip, animation, reading)
