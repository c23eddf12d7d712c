"""Fitting more colours than a palette holds into one."""

import numpy as np
from PIL import Image

from ..geometry import Ints, Pixels

PALETTE_SIZE = 255
"""A GIF keeps the 256th index for pixels that do not change."""
COLORS_AT_ONCE = 4096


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
        palette = np.vstack([palette, _quantised(np.delete(colors, kept, axis=0), room)])

    wanted, offered = _as_seen(colors), _as_seen(palette)
    squares = (offered**2).sum(axis=1)
    parts = np.array_split(wanted, len(wanted) // COLORS_AT_ONCE + 1)
    index = np.concatenate([(squares - 2 * part @ offered.T).argmin(axis=1) for part in parts])
    return palette, index.astype(np.uint8)


def _quantised(colors: Pixels, count: int) -> Pixels:
    opaque = colors[:, 3].min() == 255
    # Of Pillow's methods only the coarser octree takes alpha.
    image = Image.fromarray(colors[None, :, :3] if opaque else colors[None])
    few = image.quantize(count, Image.Quantize.MAXCOVERAGE if opaque else Image.Quantize.FASTOCTREE)
    found = unpacked(np.unique_counts(packed(np.asarray(few.convert("RGBA")))).values)
    if set(colors[:, 3].tolist()) <= {0, 255}:  # Its means must not bring partial alpha in.
        found[:, 3] = 255 * (found[:, 3] > 127)
    return found


def _as_seen(colors: Pixels) -> Pixels:
    """Whole numbers, so that every machine finds the same nearest one. Alpha counts most."""
    return np.asarray(colors * [1.0, 1, 1, 4])
