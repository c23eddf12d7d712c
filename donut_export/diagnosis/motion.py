"""The steady spin that passes through a port's poses.

A picture gives only the axis through the hole, and that only up to its sign. So many angles give
the same pose, and any two frames allow many spins. Each is tried against the other frames.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from ..geometry import Floats
from ..scenes.donut import rotate
from .model import Model, rounded

FASTEST_SPIN = 0.5
"""No port is supposed to turn by more radians a frame than this."""
FAR_OFF = 0.3
"""A pose that misses by more radians than this was misread, and counts for no more."""
MOTIONS_KEPT = 3


def likely_motions(poses: Floats, moments: Floats) -> Iterator[Floats]:
    """Each is a row of the two first angles, and a row of their two steps."""
    if len(poses) < 2:
        yield np.array([poses[0], (0, 0)])
        return
    pairs = combinations(zip(poses, moments, strict=True), 2)
    motions = np.concatenate([_through(*first, *second) for first, second in pairs])
    a, b = np.moveaxis(motions[:, :1] + motions[:, 1:] * moments[:, None], -1, 0)
    (x, y, z), seen = rotate((0, 0, 1), a, b), rotate((0, 0, 1), *poses.T)
    # From far away, a tilt towards the eye has the same outline as one away from it.
    cosines = abs(x * seen[0] + y * seen[1]) + abs(z * seen[2])
    errors = np.arccos(cosines.clip(max=1)).clip(max=FAR_OFF).mean(axis=1)
    errors += FAR_OFF * abs(motions[:, 1]).sum(axis=1) / 10  # Of two that fit, the slower wins.

    for _ in range(MOTIONS_KEPT):
        best = motions[errors.argmin()]
        yield best
        yield np.add(best, [(0, math.pi), (0, 0)])
        apart = abs(abs(motions[:, 1]) - abs(best[1])).sum(axis=1) * moments[-1]
        errors[apart < FAR_OFF] = math.inf


def _through(first: Floats, start: float, second: Floats, end: float) -> Floats:
    """Every motion that has these two poses at these two moments."""
    most = int(FASTEST_SPIN * (end - start) / math.pi) + 1
    half_turns = math.pi * np.mgrid[-most : most + 1, -most : most + 1].reshape(2, -1).T
    turns = [(second * (sign, 1) - first + math.pi / 2) % math.pi - math.pi / 2 for sign in (1, -1)]
    steps = np.vstack([turn + half_turns for turn in turns]) / (end - start)
    speeds = abs(steps).max(axis=1)
    steps = steps[speeds <= max(FASTEST_SPIN, speeds.min())]
    return np.stack([first - steps * start, steps], axis=1)


def usual_motions(model: Model, usual: Model) -> Iterator[Model]:
    """donut.c's own, and that of the program in Sloane's article, in which y points up."""
    step_a, step_b = usual.spin
    yield replace(model, flat=False, angles=usual.angles, spin=usual.spin)
    for flat in False, True:
        yield replace(model, flat=flat, angles=usual.angles, spin=(-step_a, -step_b))


def round_motions(model: Model, span: float) -> Iterator[Model]:
    """Much the same motion in the numbers that people type, the roundest first."""
    for digits in 2, 3, 4:
        step_a, step_b = spin = rounded(model.spin, digits)
        first = model.angles + np.subtract(model.spin, spin) * span / 2
        first = (first + math.pi / 4) % math.tau - math.pi / 4
        # Some ports step their angles before they draw.
        starts = [(0, 0), (step_a, step_b), *(rounded(first, places) for places in (1, 2, 3))]
        for angles in dict.fromkeys(starts):
            if abs(first - angles)[0] < FAR_OFF:
                yield replace(model, angles=angles, spin=spin)
