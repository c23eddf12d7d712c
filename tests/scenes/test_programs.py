"""The scenes against the output of the programs that define them. See tests/reference."""

import csv
import hashlib
import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from donut_export import Animation, render
from donut_export.scenes.table import SCENES

from ..helpers import REFERENCE, capture, texts, typeset


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def digests(scene):
    lines = (REFERENCE / f"{scene}.digests").read_text().splitlines()
    return {int(number): value for number, value in map(str.split, lines)}


def whole_frames(scene):
    parts = re.split(r"-- frame (\d+) --\n", (REFERENCE / f"{scene}.txt").read_text())[1:]
    return dict(zip(map(int, parts[::2]), parts[1::2], strict=True))


@pytest.mark.parametrize("scene", ["classic", "orbit"])
def test_every_frame_is_the_programs_byte_for_byte(scene):
    frames, expected = render(Animation(scene=scene, frames=20_100)), digests(scene)
    assert frames[40].text == whole_frames(scene)[40]
    assert {number: digest(frames[number].text) for number in expected} == expected


def test_wide_is_within_one_cell_in_ten_thousand():
    frames, expected = render(Animation(scene="wide", frames=20_100)), digests("wide")
    known, wrong = whole_frames("wide"), 0
    for number, value in expected.items():
        text = frames[number].text
        if digest(text) != value:
            wrong += sum(ours != theirs for ours, theirs in zip(text, known[number], strict=True))
    assert wrong <= len(expected) * 85 * 22 / 10_000


def test_the_capture_that_other_tests_use_is_what_donut_c_prints():
    assert digest(capture(texts(frames=60))) == "9d76664a3a1f"


def dots_picture(number):
    frames = typeset(scene="dots", start=number, frames=1, color="white", background="black")
    return frames[0, ..., 0].astype(int)


def test_dots_have_the_sketchs_places_and_greys():
    with (REFERENCE / "dots.csv").open() as file:
        dots = [
            (float(dot["x"]), float(dot["y"]), float(dot["grey"])) for dot in csv.DictReader(file)
        ]
    greys = {}
    for x, y, grey in dots:
        for down, across in np.ndindex(2, 2):
            greys.setdefault((int(y) + down, int(x) + across), []).append(grey)
    picture = dots_picture(19)
    lit = set(zip(*picture.nonzero(), strict=True))
    wrong = [at for at in greys if min(abs(picture[at] - grey) for grey in greys[at]) > 0.51]
    # The file rounds to a thousandth of a pixel, which can move a dot over a pixel's edge.
    assert len(lit - greys.keys()) <= 4
    assert len(wrong) <= 4


@pytest.mark.parametrize("number", [0, 300, 50_000])
def test_the_nearest_lit_dot_wins_in_any_frame(number):
    a, b = 0.07 * (number + 1), 0.03 * (number + 1)
    tilt = np.array([[1, 0, 0], [0, math.cos(a), -math.sin(a)], [0, math.sin(a), math.cos(a)]])
    turn = np.array([[math.cos(b), -math.sin(b), 0], [math.sin(b), math.cos(b), 0], [0, 0, 1]])
    expected, depths = np.zeros((400, 400)), np.full((400, 400), np.inf)
    for tube in np.arange(0, math.tau, 0.3):
        for ring in np.arange(0, math.tau, 0.1):
            outwards = np.array([math.cos(ring), 0, math.sin(ring)])
            normal = outwards * math.cos(tube) + [0, math.sin(tube), 0]
            x, y, z = turn @ tilt @ (2 * outwards + normal) + [0, 0, 10]
            grey = 255 * 0.7 * (turn @ tilt @ normal) @ [0, 1, -1]
            left, top = int(200 + 400 * x / z), int(200 - 400 * y / z)
            square = np.s_[top : top + 2, left : left + 2]
            if grey > 0:
                expected[square][depths[square] > z] = grey
                depths[square] = np.minimum(depths[square], z)
    assert abs(dots_picture(number) - expected).max() <= 0.51


def test_each_scene_runs_for_one_cycle():
    lengths = {scene: len(render(Animation(scene=scene))) for scene in SCENES}
    assert lengths == dict(
        classic=314, wide=209, orbit=314, dots=628, balls=250, smooth=314, iced=126
    )
    assert len(render(Animation(scene="balls", fps=30))) == 300


@given(
    st.sampled_from(["classic", "wide", "orbit", "balls", "smooth"]),
    st.integers(0, 40),
    st.integers(1, 5),
)
def test_any_window_of_frames_is_that_slice_of_a_longer_run(scene, start, count):
    longer = texts(scene=scene, frames=45)
    assert texts(scene=scene, start=start, frames=count) == longer[start : start + count]


def test_a_scenes_own_settings_change_nothing():
    own = dict(
        size=(80, 22), ring=2, tube=1, distance=5, zoom=1, spin=(0.04, 0.02), light=(0, 5, -5)
    )
    assert texts(frames=40, ramp=".,-~:;=!*#$@", **own) == texts(frames=40)
