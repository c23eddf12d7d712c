"""The clip of the user's own frames: which are read, and at what pace they play."""

import os
import shutil
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import dropwhile, islice

import numpy as np

from ..capture import sources
from ..capture.frame import TextFrame
from ..capture.loops import loop_length
from ..capture.recording import Recording
from ..capture.streams import shown_name
from ..clip import NATURAL_FPS, Clip, Progress, exactly
from ..errors import InputError, counted, shortened
from ..geometry import Floats, Size
from ..options.fields import Animation
from ..options.settings import Settings
from ..paths import Identity, identity
from ..scenes.donut import RAMP
from ..scenes.shading import tones

TERMINAL = 80, 24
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
    if animation.run and not animation.frames and len(numbers) == PROGRAM_FRAMES:
        notes.append(f"stopped after {PROGRAM_FRAMES} frames; --frames takes more")

    moments = np.arange(numbers.start, numbers.stop, dtype=float)
    seconds = len(numbers) / exactly(animation.fps or NATURAL_FPS)
    clip = Clip(recording, moments, seconds, numbers.start, animation.plays or 0)
    if recording.times and not animation.fps:
        clip = _at_its_own_pace(clip, np.array(recording.times), notes)
    if animation.seamless and (length := loop_length(clip)) < len(clip):
        clip = clip.head(length)
        notes.append(f"cut after {counted(length, 'frame')}, where the loop closes best")
    live = bool(animation.run and not animation.fps)
    return replace(clip, notes=tuple(dict.fromkeys(notes)), files_read=files_read, live=live)


def opened(
    animation: Animation, size: Size | None, notes: list[str]
) -> tuple[str, Generator[TextFrame, None, None], tuple[tuple[Identity, str], ...]]:
    """The source's name, its frames, and the files that it reads. Close the frames after use."""
    if words := animation.run:
        from ..capture.program import run_frames

        named = filter(os.path.isfile, [shutil.which(words[0]) or "", *words[1:]])
        read = tuple((identity(os.stat(word)), "--run") for word in named)
        terminal = animation.size if isinstance(animation.size, tuple) else TERMINAL
        frames = run_frames(words, terminal, size, notes, counted=bool(animation.frames))
        return shortened(" ".join(words)), frames, read
    source = str(animation.source)
    files = sources.list_files(source)
    read = tuple((file, "--from") for file in sources.identify(source, files))
    return shown_name(source), sources.frames_of(files, size, notes), read


def _wanted(
    frames: Iterator[tuple[int, TextFrame]], animation: Animation, reading: Progress | None
) -> Iterator[tuple[int, TextFrame]]:
    frames = dropwhile(lambda frame: frame[0] < (animation.start or 0), frames)
    most = animation.frames or (PROGRAM_FRAMES if animation.run else None)
    for count, frame in enumerate(islice(frames, most), start=1):
        yield frame
        if reading:
            reading(count, 0)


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
