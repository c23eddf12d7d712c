"""The user's choices, the preset's and the defaults, resolved once."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypeVar

from ..errors import InputError, quoted
from ..scenes.iced import Iced
from ..scenes.table import SCENES
from ..typeset.style import Style
from .fields import DEFAULT_SCENE, SCENE_OPTIONS, Animation, Look, Task, flag
from .presets import PRESETS, Preset, grid_for, margin_for

Value = TypeVar("Value")

PORT_FRAMES = 100
RESHAPING = "scene", "ring", "tube", "distance", "zoom"
SCHEMES = "dark", "light"
README_COLUMN = 838
"""GitHub's README has this many CSS pixels. A wider picture is scaled, which blurs its glyphs."""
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
    icing: str | None
    """The colour of the scene's icing, if the user chose one."""
    port: Animation | None = None
    """The user's frames, where they are checked against the scene and do not take its place."""

    @classmethod
    def for_port(cls, animation: Animation, look: Look, task: Task) -> Self:
        """The settings of a check that names no output."""
        if not isinstance(animation, Animation) or not animation.recorded:
            return cls.of(animation, look, task)
        frames = animation.frames or (PORT_FRAMES if animation.run else None)
        scene = replace(animation, source=None, run=None, frames=frames)
        if scene.chosen().keys().isdisjoint(RESHAPING):  # Then --size is only the port's terminal.
            scene = replace(scene, size=None)
        port = Animation(
            source=animation.source, run=animation.run, size=animation.size, frames=frames
        )
        return replace(cls.of(scene, look, task), port=port)

    @classmethod
    def of(cls, animation: Animation, look: Look, task: Task) -> Self:
        animation, look = require("animation", animation, Animation), require("look", look, Look)
        chosen = animation.chosen() | look.chosen() | task.chosen()
        preset = PRESETS.get(task.preset or ("readme" if task.readme else ""), Preset())
        options = _defaults(preset, chosen, recorded=animation.recorded) | chosen
        _refuse_unused(animation, look, options)
        has_icing = isinstance(SCENES.get(options.get("scene", "")), Iced)
        is_icing = preset.color_is_icing and has_icing and len(options.get("color", ())) == 1
        icing = options.pop("color")[0] if is_icing else None
        return cls(
            animation=Animation.pick(options),
            styles=_styles(options, preset, chosen),
            preset=preset,
            max_size=options.get("max_size"),
            tolerance=options.get("tolerance", 0),
            chosen=frozenset(chosen),
            config=task.config,
            icing=icing,
        )


def require(name: str, value: Value, kind: type) -> Value:
    """Check the type of an argument of the API that is no option."""
    if not isinstance(value, kind):
        raise InputError(f"{name} must be of the type {kind.__name__}, not {quoted(value)}")
    return value


def _defaults(preset: Preset, chosen: dict[str, Any], *, recorded: bool) -> dict[str, Any]:
    """Those of the preset's options that go with the user's."""
    row = preset.options | (preset.recorded if recorded else preset.any_scene)
    if not recorded and chosen.get("scene") in (None, preset.own_scene.get("scene")):
        row |= preset.own_scene
    defaults = {name: row[name] for name in row if GIVES_WAY.get(name, set()).isdisjoint(chosen)}
    if recorded and "duration" in chosen:  # It asks for so much of the frames, not for a loop.
        defaults.pop("seamless", None)
    if not recorded and "speed" in chosen and defaults.get("seamless"):
        defaults.pop("frames", None)  # The speed says how many frames the loop takes.
    options = defaults | chosen
    if preset.fills:
        resolution = options.get("resolution", preset.options["resolution"])
        defaults["padding"] = margin_for(resolution) // options.get("scale", 1)
        margin = (defaults | chosen)["padding"] * options.get("scale", 1)
        titled = bool(options.get("title") or options.get("subtitle"))
        if not recorded:
            defaults["size"] = grid_for(resolution, margin, titled=titled)

    scene = SCENES[options.get("scene", DEFAULT_SCENE)]
    unknown = {*SCENE_OPTIONS} - {*scene.OPTIONS}
    if not scene.legend.is_text:
        unknown |= {*FONT_OPTIONS} if preset.solid else {"size", *FONT_OPTIONS}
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
    shared |= dict(
        smallest_font=preset.smallest_font,
        keeps_page=preset.for_readme,
        is_of_a_pair=isinstance(themes, tuple),
    )
    shared.pop("theme", None)
    return tuple(
        Style(theme=theme, **shared)
        for theme in (themes if isinstance(themes, tuple) else [themes])
    )
