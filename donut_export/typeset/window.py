"""The backdrop: the background and, if asked for, a terminal window on it."""

import numpy as np
from PIL import Image, ImageDraw

from ..geometry import Pixels
from .colors import Colors, mixed
from .layout import Layout, smallest_window, window_edge

BUTTONS = "#ff5f57", "#febc2e", "#28c840"
SUPERSAMPLING = 3
"""Enough to round the corners, and few enough shades to leave a palette to the glyphs."""


def draw_window(title_bar: int, colors: Colors) -> Pixels:
    """The smallest window, in RGBA. `stretch` makes any other from it."""
    bar, line = title_bar * SUPERSAMPLING, max(1, title_bar // 28) * SUPERSAMPLING
    width, height = (side * SUPERSAMPLING for side in smallest_window(title_bar))
    ink = colors.gradient[-1]

    def inked(share: float) -> tuple[int, ...]:
        return (0, 0, 0, 0) if colors.transparent else (*mixed(colors.page, ink, share), 255)

    outline = inked(0.25) if colors.background else (*ink, 255)
    picture = Image.new("RGBA", (width, height), inked(0))
    draw = ImageDraw.Draw(picture)
    frame, radius = (0, 0, width - 1, height - 1), window_edge(title_bar) * SUPERSAMPLING
    draw.rounded_rectangle(frame, radius, fill=inked(0.08))
    draw.rectangle((0, bar, width, height), fill=inked(0))
    draw.rectangle((0, bar - line, width, bar - 1), fill=outline)
    draw.rounded_rectangle(frame, radius, outline=outline, width=line)
    for place, button in enumerate(BUTTONS):
        draw.circle((bar * (0.6 + 0.65 * place), bar / 2), bar * 0.2, fill=button)
    return np.asarray(picture.reduce(SUPERSAMPLING))


def stretch(window: Pixels, layout: Layout) -> Pixels:
    """Fill the picture by repeating one plain row and one plain column of a small window."""
    for axis, side in enumerate(reversed(layout.size)):
        repeats = np.ones(window.shape[axis], int)
        repeats[-1 - layout.title_bar // 2] += side - len(repeats)
        window = window.repeat(repeats, axis)
    return window
