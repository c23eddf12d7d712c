"""A torus in characters: donut.c's engine, or the ray caster, and then the ramp."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, ClassVar, Self

import numpy as np

from ..geometry import Box, Floats, Ints
from ..legend import BLANK, Cell, Codes, Legend
from . import donut
from .camera import Camera
from .donut import Program
from .raycast import RayCaster
from .scene import TorusScene

LOWER_HALF, UPPER_HALF = ",", "`"


@dataclass(frozen=True, kw_only=True)
class Shaded(TorusScene):
    OPTIONS: ClassVar[tuple[str, ...]] = (*TorusScene.OPTIONS, "ramp", "half_rows")

    ramp: str = donut.RAMP
    half_rows: bool = False
    inks_shadows: bool = False
    """Whether the ramp runs the other way on a light page, where the donut is else a negative."""
    program: Program | None = None
    """How the scene's own program draws it. With none, it is ray cast."""

    def varied(self, options: Mapping[str, Any]) -> Self:
        varied = super().varied(options)
        # A program's steps and scales suit its own geometry alone: any other would show holes.
        same = (varied.torus, varied.camera) == (self.torus, self.camera)
        return replace(
            varied,
            ramp=options.get("ramp", self.ramp),
            half_rows=options.get("half_rows", self.half_rows),
            inks_shadows="inks_shadows" in options,
            program=self.program if same else None,
        )

    @cached_property
    def legend(self) -> Legend:
        def cells(ramp: str) -> tuple[Cell, ...]:
            return self._with_halves(
                [Cell(*pair) for pair in zip(ramp, tones(len(ramp)), strict=True)]
            )

        on_light = cells(self.ramp[::-1]) if self.inks_shadows else ()
        return Legend(cells(self.ramp), on_light=on_light)

    @property
    def used_cells(self) -> Box:
        if not self.program:
            return self._casters[-1].used_cells(self.sweep)
        (x, y), (across, down) = self.program.centre, np.multiply(self.program.scale, self.sweep)
        top = max(int(y - down), self.program.first_row)
        bottom = min(int(y + down) + 1, self.size[1])
        return Box(int(x - across), top, int(x + across) + 1, bottom)

    def draw(self, moments: Floats) -> Codes:
        return self.posed(*self.spin.angles(moments, like_c=self.program is not None))

    def posed(self, a: Floats, b: Floats) -> Codes:
        """A frame for each pair of angles."""
        codes = self._shades(a, b, rows_per_cell=1) + 1
        if self.half_rows:
            shades = (len(self.legend.cells) - 1) // 3
            codes = _outlined(codes, self._shades(a, b, rows_per_cell=2) + 1, shades)
        return codes.astype(self.legend.dtype)

    def _shades(self, a: Floats, b: Floats, rows_per_cell: int) -> Ints:
        if self.program:
            camera, program = _split_rows(self.camera, self.program, rows_per_cell)
            luminance = donut.draw(self.torus, camera, self.light, program, a, b)
        else:
            luminance = self._casters[rows_per_cell - 1].draw(self.light, a, b)
        return donut.place_in_ramp(luminance, len(self.ramp))

    @cached_property
    def _casters(self) -> list[RayCaster]:
        """There is one for whole rows, and one for half rows if they are wanted."""
        splits = (1, 2) if self.half_rows else (1,)
        return [RayCaster(self.torus, self.camera, split) for split in splits]

    def _with_halves(self, shades: list[Cell]) -> tuple[Cell, ...]:
        halves = LOWER_HALF + UPPER_HALF if self.half_rows else ""
        marks = (cell._replace(character=half) for half in halves for cell in shades)
        return BLANK, *shades, *marks


def tones(count: int) -> list[float]:
    """So many tones, evenly from dim to bright."""
    return [place / (count - 1) if count > 1 else 1 for place in range(count)]


@cache
def _split_rows(camera: Camera, program: Program, split: int) -> tuple[Camera, Program]:
    size = camera.size[0], camera.size[1] * split
    centre, scale = ((x, y * split) for x, y in (program.centre, program.scale))
    taller = replace(program, centre=centre, scale=scale, first_row=program.first_row * split)
    return replace(camera, size=size), taller


def _outlined(codes: Codes, halves: Codes, shades: int) -> Codes:
    """Mark the cells that the torus's edge half fills."""
    padded = np.pad(halves, ((0, 0), (1, 1), (0, 0)))
    above, upper = padded[:, :-2:2], padded[:, 1:-1:2]
    lower, below = padded[:, 2::2], padded[:, 3::2]
    # One empty half could be a gap between samples; two in a row are outside.
    return np.select(
        [(lower > 0) & (upper | above == 0), (upper > 0) & (lower | below == 0), codes > 0],
        [lower + shades, upper + 2 * shades, codes],
        default=np.maximum(upper, lower),
    )
