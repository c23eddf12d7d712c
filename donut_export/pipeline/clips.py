"""From the options of an animation to the clip that they describe."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from .. import limits
from ..clip import NATURAL_FPS, Clip, Progress, exactly, speed_note
from ..errors import InputError
from ..options.fields import DEFAULT_SCENE, SCENE_OPTIONS, flag
from ..options.settings import Settings
from ..scenes.scene import Scene
from ..scenes.table import SCENES


def make_clip(
    settings: Settings, on_frame: Progress | None = None, *, to_check: bool = False
) -> Clip:
    """`on_frame` hears of each of the user's frames as it is read, with a total of 0."""
    if not settings.animation.recorded:
        return _drawn_clip(settings)
    from ..capture.record import record  # A scene needs no reader.

    return record(settings, on_frame, to_check=to_check)


def _drawn_clip(settings: Settings) -> Clip:
    animation = settings.animation
    chosen = animation.chosen() | {"inks_shadows": settings.styles[0].composed}
    options = tuple((k, chosen[k]) for k in (*SCENE_OPTIONS, "inks_shadows") if chosen.get(k))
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
    return Clip(scene, moments, count / fps, start, animation.plays or 0, notes=notes)


@lru_cache(maxsize=4)  # A scene keeps what it has worked out, for the next call to `render`.
def _varied(name: str, options: tuple[tuple[str, Any], ...]) -> Scene:
    return SCENES[name].varied(dict(options))
