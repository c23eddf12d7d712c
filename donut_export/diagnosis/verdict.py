"""The verdict on a port, as data and in words. It says only what the frames show."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import TypeAlias

import numpy as np

from ..clip import Progress
from ..geometry import Box, Floats, Ints, distinct
from ..legend import SPACE
from ..scenes.donut import rotate
from .causes import CAUSES, Cause
from .evidence import Evidence
from .model import Model, Pair, rounded
from .search import best_model

FRAMES_LOOKED_AT = 10
EXACT, EXPLAINED, RECOGNISED = 0.01, 0.15, 0.3
"""The mismatch of a model that has the port's very samples, all its causes, or some of them."""
WITH_HOLES = 0.35
"""Holes leave this much, since no model has them in the same places."""
SAME_OUTLINE = 0.12
"""Outlines are the same if they differ in less than this share of the ink."""
LEAST_TILT = 0.3
"""The sine of the tilt from which a turn about z can be seen."""
ENOUGH_TURNING = 1
"""Within fewer radians than this, many spins draw much the same frames."""
UNKNOWN = "unknown"
MORE_FRAMES = "It turns too little to tell its spin. Check more of its frames."

OptionsFor: TypeAlias = Callable[[Pair, Pair], list[str] | None]
"""Given a port's first angles and its spin, it finds any options under which that passes."""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What the frames do not settle is None."""

    torus: bool | None = None
    angles: Pair | None = None
    spin: Pair | None = None
    scale: Pair | None = None
    causes: list[str] = field(default_factory=lambda: [UNKNOWN])
    options: list[str] | None = None
    lines: list[str] = field(default_factory=list, repr=False)
    """The verdict in words."""


def moments_to_look_at(count: int) -> Floats:
    """They are uneven, so that no other spin passes through the same poses."""
    return distinct(((count - 1) * np.linspace(0, 1, FRAMES_LOOKED_AT) ** 1.5).round())


def verdict(
    frames: Ints, moments: Floats, usual: Model, options_for: OptionsFor, progress: Progress | None
) -> Verdict:
    """`usual` is what the port was asked to be."""
    whole = Evidence.of(frames, moments)
    # If it is still or never cleared, only its first frame is one whole pose.
    evidence = whole.first_frame() if whole.is_still or whole.only_grows else whole
    model = best_model(evidence, usual, progress)
    mismatch = evidence.mismatch(model)
    is_explained = mismatch < (WITH_HOLES if model.has_holes else EXPLAINED)
    is_recognised = is_explained or (mismatch < RECOGNISED and evidence is whole)
    has_its_outline = is_recognised or evidence.outline_mismatch(model) < SAME_OUTLINE
    # Some torus has nearly the outline of any round thing, so it takes a hole or the shading too.
    has_its_hole = whole.shows_a_hole or model.ends != usual.ends
    is_torus = is_explained or (has_its_outline and has_its_hole)
    model = replace(model, clears=not whole.only_grows, turns=not whole.is_still)
    if not is_torus:
        return _unrecognised(model, usual, whole)

    model = replace(model, spacing=whole.spacing)
    causes = _weightiest_first(model, usual, evidence) if is_recognised else _plain(model, usual)
    found = Verdict(torus=True, causes=list(dict.fromkeys(cause.name for cause in causes)))
    if is_recognised:
        found = replace(found, scale=rounded(_at_whole_size(model, evidence).scale, 1))
    if is_explained:
        found = _with_motion(found, model, evidence, usual)
    doubt = _doubt(model, found, is_explained=is_explained)
    if not doubt and found.angles and found.spin and set(found.causes) <= {"clipped"}:
        found = replace(found, options=options_for(found.angles, found.spin))
        if found.options is None and not found.causes:
            doubt = "Some of its frames differ from the rest."
    if doubt:
        found = replace(found, causes=[*found.causes, UNKNOWN])

    lines = [_summary(found), *_explanations(causes, model), *filter(None, [doubt])]
    if found.options is not None:
        lines.append(f"It passes with: {' '.join(found.options)}")
    elif doubt != MORE_FRAMES and (doubt or any(cause.advice for cause in causes)):
        lines += _side_by_side(model, causes, usual, whole)
    return replace(found, lines=lines)


def _plain(model: Model, usual: Model) -> list[Cause]:
    """The causes that need no model that fits. Any other would be a guess."""
    plain = replace(usual, clears=model.clears, turns=model.turns)
    return [cause for cause in CAUSES if cause.is_in(plain, usual)]


def _unrecognised(model: Model, usual: Model, evidence: Evidence) -> Verdict:
    causes = _plain(model, usual)
    could_be_one = evidence.shows_a_hole or not (model.clears and model.turns)
    summary = (
        "No torus was found that fits its frames, so it cannot be judged."
        if could_be_one
        else "It is not a torus: none fits its frames, and they never show a hole."
    )
    return Verdict(
        torus=None if could_be_one else False,
        causes=[*(cause.name for cause in causes), UNKNOWN],
        lines=[summary, *_explanations(causes, model)],
    )


def _weightiest_first(model: Model, usual: Model, evidence: Evidence) -> list[Cause]:
    def weight(cause: Cause) -> float:
        without = cause.undone(model, usual)
        is_in_every_frame = (without.clears, without.turns) != (model.clears, model.turns)
        return math.inf if is_in_every_frame else evidence.mismatch(without)

    whole_size = _at_whole_size(model, evidence)
    return sorted((one for one in CAUSES if one.is_in(whole_size, usual)), key=weight, reverse=True)


def _at_whole_size(model: Model, evidence: Evidence) -> Model:
    across, down = np.multiply(model.scale, evidence.stride).tolist()
    return replace(model, scale=(across, down))


def _with_motion(found: Verdict, model: Model, evidence: Evidence, usual: Model) -> Verdict:
    upright = model.look_alikes()[0]
    angles = rounded((np.add(upright.angles, 1) % math.tau - 1), 4)
    if not model.turns:
        return replace(found, angles=angles, spin=(0, 0))
    is_usual = (upright.angles, upright.spin) == (usual.angles, usual.spin)
    is_exact = evidence.mismatch(model) < EXACT and rounded(model.spin, 3) == model.spin
    has_turned = _turning(upright, evidence.moments[-1]) >= ENOUGH_TURNING
    if model.clears and not model.poses and (has_turned or is_usual or is_exact):
        return replace(found, angles=angles, spin=rounded(upright.spin, 5))
    return found


def _turning(model: Model, span: float) -> float:
    """The radians that it is seen to turn. One that faces the eye shows nothing of its turn."""
    tilts = rotate((0, 0, 1), *model.posed(np.linspace(0, span, 50)).T)
    shows = np.hypot(tilts[0], tilts[1]).max() > LEAST_TILT
    return math.hypot(*model.spin) * span if shows else 0


def _doubt(model: Model, found: Verdict, *, is_explained: bool) -> str:
    """Why its causes are not the whole story, if they are not."""
    if not is_explained:
        return "It also differs in some other way." if found.causes else "Its cause is not known."
    if model.poses:
        return "Each frame is a pose of it, but it does not turn at a steady rate about x and z."
    return MORE_FRAMES if model.clears and not found.spin else ""


def _summary(found: Verdict) -> str:
    if not found.causes:
        subject = "donut.c's mathematics"
    else:
        subject = "a torus" if "shape" in found.causes or not found.scale else "donut.c's torus"
    clauses = []
    if found.scale and "scale" in found.causes:
        clauses.append("drawn at a scale of {:.3g} and {:.3g}".format(*found.scale))
    if found.spin and any(found.spin):
        clauses.append("turning by {:.3g} and {:.3g} a frame".format(*found.spin))
    return f"It is {subject}, {', and '.join(clauses)}." if clauses else f"It is {subject}."


def _explanations(causes: list[Cause], model: Model) -> list[str]:
    lines = []
    for cause in causes:
        if cause.advice:
            where = f'See "{cause.name}" in docs/mathematics.md.'
            lines += [cause.sentence(model), cause.advice, where]
        else:
            lines.append(f"{cause.sentence(model)} That is a choice, and no mistake.")
    return lines


def _side_by_side(model: Model, causes: list[Cause], usual: Model, evidence: Evidence) -> list[str]:
    """The frame in which its mistakes show most, and the same frame without them."""
    mistakes = [cause for cause in causes if cause.advice]
    mended = model if model.clears and model.turns else replace(model, spin=usual.spin)
    for cause in mistakes:
        mended = cause.undone(mended, usual)
    worst = int(evidence.misses(mended).sum(axis=(1, 2)).argmax())
    moment = evidence.moments[worst]

    x, y = mended.reach + 2 + np.subtract(mended.centre, mended.reach) % 1
    ours = replace(mended, centre=(x, y)).text(moment, (int(2 * x) + 2, int(2 * y) + 2))
    left, right = _rows(evidence.frames[worst], evidence.ground), _rows(ours, SPACE)
    other = "as it would be without that" if mistakes else "the nearest torus"
    rows = zip_longest(left, right, fillvalue="")
    return [
        f"Its frame {moment:.0f}, and {other}:",
        *(f"  {theirs:{len(left[0])}} | {ours}".rstrip() for theirs, ours in rows),
    ]


def _rows(frame: Ints, ground: int) -> list[str]:
    return ["".join(map(chr, row)) for row in frame[Box.around(frame != ground).slices]]
