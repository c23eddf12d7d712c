"""The torus that has a port's outline: its shape, scale and centre, and its pose in each frame.

The ray through a cell on the outline just grazes the tube, so it passes one tube's radius from the
ring's circle. That distance changes smoothly with every setting, so least squares can fit them all.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..geometry import Floats
from ..scenes.donut import rotate
from .evidence import Evidence, Mask
from .model import Model
from .motion import likely_motions, usual_motions

EDGE_CELLS, INNER_CELLS = 72, 24
"""So many cells of each frame are fitted."""
RING = np.linspace(0, math.tau, 40, endpoint=False)
CIRCLE = np.array([np.cos(RING), np.sin(RING)])
GOLDEN_ANGLE, AXIS_COUNT = 2.39996, 110
AXES = np.array([(math.acos(1 - n / AXIS_COUNT), n * GOLDEN_ANGLE) for n in range(AXIS_COUNT)])
"""Two angles for each way that the hole can point, spread evenly along a golden spiral."""
SLACK = 0.5
"""An edge that is many times this many cells off is ignored, as part of a torus may be missing."""
RINGS, GAPS = (1.1, 6), (0.7, 60)
"""The ring, and the gap between the eye and the torus, stay within so many radii of the tube."""
OTHER_SHAPES = (2, 5), (2, 16), (3.5, 12)
"""Each is a ring and a distance to start from."""
STARTS_REFINED, ROUNDS, STEPS = 3, 2, 7
"""So many starts are refined, each in so many rounds of so many steps."""
NUDGE = 1e-3
"""A slope is measured over this distance."""
MORE_DAMPING = 30
"""A step that fails makes the next one about this many times shorter."""
ALL = slice(None), slice(None)
STEADY_COST = 1.4
"""A steady spin may fit this many times worse than poses that are each free."""

CENTRE, SCALE, SHAPE = 2, 4, 6
"""How many settings are free. They are the centre, and the logarithms of scale and shape."""


class Fit(NamedTuple):
    cost: float
    settings: Floats
    poses: Floats


class Outline:
    def __init__(self, evidence: Evidence, doubtful: Mask) -> None:
        """A `doubtful` cell is known only to lie within the outline."""
        self._evidence = evidence
        solid, within = evidence.solid, np.zeros(evidence.solid.shape, bool)
        within[(..., *evidence.box.slices)] = True
        # Where the ink ends in every frame, the port's grid may have cut it.
        edge = solid & _beside(within & ~solid) & ~doubtful
        cells = [
            np.vstack([_spread(on_edge, EDGE_CELLS), _spread(inked, INNER_CELLS)])
            for on_edge, inked in zip(edge, evidence.ink, strict=True)
        ]
        self._y, self._x = np.moveaxis(np.array(cells), -1, 0) + 0.5
        self._is_edge = np.arange(EDGE_CELLS + INNER_CELLS) < EDGE_CELLS

    def models(self, free: int, usual: Model) -> Iterator[Model]:
        """The models that fit it best with so many settings free."""
        glance = partial(self._posed, frames=slice(None, None, 3), cells=3)
        groups = (min(map(glance, starts), key=_cost) for starts in self._starts(free, usual))
        likeliest = sorted(groups, key=_cost)[:STARTS_REFINED]
        fits = sorted((self._fitted(start.settings, free) for start in likeliest), key=_cost)
        for fit in fits[: self._evidence.guesses]:
            yield from self._moving(fit, free, usual)

    def _moving(self, fit: Fit, free: int, usual: Model) -> Iterator[Model]:
        """A model of the fit under each motion that the shading may favour."""
        moments = self._evidence.moments
        steady = np.column_stack([np.ones(len(moments)), moments])
        motions = likely_motions(fit.poses, moments)
        best = min(
            (self._refined(fit.settings, steady @ one, steady, free) for one in motions), key=_cost
        )
        settings = (best if best.cost <= STEADY_COST * fit.cost else fit).settings
        (a, b), (step_a, step_b) = np.linalg.lstsq(steady, best.poses)[0].tolist()

        (x, y), (across, down, ring, distance) = settings[:CENTRE].tolist(), _sizes(settings)
        model = replace(usual, centre=(x, y), angles=(a, b), spin=(step_a, step_b))
        if free >= SCALE:
            model = replace(model, scale=(across, down))
        if free >= SHAPE:
            model = replace(model, ring=ring, distance=distance)
        yield model
        yield replace(model, angles=(a, b + math.pi))
        yield from usual_motions(model, usual)
        if best.cost > STEADY_COST * fit.cost:
            yield replace(model, poses=tuple(map(tuple, np.c_[moments, fit.poses].tolist())))

    def _starts(self, free: int, usual: Model) -> Iterator[list[Floats]]:
        """Settings to start from, in groups. Only the likeliest of a group is refined."""
        across, down = np.divide(self._evidence.box.size, 2).tolist()
        # The ink shows only a part of its reach if it is cut off, or has not turned far.
        round_picture = max(across, 2 * down), max(across / 2, down)
        reaches = sorted({(across, down), round_picture, (max(across, down),) * 2})
        if free == CENTRE:
            yield from ([start] for start in self._placed(usual.reach, usual.ring, usual.distance))
        elif free == SCALE:
            yield from (self._placed(reach, usual.ring, usual.distance) for reach in reaches)
        else:
            for shape in OTHER_SHAPES:
                yield [start for reach in reaches for start in self._placed(reach, *shape)]

    def _placed(self, reach: ArrayLike, ring: float, distance: float) -> list[Floats]:
        """A torus lies in the middle of the ink or of the grid, or against a side that is uncut."""
        (left, top, right, bottom), (x, y) = self._evidence.box, np.asarray(reach)
        middle = (left + right) / 2
        centres = {(middle, (top + bottom) / 2), self._evidence.middle}
        centres |= {(left + x, top + y), (middle, top + y), (middle, bottom - y)}
        scale = (x, y) / Model(ring=ring, distance=distance, scale=(1, 1)).reach
        sizes = np.log([*scale, ring, distance - ring - 1])
        return [np.r_[centre, sizes] for centre in sorted(centres)]

    def _posed(self, settings: Floats, frames: slice = slice(None), cells: int = 1) -> Fit:
        """Give each of some frames the best of the AXES, judging by every so many cells."""
        axes = AXES[:, None].astype(np.float32)  # This is most of the work, and may be rough.
        costs = _costs(self._errors(settings, axes, (frames, slice(None, None, cells))))
        costs = costs.mean(axis=-1)
        return Fit(float(costs.min(axis=0).mean()), settings, AXES[costs.argmin(axis=0)])

    def _fitted(self, settings: Floats, free: int) -> Fit:
        for _ in range(ROUNDS):
            poses = self._posed(settings, cells=2).poses
            fit = self._refined(settings, poses, np.eye(len(poses)), free)
            settings = fit.settings
        return fit

    def _refined(self, settings: Floats, poses: Floats, ways: Floats, free: int) -> Fit:
        """Use Levenberg and Marquardt's method. Angles move along the columns of `ways`."""
        errors, damping = self._errors(settings, poses), 1.0
        fit = Fit(float(_costs(errors).mean()), settings, poses)
        for _ in range(STEPS):
            _, settings, poses = fit
            nudged = [self._errors(settings + one, poses) for one in NUDGE * np.eye(SHAPE)[:free]]
            turned = [self._errors(settings, poses + one) for one in NUDGE * np.eye(2)]
            columns = [(one - errors)[..., None] for one in nudged]
            columns += [(one - errors)[..., None] * ways[:, None] for one in turned]
            slopes = np.concatenate(columns, axis=-1).reshape(errors.size, -1) / NUDGE
            weighted = slopes.T / (1 + (errors.ravel() / SLACK) ** 2)
            normal = weighted @ slopes + damping * np.eye(slopes.shape[1])
            step = -np.linalg.solve(normal, weighted @ errors.ravel())

            settings = settings + np.pad(step[:free], (0, SHAPE - free))
            settings = self._within_reason(settings) if free > CENTRE else settings
            poses = poses + ways @ step[free:].reshape(2, -1).T
            new_errors = self._errors(settings, poses)
            if (cost := float(_costs(new_errors).mean())) < fit.cost:
                fit, errors = Fit(cost, settings, poses), new_errors
            else:
                damping *= MORE_DAMPING
        return fit

    def _within_reason(self, settings: Floats) -> Floats:
        """A vast torus has a nearly straight edge, which fits a part of any outline."""
        shape = settings[SCALE:].clip(*np.log([RINGS, GAPS]).T)
        *_, ring, distance = _sizes(np.r_[settings[:SCALE], shape])
        per_scale = Model(ring=ring, distance=distance, scale=(1, 1)).reach
        scale = settings[CENTRE:SCALE].clip(0, np.log(max(self._evidence.box.size) / per_scale))
        return np.asarray(np.r_[settings[:CENTRE], scale, shape])

    def _errors(self, settings: Floats, poses: Floats, part: tuple[slice, slice] = ALL) -> Floats:
        """How many cells outside the torus's outline each chosen cell of each frame lies."""
        across, down, ring, distance = _sizes(settings)
        right, lower = (self._x[part] - settings[0]) / across, (self._y[part] - settings[1]) / down
        rays = np.stack([right, lower, np.ones_like(right)], axis=-2)
        rays /= np.sqrt(right**2 + lower**2 + 1)[:, None]
        x, y = ring * CIRCLE.astype(poses.dtype)
        x, y, z = rotate((x, y, 0), poses[..., :1], poses[..., 1:])
        z += distance
        along_rays = np.stack([x, y, z], axis=-1) @ rays.astype(poses.dtype)
        squares = (x * x + y * y + z * z)[..., None] - along_rays**2
        errors = (np.sqrt(abs(squares.min(axis=-2))) - 1) * math.sqrt(across * down) / distance
        # No mistake puts ink outside the torus, but many leave an edge inside it.
        return np.asarray(np.where(errors > 0, 2 * errors, errors * self._is_edge[part[1]]))


def _sizes(settings: Floats) -> tuple[float, float, float, float]:
    """The last setting is the gap between the eye and the torus, which so stays positive."""
    across, down, ring, gap = np.exp(settings[CENTRE:]).tolist()
    return across, down, ring, ring + 1 + gap


def _costs(errors: Floats) -> Floats:
    return np.log1p((errors / SLACK) ** 2)


def _cost(fit: Fit) -> float:
    return fit.cost


def _beside(mask: Mask) -> Mask:
    return np.asarray(np.any([np.roll(mask, way, axis) for way in (1, -1) for axis in (1, 2)], 0))


def _spread(mask: Mask, count: int) -> Floats:
    """The row and column of so many of its cells, or of its middle if it has none."""
    cells = np.argwhere(mask) if mask.any() else np.divide([mask.shape], 2)
    return np.asarray(cells[np.arange(count) * len(cells) // count], float)
