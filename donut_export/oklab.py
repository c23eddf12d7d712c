"""Lightness as the eye sees it, in Björn Ottosson's OKLab, where it changes apart from the hue."""

import numpy as np
from numpy.typing import ArrayLike

from .geometry import Floats
from .themes import RGB

TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
CHROMA_STEPS = np.linspace(1, 0, 21)
OUT_OF_GAMUT = 0.002
"""A channel that is no further out of its range than this is clipped, which keeps the hue."""


def linear(colors: ArrayLike) -> Floats:
    """The light in each channel of sRGB, from 0 to 1."""
    parts = np.asarray(colors) / 255
    return np.asarray(np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4))


def lightness(colors: ArrayLike) -> Floats:
    """It runs from 0 for black to 1 for white."""
    return _lab(colors)[..., 0]


def with_lightness(colors: ArrayLike, wanted: ArrayLike) -> list[RGB]:
    """Each colour keeps its hue, and as much of its chroma as a screen can show."""
    lab, wanted = np.broadcast_arrays(_lab(colors), np.reshape(wanted, (-1, 1)))
    tries = lab[:, None] * CHROMA_STEPS[:, None]
    tries[..., 0] = wanted[:, :1]
    light = (tries @ np.linalg.inv(TO_LAB).T) ** 3 @ np.linalg.inv(TO_CONES).T
    can_be_shown = (abs(light - 0.5) <= 0.5 + OUT_OF_GAMUT).all(axis=-1)
    light = light[np.arange(len(light)), can_be_shown.argmax(axis=1)].clip(0, 1)
    parts = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return list(map(tuple, (255 * parts).round().astype(int).tolist()))


def _lab(colors: ArrayLike) -> Floats:
    return np.asarray(np.cbrt(linear(colors) @ TO_CONES.T) @ TO_LAB.T)
