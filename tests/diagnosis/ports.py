"""Ports of donut.c with known differences. They share no code with the engine, and use doubles."""

import random
from typing import NamedTuple

import numpy as np

from donut_export import Animation, DriftError, check

RAMP = ".,-~:;=!*#$@"


def port(
    count,
    angles=(0, 0),
    spin=(0.04, 0.02),
    centre=(40, 12),
    size=(80, 22),
    scale=(30, 15),
    ring=2,
    distance=5,
    steps=(0.07, 0.02),
    ends=(6.28, 6.28),
    light=(0, -1, -1),
    turns_normals=True,
    ramp=RAMP,
    darkest=0,
    to_index=np.trunc,
    draws_unlit=True,
    blanks_unlit=False,
    depth=1,
    clears=True,
    cell="{0}",
):
    """`depth` is 1 if the nearest point wins, -1 if the farthest does, and 0 if the last does."""
    theta, phi = np.meshgrid(*map(np.arange, (0, 0), ends, steps), indexing="ij")
    outwards = np.stack([np.cos(phi), np.sin(phi), 0 * phi]).reshape(3, -1)
    normals = outwards * np.cos(theta).ravel() + np.outer([0, 0, 1], np.sin(theta))
    grid = np.full(size[::-1], " ")
    for number in range(count):
        a, b = np.add(angles, np.multiply(spin(number) if callable(spin) else spin, number))
        tilt = np.array([[1, 0, 0], [0, np.cos(a), -np.sin(a)], [0, np.sin(a), np.cos(a)]])
        turn = np.array([[np.cos(b), -np.sin(b), 0], [np.sin(b), np.cos(b), 0], [0, 0, 1]]) @ tilt
        x, y, z = turn @ (ring * outwards + normals)
        columns = (centre[0] + scale[0] * x / (z + distance)).astype(int)
        rows = (centre[1] + scale[1] * y / (z + distance)).astype(int)
        luminance = light @ (turn @ normals if turns_normals else normals)
        shades = to_index(luminance * len(ramp) / 1.5).clip(darkest, len(ramp) - 1).astype(int)
        is_drawn = (rows > 0) & (rows < size[1]) & (columns > 0) & (columns < size[0])
        order = np.flatnonzero(is_drawn & ((luminance > 0) | draws_unlit))
        order = order[np.argsort(depth * z[order], kind="stable")[::-1]] if depth else order
        if clears:
            grid[:] = " "
        drawn = np.where((luminance <= 0) & blanks_unlit, " ", np.array(list(ramp))[shades])
        grid[rows[order], columns[order]] = drawn[order]
        yield "".join("".join(map(cell.format, row)) + "\n" for row in grid.tolist())


def solid(count, kind):
    """A cube or a ball, lit as donut.c is."""
    along = np.linspace(-1, 1, 60)
    face = np.stack([*np.meshgrid(along, along), np.ones((60, 60))]).reshape(3, -1)
    points = np.hstack([sign * np.roll(face, axis, 0) for axis in range(3) for sign in (1, -1)])
    normals = np.trunc(points * (abs(points) == abs(points).max(axis=0)))
    if kind == "ball":
        points = normals = points / np.linalg.norm(points, axis=0)
    normals = normals / np.linalg.norm(normals, axis=0)
    for number in range(count):
        (ca, cb), (sa, sb) = (wave([0.05 * number, 0.03 * number]) for wave in (np.cos, np.sin))
        turn = np.array([[cb, 0, sb], [0, 1, 0], [-sb, 0, cb]]) @ [
            [1, 0, 0],
            [0, ca, -sa],
            [0, sa, ca],
        ]
        x, y, z = turn @ points * 1.6
        order, grid = np.argsort(-z), np.full((24, 80), " ")
        shades = (8 * np.dot((0, -1, -1), turn @ normals)).clip(0, 11).astype(int)
        cells = (12 + 15 * y / (z + 5)).astype(int), (40 + 30 * x / (z + 5)).astype(int)
        grid[cells[0][order], cells[1][order]] = np.array(list(RAMP))[shades[order]]
        yield "".join("".join(row) + "\n" for row in grid)


def _scaled(dice):
    across = dice.choice([dice.uniform(16, 26), dice.uniform(35, 50)])
    if dice.random() < 0.25:
        return {"scale": (15, 15), "cell": dice.choice(["{0} ", "{0}{0}"])}
    down = dice.choice([across / 2, min(across, 30)])
    size, finer = (int(1.6 * across) + 6, int(1.6 * down) + 4), min(1, 30 / across, 15 / down)
    centre, steps = (size[0] // 2, size[1] // 2), (0.07 * finer, 0.02 * finer)
    return {"scale": (across, down), "size": size, "centre": centre, "steps": steps}


DIFFERENCES = {
    "scale": _scaled,
    "shape": lambda dice: dice.choice(
        [
            {"distance": dice.uniform(6.5, 10)},
            {"ring": 3, "distance": dice.uniform(7, 9)},
            {"ring": 1.4},
        ]
    ),
    "clipped": lambda dice: {"centre": (40, dice.randint(5, 8))},
    "short-loop": lambda dice: {
        "ends": dice.choice([(6.28, dice.uniform(3, 5)), (3.14, 6.28), (3.14, 3.14), (4, 4)])
    },
    "light": lambda dice: {
        "light": dice.choice([(0, 1, -1), (-1, 0, -1), (1, 0, -1), (0, 0, -1.4), (0.7, -0.7, -1)])
    },
    "normals": lambda dice: {"turns_normals": False},
    "ramp": lambda dice: dice.choice(
        [{"ramp": RAMP[::-1]}, {"ramp": ".:-=+*#%@"}, {"ramp": "░▒▓█"}, {"darkest": -11}]
    ),
    "dark-points": lambda dice: {"draws_unlit": False},
    "coarse-steps": lambda dice: {"steps": (dice.uniform(0.2, 0.35), dice.uniform(0.1, 0.16))},
    "rounding": lambda dice: {"to_index": np.round},
    "depth-buffer": lambda dice: {"depth": dice.choice([0, -1])},
    "not-cleared": lambda dice: {"clears": False},
    "still": lambda dice: {"spin": (0, 0)},
}
CLASHES = [{"still", "not-cleared"}, {"scale", "clipped"}, {"scale", "shape"}, {"shape", "clipped"}]
"""In these pairs, one difference hides the other."""


class Case(NamedTuple):
    causes: list[str]
    settings: dict

    def frames(self):
        return port(**self.settings)

    def verdict(self):
        try:
            check(self.frames(), animation=Animation(frames=self.settings["count"]))
        except DriftError as drift:
            return drift.results[0].verdict

    @property
    def has_a_bug(self):
        return bool(set(self.causes) - {"clipped"})

    def is_named_by(self, verdict):
        return set(self.causes) <= set(verdict.causes) if self.causes else not verdict.causes

    def has_scale(self, scale):
        columns_per_cell = len(self.settings.get("cell", "{0}").format("#"))
        wanted = np.multiply(self.settings.get("scale", (30, 15)), (columns_per_cell, 1))
        return np.allclose(scale, wanted, rtol=0.05)

    def has_spin(self, spin):
        """A spin about x looks the same backwards, from other first angles."""
        return np.allclose((abs(spin[0]), spin[1]), self.settings["spin"], rtol=0.03)


def generated(seed, count=None, causes=None):
    """At a random pose and spin, on a random grid, with so many differences or with these."""
    dice = random.Random(f"{seed} {count} {causes}")
    while not causes and count:
        drawn = dice.sample(sorted(DIFFERENCES), count)
        causes = None if set(drawn) in CLASHES else drawn
    size = dice.choice([(80, 22), (80, 24), (100, 30), (60, 26)])
    settings = {
        "count": dice.randint(40, 100),
        "angles": (dice.uniform(0, 6.28), dice.uniform(0, 6.28)),
        "spin": (dice.uniform(0.03, 0.09), dice.uniform(0.015, 0.06) * dice.choice([1, 1, -1])),
        "size": size,
        "centre": (size[0] // 2, max(12, size[1] // 2)),
    }
    for cause in sorted(causes or [], reverse=True):
        settings |= DIFFERENCES[cause](dice)
    return Case(causes or [], settings)
