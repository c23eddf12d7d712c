"""Spin, light, ramps, half rows and loops."""

import numpy as np
import pytest

from donut_export import Animation, InputError, render
from donut_export.scenes.spin import Spin
from donut_export.scenes.table import SCENES

from ..helpers import export, inked, texts, typeset

TORI = ["classic", "wide", "orbit", "dots", "smooth"]


@pytest.mark.parametrize("scene", TORI)
@pytest.mark.parametrize(("light", "axis", "sign"), [((1, 0, 0), 1, 1), ((0, 1, 0), 0, -1)])
def test_the_lit_side_faces_the_light(scene, light, axis, sign):
    def centre_of_brightness(light):
        edge_on = 39 if scene in ("classic", "smooth") else 0
        (frame,) = typeset(scene=scene, light=light, start=edge_on, frames=1, background="black")
        brightness = frame[..., 0]
        return np.average(np.indices(brightness.shape)[axis], weights=brightness)

    opposite = tuple(-part for part in light)
    assert sign * (centre_of_brightness(light) - centre_of_brightness(opposite)) > 10


@pytest.mark.parametrize("scene", TORI)
def test_spin_sets_the_pace(scene):
    still = typeset(scene=scene, spin=(0, 0), frames=3)
    assert np.array_equal(still[0], still[2])
    # Powers of two add up exactly, even in float32. Dots are one step ahead.
    slow = typeset(scene=scene, spin=(0.125, -0.25), start=4 + (scene == "dots"), frames=1)
    assert np.array_equal(slow, typeset(scene=scene, spin=(0.25, -0.5), start=2, frames=1))


@pytest.mark.parametrize("ramp", ["#", "ab", "░▒▓█", "".join(map(chr, range(0x100, 0x240)))])
def test_a_ramp_of_any_length_is_used_from_end_to_end(ramp):
    used = set("".join(texts(scene="smooth", size=(200, 100), ramp=ramp, frames=4, seamless=True)))
    assert used == {*ramp, " ", "\n"}


@pytest.mark.parametrize("scene", ["classic", "wide", "orbit", "smooth"])
def test_half_rows_mark_the_outline_and_keep_the_shading(scene):
    options = {"scene": scene, "frames": 12, "seamless": True, "ramp": "abcdefghijkl"}
    plain, fine = (
        np.array([frame.array for frame in render(Animation(half_rows=half_rows, **options))])
        for half_rows in (False, True)
    )
    body = plain != " "
    inside = np.all([np.roll(body, (y, x), (1, 2)) for y in (-1, 0, 1) for x in (-1, 0, 1)], axis=0)
    assert (fine[inside] == plain[inside]).mean() > 0.995
    assert (np.roll(fine, 1, 1)[fine == ","] == " ").mean() > 0.8
    assert (np.roll(fine, -1, 1)[fine == "`"] == " ").mean() > 0.8


@pytest.mark.parametrize("count", [7, 60])
@pytest.mark.parametrize(
    "options", [*({"scene": scene} for scene in SCENES), {"spin": (0.0317, -0.0123)}]
)
def test_a_seamless_loop_comes_back_to_its_first_frame(options, count):
    options = options | {"seamless": True, "frames": count, "resolution": (400, 400)}
    loop, later = typeset(**options), typeset(start=count - 1, **options)
    assert np.array_equal(later[1], loop[0])
    steps = (loop != np.roll(loop, 1, axis=0)).sum(axis=(1, 2, 3))
    assert steps[1:].min() / 2 < steps[0] < steps[1:].max() * 2


def test_a_seamless_loop_is_exactly_one_cycle():
    assert (inked(seamless=True, frames=314) != inked(frames=314)).mean() < 0.003


@pytest.mark.parametrize(
    ("spin", "expected"),
    [((0.04, 0.02), (2, 1)), ((0.07, 0.03), (7, 3)), ((-0.01, 0.0301), (-1, 3)), ((0, 2), (0, 1))],
)
def test_the_ratio_of_the_spin_is_rounded_to_whole_turns(spin, expected):
    assert Spin(spin).turns == expected


def test_a_cycle_that_is_too_long_is_refused():
    with pytest.raises(InputError, match="below 1,000,000"):
        texts(spin=(1e-320, 0))


def test_a_spin_that_a_loop_rounds_is_given_in_the_summary():
    (written,) = export("a.txt", spin=(0.04, 0.0019), seamless=True, frames=2)
    assert written.notes == ("--spin 0.04 0 was used, so that the loop closes",)
    assert export("a.txt", seamless=True, frames=2)[0].notes == ()


def test_a_tube_that_meets_itself_draws_without_a_warning():
    assert "#" in texts(size=(31, 11), tube=2.2, seamless=True, frames=4)[0]


@pytest.mark.parametrize("scene", TORI)
def test_angles_are_those_of_frame_0(scene):
    options = {"scene": scene, "spin": (0.125, -0.25), "frames": 2}
    later = typeset(start=8 - (scene == "dots"), **options)
    assert np.array_equal(typeset(angles=(1, -2), **options), later)
