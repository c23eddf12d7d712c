"""The user's choices, the preset's and the defaults, resolved once."""

from dataclasses import dataclass, fields
from typing import Any, Self

from ..errors import InputError, quoted
from ..scenes.table import SCENES
from ..typeset.colors import Colors
from ..typeset.style import Style
from .fields import DEFAULT_SCENE, SCENE_OPTIONS, Animation, Look, Task, flag
from .presets import NONE, PRESETS, Preset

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
    return preset.options if "source" in chosen else preset.options | preset.scene


def _refuse_unused(animation: Animation, look: Look, options: dict[str, Any]) -> None:
    if animation.source:
        for_scenes = [name for name in SCENE_OPTIONS if name not in ("size", "ramp")]
        because = "your frames take the scene's place"
        animation.refuse(["scene", "seamless", *for_scenes], beside="--from", because=because)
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
