"""The backdrop: the background and, if asked for, a terminal window on it."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from ..geometry import Pixels
from ..themes import RGB
from .colors import Colors, mixed
from .layout import Layout, smallest_window, window_edge

BUTTONS = "#ff5f57", "#febc2e", "#28c840"
SUPERSAMPLING = 3
"""This rounds the corners, in few enough shades to leave a palette to the glyphs."""


def line_width(title_bar: int) -> int:
    return max(1, title_bar // 28)


def window_colors(colors: Colors) -> tuple[RGB, RGB | None]:
    """The colours of the outline and of the title bar."""
    ink = colors.gradient[-1]
    if colors.transparent:
        return ink, None
    return mixed(colors.page, ink, 0.25), mixed(colors.page, ink, 0.08)


def buttons(title_bar: int) -> Iterator[tuple[str, tuple[float, float], float]]:
    """The colour, the centre and the radius of each."""
    for place, color in enumerate(BUTTONS):
        yield color, (title_bar * (0.6 + 0.65 * place), title_bar / 2), title_bar * 0.2


def draw_window(title_bar: int, colors: Colors) -> Pixels:
    """The smallest window, in RGBA. `stretch` makes any other from it."""
    bar, line = title_bar * SUPERSAMPLING, line_width(title_bar) * SUPERSAMPLING
    width, height = (side * SUPERSAMPLING for side in smallest_window(title_bar))
    outline, fill, page = (
        (*color, 255) if color else (0, 0, 0, 0)
        for color in (*window_colors(colors), colors.background)
    )
    picture = Image.new("RGBA", (width, height), page)
    draw = ImageDraw.Draw(picture)
    frame, radius = (0, 0, width - 1, height - 1), window_edge(title_bar) * SUPERSAMPLING
    draw.rounded_rectangle(frame, radius, fill=fill)
    draw.rectangle((0, bar, width, height), fill=page)
    draw.rectangle((0, bar - line, width, bar - 1), fill=outline)
    draw.rounded_rectangle(frame, radius, outline=outline, width=line)
    for color, centre, size in buttons(bar):
        draw.circle(centre, size, fill=color)
    return np.asarray(picture.reduce(SUPERSAMPLING))


def stretch(window: Pixels, layout: Layout) -> Pixels:
    """Fill the picture by repeating one plain row and one plain column of a small window."""
    for axis, side in enumerate(reversed(layout.size)):
        repeats = np.ones(window.shape[axis], int)
        repeats[-1 - layout.title_bar // 2] += side - len(repeats)
        window = window.repeat(repeats, axis)
    return window
