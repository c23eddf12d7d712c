"""Finding the simplest model that explains a port's frames."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from ..clip import Progress
from .causes import CAUSES, FULL_TURN, LEARNT, Cause, with_fitted_light
from .evidence import Evidence
from .model import Dark, Model, Pair, Winner, rounded
from .motion import round_motions
from .outline import CENTRE, SCALE, SHAPE, Outline

GAIN = 0.8
"""A cause must cut the mismatch to this share, or it is not needed."""
TIE = 0.15
"""A simpler model is taken if it adds no more than this share to the noise."""
NOISE, HOLES_NOISE = 0.085, 0.17
"""The mismatch of a right port whose samples fall in other places than ours, or far apart."""
DIMMEST = 2
"""A port that leaves out its dark side has a false outline in this many of the first characters."""
HALVINGS, STALLED = 4, 0.97
"""Polishing halves its steps so many times, whenever a round leaves this share of the mismatch."""
NEGLIGIBLE = NOISE / 3
"""A mismatch, or a gain, that is smaller than this is worth no cause."""
FREEDOMS = CENTRE, SCALE, SHAPE
LEFT_OUT = 0.3
"""Before its causes are known, a cell that the port leaves blank counts this much."""
ROUGH = 0.45
"""A model with a larger mismatch than this is not worth polishing on all the frames."""
PROMISING = 0.3
"""A start that is further off is followed up only if no freer one is much nearer."""
SAME_SPIN, SAME_SCALE, SAME_SHAPE = 0.02, 0.04, 0.12
"""A fit can be off by these shares."""


def best_model(evidence: Evidence, usual: Model, progress: Progress | None) -> Model:
    """donut.c's shape and scale are tried first, and are given up only for a real gain."""
    is_dim = np.isin(evidence.frames, list(map(ord, usual.ramp[:DIMMEST])))
    outlines = Outline(evidence, np.zeros_like(is_dim)), Outline(evidence, is_dim)

    @cache
    def starts_for(free: int) -> list[tuple[float, Model]]:
        starts = [model for outline in outlines for model in outline.models(free, usual)]
        if free == CENTRE:
            starts += _like_donut_c(usual, near=starts[0].centre)
        promises = {round(_promise(model, evidence), 3): model for model in starts[::-1]}
        return sorted(promises.items())[: evidence.guesses]

    def is_promising(free: int) -> bool:
        promise = starts_for(free)[0][0]
        if promise < PROMISING * evidence.guesses:
            return True
        return GAIN * promise <= min(starts_for(other)[0][0] for other in FREEDOMS)

    best, least = usual, np.inf
    for step, free in enumerate(FREEDOMS):
        if progress:
            progress(step, len(FREEDOMS))
        if not is_promising(free):
            continue
        models = [_explained(start, evidence, usual, free) for _, start in starts_for(free)]
        model = _simplest(sorted(models, key=partial(_causes_in, usual=usual)), evidence)
        mismatch = evidence.mismatch(model)
        if mismatch < GAIN * least and (least == np.inf or _needs(free, model, usual)):
            best, least = model, mismatch
        if least < (HOLES_NOISE if best.has_holes else NOISE):
            break
    return evidence.refitted(best)


def _causes_in(model: Model, usual: Model) -> int:
    return sum(cause.is_in(model, usual) for cause in CAUSES)


def _like_donut_c(usual: Model, near: Pair) -> list[Model]:
    """Most ports keep its motion, and have their centre on a whole cell."""
    x, y = map(round, near)
    return [replace(usual, centre=(x + dx, y + dy)) for dx in (0, -1, 1) for dy in (0, -1, 1)]


def _promise(model: Model, evidence: Evidence) -> float:
    """The mismatch that its geometry leaves, under any ramp and light, with parts left out."""
    weights = evidence.weights * np.where(evidence.ink, 1, LEFT_OUT)
    free = replace(model, table=LEARNT)
    lit = free, with_fitted_light(free, evidence)
    shadings = (replace(one, dark=dark) for one in lit for dark in (Dark.DRAWN, Dark.BLANK))
    return min(float(np.vdot(evidence.misses(one), weights)) for one in shadings)


def _needs(free: int, model: Model, usual: Model) -> bool:
    """Whether the settings that were set free have moved by more than a fit can be off."""
    if free == SCALE:
        return not np.allclose(model.scale, usual.scale, rtol=SAME_SCALE)
    return not np.allclose((model.ring, model.distance), (usual.ring, usual.distance), SAME_SHAPE)


def _explained(model: Model, evidence: Evidence, usual: Model, free: int) -> Model:
    polished = partial(_polished, evidence=evidence, usual=usual, free=free)
    model = _with_causes(model, evidence, polished)
    if evidence.mismatch(model) > ROUGH:  # A few frames show sooner whether it can be mended.
        model = _polished(model, evidence.glance, usual, free)
        model = _with_causes(model, evidence, polished)
    if evidence.mismatch(model) > ROUGH:
        return model
    model = polished(model)
    if (further := _with_causes(model, evidence, polished)) != model:
        model = polished(further)
    model = _without_stand_ins(model, evidence, usual, polished)
    model = _in_round_numbers(_without_needless(model, evidence, usual), evidence, usual)
    model = _without_needless(model, evidence, usual)
    for cause in CAUSES:
        model = cause.measured(model, evidence)
    return model


def _with_causes(model: Model, evidence: Evidence, polished: Callable[[Model], Model]) -> Model:
    """Add the cause that helps most, for as long as one helps enough."""
    while evidence.mismatch(model) > NEGLIGIBLE:
        tried = [*_best_trials(CAUSES, model, evidence)]
        if evidence.mismatch(model) > ROUGH:
            tried.append(_simplest(_relit_trials(model, evidence.glance), evidence.glance))
        helpful = [one for one in tried if _is_worth_it(one, model, evidence)]
        if not helpful:
            break
        # Where little is seen, the wrong cause can make up for a pose that is a little off.
        model = _simplest(map(polished, helpful) if evidence.guesses > 1 else helpful, evidence)
    return model


def _relit_trials(model: Model, evidence: Evidence) -> Iterator[Model]:
    """A wrong light and a wrong depth test hide each other, so they are also tried together."""
    for alike, winner in product(model.look_alikes(), Winner):
        yield with_fitted_light(replace(alike, winner=winner, table=""), evidence)


def _without_stand_ins(
    model: Model, evidence: Evidence, usual: Model, polished: Callable[[Model], Model]
) -> Model:
    """With all else known, each cause is set against those that come before it in the table."""
    tried = [cause for cause in CAUSES if cause.trials]
    for place, cause in reversed(list(enumerate(tried))):
        if place and cause.is_in(model, usual):
            rivals = _best_trials(tried[:place], cause.undone(model, usual), evidence)
            rival = _simplest(rivals, evidence)
            if _is_worth_it(rival, cause.undone(model, usual), evidence):
                model = _simplest([polished(rival), model], evidence)
    return model


def _best_trials(causes: Iterable[Cause], model: Model, evidence: Evidence) -> Iterator[Model]:
    for cause in causes:
        if cause.trials:
            yield _simplest(cause.trials(model, evidence), evidence.glance)


def _without_needless(model: Model, evidence: Evidence, usual: Model) -> Model:
    """A cause that was taken early may have stood in for one that was found later."""
    for cause in CAUSES[::-1]:
        without = cause.undone(model, usual)
        if cause.trials and not _is_worth_it(model, without, evidence):
            model = without
    return model


def _is_worth_it(model: Model, simpler: Model, evidence: Evidence) -> bool:
    before = evidence.mismatch(simpler)
    return evidence.mismatch(model) < max(GAIN * before, before - NEGLIGIBLE)


def _simplest(models: Iterable[Model], evidence: Evidence) -> Model:
    """The first model that fits about as well as any. They must come with the simplest first."""
    mismatches = {model: evidence.mismatch(model) for model in models}
    least = min(mismatches.values())
    tie = least + TIE * min(least, NOISE)
    return next(model for model, mismatch in mismatches.items() if mismatch <= tie)


def _in_round_numbers(model: Model, evidence: Evidence, usual: Model) -> Model:
    x, y = (np.round(np.multiply(model.centre, 2)) / 2).tolist()
    model = _simplest([replace(model, centre=(x, y)), model], evidence)
    model = _simplest([replace(model, scale=usual.scale), model], evidence)
    if model.poses:
        return model

    def is_plausible(other: Model) -> bool:
        is_close = np.allclose(np.abs(other.spin), np.abs(model.spin), rtol=SAME_SPIN)
        return is_close or evidence.mismatch(other) < evidence.mismatch(model)

    def roundest(alikes: list[Model]) -> Model:
        typed = [one for alike in alikes for one in round_motions(alike, evidence.moments[-1])]
        typed.sort(key=lambda one: len(f"{one.angles}{one.spin}"))
        like_usual = replace(model, flat=False, angles=usual.angles, spin=usual.spin)
        like_usual = _simplest(
            [replace(like_usual, centre=rounded(model.centre, 0)), like_usual], evidence
        )
        return _simplest([like_usual, *filter(is_plausible, typed), *alikes], evidence)

    # Look-alikes differ only in where their samples fall, so it takes much to prefer an odd one.
    upright = [alike for alike in model.look_alikes() if not alike.flat]
    plain = roundest([alike for alike in upright if alike.spin[0] >= 0])
    odd = roundest([*(alike for alike in upright if alike.spin[0] < 0), model])
    return odd if evidence.mismatch(odd) < evidence.mismatch(plain) / 2 else plain


def _polished(model: Model, evidence: Evidence, usual: Model, free: int) -> Model:
    """Take any small step that lowers the mismatch, and halve the steps when none does."""
    least, size = evidence.mismatch(model), 1.0
    for _ in range(2 * HALVINGS + 2):
        before = least
        for nudge in _nudges(model, usual, free, max(1, evidence.moments[-1])):
            for way in size, -size:
                if (mismatch := evidence.mismatch(moved := _moved(model, nudge, way))) < least:
                    model, least = moved, mismatch
                    break
        if least > STALLED * before:
            size /= 2
        if size < 2**-HALVINGS:
            break
    return model


def _nudges(model: Model, usual: Model, free: int, span: float) -> Iterator[dict[str, Any]]:
    """Each step moves the picture by about a quarter of a cell."""
    turn, cell, share = 0.04, 0.25, 0.02
    for x, y in np.eye(2):
        yield {"centre": (cell * x, cell * y)}
        if not model.poses:  # One step moves the first frame alone, and one the last alone.
            yield {"angles": (turn * x, turn * y), "spin": (-turn * x / span, -turn * y / span)}
            yield {"spin": (turn * x / span, turn * y / span)}
        if free >= SCALE:
            yield {"scale": np.multiply(model.scale, (share * x, share * y))}
        if model.ends[int(y)] < FULL_TURN:
            yield {"ends": (0.4 * x, 0.4 * y)}
    if free == SHAPE:  # These keep the picture's size.
        yield {"ring": 0.1, "scale": np.multiply(model.scale, -0.1 / (model.ring + 1))}
        yield {"distance": 0.1 * model.distance, "scale": np.multiply(model.scale, 0.12)}
    if model.light != usual.light and not all(isinstance(part, int) for part in model.light):
        yield from ({"light": 0.15 * way} for way in np.eye(3))


def _moved(model: Model, nudge: dict[str, Any], way: float) -> Model:
    changes: dict[str, Any] = {}
    for setting, step in nudge.items():
        value = np.add(getattr(model, setting), np.multiply(step, way)).tolist()
        changes[setting] = tuple(value) if isinstance(value, list) else value
    moved = replace(model, **changes)
    is_clear_of_the_eye = moved.distance > 1.2 * (moved.ring + 1)
    draws_enough = min(moved.ends) > 1
    return moved if is_clear_of_the_eye and draws_enough else model
