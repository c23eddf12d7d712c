"""A file passes only if a viewer would see the same thing, however it was encoded."""

import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from donut_export import DriftError
from donut_export.typeset.tiles import Type
from donut_export.typeset.title import Line

from ..helpers import check, command, delays, export, ffmpeg, pictures, save, texts, video

SMALL = {"frames": 4, "size": (24, 10), "padding": 20, "spin": (0.3, 0.1)}
WIDTH, HEIGHT = 280, 240
LOSSLESS, VIDEO = ["a.gif", "a.webp", "a.apng"], ["a.mp4", "a.webm"]
CODECS = {".mp4": "-crf 16", ".webm": "-crf 16 -b:v 0 -deadline realtime -cpu-used 5"}


def encode(name, frames, durations=(40,) * 4, filters="null", **options):
    """As another program would write these RGBA frames."""
    if name in VIDEO:
        source = f"-f rawvideo -pix_fmt rgba -s {WIDTH}x{HEIGHT} -i raw -fps_mode passthrough"
        times = "+".join(f"gt(N,{k})*{duration}" for k, duration in enumerate(durations))
        filters += f",settb=1/1000,setpts='{times}',scale=out_color_matrix=bt709,format=yuv420p"
        save("raw", frames.tobytes())
        codec = CODECS[Path(name).suffix].split()
        ffmpeg(*source.split(), "-vf", filters, "-enc_time_base", "1/1000", *codec, name)
    else:
        first, *rest = (Image.fromarray(frame).convert("RGB") for frame in frames)
        timing = dict(save_all=True, append_images=rest, duration=list(durations), loop=0)
        first.save(name, lossless=True, **(timing if rest else {}) | options)


def written(name, **options):
    export(name, **SMALL | options)
    return np.array((video if name in VIDEO else pictures)(name))


@st.composite
def patches(draw):
    """Any place, and a colour that stands out from both the ink and the page."""
    side = draw(st.integers(4, 30))
    x, y = draw(st.integers(0, WIDTH - side)), draw(st.integers(0, HEIGHT - side))
    color = draw(st.sampled_from([(255, 0, 0), (0, 160, 0), (60, 60, 255), (128, 128, 128)]))
    return draw(st.integers(0, 3)), x, y, side, color


@pytest.mark.parametrize("name", [*LOSSLESS, "a.png", *VIDEO])
def test_encoding_again_passes_and_a_patch_anywhere_fails(name):
    frames = written(name)
    encode(name, frames)
    check(name, **SMALL)

    @settings(max_examples=6 if name in VIDEO else 15)
    @given(patches())
    def fails(patch):
        number, x, y, side, color = patch
        side = side if name in VIDEO else side // 4
        damaged = frames.copy()
        damaged[number % len(frames), y : y + side, x : x + side, :3] = color
        encode(name, damaged)
        with pytest.raises(DriftError):
            check(name, **SMALL)

    fails()


@pytest.mark.parametrize("name", [*LOSSLESS, *VIDEO])
@pytest.mark.parametrize(
    ("order", "durations", "finding"),
    [
        ([0, 2, 1, 3], [40] * 4, "2 of 4 frames differ"),
        ([0, 1, 2, 3], [40, 20, 60, 40], "timing of its frames|frame rate differs"),
    ],
)
def test_order_and_timing_are_compared(name, order, durations, finding):
    encode(name, written(name)[order], durations)
    with pytest.raises(DriftError, match=finding):
        check(name, **SMALL)


@pytest.mark.parametrize("name", ["a.gif", "a.apng", *VIDEO])
def test_the_shape_of_the_pixels_is_compared(name):
    encode(name, written(name), filters="setsar=2", dpi=(72, 144))
    if name == "a.gif":
        data = Path(name).read_bytes()
        save(name, data[:12] + b"\x71" + data[13:])
    with pytest.raises(DriftError, match="pixel aspect"):
        check(name, **SMALL)


@pytest.mark.parametrize("name", VIDEO)
@pytest.mark.parametrize(
    ("made", "asked"),
    [
        ({"color": "#ffb000"}, {"color": "orange"}),
        ({"scene": "dots", "light": (0.4, 1, -1)}, {"scene": "dots"}),
    ],
    ids=str,
)
def test_a_video_with_a_slightly_other_look_fails(name, made, asked):
    export(name, frames=5, **made)
    with pytest.raises(DriftError):
        check(name, frames=5, **asked)


@pytest.mark.parametrize("name", [*LOSSLESS, "a.png"])
def test_other_edge_levels_fail(name):
    export(name, **SMALL, antialias=4 if name == "a.png" else 256)
    with pytest.raises(DriftError):
        check(name, **SMALL)


@pytest.mark.parametrize("name", LOSSLESS)
def test_one_pixel_in_one_of_a_glyphs_cells_fails(name):
    frames = written(name)
    page, edge = np.unique(frames[0].reshape(-1, 4), axis=0)[:2]
    frames[2][tuple(np.argwhere((frames[2] == edge).all(axis=-1))[0])] = page
    encode(name, frames)
    with pytest.raises(DriftError, match="1 of 4 frames differs, in 1 cell"):
        check(name, **SMALL)


@pytest.mark.parametrize("name", [*LOSSLESS, "a.png", *VIDEO])
@pytest.mark.parametrize(
    "look", [{}, {"scene": "iced", "title": "Hi"}, {"background": "transparent"}], ids=str
)
def test_another_freetype_is_no_false_alarm(name, look, monkeypatch):
    if name == "a.mp4" and "background" in look:
        look = {"theme": "light"}
    export(fresh := f"fresh{Path(name).suffix}", **SMALL, **look)

    def shaded_otherwise(coverage, *arguments):
        pixels = coverage(*arguments).astype(int)
        wobble = np.indices(pixels.shape).sum(axis=0) % 2 * 2 - 1
        return (pixels + wobble * np.minimum(pixels, 255 - pixels) // 10).astype(np.uint8)

    with monkeypatch.context() as patch:
        for drawn in Type, Line:
            patch.setattr(drawn, "coverage", lambda *a, f=drawn.coverage: shaded_otherwise(f, *a))
        export(name, **SMALL, **look)
    assert Path(name).read_bytes() != Path(fresh).read_bytes()
    check(name, **SMALL, **look)


def test_equal_frames_may_be_stored_as_one():
    source = save("a.txt", "ab\fab\fcd\fcd")
    export("a.gif", source=source)
    encode("a.gif", pictures("a.gif"))
    assert delays("a.gif") == [80, 80]
    check("a.gif", source=source)


def test_a_picture_from_other_frames_names_the_frames_and_cells():
    export("a.gif", frames=3)
    with pytest.raises(DriftError, match=r"^a.gif: 3 of 3 frames differ, in \d+ cells\nfirst"):
        check("a.gif", frames=3, start=1)


@pytest.mark.parametrize("pattern", ["f/%04d.txt", "f/%04d.png"])
def test_further_numbered_files_differ_unless_start_picks_a_part(pattern):
    export(pattern, frames=4)
    with pytest.raises(DriftError, match=r"2 frames extra \(first: frame 2"):
        check(pattern, frames=2)
    assert check(pattern, frames=2, start=0)[0].report == "2 frames match"


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        (r"(base64,.{200}).{40}", r"\1" + "A" * 40),
        (r"base64,[^)]*", "base64,AAAA"),
        (r">;base64,abc", ">;base64,abd"),
        (r"#e6edf3", "#e6ed00"),
        (r"0\.08s", "0.09s"),
    ],
)
def test_an_svg_is_compared_with_its_font_and_all_its_text(pattern, damage):
    source = save("a.txt", ";base64,abc\f;base64,xyz")
    export("a.svg", source=source)
    save("a.svg", re.sub(pattern, damage, Path("a.svg").read_text("utf-8"), count=1))
    with pytest.raises(DriftError):
        check("a.svg", source=source)


def test_a_source_that_ends_early_is_said_to():
    export("a.txt", source=save("five.txt", "\f".join(texts(frames=5))))
    (checked,) = check("a.txt", source="five.txt", frames=100)
    assert checked.report == "5 frames match; the source ends after 5 frames"


@pytest.mark.posix
def test_an_ffmpeg_that_cannot_decode_is_named_and_the_file_is_not_blamed(monkeypatch, capsys):
    encode("a.mp4", written("a.mp4"))
    shutil.move("a.mp4", "b.mp4")
    real = ffmpeg("-version").args[0]
    refusal = 'case "$*" in *xerror*) echo Unknown decoder >&2; exit 1;; esac'
    Path(save("ffmpeg", f'#!/bin/sh\n{refusal}\nexec "{real}" "$@"\n')).chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", os.path.abspath("ffmpeg"))
    assert command("--check", "b.mp4", "-n", 1) == 1
    message = capsys.readouterr().err
    assert "ffmpeg stopped with status 1. Unknown decoder" in message
    assert "corrupt" not in message
