"""Finding the angles at which donut.c's torus looks like someone's frame, and then their spin.

A torus looks the same however it is turned about its own axis, so a picture gives only that axis,
and only up to its sign. A few hundred axes cover all there are; the nearest is then refined.
"""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from ..geometry import Floats, Ints
from ..scenes.donut import rotate
from ..scenes.shading import Shaded
from ..scenes.torus import Vector, dot
from .cells import Offset, window
from .port import centroid

LIBRARY_POSES = 350
OFFSETS_REFINED = 3
FASTEST_SPIN = 0.8
OUTLINE_WEIGHT = 4
"""A cell that is inked in one frame alone counts as so many steps of the ramp."""

Motion: TypeAlias = tuple[float, float, float, float]
"""The two angles of the first frame, and their two steps."""


class Fit(NamedTuple):
    offset: Offset
    poses: Floats
    """The two angles of each frame."""
    theirs: Ints
    """The frames, in the buffer's place and on the rows that count."""
    rows: slice


def fit_poses(
    scene: Shaded, frames: Ints, rows_at: Callable[[Offset], range], *, shading: bool
) -> Fit:
    """The frames hold the scene's codes. Without `shading`, only their outline is looked at."""

    def features(codes: Ints) -> Floats:
        weighted = (codes > 0) * np.float32(OUTLINE_WEIGHT) + codes * shading
        return np.asarray(weighted, np.float32).reshape(len(codes), -1)

    library = _library()
    pictures = scene.posed(*library.T)

    def nearest(offset: Offset) -> tuple[float, Fit]:
        rows = slice(rows_at(offset).start, rows_at(offset).stop)
        theirs = window(frames, offset, scene.size[::-1], blank=0)[:, rows]
        ours, seen = features(pictures[:, rows]), features(theirs)
        distances = (ours * ours).sum(axis=1) - 2 * seen @ ours.T
        fit = Fit(offset, library[distances.argmin(axis=1)], theirs, rows)
        return float(distances.min(axis=1).sum()), fit

    def refined(fit: Fit, places: slice) -> tuple[float, Fit]:
        poses, total = fit.poses.copy(), 0.0
        for place in range(len(poses))[places]:
            seen = features(fit.theirs[place : place + 1])

            def loss(tries: Floats, seen: Floats = seen) -> Floats:
                ours = features(scene.posed(*tries.T)[:, fit.rows])
                return np.asarray(abs(ours - seen).sum(axis=1))

            # Near face on, b hardly moves the axis.
            steps = np.diag([1, 1 / max(0.2, math.sin(poses[place, 0]))]) * 0.06
            poses[place], least = descend(loss, poses[place], steps, halvings=4)
            total += least
        return total, fit._replace(poses=poses)

    down, right = (centroid(frames) - centroid(pictures)).round().astype(int).tolist()
    offsets = (Offset(down + y, right + x) for y, x in product(range(-2, 3), range(-4, 5)))
    likeliest = sorted(map(nearest, offsets), key=lambda pair: pair[0])[:OFFSETS_REFINED]
    few = slice(None, None, max(1, len(frames) // 4))
    _, best = min((refined(fit, few) for _, fit in likeliest), key=lambda pair: pair[0])
    return refined(best, slice(None))[1]


def fit_motion(scene: Shaded, fit: Fit, moments: Floats) -> Motion:
    """The steady spin that best explains the poses, in the roundest numbers that do as well."""
    span, axes = max(1, moments[-1]), rotate((0, 0, 1), *fit.poses.T)
    # Each of these moves the first frame alone, or the last alone.
    ways = np.array(
        [[1, 0, -1 / span, 0], [0, 1, 0, -1 / span], [0, 0, 1 / span, 0], [0, 0, 0, 1 / span]]
    )

    def angles(motion: Floats) -> tuple[Floats, Floats]:
        return motion[0] + motion[2] * moments, motion[1] + motion[3] * moments

    def off_axis(tries: Floats) -> Floats:
        return np.array(
            [(1 - dot(rotate((0, 0, 1), *angles(one)), axes) ** 2).sum() for one in tries]
        )

    def wrong_cells(tries: Floats) -> Floats:
        return np.array(
            [(scene.posed(*angles(one))[:, fit.rows] != fit.theirs).sum() for one in tries]
        )

    def roundest(found: Floats) -> Floats:
        best, least = found, math.inf
        for motion in np.array(list(dict.fromkeys(_spellings(found, span, scene.spin.steps)))):
            if (count := wrong_cells(motion[None])[0]) < 0.95 * least:
                best, least = motion, count
        return best

    motion, _ = descend(off_axis, np.array(_through_axes(axes, moments)), 0.05 * ways, halvings=6)
    # Only once the samples fall as the port's do can its cells pin the last digits.
    motion, _ = descend(wrong_cells, roundest(motion), 0.02 * ways, halvings=4)
    a, b, step_a, step_b = roundest(motion).tolist()
    return a, b, step_a, step_b


def descend(
    loss: Callable[[Floats], Floats], start: Floats, steps: Floats, halvings: int
) -> tuple[Floats, float]:
    """Step any of these ways that lowers the loss, and halve the steps when none does."""
    best, least = start, float(loss(start[None])[0])
    for _ in range(6 * halvings):
        tries = best + np.vstack([steps, -steps])
        losses = loss(tries)
        if losses.min() < least:
            best, least = tries[losses.argmin()], float(losses.min())
        elif halvings := halvings - 1:
            steps = steps / 2
        else:
            break
    return best, least


def _library() -> Floats:
    """Axes spread evenly over half a sphere, along a golden spiral."""
    places = np.arange(LIBRARY_POSES)
    return np.column_stack([np.arccos(1 - places / LIBRARY_POSES), places * 2.39996 % math.tau])


def _through_axes(axes: Vector, moments: Floats) -> Motion:
    """By trying every spin: first for `a`, which alone tilts the axis, and then for `b`."""
    fine = 0.1 / max(1, moments[-1])
    firsts = np.arange(0, math.tau, 0.06)[:, None, None]
    steps = np.arange(0, FASTEST_SPIN, fine)[:, None]

    def best(errors: Floats, steps: Floats) -> tuple[float, float]:
        slowest_wins = errors.sum(axis=-1) + abs(steps[:, 0]) * 0.01
        first, step = np.unravel_index(slowest_wins.argmin(), slowest_wins.shape)
        return float(firsts[first, 0, 0]), float(steps[step, 0])

    tilts = abs(
        (firsts[: len(firsts) // 2 + 1] + steps * moments + math.pi / 2) % math.pi - math.pi / 2
    )
    a, step_a = best(abs(tilts - np.arccos(abs(axes[2]).clip(0, 1))), steps)
    steps = np.vstack([-steps[:0:-1], steps])
    tried = rotate((0, 0, 1), a + step_a * moments, firsts + steps * moments)
    b, step_b = best(1 - abs(dot(tried, axes)), steps)
    return a, b, step_a, step_b


def _spellings(found: Floats, span: float, usual: tuple[float, float]) -> Iterator[Motion]:
    """Round numbers first. (a, b), (a + π, b) and (-a, b + π) look alike but are sampled apart."""
    middle = found[:2] + found[2:] * span / 2
    for sign, digits in product((1, -1), (None, 2, 3, 4, 5)):
        step_a, step_b = (found[2:] * (sign, 1)).round(digits).tolist() if digits else usual
        if (
            abs(step_a - sign * found[2]) + abs(step_b - found[3])
            > 0.1 * abs(found[2:]).sum() + 0.1 / span
        ):
            continue
        yield 0, 0, step_a, step_b
        yield step_a, step_b, step_a, step_b  # It steps before it draws.
        for half_turn, places in product((0, math.pi), (1, 2, 3)):
            a = sign * middle[0] + half_turn - step_a * span / 2
            b = middle[1] + math.pi * (sign < 0) - step_b * span / 2
            a, b = (round(float(angle + 0.5) % math.tau - 0.5, places) + 0 for angle in (a, b))
            yield a, b, step_a, step_b
