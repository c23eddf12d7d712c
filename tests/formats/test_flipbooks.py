"""GIF, WebP and APNG."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ..helpers import (
    BACKGROUND,
    FLIPBOOKS,
    INK,
    colors_in,
    delays,
    dump,
    export,
    pictures,
    psnr,
    save,
    typeset,
    video,
)

each_flipbook = pytest.mark.parametrize("name", [f"a.{suffix}" for suffix in FLIPBOOKS])


@each_flipbook
@pytest.mark.parametrize(
    "options",
    [
        {"frames": 40},
        {"frames": 1},
        {"frames": 3, "spin": (0, 0)},
        {"frames": 4, "theme": "frosted", "crop": True, "window": True, "padding": 3},
        {"frames": 4, "font_size": 15, "scene": "balls", "antialias": 256},
        {"frames": 4, "scene": "dots"},
    ],
    ids=str,
)
def test_it_decodes_to_the_typeset_frames(name, options):
    (written,) = export(name, **options)
    levels = {} if options.get("scene") == "dots" else {"antialias": 4}
    assert np.array_equal(pictures(name), typeset(**levels | options))
    assert written.notes == ()


@pytest.mark.parametrize("name", ["a.gif", "a.apng"])
def test_ffmpeg_reads_the_same_frames_as_pillow(name):
    export(name, frames=5, window=True)
    assert np.array_equal(video(name), pictures(name))


@st.composite
def any_frames(draw):
    columns, rows = draw(st.integers(1, 7)), draw(st.integers(1, 4))
    row = st.text(" .#@é█▒▞", min_size=columns, max_size=columns).map(lambda text: text + "\n")
    return draw(
        st.lists(st.lists(row, min_size=rows, max_size=rows).map("".join), min_size=1, max_size=5)
    )


@given(any_frames(), st.integers(4, 20), st.integers(0, 3), st.sampled_from(["dark", "nord"]))
def test_any_frames_come_through_every_lossless_format(frames, font_size, padding, theme):
    source = save("frames.txt", dump(frames))
    options = dict(source=source, font_size=font_size, padding=padding, theme=theme, antialias=3)
    export("a.gif", "a.webp", "a.apng", "%d.png", **options)
    expected = typeset(**options)
    for name in "a.gif", "a.webp", "a.apng":
        assert np.array_equal(pictures(name), expected)
    assert np.array_equal([pictures(f"{n}.png")[0] for n in range(len(frames))], expected)


def test_the_default_gif_has_four_exact_colours_and_looks_antialiased():
    export("a.gif", frames=20, seamless=True)
    frames = pictures("a.gif")
    assert len(colors_in(frames)) == 4
    assert {(*BACKGROUND, 255), (*INK, 255)} <= colors_in(frames)
    assert psnr(frames[..., :3], typeset(frames=20, seamless=True)[..., :3]) >= 35


def test_the_default_files_keep_to_their_sizes():
    gif, webp, apng, mp4, webm, svg = export(
        "a.gif", "a.webp", "a.apng", "a.mp4", "a.webm", "a.svg"
    )
    assert gif.bytes <= 1_177_000  # Half of agg's.
    assert webp.bytes <= 0.75 * gif.bytes
    assert apng.bytes <= gif.bytes
    assert mp4.bytes <= 320_000
    assert webm.bytes <= 879_000
    assert svg.bytes <= 400_000


@pytest.mark.parametrize(
    "options",
    [
        {"antialias": 256, "theme": "frosted", "window": True},
        {"ramp": "".join(map(chr, range(0x100, 0x180))) * 3, "theme": "monokai", "window": True},
    ],
)
def test_colours_that_overflow_the_palette_cost_edge_levels(options):
    (written,) = export("a.gif", frames=2, **options)
    (note,) = written.notes
    assert "edge levels" in note
    fewer = options | {"antialias": int(note.split()[0])}
    assert np.array_equal(pictures("a.gif"), typeset(frames=2, **fewer))


@each_flipbook
@pytest.mark.parametrize("fps", [0.1, 7, 25, 29.97, 30, 50, 60, 144, 240])
def test_the_running_time_is_right_and_no_delay_is_one_that_browsers_slow(name, fps):
    (written,) = export(name, frames=47, fps=fps, size=(12, 6))
    milliseconds = delays(name)
    assert sum(milliseconds) == pytest.approx(47_000 / fps, abs=5.01)
    assert min(milliseconds) > 10
    assert len(milliseconds) == written.frames
    assert (
        (written.frames < 47)
        == (fps > (50 if name == "a.gif" else 90))
        == ("dropped" in str(written))
    )


def test_dropped_frames_are_spread_evenly():
    export("a.gif", frames=70, fps=100, size=(30, 15))
    assert np.array_equal(pictures("a.gif"), typeset(frames=70, size=(30, 15), antialias=4)[::2])


@pytest.mark.parametrize(("plays", "gif_repeats"), [(0, 0), (1, None), (3, 2)])
def test_plays(plays, gif_repeats):
    export("a.gif", "a.webp", "a.apng", frames=2, plays=plays)
    for name, expected in ("a.gif", gif_repeats), ("a.webp", plays), ("a.apng", plays):
        with Image.open(name) as file:
            assert file.info.get("loop") == expected
    assert (b"NETSCAPE" in Path("a.gif").read_bytes()) == (plays != 1)


@pytest.mark.parametrize("name", ["a.webp", "a.apng", "%d.png"])
@pytest.mark.parametrize("window", [False, True])
def test_transparency_is_real_alpha_in_one_colour(name, window):
    options = {"background": "transparent", "frames": 6, "seamless": True, "antialias": 4}
    export(name, window=window, **options)
    frames = pictures(name) if "%" not in name else [pictures(f"{n}.png")[0] for n in range(6)]
    assert np.array_equal(frames, typeset(window=window, **options))
    if not window:
        assert colors_in(frames) == {(0, 0, 0, 0), *((0x76, 0x83, 0x90, a) for a in (85, 170, 255))}


def test_a_transparent_gif_leaves_no_trail_and_no_fringe():
    options = {"background": "transparent", "frames": 6, "seamless": True}
    (written,) = export("a.gif", **options)
    assert np.array_equal(pictures("a.gif"), typeset(antialias=2, **options))
    assert colors_in(pictures("a.gif")) == {(0, 0, 0, 0), (0x76, 0x83, 0x90, 255)}
    assert "one bit of alpha" in written.notes[0]


def test_a_transparent_gif_keeps_its_window_and_its_shades():
    source = save("shades.txt", dump(["░▒▓█" * 3 + "\n"] * 3))
    export("a.gif", source=source, background="transparent", window=True)
    first, *_, last = pictures("a.gif")
    assert np.array_equal(first, last)
    assert (255, 95, 87, 255) in colors_in(last)
    cells = last[40:60, 8:48, 3].reshape(20, 4, 10)
    assert (cells.mean(axis=(0, 2)) / 255).tolist() == [0.25, 0.5, 0.75, 1]
