"""From the options of an animation to the clip that they describe."""

from functools import lru_cache
from typing import Any

import numpy as np

from .. import limits
from ..clip import NATURAL_FPS, Clip, Progress, exactly
from ..errors import InputError
from ..options.fields import DEFAULT_SCENE, SCENE_OPTIONS, Animation
from ..options.settings import Settings
from ..scenes.scene import Scene
from ..scenes.table import SCENES


def make_clip(settings: Settings, reading: Progress | None = None) -> Clip:
    """`reading` hears of each of the user's frames, with a total of 0."""
    if not settings.animation.recorded:
        return drawn_clip(settings.animation)
    from .recorded import recorded_clip  # A scene needs no reader.

    return recorded_clip(settings, reading)


def drawn_clip(animation: Animation) -> Clip:
    chosen = animation.chosen()
    options = tuple((name, chosen[name]) for name in SCENE_OPTIONS if chosen.get(name))
    scene = _varied(animation.scene or DEFAULT_SCENE, options)

    fps, start = exactly(animation.fps or NATURAL_FPS), animation.start or 0
    count = animation.frames or max(1, round(min(scene.cycle(float(fps)), limits.FRAMES + 1)))
    if start + count > limits.FRAMES:
        frames = f"--frames {count}" if animation.frames else "a whole cycle"
        raise InputError(
            f"frame numbers must stay below {limits.FRAMES:,}, "
            f"and {frames} from --start {start} goes past that"
        )
    scene = scene.paced(float(fps), count if animation.seamless else None)
    moments = np.arange(start, start + count, dtype=float)
    return Clip(scene, moments, count / fps, start, animation.plays or 0, notes=scene.notes)


@lru_cache(maxsize=4)  # A scene keeps what it has worked out, for the next call to `render`.
def _varied(name: str, options: tuple[tuple[str, Any], ...]) -> Scene:
    return SCENES[name].varied(dict(options))
