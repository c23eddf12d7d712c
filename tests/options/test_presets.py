import os

import numpy as np
import pytest
from PIL import Image

from donut_export import InputError

from ..helpers import (
    BACKGROUND,
    capture,
    check,
    colors_in,
    delays,
    export,
    pictures,
    run,
    save,
    texts,
    tree,
    typeset,
)

PRESETS = {
    "readme": "gif",
    "banner": "gif",
    "social": "png",
    "emoji": "gif",
    "avatar": "png",
    "slide": "png",
}


def ink(picture):
    return (picture != picture[0, 0]).any(axis=-1)


def extent(picture):
    """The left, top, right and bottom of all that is drawn."""
    return Image.fromarray(ink(picture)).getbbox()


def test_one_command_makes_a_pair_and_prints_the_snippet():
    result = run("--readme", "docs/my donut.gif")
    assert result.stdout == (
        "<picture>\n"
        '  <source media="(prefers-color-scheme: dark)" srcset="docs/my%20donut-dark.gif">\n'
        '  <source media="(prefers-color-scheme: light)" srcset="docs/my%20donut-light.gif">\n'
        '  <img alt="A spinning donut" src="docs/my%20donut-light.gif" width="376">\n'
        "</picture>\n"
    )
    names = tree()[1:]
    assert names == ["docs/my donut-dark.gif", "docs/my donut-light.gif"]
    assert max(map(os.path.getsize, names)) <= 1_500_000
    assert "752x752" in result.stderr
    assert "to fit" not in result.stderr
    assert set(delays(names[0])) == {50}


ICING_UP = dict(scene="iced", spin=(0, 0.05), angles=(-0.5, -0.4), light=(-0.35, 0.45, -1))


@pytest.mark.parametrize("subject", [ICING_UP, {"scene": "orbit"}, {"source": "a.txt"}], ids=str)
def test_a_preset_is_its_row_of_ordinary_options(subject):
    export("a.txt", frames=3)
    export("a.webp", readme=True, frames=3, **{} if subject is ICING_UP else subject)
    row = dict(seamless=True, bold=True, crop=True, font_size=13, padding=12, scale=2, antialias=3)
    assert np.array_equal(pictures("a-dark.webp"), typeset(frames=3, **row | subject))


@pytest.mark.parametrize("scene", ["iced", "smooth", "classic"])
def test_on_the_light_page_the_most_ink_lies_in_shadow(scene):
    export("a.gif", readme=True, scene=scene, frames=1, light=(1, 0, 0), color="gray")
    for scheme, lit_side_has_more in ("dark", True), ("light", False):
        left, right = np.array_split(ink(pictures(f"a-{scheme}.gif")[0]), 2, axis=1)
        assert (right[:, -100:].sum() > left[:, :100].sum()) == lit_side_has_more


def test_two_themes_are_the_pairs_and_a_gradient_keeps_the_pair():
    export("a.gif", readme=True, frames=1, theme=["nord", "solarized-light"])
    pages = [bytes(pictures(name)[0, 0, 0, :3]).hex() for name in ("a-dark.gif", "a-light.gif")]
    assert pages == ["2e3440", "fdf6e3"]
    assert len(export("b.gif", readme=True, frames=1, color=["teal", "orange"])) == 2


def test_both_files_shrink_alike():
    dark, light = export("a.webp", readme=True, frames=20, max_size="60KB")
    assert dark.notes
    assert (dark.size, dark.frames, dark.notes) == (light.size, light.frames, light.notes)
    assert max(dark.bytes, light.bytes) <= 60_000


def test_a_wide_grid_gets_a_smaller_font_unless_the_user_chose_one():
    wide = {"readme": True, "frames": 2, "scene": "balls", "size": (120, 20)}
    assert 1400 < export("a.svg", **wide)[0].size[0] <= 2 * 838
    assert export("a.svg", font_size=16, **wide)[0].size[0] == 120 * 19 + 48


def test_the_users_options_win():
    words = "--scene classic --no-crop --no-seamless --no-bold --padding 0 --scale 1 --font-size 16"
    run("--readme", "a.gif", "-n", 3, "--antialias", 4, *words.split())
    assert np.array_equal(pictures("a-dark.gif"), typeset(frames=3, antialias=4))
    (written,) = export("b.gif", readme=True, theme="dark", font_size=18, antialias=4, fps=25)
    assert (written.frames, written.notes) == (
        126,
        ("over the usual 1,500,000 bytes, to keep your options",),
    )
    assert export("c.gif", preset="emoji", duration=1)[0].frames == 20
    assert export("c.png", preset="social", font_size=10)[0].size != (1280, 640)


@pytest.mark.parametrize("option", [("--theme", "nord"), ("--background", "transparent")])
def test_chosen_colours_make_one_file_and_the_title_is_its_alt(option):
    result = run("--readme", "a&b.gif", "-n", 2, "--title", 'my "<donut>"', *option)
    assert result.stdout.startswith(
        '<img alt="my &quot;&lt;donut&gt;&quot;" src="a%26b.gif" width='
    )
    assert tree() == ["a&b.gif"]


@pytest.mark.parametrize(("preset", "suffix"), PRESETS.items())
@pytest.mark.parametrize(
    "frames", [{"source": "a.raw"}, {"scene": "dots"}, {"scene": "balls"}], ids=str
)
def test_each_works_on_any_frames_and_passes_its_check(preset, suffix, frames):
    save("a.raw", capture(texts(frames=2)))
    options = frames | {"preset": preset, "frames": 2}
    written = export(f"a.{suffix}", **options)
    assert all(ink(pictures(file.path)[0]).any() for file in written)
    assert len(check(f"a.{suffix}", **options)) == len(written)


def test_an_emoji_is_small_and_shows_its_hole_at_22_pixels_in_every_frame():
    (written,) = export("a.gif", preset="emoji")
    assert (written.size, written.frames, written.bytes <= 128_000) == ((128, 128), 50, True)
    for frame in pictures("a.gif"):
        alpha = np.array(Image.fromarray(frame[..., 3]).resize((22, 22), Image.Resampling.BOX))
        assert (alpha[8:14, 8:14].min(), alpha[0, 0]) == (0, 0)
        assert (alpha > 200).mean() > 0.4


@pytest.mark.parametrize(
    ("preset", "size"), [("avatar", (460, 460)), ("social", (1280, 640)), ("slide", (1920, 1080))]
)
def test_a_still_is_centred_on_its_own_frame(preset, size):
    assert export("a.png", preset=preset)[0].size == size
    left, top, right, bottom = extent(pictures("a.png")[0])
    assert (left + right, top + bottom) == pytest.approx(size, abs=20)
    assert bottom - top > 0.68 * size[1]


def test_an_avatar_survives_a_round_crop():
    export("a.png", preset="avatar")
    y, x = ink(pictures("a.png")[0]).nonzero()
    assert np.hypot(x - 230, y - 230).max() < 220


@pytest.mark.parametrize(
    ("resolution", "rows"), [("720p", 26), ("1080p", 30), ("4k", 60), ("1080x1920", 30)]
)
def test_a_slide_has_a_grid_for_its_picture(resolution, rows):
    video, text = export("a.gif", "a.txt", preset="slide", resolution=resolution, frames=2)
    assert text.size == (2 * rows, rows)
    left, top, right, bottom = extent(pictures("a.gif")[0])
    assert min(left, top, video.size[0] - right, video.size[1] - bottom) >= min(video.size) // 18
    assert right - left > 0.8 * min(video.size)
    assert (*BACKGROUND, 255) in colors_in(pictures("a.gif"))


def hues(picture):
    return np.asarray(Image.fromarray(picture[..., :3]).convert("HSV"))[..., 0][ink(picture)] / 255


def contrasts(picture):
    """Of the strongest pixel in each third of a picture, with its page."""
    light = (picture[..., :3] / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722) + 0.05
    ratios = np.maximum(light / light[0, 0], light[0, 0] / light)
    return [part.max() for part in np.array_split(ratios, 3, axis=1)]


PALE = ["\x1b[38;5;17m$$$$  \x1b[38;5;229m$$$$  \x1b[38;5;231m$$$$"]


def test_a_pair_moves_a_programs_colours_until_they_read_and_one_file_keeps_them():
    export("a.gif", readme=True, source=PALE)
    for name in "a-dark.gif", "a-light.gif":
        (picture,) = pictures(name)
        assert min(contrasts(picture)) > 2.8
        blue, yellow, _ = (np.median(hues(part)) for part in np.array_split(picture, 3, axis=1))
        assert (blue, yellow) == pytest.approx((0.64, 0.17), abs=0.05)
    export("b.gif", readme=True, source=PALE, theme="light")
    assert {(0, 0, 95, 255), (255, 255, 175, 255)} <= colors_in(pictures("b.gif"))


def test_blocks_keep_their_order_of_lightness_on_the_light_page():
    export("a.gif", readme=True, source=["".join(f"\x1b[38;5;{n}m█" for n in (236, 246, 231))])
    row = pictures("a-light.gif")[0, 40, 32:72:16, 0].tolist()
    assert row == sorted(set(row)) and row[-1] < 220


def test_one_colour_is_the_users_ink_on_both_of_the_pages_that_they_name():
    themes = ["nord", "solarized-light"]
    export("a.gif", readme=True, source=["$$$$$$"], color="#0a2540", theme=themes)
    dark, light = (pictures(name)[0] for name in ("a-dark.gif", "a-light.gif"))
    assert [bytes(page[0, 0, :3]).hex() for page in (dark, light)] == ["2e3440", "fdf6e3"]
    assert min(contrasts(dark)) > 2 and (10, 37, 64, 255) in colors_in(light)


def test_one_colour_is_the_icing_and_the_dough_stays():
    export("a.gif", readme=True, frames=1, color="#0a2540")
    for name in "a-dark.gif", "a-light.gif":
        seen = hues(pictures(name)[0])
        assert (abs(seen - 0.59) < 0.05).mean() > 0.3 and (abs(seen - 0.09) < 0.05).mean() > 0.05


def test_our_donut_shows_icing_and_its_hole_all_round_and_is_as_solid_on_both_pages():
    export("a.gif", readme=True, frames=8)
    dark, light = pictures("a-dark.gif"), pictures("a-light.gif")
    for picture in *dark, *light:
        assert (hues(picture) > 0.85).mean() > 0.35
        assert not ink(picture)[360:390, 360:390].any()
    assert ink(light[0]).sum() > ink(dark[0]).sum()


def test_a_users_donut_is_a_solid_emoji_that_fills_its_square_and_closes():
    export("a.txt", frames=330)
    (written,) = export("a.gif", preset="emoji", source="a.txt")
    assert (written.size, written.frames, written.seconds) == ((128, 128), 50, 4)
    assert written.bytes <= 128_000
    frames = pictures("a.gif")
    assert (frames[..., 3] > 0).mean() > 0.5
    assert {(0x8A, 0x4A, 0x1C, 255), (0xFF, 0xD2, 0x7A, 255)} <= colors_in(frames)
    steps = (frames != np.roll(frames, 1, axis=0)).any(axis=-1).sum(axis=(1, 2))
    assert steps[0] <= steps[1:].max()


def test_a_solid_is_in_its_own_hue_or_the_users_with_no_ground_and_no_gaps():
    ring = ["." * 17, "..$ @ @ @ @ $ ...", "..# # # # # # ...", "..- - - - - - ...", "." * 17]
    green = "\n".join(row.replace(". ", "..") for row in ring)
    for source, color, hue in (f"\x1b[38;2;0;200;0m{green}", None, 0.33), (green, "blue", 0.63):
        export("a.png", preset="avatar", source=[source], color=color)
        (picture,) = pictures("a.png")
        assert np.median(hues(picture)) == pytest.approx(hue, abs=0.05)
        assert ink(picture)[230, 60:380].all()
        assert picture[160, 230, :3].sum(dtype=int) > picture[300, 230, :3].sum(dtype=int) + 100


@pytest.mark.parametrize("scene", ["classic", "wide", "orbit", "smooth", "dots", "balls"])
def test_every_scene_is_shaded_and_turns_as_an_emoji(scene):
    export("a.gif", preset="emoji", scene=scene, frames=5)
    frames = pictures("a.gif")
    assert len(colors_in(frames)) > 4
    assert (frames[0, ..., 3] != frames[1, ..., 3]).mean() > 0.03


def test_a_ramp_that_says_nothing_of_the_users_frames_is_refused():
    with pytest.raises(InputError, match="has no character of --ramp '█'"):
        export("a.gif", source=["#@"], ramp="█")


@pytest.mark.parametrize("preset", ["social", "avatar", "slide"])
def test_a_still_of_the_users_frames_has_much_ink_in_many_shades(preset):
    frames = ["######\n######", ".,-~  \n      ", ".,-~:;\n=!*#$ ", "@@@@@@\n@@@@@."]
    for name, start in ("best.png", None), ("0.png", 0), ("2.png", 2):
        export(name, preset=preset, source=frames, start=start)
    assert np.array_equal(pictures("best.png"), pictures("2.png"))
    assert not np.array_equal(pictures("best.png"), pictures("0.png"))
