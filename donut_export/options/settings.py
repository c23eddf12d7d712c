"""The user's choices, the preset's and the defaults, resolved once."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypeVar

from ..errors import InputError, quoted
from ..scenes.table import SCENES
from ..typeset.style import Style
from .fields import DEFAULT_SCENE, SCENE_OPTIONS, Animation, Look, Task, flag
from .presets import NONE, PRESETS, Preset, grid_for, margin_for

Value = TypeVar("Value")

PORT_FRAMES = 100
SCHEMES = "dark", "light"
README_COLUMN = 838
"""On GitHub, in CSS pixels. A wider picture is scaled, which blurs its glyphs."""
FONT_OPTIONS = "font", "font_size", "line_height", "antialias", "bold"
GIVES_WAY = {
    "font_size": {"resolution"},
    "resolution": {"font_size"},
    "frames": {"duration"},
    "speed": {"frames", "duration"},
}
"""The options of the user's that each of a preset's gives way to, besides itself."""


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
        animation, look = require("animation", animation, Animation), require("look", look, Look)
        chosen = animation.chosen() | look.chosen() | task.chosen()
        preset = PRESETS.get(task.preset or ("readme" if task.readme else ""), NONE)
        options = (_defaults(preset, chosen) if preset is not NONE else {}) | chosen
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


def require(name: str, value: Value, kind: type) -> Value:
    """For an argument of the API that is no option."""
    if not isinstance(value, kind):
        raise InputError(f"{name} must be of the type {kind.__name__}, not {quoted(value)}")
    return value


def _defaults(preset: Preset, chosen: dict[str, Any]) -> dict[str, Any]:
    """Those of the preset's options that go with the user's."""
    recorded = bool({"source", "run"} & chosen.keys())
    defaults = preset.options | ({} if recorded else preset.scene)
    defaults = {
        k: value for k, value in defaults.items() if not GIVES_WAY.get(k, set()) & {*chosen}
    }
    if "speed" in chosen and defaults.get("seamless"):
        defaults.pop("frames", None)
    options = defaults | chosen
    if preset.fills:
        resolution = options.get("resolution", preset.options["resolution"])
        defaults["padding"] = margin_for(resolution) // options.get("scale", 1)
        margin = (defaults | chosen)["padding"] * options.get("scale", 1)
        titled = bool(options.get("title") or options.get("subtitle"))
        defaults |= {} if recorded else {"size": grid_for(resolution, margin, titled=titled)}

    scene = SCENES[options.get("scene", DEFAULT_SCENE)]
    unknown = {*SCENE_OPTIONS} - {*scene.OPTIONS}
    if not scene.legend.is_text:
        unknown |= {"size", *FONT_OPTIONS}
    return {name: value for name, value in defaults.items() if name not in unknown}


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
        if look.chosen().get(option) and not (option == "font" and (look.title or look.subtitle)):
            SCENES[name].legend.require_text(flag(option))


def _styles(options: dict[str, Any], preset: Preset, chosen: dict[str, Any]) -> tuple[Style, ...]:
    themes = options.get("theme")
    if isinstance(themes, tuple) and not preset.for_readme:
        raise InputError("--theme twice is for the dark and light pair of --readme or a banner")
    if preset.for_readme and not {"theme", "background"} & chosen.keys():
        themes = SCHEMES

    shared: dict[str, Any] = {
        field.name: options[field.name] for field in fields(Style) if field.name in options
    }
    for length in "font_size", "padding":
        shared[length] = shared.get(length, getattr(Style, length)) * options.get("scale", 1)
    if preset.for_readme and "font_size" not in chosen:
        shared["widest"] = README_COLUMN * options.get("scale", 1)
    shared.pop("theme", None)
    return tuple(
        Style(**shared, theme=theme, composed=preset is not NONE)
        for theme in (themes if isinstance(themes, tuple) else [themes])
    )
