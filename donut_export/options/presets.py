"""Presets: a row of ordinary options for each place that a donut is posted.

Any preset also composes its picture with more care than options can ask for. On a light page a
scene's ramp runs the other way; a still is cropped to its own frame; and the font may be smaller
than --font-size allows, if that is what fits the resolution.
"""

from typing import Any, NamedTuple

from ..geometry import Size
from ..typeset.layout import room_for_cells


class Preset(NamedTuple):
    options: dict[str, Any]
    scene: dict[str, Any]
    """Its options for the scene, which do not apply to the user's own frames."""
    for_readme: bool = False
    """Whether it makes a dark and a light file, and the HTML that shows them."""
    fills: bool = False
    """Whether its margin and its grid are chosen for the picture."""


# Codecs work in blocks of 4, 8 and 16 pixels, and cells on that grid can halve a file. At this
# line height, fonts of 7, 13, 20 and 27 pixels have cells 8, 16, 24 and 32 high and half as wide.
TYPE: dict[str, Any] = dict(bold=True, crop=True, line_height=1.2)
CELL_HEIGHTS = 32, 24, 16, 8
FEWEST_ROWS = 26

README = TYPE | dict(scale=2, padding=12, max_size=1_500_000)
LOOP: dict[str, Any] = dict(scene="iced", seamless=True, fps=20, speed=1)

NONE = Preset({}, {})
PRESETS = {
    "readme": Preset(
        README | dict(font_size=13, line_height=1.25, antialias=3), LOOP, for_readme=True
    ),
    "banner": Preset(
        README | dict(resolution=(1664, 480)), LOOP | dict(size=(36, 18)), for_readme=True
    ),
    "social": Preset(
        TYPE | dict(resolution=(1280, 640), padding=48, frames=1, max_size=1_000_000),
        dict(scene="iced", size=(44, 22)),
    ),
    "emoji": Preset(
        dict(
            crop=True,
            line_height=1,
            resolution=(128, 128),
            background="transparent",
            frames=50,
            max_size=128_000,
        ),
        dict(scene="iced", ramp="█", size=(128, 64), spin=(0, 0.1), seamless=True, fps=20),
    ),
    "avatar": Preset(
        TYPE | dict(resolution=(460, 460), padding=36, frames=1),
        dict(scene="iced", ramp="█", size=(96, 48)),
    ),
    "slide": Preset(
        TYPE | dict(resolution=(1920, 1080)), dict(scene="iced", seamless=True), fills=True
    ),
}


def margin_for(resolution: Size) -> int:
    return min(resolution) // 18


def grid_for(resolution: Size, margin: int, *, titled: bool) -> Size:
    """A square of cells that fills the picture, in the largest of them that are fine enough."""
    side = min(room_for_cells(resolution, titled=titled)) - 2 * margin
    rows = next((side // height for height in CELL_HEIGHTS if side // height >= FEWEST_ROWS), 0)
    rows = rows or min(FEWEST_ROWS, max(1, side // 2))
    return 2 * rows, rows
