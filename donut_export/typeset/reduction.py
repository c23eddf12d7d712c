"""Fitting more colours than a palette holds into one."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..geometry import Ints, Pixels, distinct

PALETTE_SIZE = 255
"""A GIF keeps the 256th index for pixels that do not change."""
COLORS_AT_ONCE = 4096
ALPHA_BAND = 32


def packed(rgba: Pixels) -> Pixels:
    """Each colour as one number."""
    return np.ascontiguousarray(rgba).view("<u4")[..., 0]


def unpacked(colors: Pixels) -> Pixels:
    return np.ascontiguousarray(colors)[..., None].view(np.uint8)


def reduced(colors: Pixels, solid: Ints, page: int) -> tuple[Pixels, Ints]:
    """A palette for these RGBA colours, and where each one goes in it.

    The solid ones stay exact while they fit, and the page's always does.
    """
    kept = solid if len(solid) <= PALETTE_SIZE else np.array([page])
    palette = colors[kept]
    if room := PALETTE_SIZE - len(kept):
        palette = np.vstack([palette, *_quantised(np.delete(colors, kept, axis=0), room)])

    wanted, offered = _as_seen(colors), _as_seen(palette)
    squares = (offered**2).sum(axis=1)
    parts = np.array_split(wanted, len(wanted) // COLORS_AT_ONCE + 1)
    index = np.concatenate([(squares - 2 * part @ offered.T).argmin(axis=1) for part in parts])
    return palette, index.astype(np.uint8)


def _quantised(colors: Pixels, count: int) -> Iterator[Pixels]:
    """At most `count` colours, found for each band of alpha apart; a faint band gets fewer.

    Pillow's octree would take alpha itself, but its result differs between platforms.
    """
    alphas = colors[:, 3].astype(int)
    bands = (alphas + 1) // ALPHA_BAND  # Opaque colours are a band of their own.
    for band in distinct(bands):
        within = bands == band
        if share := int(count * alphas[within].sum() // alphas.sum()):
            image = Image.fromarray(colors[None, within, :3])
            few = image.quantize(share, Image.Quantize.MAXCOVERAGE).convert("RGBA")
            few.putalpha(round(alphas[within].mean()))
            yield unpacked(distinct(packed(np.asarray(few))))


def _as_seen(colors: Pixels) -> Pixels:
    """Alpha counts most. They stay whole numbers, so that every machine finds the same nearest."""
    return np.asarray(colors * [1.0, 1, 1, 4])
