"""Each way in which a port can differ from donut.c. To add one, add a row to CAUSES."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, product
from typing import Any

import numpy as np

from ..scenes.camera import Camera
from ..scenes.donut import RAMP
from .evidence import Evidence, grown
from .model import DONUT_C, USUAL_REACH, Dark, Model, Winner

FULL_TURN = DONUT_C.full_turn
LEARNT = "?"
"""A table that is yet to be learnt from the frames."""
PINHOLE_SHARE = 0.004
"""A port has holes if they are this share of its ink. donut.c's own steps leave none."""
FEWEST_LOST_CELLS = 7
"""Fewer cells than this in a line beyond the port's may be a model that is a little too large."""


@dataclass(frozen=True, kw_only=True)
class Cause:
    name: str
    example: dict[str, Any]
    """Every setting of a model that it can change, as a typical port has them."""
    sentence: Callable[[Model], str]
    advice: str = ""
    """There is none if it is a choice, and no mistake."""
    trials: Callable[[Model, Evidence], Iterable[Model]] | None = None
    """It gives models that have the cause, of which one may fit the frames better."""
    measured: Callable[[Model, Evidence], Model] = lambda model, evidence: model
    """It sets a cause that is plain to see, once the rest of the model is known."""

    def is_in(self, model: Model, usual: Model) -> bool:
        return self.undone(model, usual) != model

    def undone(self, model: Model, usual: Model) -> Model:
        return replace(model, **{setting: getattr(usual, setting) for setting in self.example})


def _in_any_order(
    setting: str, values: Iterable[object]
) -> Callable[[Model, Evidence], Iterator[Model]]:
    """Trials of a mistake whose looks depend on where the port's loops begin."""
    changes: list[dict[str, Any]] = [{setting: value} for value in values]
    return lambda model, _: (
        replace(alike, **change) for alike, change in product(model.look_alikes(), changes)
    )


def _lights(model: Model, evidence: Evidence) -> Iterator[Model]:
    """The whole numbers that people type, and the direction that best explains the shades."""
    for right, up, away in product((0, 1, -1), (1, -1, 0), (-1, 0, 1)):
        if right or up or away:
            yield replace(model, light=(right, up, away))
    yield with_fitted_light(model, evidence)


def with_fitted_light(model: Model, evidence: Evidence) -> Model:
    """Luminance is linear in the light's three parts, so least squares finds them."""
    shades = np.zeros(evidence.frames.shape)
    for shade, character in enumerate(model.ramp):
        shades[evidence.frames == ord(character)] = shade
    normals = evidence.normals(replace(model, dark=Dark.DRAWN))
    probes = (replace(model, light=way) for way in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
    parts = np.stack([probe.luminance(normals, evidence.moments) for probe in probes], axis=-1)
    lit = (shades > 0) & np.isfinite(parts[..., 0])
    direction = np.linalg.lstsq(parts[lit], shades[lit] + 0.5)[0]
    if not direction.any():
        return model
    return replace(model, light=tuple((direction / abs(direction).max()).tolist()))


def _about_the_light(model: Model) -> str:
    if model.light == (0, -1, -1):
        return "It is lit from below: y points up for the light and down for the rows."
    words = ("the left", "the right"), ("below", "above"), ("the eye's side", "behind")
    strongest = max(map(abs, model.light))
    sides = [
        pair[part > 0]
        for pair, part in zip(words, model.light, strict=True)
        if abs(part) > strongest / 4
    ]
    right, up, away = (f"{part + 0:.2g}" for part in model.light)
    swapped = ", as when x and y are swapped" if model.light in ((1, 0, -1), (-1, 0, -1)) else ""
    return f"It is lit from {' and '.join(sides)}, at ({right}, {up}, {away}){swapped}."


def _about_the_ramp(model: Model) -> str:
    lit = model.table[len(model.table) // 2 : -1]
    ramp = "".join(character for character, _ in groupby(lit))
    return f"It shades with {ramp!r} from dim to bright, where donut.c has {RAMP!r}."


def _with_rounding_among_holes(model: Model, evidence: Evidence) -> Model:
    """Coarse samples are often a shade off, which hides most of its gain, but not its sign."""
    if not model.has_holes:
        return model
    return min(model, replace(model, rounds=True), key=evidence.mismatch)


def _with_pinholes(model: Model, evidence: Evidence) -> Model:
    pinholes = evidence.solid & ~evidence.ink & ~grown(~evidence.drawn(model))
    has_many = pinholes.sum() > PINHOLE_SHARE * evidence.ink.sum()
    return replace(model, has_holes=bool(has_many or (model.has_holes and pinholes.any())))


def _with_lost_lines(model: Model, evidence: Evidence) -> Model:
    # donut.c's grid cuts its own torus, and a port that cuts no more than that has lost nothing.
    down = (np.arange(evidence.size[1]) + 0.5 - model.centre[1]) / model.reach[1]
    donut_c_rows = DONUT_C.centre[1] + down * USUAL_REACH[1]
    is_shown = (donut_c_rows > DONUT_C.first_row) & (donut_c_rows < Camera.size[1])
    drawn = evidence.drawn(model) & is_shown[:, None]
    columns, rows = (drawn.sum(axis=axis).max(axis=0) >= FEWEST_LOST_CELLS for axis in (1, 2))
    left, top, right, bottom = evidence.box
    beyond = columns[:left], rows[:top], columns[right:], rows[bottom:]
    return replace(model, lost=tuple(int(lines.sum()) for lines in beyond))


def _about_lost_lines(model: Model) -> str:
    sides = "left column", "top row", "right column", "bottom row"
    counts = zip(sides, model.lost, strict=True)
    lost = [f"{side}s" if count > 1 else side for side, count in counts if count]
    verb = "is" if sum(model.lost) == 1 else "are"
    return f"Its {' and '.join(lost)} {verb} cut off, which donut.c's grid would show."


def _about_the_loops(model: Model) -> str:
    short = [
        name for name, end in zip(("tube", "ring"), model.ends, strict=True) if end < FULL_TURN
    ]
    loops = " and the ".join(short)
    return f"It draws only part of the torus: it stops short of 2π round the {loops}."


CAUSES = (
    Cause(
        name="not-cleared",
        example={"clears": False},
        sentence=lambda _: "It draws each frame over the last: no cell is ever blank again.",
        advice="Fill the frame with spaces, and the depth buffer with 0, before each frame.",
    ),
    Cause(
        name="still",
        example={"turns": False},
        sentence=lambda _: "It does not turn: every frame is the same.",
        advice="Add to both angles after each frame, and take their sines and cosines afresh.",
    ),
    Cause(
        name="short-loop",
        example={"ends": (FULL_TURN, 4)},
        sentence=_about_the_loops,
        advice="Run both loops from 0 to 6.28.",
        trials=_in_any_order("ends", [*product((FULL_TURN, 4.5, 3.14), repeat=2)][1:]),
    ),
    Cause(
        name="depth-buffer",
        example={"winner": Winner.LAST},
        sentence=lambda model: (
            "Its far side hides its near side: the depth test is the wrong way round."
            if model.winner is Winner.FARTHEST
            else "Its far side shows through its near side: it has no depth buffer that works."
        ),
        advice="Draw a point only if its 1/z is larger than the cell's, and then store it there.",
        trials=_in_any_order("winner", [*Winner][1:]),
    ),
    Cause(
        name="normals",
        example={"turns_normals": (False, False)},
        sentence=lambda _: (
            "Its light is painted on, and turns with it: the normals are not turned."
        ),
        advice="Turn each normal by both angles, just as its point is turned.",
        trials=_in_any_order("turns_normals", [(False, False), (True, False), (False, True)]),
    ),
    Cause(
        name="rounding",
        example={"rounds": True},
        sentence=lambda _: "It is half a shade too bright: it rounds where donut.c truncates.",
        advice="Take the whole part of 8 times the luminance.",
        trials=lambda model, _: [replace(model, rounds=True)],
        measured=_with_rounding_among_holes,
    ),
    Cause(
        name="light",
        example={"light": (0, -1, -1)},
        sentence=_about_the_light,
        advice="To light it as donut.c does, mend the signs or the order of x and y.",
        trials=_lights,
    ),
    Cause(
        name="dark-points",
        example={"dark": Dark.SKIPPED},
        sentence=lambda _: "It leaves out the points that face away from the light.",
        advice="To keep the dark side, draw them with the first character of the ramp.",
        trials=lambda model, _: (replace(model, dark=dark) for dark in [*Dark][1:]),
    ),
    Cause(
        name="coarse-steps",
        example={"has_holes": True},
        sentence=lambda _: "It has holes: its points land more than a cell apart.",
        advice="Step by 0.07 round the tube and 0.02 round the ring, or less at a larger scale.",
        trials=lambda model, _: [replace(model, has_holes=True)],
        measured=_with_pinholes,
    ),
    Cause(
        name="ramp",
        example={"wraps": True},
        sentence=lambda _: "Its shadows have bright bands: a negative index wraps round the ramp.",
        advice="Where the index is below 0, use 0.",
        trials=lambda model, _: [replace(model, wraps=True)],
    ),
    Cause(
        name="ramp",
        example={"table": "".join(4 * character for character in RAMP[::-1])},
        sentence=_about_the_ramp,
        trials=lambda model, _: [replace(model, table=LEARNT)],
    ),
    Cause(
        name="clipped",
        example={"lost": (0, 3, 0, 0)},
        sentence=_about_lost_lines,
        advice="Move its centre, or give it a larger grid. donut.c's centre is on row 12 of 22.",
        measured=_with_lost_lines,
    ),
    Cause(
        name="shape",
        example={"ring": 3, "distance": 10},
        sentence=lambda model: (
            f"Its ring is about {model.ring:.2g} times its tube, and its distance about "
            f"{model.distance:.2g} times, where donut.c has 2 and 5."
        ),
    ),
    Cause(
        name="scale",
        example={"scale": (15, 15), "spacing": 1},
        sentence=lambda model: (
            "It gives each cell two columns, where donut.c doubles its scale across."
            if model.spacing > 1
            else "donut.c's scale is 30 and 15, since a cell is twice as tall as it is wide."
        ),
    ),
)
"""Of two that explain the frames equally well, the earlier is taken."""
