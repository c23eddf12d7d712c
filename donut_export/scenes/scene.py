"""What a scene is, and what the scenes of a torus share."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, Self, TypeVar

import numpy as np

from ..clip import Source
from ..errors import InputError
from ..geometry import Size
from .camera import Camera
from .donut import rotate
from .light import Light
from .spin import Spin
from .torus import Torus

Part = TypeVar("Part", Torus, Camera, Light, Spin)


class Scene(Source, Protocol):
    OPTIONS: ClassVar[tuple[str, ...]]
    """The names of the options that it takes."""

    def varied(self, options: Mapping[str, Any]) -> Self: ...

    def cycle(self, fps: float) -> float:
        """The frames until it repeats."""

    def paced(self, fps: float, loop: int | None) -> Self:
        """Given a `loop`, it makes exactly one cycle in that many frames."""

    @property
    def notes(self) -> tuple[str, ...]:
        """Where it had to depart from its options."""


@dataclass(frozen=True, kw_only=True)
class TorusScene:
    OPTIONS: ClassVar[tuple[str, ...]] = (
        *("size", "ring", "tube", "distance", "zoom"),
        *("spin", "angles", "light"),
    )

    torus: Torus = Torus()
    camera: Camera = Camera()
    light: Light = Light()
    spin: Spin = Spin()

    def __post_init__(self) -> None:
        if self.camera.distance <= self.torus.ring + self.torus.tube:
            raise InputError(
                f"the camera is inside the torus: --distance {self.camera.distance:g} must be "
                f"more than --ring {self.torus.ring:g} plus --tube {self.torus.tube:g}"
            )

    @property
    def size(self) -> Size:
        return self.camera.size

    @property
    def sweep(self) -> tuple[float, float]:
        """How far across and down it appears, either way, as it spins. See `Camera.reach`."""
        torus, reach = self.torus, self.camera.reach(self.torus)
        if all(self.spin.steps):
            return reach, reach
        # A torus is a ring of spheres: follow their outlines through the one angle that moves.
        turn = np.linspace(0, math.tau, 361)
        centres = torus.at_rest((torus.ring * np.cos(turn), torus.ring * np.sin(turn), 0 * turn))
        a, b = (
            first + turn[:, None] * bool(step)
            for first, step in zip(self.spin.first or (0, 0), self.spin.steps, strict=True)
        )
        x, y, z = rotate(centres, a, b)
        depth = z + self.camera.distance
        across, down = (
            np.tan(np.arctan2(side, depth) + np.arcsin(torus.tube / np.hypot(side, depth))).max()
            for side in (abs(x), abs(y))
        )
        between_steps = 1.001
        return min(reach, across * between_steps), min(reach, down * between_steps)

    def varied(self, options: Mapping[str, Any]) -> Self:
        def changed(part: Part, **names: str) -> Part:
            given = {field: options[name] for field, name in names.items() if name in options}
            return replace(part, **given)

        return replace(
            self,
            torus=changed(self.torus, ring="ring", tube="tube"),
            camera=changed(self.camera, size="size", distance="distance", zoom="zoom"),
            light=changed(self.light, direction="light"),
            spin=changed(self.spin, steps="spin", first="angles"),
        )

    def cycle(self, fps: float) -> float:
        return self.spin.cycle

    def paced(self, fps: float, loop: int | None) -> Self:
        return replace(self, spin=replace(self.spin, loop=loop)) if loop else self

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.spin.loop or all(map(math.isclose, self.spin.steps, self.spin.rounded)):
            return ()
        a, b = self.spin.rounded
        return (f"--spin {a:.4g} {b:.4g} was used, so that the loop closes",)
