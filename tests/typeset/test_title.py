import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, features

from donut_export import DriftError, InputError, Look
from donut_export.frames import page_for
from donut_export.scenes.table import SCENES

from ..helpers import BACKGROUND, INK, check, colors_in, export, pictures, typeset

SOLID = {"scene": "smooth", "crop": True, "frames": 1, "theme": "dark", "ramp": "█"}


def title_box(**options):
    """Where the title lies, and where the donut does."""
    (frame,) = typeset(**SOLID | {"scene": "iced"} | options).astype(int)
    donut = frame[..., 0] - frame[..., 2] > 40
    drawn = (frame[..., :3] != BACKGROUND).any(axis=-1)
    left, top, right, bottom = Image.fromarray(donut).getbbox()
    drawn[top:bottom, left:right] = False
    return Image.fromarray(drawn).getbbox(), (left, top, right, bottom)


@pytest.mark.parametrize("options", [{}, {"resolution": (900, 400)}], ids=str)
def test_a_title_stands_beside_the_donut(options):
    title, donut = title_box(title="Donut", subtitle="is spinning", **options)
    assert title[0] > donut[2]
    assert title[3] - title[1] > 80


def test_a_title_that_is_narrower_than_the_donut_adds_no_width_under_it():
    layout = page_for(SCENES["smooth"], Look()).layout
    titled = layout.with_title((100, 30), 10, beside=False, margin=5)
    assert (titled.size, titled.title) == ((800, 485), (350, 450))


def test_in_a_tall_picture_it_stands_under_it_and_centred():
    title, donut = title_box(title="Donut", resolution=(500, 900))
    assert title[1] > donut[3]
    assert title[0] + title[2] == pytest.approx(500, abs=8)


@pytest.mark.parametrize("text", ["a word " * 25, "x" * 120, "Ünïcödé Привет γειά"])
def test_any_title_shrinks_or_wraps_to_fit(text):
    title, donut = title_box(title=text, subtitle=text, resolution=(900, 400), padding=10)
    assert donut[2] < title[0] < title[2] <= 890
    assert 10 <= title[1] < title[3] <= 390


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow finds no FriBiDi")
def test_arabic_is_joined():
    (frame,) = typeset(title="ببب", **SOLID)
    columns = (frame[:, 450:, :3] == INK).all(axis=-1).any(axis=0)
    assert np.count_nonzero(np.diff(columns.astype(int)) == 1) == 1


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.apng"])
def test_it_costs_no_bytes_after_the_first_frame_and_is_checked(name):
    def later_frames(**options):
        short, long = (export(name, frames=n, **options)[0].bytes for n in (2, 12))
        return long - short

    assert later_frames() == pytest.approx(later_frames(title="Donut"), rel=0.04)
    assert len(colors_in(pictures(name)[-1, :, 800:])) == 16
    with pytest.raises(DriftError):
        check(name, frames=12, title="Donot")


@given(
    st.tuples(st.integers(1, 60), st.integers(1, 40)),
    st.text("Wi j_É", max_size=40),
    st.text("Wi j_É", max_size=40),
    st.none() | st.tuples(st.integers(40, 700), st.integers(40, 700)),
    st.booleans(),
)
def test_on_any_page_it_lies_whole_and_clear_of_the_cells(
    size, title, subtitle, resolution, window
):
    look = Look(title=title, subtitle=subtitle, resolution=resolution, window=window)
    scene = SCENES["smooth"].varied({"size": size})
    page = page_for(scene, look)
    try:
        boxes = [page.layout.grid, *(line.box for line in page.title)]
    except InputError as error:
        assert re.search("too (small|long)", str(error))
        return
    covered = np.zeros(page.layout.size[::-1], int)
    for box in boxes:
        covered[box.slices] += 1
    assert (covered == 1).sum() == sum(np.prod(box.size) for box in boxes)


@pytest.mark.parametrize("size", [(40, 12), (12, 20)], ids=["beside", "under"])
def test_a_title_keeps_its_distance_from_a_windows_outline(size):
    export("a.png", frames=1, size=size, window=True, title="Wide enough to fill it")
    within = pictures("a.png")[0, 40:-4, 4:-4, 0] > 128
    rows, columns = within.any(axis=1).nonzero()[0], within.any(axis=0).nonzero()[0]
    assert within.shape[1] - columns[-1] > 16
    assert size == (40, 12) or within.shape[0] - rows[-1] > 16
