"""The frames of a port that are looked at, and how far a model is from them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..geometry import Box, Floats, Ints, Size
from ..legend import SPACE
from ..scenes.donut import NOTHING
from .model import LEVELS, Model, Winner

Mask = NDArray[np.bool_]

MARGIN = 3
"""So many blank cells are kept around the ink, where a model that is too large shows."""
WIDEST, TALLEST = 80, 50
"""A larger picture is thinned out, since it would take longer and tell no more."""
NEAR_MISS = 0.3
"""A cell that is one shade off counts this much. Other samples of the same surface do that."""
WITHIN_A_SHADE = (np.arange(len(LEVELS)) + np.c_[[-2, 0, 2]]).clip(0, len(LEVELS) - 1)
"""Each of the LEVELS, with those a shade below and above it. A shade is two of them."""
GROWTH = 0.05
"""A port that never clears its frame gains at least this share of its first frame's ink."""
OUTSIDE = 0.25
"""A cell beyond all the port's ink counts this much, since its grid may end there."""


@dataclass(frozen=True, eq=False)
class Evidence:
    frames: Ints
    """Code points, cropped to the picture and its margin."""
    moments: Floats
    ground: int
    """The code point of an empty cell. A few ports fill their screen with dots."""
    spacing: int
    stride: Size
    """How many of the port's columns and rows one of these stands for."""
    middle: tuple[float, float]
    """The middle of the port's grid, which is where most put their centre."""

    @classmethod
    def of(cls, frames: Ints, moments: Floats) -> Self:
        middle = np.divide(frames.shape[:0:-1], 2)
        first = int((frames != SPACE).any(axis=(0, 1)).argmax())
        spacing = _spacing(frames[..., first:])
        frames = frames[..., first % spacing :: spacing]
        ground = _ground(frames)
        frames = np.where(frames == SPACE, ground, frames)

        ink = (frames != ground).sum(axis=0)
        rows = _fullest_stretch(ink.sum(axis=1))
        columns = _fullest_stretch(ink[rows].sum(axis=0))
        frames = frames[:, rows, columns]
        across, down = frames.shape[2] // WIDEST + 1, frames.shape[1] // TALLEST + 1
        margins = (0, 0), (MARGIN, MARGIN), (MARGIN, MARGIN)
        frames = np.pad(frames[:, ::down, ::across], margins, constant_values=ground)
        x, y = (middle / (spacing, 1) - (columns.start, rows.start)) / (across, down) + MARGIN
        return cls(frames, moments, ground, spacing, (spacing * across, down), (x, y))

    @property
    def is_still(self) -> bool:
        return len(self.frames) > 1 and bool((self.frames == self.frames[0]).all())

    @property
    def only_grows(self) -> bool:
        """Whether much ink is added to it, and none is ever taken away."""
        gained, lost = self.ink[-1] & ~self.ink[0], self.ink[:-1] & ~self.ink[1:]
        return bool(gained.sum() > GROWTH * self.ink[0].sum() and not lost.any())

    @property
    def shows_a_hole(self) -> bool:
        """Whether some blank cell has ink on all four sides of it."""
        enclosed = ~self.solid
        for axis in 1, 2:
            count = self.solid.cumsum(axis)
            enclosed &= (count > 0) & (count < count.max(axis, keepdims=True))
        return bool(enclosed.any())

    def outline_mismatch(self, model: Model) -> float:
        wrong = (self.drawn(model) != self.solid) * self.weights
        return float(wrong.sum())

    def first_frame(self) -> Self:
        return replace(self, frames=self.frames[:1], moments=self.moments[:1])

    @cached_property
    def glance(self) -> Self:
        """A few of the frames, which are enough to sort out many trials."""
        few = slice(None, None, -3)
        return replace(self, frames=self.frames[few][::-1], moments=self.moments[few][::-1])

    @property
    def guesses(self) -> int:
        """How many guesses are followed up. One frame says little, but is quick to compare."""
        return 1 if len(self.frames) > 1 else 4

    @property
    def size(self) -> Size:
        return self.frames.shape[2], self.frames.shape[1]

    @cached_property
    def ink(self) -> Mask:
        return np.asarray(self.frames != self.ground)

    @cached_property
    def box(self) -> Box:
        return Box.around(np.asarray(self.ink.any(axis=0)))

    @cached_property
    def solid(self) -> Mask:
        """The ink, with any pinholes filled."""
        return ~grown(~grown(self.ink))

    @cached_property
    def weights(self) -> Floats:
        """What each cell weighs in a mismatch. All the ink weighs 1, and pinholes nothing."""
        weights = np.full(self.frames.shape, OUTSIDE)
        weights[(..., *self.box.slices)] = 1
        return np.asarray(weights * (self.solid == self.ink) / self.ink.sum())

    @cached_property
    def normals(self) -> Callable[[Model], Floats]:
        """A model's normals are kept, since many models differ only in light or characters."""
        kept = lru_cache(maxsize=32)(lambda model: model.normals(self.moments, self.size))
        return lambda model: kept(model.geometry())

    def levels(self, model: Model) -> Ints:
        return model.levels(self.normals(model), self.moments)

    def refitted(self, model: Model) -> Model:
        """A table of characters is learnt from the frames, so it changes with all else."""
        if not model.table:
            return model
        levels, (points, kinds) = self.levels(model).astype(int), self._kinds
        seen = (levels != NOTHING) & (self.frames != SPACE)
        pairs = levels[seen] * len(points) + kinds[seen]
        counts = np.bincount(pairs, minlength=len(LEVELS) * len(points)).reshape(len(LEVELS), -1)
        # A level that no cell has takes the character of the nearest that some cell has.
        known = np.flatnonzero(counts.any(axis=1) | ~counts.any())
        nearest = known[abs(np.arange(len(LEVELS))[:, None] - known).argmin(axis=1)]
        return replace(model, table="".join(map(chr, points[counts[nearest].argmax(axis=1)])))

    def drawn(self, model: Model) -> Mask:
        """Where the model has ink."""
        characters = self.refitted(model).characters()
        return np.asarray(~np.isin(characters, [SPACE, self.ground]).take(self.levels(model)))

    def misses(self, model: Model) -> Floats:
        """For each cell: 0 if the model has it right, 1 if it is wrong, or little if it is near."""
        characters, levels = self.refitted(model).characters(), self.levels(model)
        characters[characters == SPACE] = self.ground
        is_near = self._is_near(characters, levels)
        if model.has_holes:  # Through a hole in the near side, the far side shows.
            far_side = self.levels(replace(model, winner=Winner.FARTHEST))
            is_near |= self._is_near(characters, far_side)
        is_wrong = characters.take(levels) != self.frames
        return np.asarray(is_wrong * np.where(is_near, NEAR_MISS, 1))

    def _is_near(self, characters: Ints, levels: Ints) -> Mask:
        """Whether a cell is within a shade of its level."""
        points, kinds = self._kinds
        is_near = np.zeros((len(points), len(characters)), bool)
        is_near[:, :-1] = (characters[WITHIN_A_SHADE] == points[:, None, None]).any(axis=1)
        return np.asarray(is_near[kinds, levels])

    @cached_property
    def _kinds(self) -> tuple[Ints, Ints]:
        points, kinds = np.unique_inverse(self.frames)
        return points, kinds

    @cached_property
    def mismatch(self) -> Callable[[Model], float]:
        """Each is kept, since a search comes back to the same models."""
        return cache(self._mismatch)

    def _mismatch(self, model: Model) -> float:
        part = (..., *self.box.slices) if any(model.lost) else ...
        return float((self.misses(model) * self.weights)[part].sum())


def grown(mask: Mask) -> Mask:
    """The mask with one more cell each way, diagonals included."""
    padded = np.pad(mask, ((0, 0), (1, 1), (1, 1)), mode="edge")
    rows = padded[:, :-2] | padded[:, 1:-1] | padded[:, 2:]
    return rows[..., :-2] | rows[..., 1:-1] | rows[..., 2:]


def _spacing(frames: Ints) -> int:
    """2 if every other column is blank, or repeats the one before it."""
    second = frames[..., 1::2]
    first = frames[..., ::2][..., : second.shape[2]]
    return 2 if (second == SPACE).all() or (second == first).all() else 1


def _ground(frames: Ints) -> int:
    box = Box.around(np.asarray((frames != SPACE).any(axis=0)))
    corners = frames[(..., *box.slices)][:, [0, 0, -1, -1], [0, -1, 0, -1]]
    is_filled = (corners == corners[0, 0]).all() and len({*frames.ravel().tolist()} - {SPACE}) > 1
    return int(corners[0, 0]) if is_filled else SPACE


def _fullest_stretch(ink: Ints) -> slice:
    """Two blank lines part the stretches. All but the fullest are captions, or counts of frames."""
    used = np.flatnonzero(ink)
    stretches = np.split(used, np.flatnonzero(np.diff(used) > 2) + 1)
    fullest = max(stretches, key=lambda lines: ink[lines].sum())
    return slice(fullest[0], fullest[-1] + 1)
