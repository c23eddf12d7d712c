"""The smooth torus as a real donut: dough, icing on the face that looks at the eye, sprinkles."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import repeat
from typing import Any, Self

import numpy as np

from .. import oklab
from ..geometry import Floats, Ints
from ..legend import Cell, Legend
from ..themes import along, from_hex
from .donut import NOTHING, rotate
from .light import BRIGHTEST
from .shading import Shaded, tones
from .torus import Vector, dot

# From shadow to highlight, on a dark page and on a light one.
DOUGH = "b8702c f0aa42 ffd98a", "6e3408 a85d12 d98a1c"
ICING = "cf4689 ff66ab ffb8da", "8f0f4f cf226f f5479a"
SPRINKLES = [
    ("c9d1d9 ffffff", "5b2ebd 7a45e0"),
    ("2aa5e0 6fe3ff", "0550ae 1a8cff"),
    ("d9b81c fff25c", "b07d00 e0ac00"),
    ("2fb86a 7dffa8", "0f7a37 1fb856"),
]
SOLID_ON_LIGHT, SOLID_CHARACTERS = ("4a2004 9a520e e09a28", "5e0632 c41a66 ff6fae"), 3
"""Deeper dough and icing in only the fullest characters look as solid as on a dark page."""
ICING_LEEWAY = 0.12
"""The user's icing can be this much darker or lighter than ours, and still read on its page."""
FEWEST_SHADES = 12
AMBIENT = 0.36
"""The share of the light that falls on the far side too, so that the outline is never lost."""

TEXELS = 360, 120
"""The texture has so many round the ring, and so many round the tube."""
SPRINKLE_COUNT, SPRINKLE_LENGTH, SPRINKLE_RADIUS = 24, 0.22, 0.1


@dataclass(frozen=True, kw_only=True)
class Iced(Shaded):
    icing: str | None = None
    """A colour of the user's, in place of strawberry."""

    def varied(self, options: Mapping[str, Any]) -> Self:
        return replace(super().varied(options), icing=options.get("icing"))

    @cached_property
    def legend(self) -> Legend:
        dark, light = zip(DOUGH, ICING, *SPRINKLES, strict=True)
        # On a light page ink is shadow, and the faintest characters would leave holes.
        light_ramp = self.ramp[len(self.ramp) // 2 :][::-1]
        if self.inks_shadows:
            light, light_ramp = (*SOLID_ON_LIGHT, *light[2:]), light_ramp[:SOLID_CHARACTERS]
        return Legend(self._cells(dark, self.ramp), on_light=self._cells(light, light_ramp))

    @property
    def _levels(self) -> int:
        """Colour shades it even where the ramp cannot."""
        return max(FEWEST_SHADES, len(self.ramp))

    def _cells(self, materials: Sequence[str], ramp: str) -> tuple[Cell, ...]:
        dough, icing, *sprinkles = (list(map(from_hex, one.split())) for one in materials)
        if self.icing:
            color, usual = from_hex(self.icing), oklab.lightness(icing)
            shift = np.clip(oklab.lightness(color) - usual[1], -ICING_LEEWAY, ICING_LEEWAY)
            icing = oklab.with_lightness([color], usual + shift)
        characters = [ramp[level * len(ramp) // self._levels] for level in range(self._levels)]
        shades = tones(self._levels)
        cells: list[Cell] = []
        for gradient in dough, icing:
            cells += map(Cell, characters, shades, along(gradient, shades))
        shades = [round(tone * 2) / 2 for tone in shades]
        for gradient in sprinkles:  # They are too small to show but as solid as can be.
            cells += map(Cell, repeat(self.ramp[-1]), shades, along(gradient, shades))
        return self._with_halves(cells)

    def _shades(self, a: Floats, b: Floats, rows_per_cell: int) -> Ints:
        towards_light = self.light.turned(self.light.orbits * b[:, None])
        axes = (1, 0, 0), (0, 1, 0), (0, 0, 1)
        right, down, away = (rotate(axis, a[:, None], b[:, None]) for axis in axes)

        def shader(normal: Vector, point: Vector) -> Floats:
            x, y, z = dot(point, right), dot(point, down), dot(point, away)
            round_ring = np.arctan2(y, x)
            round_tube = np.arctan2(-z, np.hypot(x, y) - self.torus.ring)
            column, row = (
                np.nan_to_num(angle / math.tau % 1 * count).astype(int) % count
                for angle, count in zip((round_ring, round_tube), TEXELS, strict=True)
            )
            facing = (dot(normal, towards_light) / BRIGHTEST).clip(-1, 1)
            light = (
                AMBIENT * (1 + np.minimum(facing, 0) / 2) + (1 - AMBIENT) * facing.clip(0) ** 1.5
            )
            level = np.minimum(light * self._levels // 1, self._levels - 1)
            shades: Floats = _texture()[column, row] * self._levels + level
            return shades

        shades = self._casters[rows_per_cell - 1].shade(shader, a, b)
        return np.asarray(np.fmax(shades, NOTHING), np.int32)


@cache
def _texture() -> Ints:
    """The material at each angle round the ring and round the tube, where π/2 faces the eye."""
    ring, tube = np.ogrid[0 : math.tau : TEXELS[0] * 1j, 0 : math.tau : TEXELS[1] * 1j]
    outer_edge = 0.62 + 0.2 * np.sin(7 * ring) + 0.08 * np.sin(11 * ring + 1)
    inner_edge = math.pi - 0.5 + 0.12 * np.sin(5 * ring)
    texture: Ints = ((outer_edge < tube) & (tube < inner_edge)).astype(np.int32)

    # Steps of the golden ratio scatter them evenly, and alike on every machine.
    for number in range(SPRINKLE_COUNT):
        at_ring, at_tube = number / SPRINKLE_COUNT * math.tau, 1.05 + number * 0.618 % 1 * 1.2
        around = ((ring - at_ring + math.pi) % math.tau - math.pi) * (2 + math.cos(at_tube))
        across, turn = tube - at_tube, number * 2.2
        lengthways = around * math.cos(turn) + across * math.sin(turn)
        sideways = across * math.cos(turn) - around * math.sin(turn)
        beyond = np.maximum(abs(lengthways) - SPRINKLE_LENGTH / 2, 0)
        texture[np.hypot(beyond, sideways) < SPRINKLE_RADIUS] = 2 + number % len(SPRINKLES)
    return texture
