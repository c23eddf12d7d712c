"""From the options of an animation to the clip that they describe."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from .. import limits
from ..clip import NATURAL_FPS, Clip, Progress, exactly, speed_note
from ..errors import InputError
from ..legend import Codes
from ..options.fields import DEFAULT_SCENE, SCENE_OPTIONS, flag
from ..options.settings import Settings
from ..scenes.scene import Scene
from ..scenes.table import SCENES

SECONDS_SEARCHED_FOR_A_STILL = 5


def make_clip(
    settings: Settings, on_frame: Progress | None = None, *, to_check: bool = False
) -> Clip:
    """`on_frame` hears of each of the user's frames as it is read, with a total of 0."""
    animation = settings.animation
    clip = _recorded(settings, on_frame, to_check) if animation.recorded else _drawn(settings)
    return replace(clip, plays=animation.plays or 0, hold=exactly(float(animation.hold or 0)))


def picks_a_still(settings: Settings) -> bool:
    """Whether a still shows the best of the user's frames, and not the first."""
    is_left_open = settings.animation.recorded and "start" not in settings.chosen
    return settings.preset.frames_stills and is_left_open


def best_frame(clip: Clip) -> Clip:
    """A clip of the frame that has the most ink in the most shades."""

    def merit(codes: Codes) -> float:
        counts = np.bincount(codes.ravel())[1:]
        ink = counts[counts > 0]
        information = -(ink * np.log2(ink / max(1, ink.sum()))).sum()
        return float(information + ink.sum())

    best = int(np.argmax([merit(codes) for codes in clip.frames()]))
    return replace(clip.part(range(best, best + 1)), leeway=None)


def _recorded(settings: Settings, on_frame: Progress | None, to_check: bool) -> Clip:
    from ..capture.record import record  # A scene needs no reader.

    is_a_presets_still = settings.animation.frames == 1 and "frames" not in settings.chosen
    if is_a_presets_still and picks_a_still(settings):
        longer = replace(settings.animation, frames=None, duration=SECONDS_SEARCHED_FOR_A_STILL)
        clip = best_frame(record(replace(settings, animation=longer), on_frame, to_check=False))
        return replace(clip, notes=(f"it shows frame {clip.first}; --start picks another",))
    return record(settings, on_frame, to_check=to_check)


def _drawn(settings: Settings) -> Clip:
    animation = settings.animation
    finish = {"inks_shadows": settings.preset.inks_shadows, "icing": settings.icing}
    chosen = animation.chosen() | finish
    options = tuple((name, chosen[name]) for name in (*SCENE_OPTIONS, *finish) if chosen.get(name))
    scene = _varied(animation.scene or DEFAULT_SCENE, options)

    # By frames, each is one step of the scene. By seconds, the scene keeps its own time.
    fps, start = animation.rate, animation.start or 0
    own_fps = NATURAL_FPS if animation.in_seconds else fps
    step = exactly(animation.speed or 1) * own_fps / fps
    cycle = scene.cycle(float(own_fps))
    length = (animation.seconds or 0) * fps or animation.frames or cycle / step
    count = max(1, round(min(length, limits.FRAMES + 1)))
    if animation.seamless:
        step = Fraction(1)
    if (start + count) * max(1.0, float(step)) > limits.FRAMES:
        given = [name for name in ("frames", "duration", "speed") if name in settings.chosen]
        asked = " and ".join(f"{flag(name)} {chosen[name]:.10g}" for name in given)
        raise InputError(
            f"frame numbers must stay below {limits.FRAMES:,}, "
            f"and {asked or 'a whole cycle'} from --start {start} goes past that"
        )

    scene = scene.paced(float(own_fps), count if animation.seamless else None)
    notes = scene.notes
    # Balls keep their own time at any rate, and so does a loop of so many frames.
    sped = cycle == scene.cycle(NATURAL_FPS) and not (animation.seamless and animation.frames)
    if own_fps != NATURAL_FPS and sped and count > 1:
        notes += (speed_note(fps, NATURAL_FPS),)
    moments = np.arange(start, start + count, dtype=float) * step.numerator / step.denominator
    return Clip(scene, moments, count / fps, start, notes=notes)


@lru_cache(maxsize=4)  # A scene keeps what it has worked out, for the next call to `render`.
def _varied(name: str, options: tuple[tuple[str, Any], ...]) -> Scene:
    return SCENES[name].varied(dict(options))
