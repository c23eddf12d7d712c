"""Presets: a row for each place that a donut is posted. All that one does is a field of its row."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .. import limits
from ..geometry import Size
from ..typeset.layout import room_for_cells


class BriefLoop(NamedTuple):
    """A whole loop of the user's frames would strobe in a few frames, so a part of it is taken."""

    shortest: int
    longest: int
    """The part has between so many of the user's frames."""
    fps: float
    """The rate at which it plays, if it has to be resampled."""


@dataclass(frozen=True, kw_only=True)
class Preset:
    """The defaults do nothing, and so stand for no preset."""

    options: dict[str, Any] = field(default_factory=dict)
    any_scene: dict[str, Any] = field(default_factory=dict)
    """These are added for any scene of ours."""
    own_scene: dict[str, Any] = field(default_factory=dict)
    """Its scene, and the options that suit only that one."""
    recorded: dict[str, Any] = field(default_factory=dict)
    """These are added for the user's own frames."""

    for_readme: bool = False
    """Whether it makes a dark and a light file that are each legible, and the HTML for them."""
    lowers_rate_first: bool = False
    """Whether a budget takes frames away before it makes the picture smaller."""
    solid: bool = False
    """Whether characters become shaded blocks that fill the picture."""
    brief_loop: BriefLoop | None = None
    fills: bool = False
    """Whether its margin and its grid are chosen for the resolution."""
    inks_shadows: bool = False
    """Whether a scene has its most ink in shadow on a light page, where it is else a negative."""
    color_is_icing: bool = False
    """Whether a single --color is that of the icing alone, in a scene that has any."""
    frames_stills: bool = False
    """Whether a still is cropped to its own frame, which is the best of the user's."""
    smallest_font: int = limits.SMALLEST_FONT
    """A resolution picks no smaller font than this."""


POSTED = Preset(inks_shadows=True, color_is_icing=True, frames_stills=True, smallest_font=1)

# Codecs work in blocks of 4, 8 and 16 pixels, and cells on that grid can halve a file. At this
# line height, fonts of 7, 13, 20 and 27 pixels have cells 8, 16, 24 and 32 high and half as wide.
TYPE: dict[str, Any] = dict(bold=True, crop=True, line_height=1.2)
CELL_HEIGHTS = 32, 24, 16, 8
FEWEST_ROWS = 26
MARGIN_SHARE = 1 / 18

# Any spin about x would show bare dough for half of the loop.
ICING_UP = dict(scene="iced", spin=(0, 0.05), angles=(-0.5, -0.4), light=(-0.35, 0.45, -1))

README = replace(
    POSTED,
    options=TYPE | dict(scale=2, padding=12, max_size=1_500_000, seamless=True),
    any_scene=dict(fps=20, speed=1),
    own_scene=ICING_UP,
    recorded=dict(max_size=4_000_000),
    for_readme=True,
    lowers_rate_first=True,
)
PRESETS = {
    "readme": replace(
        README, options=README.options | dict(font_size=13, line_height=1.25, antialias=3)
    ),
    "banner": replace(
        README,
        options=README.options | dict(resolution=(1664, 480)),
        any_scene=README.any_scene | dict(size=(36, 18)),
    ),
    "social": replace(
        POSTED,
        options=TYPE | dict(resolution=(1280, 640), padding=48, frames=1, max_size=1_000_000),
        any_scene=dict(size=(44, 22)),
        own_scene=dict(scene="iced"),
    ),
    "emoji": replace(
        POSTED,
        options=dict(
            crop=True,
            line_height=1,
            resolution=(128, 128),
            background="transparent",
            frames=50,
            max_size=128_000,
            seamless=True,
        ),
        any_scene=dict(size=(128, 64), spin=(0.1, 0.1), fps=12.5),
        own_scene=dict(scene="iced", ramp="█", spin=(0, 0.1), fps=20),
        solid=True,
        brief_loop=BriefLoop(shortest=40, longest=160, fps=12.5),
    ),
    "avatar": replace(
        POSTED,
        options=TYPE | dict(resolution=(460, 460), padding=36, frames=1),
        any_scene=dict(size=(96, 48), angles=(-0.66, -0.4)),
        own_scene=dict(scene="iced", ramp="█"),
        solid=True,
    ),
    "slide": replace(
        POSTED,
        options=TYPE | dict(resolution=(1920, 1080), seamless=True),
        own_scene=ICING_UP,
        fills=True,
    ),
}


def margin_for(resolution: Size) -> int:
    return int(min(resolution) * MARGIN_SHARE)


def grid_for(resolution: Size, margin: int, *, titled: bool) -> Size:
    """A square of cells that fills the picture, in the largest of them that are fine enough."""
    side = min(room_for_cells(resolution, titled=titled)) - 2 * margin
    rows = next((side // height for height in CELL_HEIGHTS if side // height >= FEWEST_ROWS), 0)
    rows = rows or min(FEWEST_ROWS, max(1, side // 2))
    return 2 * rows, rows
