import os

import numpy as np
import pytest

from ..helpers import BACKGROUND, delays, export, pictures, run, save, tree, typeset


def test_one_command_makes_a_pair_and_prints_the_snippet():
    result = run("--readme", "docs/my donut.gif")
    assert result.stdout == (
        "<picture>\n"
        '  <source media="(prefers-color-scheme: dark)" srcset="docs/my%20donut-dark.gif">\n'
        '  <source media="(prefers-color-scheme: light)" srcset="docs/my%20donut-light.gif">\n'
        '  <img alt="A spinning donut" src="docs/my%20donut-light.gif">\n'
        "</picture>\n"
    )
    names = tree()[1:]
    assert names == ["docs/my donut-dark.gif", "docs/my donut-light.gif"]
    assert max(map(os.path.getsize, names)) <= 1_000_000
    assert sum(delays(names[0])) == 12_560


@pytest.mark.parametrize("suffix", ["gif", "webp", "apng"])
def test_its_defaults_are_a_smooth_cropped_loop_in_both_schemes(suffix):
    export(f"a.{suffix}", readme=True, frames=5)
    kit = {"scene": "smooth", "seamless": True, "crop": True, "padding": 12, "antialias": 4}
    for theme in "dark", "light":
        assert np.array_equal(
            pictures(f"a-{theme}.{suffix}"), typeset(frames=5, theme=theme, **kit)
        )


def test_both_files_shrink_alike():
    dark, light = export("a.webp", readme=True, max_size="100KB")
    assert (dark.size, dark.frames, dark.notes) == (light.size, light.frames, light.notes)
    assert max(dark.bytes, light.bytes) <= 100_000


def test_a_wide_grid_gets_a_smaller_font_unless_the_user_chose_one():
    wide = {"readme": True, "frames": 2, "scene": "balls", "size": (120, 20)}
    assert 700 < export("a.svg", **wide)[0].size[0] <= 838
    assert export("a.svg", font_size=16, **wide)[0].size[0] == 1224


def test_the_users_options_win():
    run(
        "--readme",
        "a.gif",
        "--scene",
        "classic",
        "--no-crop",
        "--no-seamless",
        "--padding",
        0,
        "-n",
        3,
    )
    assert np.array_equal(pictures("a-dark.gif"), typeset(frames=3, antialias=4))
    (written,) = export("b.gif", readme=True, theme="dark", font_size=40, antialias=16, fps=25)
    assert (written.size, written.frames) == ((44 * 24 + 24, 22 * 50 + 24), 314)
    assert "over the usual 1,000,000 bytes" in written.notes[0]


@pytest.mark.parametrize("option", [("--theme", "nord"), ("--background", "transparent")])
def test_chosen_colours_make_one_file_and_an_img(option):
    result = run("--readme", 'a&"b.gif', "-n", 2, *option)
    assert result.stdout == '<img alt="A spinning donut" src="a%26%22b.gif">\n'
    assert tree() == ['a&"b.gif']


def test_users_frames_get_the_look_without_the_scene():
    result = run("--readme", "a.gif", "--from", save("mine.txt", "\n  ab\f\n  cd"))
    assert "An ASCII animation" in result.stdout
    frames = pictures("a-dark.gif")
    assert frames.shape == (2, 44, 44, 4)
    assert tuple(frames[0, 0, 0, :3]) == BACKGROUND
