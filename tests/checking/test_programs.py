"""--check of files that a program made, whose pace is never the same twice."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from donut_export import DriftError

from ..helpers import cast, check, command, export, ffmpeg, run, save

JITTER = """
import random, time
for k in range(12):
    print("\\x1b[H" + "\\n".join(f"{k:2} " * 9 for _ in range(4)), flush=True)
    time.sleep(random.uniform(0.039, 0.044))
"""


@pytest.fixture
def jitter():
    return [sys.executable, "-S", save("jitter.py", JITTER)]


@pytest.mark.posix
@pytest.mark.parametrize("duration", [None, 0.3])
def test_a_fresh_export_passes_in_every_format(jitter, duration):
    names = [f"a.{suffix}" for suffix in ("gif", "txt", "webp", "mp4", "svg", "cast", "png")]
    export(*names, run=jitter, duration=duration)
    assert all(result.passed for result in check(*names, run=jitter, duration=duration))


@pytest.mark.posix
@pytest.mark.parametrize("kept", [slice(None, None, 4), slice(-3), slice(3, None)], ids=str)
def test_a_gif_that_has_lost_frames_fails(jitter, kept):
    export("a.gif", run=jitter)
    with Image.open("a.gif") as gif:
        first, *rest = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)][kept]
    first.save("a.gif", save_all=True, append_images=rest, duration=40, loop=0)
    with pytest.raises(DriftError):
        check("a.gif", run=jitter)


@pytest.mark.posix
def test_a_gif_of_quick_frames_may_leap_over_some_only_at_its_end():
    quick = JITTER.replace("range(12)", "range(40)").replace("0.039, 0.044", "0.021, 0.022")
    program = [sys.executable, "-S", save("quick.py", quick)]
    export("a.gif", run=program)
    with Image.open("a.gif") as gif:
        first, *rest = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    first.save("a.gif", save_all=True, append_images=rest[:10] + rest[13:], duration=20, loop=0)
    with pytest.raises(DriftError):
        check("a.gif", run=program)


@pytest.mark.posix
@pytest.mark.parametrize("name", ["a.svg", "a.cast", "a.txt"])
def test_a_changed_frame_fails(jitter, name):
    export(name, run=jitter)
    save(name, Path(name).read_text("utf-8").replace("7  7", "7  1", 1))
    with pytest.raises(DriftError):
        check(name, run=jitter)


def test_a_png_that_went_through_ffmpeg_passes():
    export("ours.png")
    ffmpeg("-i", "ours.png", "a.png")
    assert check("a.png")[0].passed


def test_a_still_webp_that_pillow_collapsed_passes():
    export("a.webp", frames=3, spin=(0, 0))
    with Image.open("a.webp") as image:
        still = image.convert("RGB")
    still.save("a.webp", lossless=True)
    assert check("a.webp", frames=3, spin=(0, 0))[0].passed


def test_an_svg_with_a_style_sheet_added_fails():
    export("a.svg", frames=2)
    save("a.svg", '<?xml-stylesheet href="x.css"?>\n' + Path("a.svg").read_text("utf-8"))
    with pytest.raises(DriftError):
        check("a.svg", frames=2)


def test_no_advice_overwrites_a_recording():
    cast([(0, "\x1b[Hmine")], name="a.cast", theme={"fg": "#ffffff", "bg": "#000000"})
    result = run("--check", "a.cast", "--scene", "wide")
    assert result.returncode == 1
    assert "remake" not in result.stderr


@pytest.mark.posix
def test_the_advice_about_extra_files_makes_the_check_pass():
    export("my f/%d.txt", frames=4)
    advice = run("--check", "my f/%d.txt", "-n", "2").stderr.rpartition("with: ")[2]
    program = shlex.join([sys.executable, "-m", "donut_export"])
    subprocess.run(advice.replace("donut-export", program), shell=True, check=True)
    assert command("--check", "my f/%d.txt", "-n", "2") == 0
