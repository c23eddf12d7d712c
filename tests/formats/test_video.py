import re
from pathlib import Path

import numpy as np
import pytest

from donut_export import DriftError, InputError
from donut_export.formats import avif, h264_levels
from donut_export.themes import from_hex

from ..helpers import check, delays, export, ffmpeg, psnr, save, stream_description, typeset, video

each_video = pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
LUMA = [0.2126, 0.7152, 0.0722, 0]


@pytest.mark.parametrize(
    ("name", "codec", "decibels"), [("a.mp4", "h264", 42), ("a.webm", "vp9", 40)]
)
def test_a_video_is_tagged_and_holds_exactly_its_frames(name, codec, decibels):
    export(name, frames=30, fps=29.97)
    description = stream_description(name)
    for fact in codec, "yuv420p(tv, bt709/bt709/iec61966-2-1", "800x440", "29.97 fps":
        assert fact in description
    assert psnr(video(name) @ LUMA, typeset(frames=30) @ LUMA) >= decibels


def test_an_mp4_starts_fast_and_at_1080p_is_level_4():
    export("a.mp4", frames=2, resolution="1920x1080")
    data = Path("a.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert data[data.index(b"avcC") + 7] == 40


@each_video
@pytest.mark.parametrize("fps", [0.1, 240])
def test_no_frame_is_dropped_or_doubled_at_the_extreme_rates(name, fps):
    export(name, frames=7, fps=fps, size=(20, 10))
    assert len(video(name)) == 7


@each_video
@pytest.mark.parametrize(
    ("color", "background"),
    [
        ("#e6edf3", "#0d1117"),
        ("#ff0000", "#00ff00"),
        ("#0000ff", "#ffffff"),
        ("#ff6fa8", "#123456"),
    ],
)
def test_flat_areas_keep_their_colour(name, color, background):
    export(name, ramp="█", color=color, background=background, frames=12, start=30)
    for frame in video(name)[[0, -1], ..., :3].astype(int):
        assert abs(frame[:64, :64] - from_hex(background)).max() <= 3
        assert abs(frame[232:248, 392:408] - from_hex(color)).max() <= 3


@each_video
@pytest.mark.parametrize("padding", [0, 5])
@pytest.mark.parametrize("font_size", [14, 15, 17])
def test_odd_sizes_are_padded_and_colours_stay_in_their_cells(name, font_size, padding):
    source = save("blocks.txt", "█▀ ▄█\n▄ █ ▀\n▀█▄ █\n")
    options = dict(
        source=source,
        ramp="▀▄█",
        color=["red", "lime", "blue"],
        font_size=font_size,
        padding=padding,
    )
    (written,) = export(name, **options)
    (frame,), (expected,) = video(name), typeset(**options)
    height, width, _ = expected.shape
    assert frame.shape[1::-1] == written.size == (width + width % 2, height + height % 2)
    assert np.median(abs(frame[:height, :width].astype(int) - expected).max(axis=-1)) < 12


def test_a_webm_has_real_alpha_and_shows_without_it_too():
    options = {"background": "transparent", "frames": 5, "seamless": True}
    export("a.webm", **options)
    frames, alpha = video("a.webm"), typeset(**options)[..., 3]
    assert psnr(frames[..., 3], alpha) > 35
    assert abs(np.median(frames[alpha > 127], axis=0)[:3] - (0x76, 0x83, 0x90)).max() <= 8
    assert abs(np.median(frames[alpha == 0], axis=0)[:3] - (0x0D, 0x11, 0x17)).max() <= 3


def test_mp4_refuses_transparency_and_names_the_formats_that_have_it():
    with pytest.raises(
        InputError, match=r"a\.mp4: use \.gif, \.webp, \.apng, \.webm, \.svg, \.png"
    ):
        export("a.mp4", background="transparent")


def level_of(path):
    """As the container declares it, which the stream must too."""
    data = Path(path).read_bytes()
    level = data[data.index(b"avcC") + 7]
    headers = ffmpeg(
        "-i", path, "-c", "copy", "-bsf:v", "trace_headers", "-frames", 1, "-f", "null", "-"
    )
    assert re.search(rb"level_idc +\d+ = (\d+)", headers.stderr)[1] == b"%d" % level
    return level


def test_the_declared_level_holds_the_bit_rate():
    dice = np.random.default_rng(0)
    noise = ["".join(dice.choice(list("#@$%&*"), 8)) + "\n" for _ in range(150)]
    (written,) = export("a.mp4", source=save("a.txt", "\f".join(noise)), fps=60)
    kilobits = 8 * written.bytes / written.seconds / 1000
    assert kilobits > 64  # Past level 1, which its size and rate alone would fit.
    assert kilobits <= {11: 192, 12: 384, 13: 768}[level_of("a.mp4")]


@pytest.mark.parametrize(
    ("kilobits", "fits"),
    [
        ([800] * 50, True),
        ([801] * 50, False),
        ([25_000] + [0] * 49, True),
        ([25_001] + [0] * 49, False),
        ([0] * 48 + [13_000, 12_800], True),
        ([0] * 48 + [13_000, 12_801], False),
    ],
    ids=range(6),
)
def test_level_4_carries_20_megabits_a_second_and_a_burst_of_25(kilobits, fits):
    assert h264_levels.carries(40, 1000.0 * np.array(kilobits), 25) == fits


@pytest.mark.parametrize(
    ("size", "fps", "fits"),
    [
        ((2048, 1024), 30, True),
        ((2048, 1024), 30.001, False),
        ((2049, 1024), 1, False),
        ((4096, 16), 1, True),
        ((4097, 16), 1, False),
    ],
    ids=str,
)
def test_level_4_holds_8192_blocks_30_times_a_second(size, fps, fits):
    assert h264_levels.holds(40, size, fps) == fits


def test_the_summary_says_when_size_and_rate_pass_level_5_1():
    at_30, at_60 = (export("a.mp4", frames=1, resolution="4k", fps=fps)[0] for fps in (30, 60))
    assert (at_30.notes, level_of("a.mp4")) == ((), 52)
    assert "pass level 5.1" in at_60.notes[0]


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_a_long_video_has_key_frames_and_says_where_its_chroma_lies(name):
    export(name, duration=25, fps=8, size=(12, 6))
    shown = ffmpeg("-i", name, "-vf", "showinfo", "-f", "null", "-").stderr.decode()
    keys = [float(time) for time in re.findall(r"pts_time:(\S+).* iskey:1", shown)]
    assert max(np.diff([*keys, 25])) <= 10
    assert "cl:center" in shown


@pytest.mark.parametrize("plays", [0, 1, 3])
def test_an_avif_has_its_frames_and_its_plays(plays):
    export("a.avif", frames=4, plays=plays, font_size=15)
    assert psnr(video("a.avif"), typeset(frames=4, font_size=15)) > 38
    assert delays("a.avif") == [40] * 4
    assert avif.plays(Path("a.avif")) == plays
    with pytest.raises(DriftError, match="number of plays"):
        check("a.avif", frames=4, plays=2, font_size=15)


def test_an_avif_is_a_small_share_of_the_gif_and_keeps_thin_glyphs_colours():
    options = dict(scene="smooth", size=(44, 22), theme="frosted", font_size=27, line_height=1.2)
    gif, small = export("a.gif", "a.avif", seamless=True, **options)
    assert (small.size, small.bytes <= 0.15 * gif.bytes) == ((704, 704), True)
    export("thin.avif", frames=5, theme="frosted")
    wanted = typeset(frames=5, theme="frosted").astype(int)
    assert abs(video("thin.avif") - wanted)[wanted[..., 0] > 160].mean() < 5
