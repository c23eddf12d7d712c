"""The clip of the user's own frames: which are read, and at what pace they play."""

import os
import shutil
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from itertools import dropwhile, islice
from typing import Any, cast

import numpy as np

from .. import limits
from ..capture import memory, sources
from ..capture.frame import USUAL_TERMINAL, TextFrame
from ..capture.loops import loop_length
from ..capture.recording import Recording
from ..capture.streams import shown_name
from ..clip import NATURAL_FPS, Clip, Progress, exactly, speed_note
from ..errors import InputError, counted, shortened
from ..geometry import Floats, Size
from ..options.fields import Animation
from ..options.settings import Settings
from ..paths import Identity, identity
from ..scenes.donut import RAMP
from ..scenes.shading import tones

PROGRAM_FRAMES = 314
"""How many a program gets unless it is told: one cycle of donut.c."""
FASTEST_PACE = 100
"""Frames a second. A program that is faster never sleeps, and has no pace of its own."""
JITTER = 0.25
"""Frames whose times differ by less than this share are evened out."""


def recorded_clip(settings: Settings, reading: Progress | None) -> Clip:
    animation = settings.animation
    grid = animation.size if isinstance(animation.size, tuple) else None
    ramp, notes = animation.ramp or RAMP, list[str]()
    name, frames, files_read = opened(animation, grid, notes)
    with closing(frames):
        wanted = _wanted(sources.numbered(frames, name), animation, reading)
        recording = Recording(wanted, name, grid, dict(zip(ramp, tones(len(ramp)), strict=True)))

    numbers = recording.numbers
    if recording.is_empty:
        beyond = f" from --start {animation.start} on" if animation.start else ""
        raise InputError(f"{name} is empty: it has no frames{beyond}")
    if animation.start not in (None, numbers.start):
        raise InputError(f"{name} begins at frame {numbers.start}, after --start {animation.start}")
    if "frames" in settings.chosen and len(numbers) < (animation.frames or 0):
        notes.append(f"the source ends after {counted(len(numbers), 'frame')}")
    if len(numbers) == _most_frames(animation) and not animation.frames:
        notes.append(f"stopped after {PROGRAM_FRAMES} frames; --frames takes more")

    moments = np.arange(numbers.start, numbers.stop, dtype=float)
    clip = Clip(recording, moments, Fraction(len(numbers), NATURAL_FPS), numbers.start)
    clip = _timed(clip, np.array(recording.times), animation, notes)
    return replace(
        clip,
        plays=animation.plays or 0,
        notes=tuple(dict.fromkeys(notes)),
        files_read=files_read,
        live=bool(animation.run and (animation.in_seconds or not animation.fps)),
    )


def opened(
    animation: Animation, size: Size | None, notes: list[str]
) -> tuple[str, Generator[TextFrame, None, None], tuple[tuple[Identity, str], ...]]:
    """The source's name, its frames, and the files that it reads. Close the frames after use."""
    if words := animation.run:
        from ..capture.program import run_frames

        named = filter(os.path.isfile, [shutil.which(words[0]) or "", *words[1:]])
        read = tuple((identity(os.stat(word)), "--run") for word in named)
        terminal = animation.size if isinstance(animation.size, tuple) else USUAL_TERMINAL
        frames = run_frames(
            words,
            terminal,
            size,
            notes,
            counted=bool(animation.frames or _seconds_wanted(animation)),
        )
        return shortened(" ".join(words)), frames, read
    if not isinstance(source := animation.source, str):
        return memory.NAME, memory.frames_from(cast(Iterable[Any], source)), ()
    files = sources.list_files(source)
    read = tuple((file, "--from") for file in sources.identify(source, files))
    return shown_name(source), sources.frames_of(files, size, notes), read


def _most_frames(animation: Animation) -> int | None:
    endless = animation.run and not _seconds_wanted(animation)
    return animation.frames or (PROGRAM_FRAMES if endless else None)


def _seconds_wanted(animation: Animation) -> float:
    """Of the source's own time. With --seamless, the duration is that of the loop instead."""
    return 0 if animation.seamless else float(animation.seconds or 0) * (animation.speed or 1)


def _wanted(
    frames: Iterator[tuple[int, TextFrame]], animation: Animation, reading: Progress | None
) -> Iterator[tuple[int, TextFrame]]:
    frames = dropwhile(lambda pair: pair[0] < (animation.start or 0), frames)
    seconds, first = _seconds_wanted(animation), None
    for count, (number, frame) in enumerate(islice(frames, _most_frames(animation)), start=1):
        yield number, frame
        if reading:
            reading(count, 0)
        first = first or frame.shown
        elapsed = frame.shown[0] - first[0] if frame.shown and first else 0
        paced = count - 1 <= FASTEST_PACE * elapsed
        if seconds and (elapsed if paced and count > 1 else count / NATURAL_FPS) >= seconds:
            return


def _timed(clip: Clip, times: Floats, animation: Animation, notes: list[str]) -> Clip:
    """From a clip at the natural rate."""
    by_fps_alone = animation.fps and not animation.in_seconds
    if times.size:
        clip = _at_its_own_pace(clip, times, [] if by_fps_alone else notes)
    if animation.seamless and (length := loop_length(clip)) < len(clip):
        clip = clip.head(length)
        notes.append(f"cut after {counted(length, 'frame')}, where the loop closes best")
    if by_fps_alone:
        if times.size and abs(animation.rate / clip.fps - 1) > JITTER / 5:
            notes.append(speed_note(animation.rate, float(clip.fps)))
        return replace(clip, seconds=len(clip) / animation.rate, starts=None)

    clip, wanted = clip.lasting(clip.seconds / exactly(animation.speed or 1)), animation.seconds
    if wanted and animation.seamless:
        clip = clip.lasting(wanted)
    elif wanted and clip.seconds < wanted * 0.99:
        notes.append(f"the source ends after {float(clip.seconds):.3g} seconds")
    elif wanted:
        clip = clip.head(int(clip.times[:-1].searchsorted(float(wanted) - 1e-6)))
        on_time = clip.starts is None and abs(clip.seconds - wanted) < 1e-6
        clip = replace(clip, seconds=wanted, starts=None if on_time else clip.times[:-1])
    if clip.seconds > limits.SECONDS and animation.in_seconds:
        raise InputError(f"at this speed it is past the limit of {limits.SECONDS:,} seconds")
    return replace(clip, rate=animation.rate if animation.fps else None)


def _at_its_own_pace(clip: Clip, times: Floats, notes: list[str]) -> Clip:
    if len(clip) < 2:
        return clip
    times = np.maximum.accumulate(times) - times[0]
    if len(clip) - 1 > FASTEST_PACE * times[-2]:
        notes.append(f"it has no pace of its own, so it plays at {NATURAL_FPS} fps")
        return clip
    # A recording may stop as soon as its last frame is drawn.
    times[-1] = max(times[-1], times[-2] + np.median(np.diff(times[:-1])))
    delays = np.diff(times)
    steady = (abs(delays / delays.mean() - 1) < JITTER).all()
    return replace(clip, seconds=exactly(times[-1]), starts=None if steady else times[:-1])
