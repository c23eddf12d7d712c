"""Every option, defined once: its name, the values it takes and its help.

The command line and the config file are built from these fields. `None` means "not chosen", so
that a scene, a theme or a preset can supply the value and the user's own choice still wins.
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import Field, dataclass, field, fields
from fractions import Fraction
from typing import Any, Self, TypeAlias

from .. import limits
from ..clip import NATURAL_FPS, exactly
from ..errors import InputError
from ..geometry import Size
from ..paths import STREAM
from ..scenes.donut import RAMP
from ..scenes.table import SCENES
from ..themes import THEMES
from ..typeset.style import FULL_LEVELS, Style
from . import values
from .kinds import Kind, choice, number, one_or_more, one_or_two, pixels, vector, whole
from .presets import PRESETS
from .values import FLAG

PathLike: TypeAlias = str | os.PathLike[str]
Color: TypeAlias = str | tuple[int, int, int]

DEFAULT_SCENE = "classic"


def option(group: str, kind: Kind, help: str, *, short: str = "") -> Any:
    metadata = {"group": group, "kind": kind, "help": help, "short": short}
    return field(default=None, metadata=metadata)


def flag(name: str) -> str:
    """A field's name on the command line. `from` is a keyword in Python, so there it is source."""
    return "--from" if name == "source" else "--" + name.replace("_", "-")


class Options:
    """The base of a frozen dataclass whose fields are made by `option`."""

    __dataclass_fields__: Any

    def __post_init__(self) -> None:
        for name, value in self.chosen().items():
            kind = self.__dataclass_fields__[name].metadata["kind"]
            object.__setattr__(self, name, kind.check(flag(name), value))

    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    @classmethod
    def pick(cls, options: dict[str, Any]) -> Self:
        """Make one from options of any group."""
        return cls(**{name: options[name] for name in options if name in cls.__dataclass_fields__})

    def refuse(self, names: Sequence[str], *, beside: str, because: str) -> None:
        """Raise if any of these options is chosen and not switched off."""
        for name in names:
            if self.chosen().get(name, False) is not False:
                raise InputError(f"{flag(name)} does not go with {beside}: {because}")


SCENE_OPTIONS = tuple(dict.fromkeys(name for scene in SCENES.values() for name in scene.OPTIONS))
_LENGTH = 0.001, 1000


@dataclass(frozen=True, kw_only=True)
class Animation(Options):
    """What is shown: the scene, which of its frames, and how fast. It alone decides the text."""

    frames: int | None = option(
        "Frames", whole("N", 1, limits.FRAMES), "How many. Default: one cycle.", short="-n"
    )
    duration: float | str | None = option(
        "Frames", values.SECONDS, "The running time, such as 30s or 1:30, in place of --frames."
    )
    start: int | None = option(
        "Frames", whole("K", 0, limits.FRAMES - 1), "The first frame's number. Default: 0."
    )
    fps: float | str | None = option(
        "Frames", values.RATE, f"Frames a second, such as 60 or 30000/1001. Default: {NATURAL_FPS}."
    )
    speed: float | None = option(
        "Frames", number("X", 0.01, 100), "Times the natural speed, at any --fps."
    )
    plays: int | None = option(
        "Frames", whole("N", 0, limits.PLAYS), "Plays in all. Default: 0, for ever."
    )
    seamless: bool | None = option("Frames", FLAG, "Close the loop: exactly one cycle.")
    hold: float | str | None = option(
        "Frames", values.PAUSE, "Show the last frame this much longer, such as 2s."
    )

    scene: str | None = option(
        "Scene", choice("scene", SCENES), f"One of {', '.join(SCENES)}. Default: {DEFAULT_SCENE}."
    )
    source: PathLike | Iterable[Any] | None = option(
        "Scene",
        values.SOURCE,
        "Your own frames: a dump, a %04d pattern, a folder, a capture, a cast, or - for stdin.",
    )
    run: str | Sequence[str] | None = option(
        "Scene", values.COMMAND, "Your own program, run in a terminal for its frames."
    )
    size: Size | str | None = option("Scene", values.GRID, "The grid, such as 120x40.")
    ring: float | None = option("Scene", number("R", *_LENGTH), "The radius of the ring.")
    tube: float | None = option("Scene", number("R", *_LENGTH), "The radius of the tube.")
    distance: float | None = option("Scene", number("D", *_LENGTH), "From camera to centre.")
    zoom: float | None = option("Scene", number("Z", 0.01, 100), "Scales the fit. Default: 1.")
    spin: tuple[float, float] | None = option(
        "Scene", vector("A B", zero=True), "Radians per frame about the x and z axes."
    )
    angles: tuple[float, float] | None = option(
        "Scene", vector("A B", zero=True), "The two angles of frame 0, in radians."
    )
    light: tuple[float, float, float] | None = option(
        "Scene", vector("X Y Z", zero=False), "Where the light is: right, up and away."
    )
    ramp: str | None = option(
        "Scene", values.RAMP, f"Characters from dim to bright. Default: {RAMP}"
    )
    half_rows: bool | None = option("Scene", FLAG, "A finer outline: two samples per cell.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.duration:
            self.refuse(["frames"], beside="--duration", because="each says how long it runs")
        if self.seamless and (self.duration or self.frames) and not self.recorded:
            beside = f"--seamless {'--duration' if self.duration else '--frames'}"
            self.refuse(["speed"], beside=beside, because="one cycle fills that time")
        if self.run:
            self.refuse(["source"], beside="--run", because="each gives the frames")

    @property
    def rate(self) -> Fraction:
        return exactly(float(self.fps or NATURAL_FPS))

    @property
    def seconds(self) -> Fraction | None:
        return exactly(float(self.duration)) if self.duration else None

    @property
    def in_seconds(self) -> bool:
        """Whether time is counted in seconds, so that --fps changes only how smooth it is."""
        return bool(self.duration or self.speed)

    @property
    def by_fps_alone(self) -> bool:
        """Whether each frame lasts 1 / fps, whatever its own pace."""
        return bool(self.fps) and not self.in_seconds

    @property
    def grid(self) -> Size | None:
        return self.size if isinstance(self.size, tuple) else None

    @property
    def reads_stdin(self) -> bool:
        return isinstance(self.source, str) and self.source == STREAM

    @property
    def recorded(self) -> bool:
        """Whether the user's own frames take the scene's place."""
        return self.source is not None or self.run is not None


@dataclass(frozen=True, kw_only=True)
class Look(Options):
    """How frames become pictures: colours, font, and what stands around the grid."""

    theme: str | Sequence[str] | None = option(
        "Look",
        one_or_two(choice("theme", THEMES)),
        f"One of {', '.join(THEMES)}. Default: dark. Twice for a README's dark and light pair.",
    )
    color: Color | Sequence[Color] | None = option(
        "Look",
        one_or_more(values.COLOR),
        "The text: a CSS name or hex. Repeat it for a gradient from dim to bright.",
    )
    background: Color | None = option("Look", values.BACKGROUND, "A CSS name, hex or transparent.")
    font: PathLike | None = option(
        "Look",
        values.path("FONT"),
        "A monospace font: its family, or a TTF or OTF file. Default: DejaVu Sans Mono.",
    )
    font_size: int | str | None = option(
        "Look",
        pixels(limits.SMALLEST_FONT, limits.LARGEST_FONT),
        f"Default: {Style.font_size}.",
    )
    line_height: float | None = option(
        "Look", number("X", 0.5, 4), f"In font sizes. Default: {Style.line_height}."
    )
    bold: bool | None = option("Look", FLAG, "The bold weight.")
    antialias: int | None = option(
        "Look",
        whole("LEVELS", 2, FULL_LEVELS),
        f"Shades of glyph edge. Default: 4 in GIF, APNG and WebP, {FULL_LEVELS} elsewhere.",
    )

    title: str | None = option("Picture", values.TITLE, "Large type beside the donut, or under it.")
    subtitle: str | None = option("Picture", values.TITLE, "Smaller type under the title.")
    crop: bool | None = option("Picture", FLAG, "Trim to the cells that the scene uses.")
    padding: int | str | None = option(
        "Picture", pixels(0, limits.PICTURE_SIDE), "A margin around the grid."
    )
    window: bool | None = option("Picture", FLAG, "Draw a terminal window around it.")
    resolution: Size | str | None = option(
        "Picture",
        values.RESOLUTION,
        "Exactly this size, such as 1280x720 or 1080p, with the largest font that fits.",
    )
    scale: int | None = option("Picture", whole("N", 1, 8), "Pixels per CSS pixel. Default: 1.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.resolution:
            self.refuse(["font_size"], beside="--resolution", because="that picks the font size")


@dataclass(frozen=True, kw_only=True)
class Task(Options):
    """What to do with an animation. In Python these are functions and their arguments."""

    preset: str | None = option(
        "Files", choice("preset", PRESETS), f"Good defaults for a place: {', '.join(PRESETS)}."
    )
    readme: bool | None = option("Files", FLAG, "Short for --preset readme.")
    format: str | None = option("Files", values.FORMAT, "The format of -. Default: txt.")
    max_size: int | str | None = option(
        "Files", values.BYTE_COUNT, "A budget for each picture or video: 500KB, 1.5MB, 1MiB."
    )
    preview: bool | None = option("Files", FLAG, "Play in the terminal; needs no OUTPUT.")
    check: bool | None = option(
        "Files", FLAG, "Write nothing: compare each OUTPUT with what would be written."
    )
    tolerance: int | None = option(
        "Files", values.TOLERANCE, "Cells that may differ in a frame under --check. Default: 0."
    )
    config: str | None = option(
        "General", values.path("FILE"), "TOML with long options and outputs as keys."
    )
    json: bool | None = option("General", FLAG, "Report on stdout, as one JSON object.")
    quiet: bool | None = option("General", FLAG, "No progress and no summary.", short="-q")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.preset not in (None, "readme"):
            self.refuse(["readme"], beside=f"--preset {self.preset}", because="it is a preset too")
        if self.check:
            self.refuse(["preview"], beside="--check", because="a check shows nothing")
            if self.format not in (None, "txt"):
                self.refuse(["format"], beside="--check", because="name the file to check")
        if self.json:
            self.refuse(["preview"], beside="--json", because="there is only one stdout")


OPTIONS: dict[str, Field[Any]] = {
    field.name: field for group in (Animation, Look, Task) for field in fields(group)
}
