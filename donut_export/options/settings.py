"""The user's choices, the preset's and the defaults, resolved once."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from ..errors import InputError, quoted
from ..scenes.table import SCENES
from ..typeset.colors import Colors
from ..typeset.style import Style
from .fields import DEFAULT_SCENE, SCENE_OPTIONS, Animation, Look, Task, flag
from .presets import NONE, PRESETS, Preset

PORT_FRAMES = 100
SCHEMES = "dark", "light"
README_COLUMN = 838
"""On GitHub, in CSS pixels. A wider picture is scaled, which blurs its glyphs."""
FONT_OPTIONS = "font", "font_size", "line_height", "antialias"


@dataclass(frozen=True)
class Settings:
    animation: Animation
    """What it leaves open is the scene's, or the recording's, to say."""
    styles: tuple[Style, ...]
    """One, or a dark and a light one."""
    preset: Preset
    max_size: int | None
    tolerance: int
    chosen: frozenset[str]
    """The options that the user gave."""
    config: str | None
    port: Animation | None = None
    """The user's frames, where they are checked against the scene and do not take its place."""

    @classmethod
    def for_port(cls, animation: Animation, look: Look, task: Task) -> Self:
        """For a check that names no output."""
        if not isinstance(animation, Animation) or not animation.recorded:
            return cls.of(animation, look, task)
        frames = animation.frames or (PORT_FRAMES if animation.run else None)
        scene = replace(animation, source=None, run=None, frames=frames)
        port = Animation(
            source=animation.source, run=animation.run, size=animation.size, frames=frames
        )
        return replace(cls.of(scene, look, task), port=port)

    @classmethod
    def of(cls, animation: Animation, look: Look, task: Task) -> Self:
        for name, value, wanted in ("animation", animation, Animation), ("look", look, Look):
            if not isinstance(value, wanted):
                raise InputError(f"{name} takes {wanted.__name__}(...), not {quoted(value)}")
        chosen = animation.chosen() | look.chosen() | task.chosen()
        preset = PRESETS["readme"] if task.readme else NONE
        options = _defaults(preset, chosen) | chosen
        _refuse_unused(animation, look, options)
        return cls(
            animation=Animation.pick(options) if preset is not NONE else animation,
            styles=_styles(options, preset, chosen),
            preset=preset,
            max_size=options.get("max_size"),
            tolerance=options.get("tolerance", 0),
            chosen=frozenset(chosen),
            config=task.config,
        )


def _defaults(preset: Preset, chosen: dict[str, Any]) -> dict[str, Any]:
    return preset.options if {"source", "run"} & chosen.keys() else preset.options | preset.scene


def _refuse_unused(animation: Animation, look: Look, options: dict[str, Any]) -> None:
    if animation.recorded:
        for_scenes = [name for name in SCENE_OPTIONS if name not in ("size", "ramp")]
        because = "your frames take the scene's place"
        animation.refuse(
            ["scene", *for_scenes], beside="--run" if animation.run else "--from", because=because
        )
        return
    name = options.get("scene", DEFAULT_SCENE)
    unknown = [option for option in SCENE_OPTIONS if option not in SCENES[name].OPTIONS]
    animation.refuse(unknown, beside=f"--scene {name}", because="it has no such setting")
    for option in FONT_OPTIONS:
        if look.chosen().get(option):
            SCENES[name].legend.require_text(flag(option))


def _styles(options: dict[str, Any], preset: Preset, chosen: dict[str, Any]) -> tuple[Style, ...]:
    themes = [options.get("theme")]
    if preset.for_readme and not {"theme", "background"} & chosen.keys():
        themes = list(SCHEMES)
    shared = {field.name: options[field.name] for field in fields(Style) if field.name in options}
    if preset.for_readme and "font_size" not in chosen:
        shared["widest"] = README_COLUMN
    return tuple(
        Style(
            colors=Colors.chosen(theme, options.get("color", ()), options.get("background")),
            **shared,
        )
        for theme in themes
    )
