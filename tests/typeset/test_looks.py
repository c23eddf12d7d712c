import numpy as np
import pytest

from donut_export import InputError
from donut_export.scenes.table import SCENES

from ..helpers import BACKGROUND, colors_in, export, inked, save, texts, typeset


def ink_pixels(frames):
    return (frames[..., :3] != BACKGROUND).any(axis=-1).sum(axis=(1, 2))


def test_a_gradient_follows_the_ramp_and_other_characters_are_brightest():
    source = save("tones.txt", "▀▄█▌\n")
    (frame,) = typeset(source=source, ramp="▀▄█", color=["red", "00f"], background="black")
    assert frame[[0, 19, 0, 0], [0, 10, 20, 30], :3].tolist() == [
        [255, 0, 0],
        [128, 0, 128],
        [0, 0, 255],
        [0, 0, 255],
    ]


@pytest.mark.parametrize(
    "options",
    [
        *({"scene": scene} for scene in SCENES),
        {"half_rows": True},
        {"scene": "smooth", "half_rows": True, "zoom": 0.7},
        {"scene": "wide", "spin": (0, 0.3)},
        {"scene": "orbit", "spin": (0.3, 0)},
        {"size": (50, 30), "spin": (0.21, 0.13)},
    ],
    ids=str,
)
def test_crop_keeps_one_box_and_all_the_ink(options):
    shapes = set()
    for start in 0, 70, 99_000:
        cropped = typeset(crop=True, start=start, frames=6, **options)
        assert np.array_equal(
            ink_pixels(cropped), ink_pixels(typeset(start=start, frames=6, **options))
        )
        shapes.add(cropped.shape)
    assert len(shapes) == 1


@pytest.mark.parametrize(
    "options",
    [{}, {"scene": "wide"}, {"scene": "smooth"}, {"scene": "smooth", "spin": (0, 0)}],
    ids=str,
)
def test_crop_is_tight_around_a_cycle(options):
    rows, columns = inked(**options).any(axis=0).nonzero()
    (written,) = export("a.png", crop=True, **options)
    assert written.size == (10 * (np.ptp(columns) + 1), 20 * (np.ptp(rows) + 1))


def test_text_keeps_the_whole_buffer():
    export("%d.txt", crop=True, padding=9, window=True, frames=1)
    with open("0.txt") as file:
        assert file.read() == texts(frames=1)[0]


def test_padding_is_a_margin_of_background():
    bare, padded = typeset(frames=1), typeset(frames=1, padding=7)
    assert padded.shape[1:3] == (454, 814)
    assert np.array_equal(padded[:, 7:-7, 7:-7], bare)
    assert ink_pixels(padded) == ink_pixels(bare)


def test_a_window_stands_still_around_the_grid():
    bare, framed = typeset(frames=2), typeset(frames=2, window=True)
    assert np.array_equal(framed[:, 40:-8, 8:-8], bare)
    assert {(255, 95, 87, 255), (254, 188, 46, 255), (40, 200, 64, 255)} <= colors_in(
        framed[0, :32]
    )
    framed[:, 40:-8, 8:-8] = 0
    assert np.array_equal(*framed)


def test_a_window_grows_to_hold_its_buttons():
    assert export("a.png", source=save("dot.txt", "."), window=True)[0].size == (96, 68)


def test_resolution_centres_the_largest_font_that_fits():
    (fitted,), (largest,) = (
        typeset(frames=1, resolution="1920x1080"),
        typeset(frames=1, font_size=39),
    )
    assert fitted.shape == (1080, 1920, 4)
    assert np.array_equal(fitted[1:1079, 40:1880], largest)
    assert export("a.png", font_size=40)[0].size[1] > 1080


def test_resolution_enlarges_dots_by_whole_pixels():
    (small,), (large,) = (
        typeset(scene="dots", frames=1),
        typeset(scene="dots", frames=1, resolution=(900, 800)),
    )
    assert np.array_equal(large[:, 50:850], small.repeat(2, axis=0).repeat(2, axis=1))


def test_a_resolution_that_no_font_fits_is_refused():
    with pytest.raises(InputError, match="--resolution 100x50 is too small"):
        export("a.gif", resolution="100x50")


@pytest.mark.parametrize(
    ("options", "page", "ink"),
    [
        ({"background": "white"}, "ffffff", "1f2328"),
        ({"color": "black"}, "ffffff", "000000"),
        ({"color": "white", "theme": "light"}, "0d1117", "ffffff"),
        ({"background": "#111", "theme": "light"}, "111111", "e6edf3"),
        ({"color": "blue"}, "0d1117", "0000ff"),
    ],
    ids=str,
)
def test_the_colour_that_was_not_chosen_is_picked_for_contrast(options, page, ink):
    frames = typeset(frames=1, ramp="█", **options)
    assert colors_in(frames) == {(*bytes.fromhex(color), 255) for color in (page, ink)}
    assert bytes(frames[0, 0, 0, :3]).hex() == page
