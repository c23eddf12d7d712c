"""The smooth torus as a real donut: dough, icing on the face that looks at the eye, sprinkles."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..geometry import Floats, Ints
from ..legend import Cell, Legend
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
MATERIALS = [DOUGH, ICING, *SPRINKLES]
FEWEST_SHADES = 12
AMBIENT = 0.36
"""The share of the light that falls on the far side too, so that the outline is never lost."""

TEXELS = 360, 120
"""Round the ring, and round the tube."""
SPRINKLE_COUNT, SPRINKLE_LENGTH, SPRINKLE_RADIUS = 24, 0.22, 0.1


@dataclass(frozen=True, kw_only=True)
class Iced(Shaded):
    @cached_property
    def legend(self) -> Legend:
        return Legend(self._with_halves(self._cells(0)), on_light=self._with_halves(self._cells(1)))

    @property
    def _levels(self) -> int:
        """Colour shades it even where the ramp cannot."""
        return max(FEWEST_SHADES, len(self.ramp))

    def _cells(self, page: int) -> list[Cell]:
        # On a light page ink is shadow, and the faintest characters would leave holes.
        ramp = self.ramp[len(self.ramp) // 2 :][::-1] if page else self.ramp
        cells = []
        for material in MATERIALS:
            stops = np.array([list(bytes.fromhex(color)) for color in material[page].split()])
            for level, tone in enumerate(tones(self._levels)):
                character = ramp[level * len(ramp) // self._levels]
                if material in SPRINKLES:  # They are too small to show but as solid as can be.
                    character, tone = self.ramp[-1], round(tone * 2) / 2
                ink = (np.interp(tone, np.linspace(0, 1, len(stops)), part) for part in stops.T)
                cells.append(Cell(character, tone, tuple(map(round, ink))))
        return cells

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
        along = ((ring - at_ring + math.pi) % math.tau - math.pi) * (2 + math.cos(at_tube))
        across, turn = tube - at_tube, number * 2.2
        lengthways = along * math.cos(turn) + across * math.sin(turn)
        sideways = across * math.cos(turn) - along * math.sin(turn)
        beyond = np.maximum(abs(lengthways) - SPRINKLE_LENGTH / 2, 0)
        texture[np.hypot(beyond, sideways) < SPRINKLE_RADIUS] = 2 + number % len(SPRINKLES)
    return texture
