import numpy as np
import pytest

from ..helpers import inked, texts, typeset

SOLID = {"scene": "iced", "ramp": "█", "frames": 1}


def shares(**options):
    """Of the donut's pixels: the pink ones, the golden ones, and the rest."""
    (frame,) = typeset(**SOLID | options).astype(int)
    red, green, blue, _ = frame[(frame != frame[0, 0]).any(axis=-1)].T
    pink, golden = (red > blue) & (blue > green), (red > green + 20) & (green > blue)
    return pink.mean(), golden.mean(), 1 - (pink | golden).mean()


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_first_pose_shows_icing_dough_sprinkles_and_the_hole(theme):
    pink, golden, sprinkles = shares(theme=theme)
    assert (pink > 0.4, golden > 0.15, 0.03 < sprinkles < 0.2) == (True, True, True)
    assert not inked(scene="iced", frames=1)[0, 9:12, 38:43].all()


def test_the_icing_is_on_one_face():
    assert shares(angles=(np.pi, 0))[1] == 1


def test_the_sprinkles_turn_with_it():
    square = {"size": (44, 22), "light": (0, 0, -1)}
    (frame,), (turned,) = (typeset(**SOLID, **square, angles=(0, b)) for b in (0, np.pi))
    assert (frame != turned).any(axis=-1).mean() > 0.05
    assert (frame != turned[::-1, ::-1]).any(axis=-1).mean() < 0.005


def test_in_text_it_is_the_characters_of_its_ramp_and_takes_every_option():
    options = dict(
        size=(50, 20), ring=3, tube=1, distance=7, zoom=0.9, spin=(0.2, 0), light=(1, 0, 0)
    )
    text = "".join(texts(scene="iced", frames=9, ramp="abc", half_rows=True, **options))
    assert set(text) == set("abc,` \n")
