"""--check on pictures, video, SVG and casts."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from donut_export import DriftError

from ..helpers import SUFFIXES, check, dump, export, ffmpeg, pictures, save, texts, tree

ANIMATED = [f"a.{suffix}" for suffix in SUFFIXES if suffix not in ("txt", "png")]
DECODED = ["a.gif", "a.webp", "a.apng", "a.mp4", "a.webm", "a.avif"]
SHORT = {"frames": 6, "start": 30}
LOOKS = [
    {},
    {"theme": "solarized-light", "font_size": 18},
    {"theme": "frosted", "window": True, "crop": True, "font_size": 15},
    {"theme": "green"},
]


def reencode(name):
    """The same animation in other bytes, as another version of a library would write it."""
    path = Path(name)
    before = path.read_bytes()
    if path.suffix == ".avif":
        shutil.move(path, old := path.with_stem("old"))
        ffmpeg("-i", old, "-map", "0:1", "-usage", "realtime", "-cpu-used", 8, "-crf", 20, path)
    elif path.suffix in (".mp4", ".webm"):
        shutil.move(path, old := path.with_stem("old"))
        ffmpeg(
            "-i",
            old,
            "-crf",
            23,
            *(["-b:v", 0, "-cpu-used", 4] if path.suffix == ".webm" else []),
            path,
        )
    else:
        first, *rest = (Image.fromarray(frame).convert("RGB") for frame in pictures(path))
        timing = (
            {"save_all": True, "append_images": rest, "duration": 40, "loop": 0} if rest else {}
        )
        first.save(path, lossless=True, **timing)
    assert path.read_bytes() != before


def test_every_format_passes_as_written_and_nothing_is_written():
    names = [*ANIMATED, "a.png", "%d.png"]
    export(*names, **SHORT)
    before = tree()
    assert [result.path for result in check(*names, **SHORT)] == names
    assert tree() == before


@pytest.mark.parametrize("name", [*DECODED, "a.png"])
@pytest.mark.parametrize("look", [*LOOKS, {"scene": "dots"}], ids=str)
def test_another_encoder_is_no_false_alarm(name, look):
    export(name, **SHORT, **look)
    reencode(name)
    assert "match" in check(name, **SHORT, **look)[0].report


@pytest.mark.parametrize("name", DECODED)
@pytest.mark.parametrize("look", [look for look in LOOKS if "crop" not in look], ids=str)
def test_one_wrong_glyph_fails_its_frame_and_is_located(name, look):
    frames, places = [], []
    for text, (old, new) in zip(texts(**SHORT), [".,", ":;", "#$", ". ", " .", "=X"], strict=True):
        places.append(place := text.rindex(old, 0, 81 * 17 + 20))
        frames.append(text[:place] + new + text[place + 1 :])
    export(name, source=save("wrong.txt", dump(frames)), **look)
    where = "frame 30, row {}, column {}".format(*divmod(places[0], 81))
    with pytest.raises(DriftError, match=f"6 of 6 frames differ.*\n.*{where}") as failure:
        check(name, **SHORT, **look)
    assert [one.cells for one in failure.value.results[0].differences] == [1] * 6


@pytest.mark.parametrize("name", ANIMATED)
@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ({"theme": "nord"}, "colours differ"),
        ({"color": "#e6edc0"}, "colours differ"),
        ({"background": "#000000"}, "colours differ"),
        ({"frames": 7}, "7 frames, not 6"),
        ({"frames": 5}, "5 frames, not 6"),
        ({"fps": 24}, "frame rate differs"),
        ({"start": 31}, "6 of 6 frames differ"),
        ({"size": (40, 20)}, "400x400, not 800x440"),
    ],
    ids=str,
)
def test_other_settings_fail(name, change, finding):
    export(name, **SHORT | change)
    with pytest.raises(DriftError, match=finding if name in DECODED else "it differs"):
        check(name, **SHORT)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.apng"])
@pytest.mark.parametrize("change", [{"plays": 1}, {"antialias": 2}, {"color": "#e6edf0"}], ids=str)
def test_a_lossless_file_is_held_to_finer_points(name, change):
    export(name, **SHORT | change)
    with pytest.raises(DriftError):
        check(name, **SHORT)


@pytest.mark.parametrize("name", [*ANIMATED, "a.png"])
@pytest.mark.parametrize("damage", ["emptied", "halved", "tail cut", "garbled", "replaced"])
def test_a_cut_or_corrupt_file_fails_with_a_message(name, damage):
    export(name, **SHORT)
    data = Path(name).read_bytes()
    middle = len(data) * 3 // 4
    damaged = {
        "emptied": b"",
        "halved": data[: len(data) // 2],
        "tail cut": data[:-3],
        "garbled": data[:middle] + bytes(range(200)) + data[middle + 200 :],
        "replaced": b"version 1\noid sha256:0\n",
    }
    with pytest.raises(DriftError, match=re.escape(name)):
        check(save(name, damaged[damage]), **SHORT)


@pytest.mark.parametrize("name", ["a.svg", "a.cast"])
def test_line_endings_from_git_are_no_false_alarm(name):
    export(name, **SHORT)
    save(name, Path(name).read_bytes().replace(b"\n", b"\r\n"))
    assert check(name, **SHORT)[0].report == "6 frames match"


@pytest.mark.parametrize("name", ["a.svg", "a.gif", "a.mp4"])
def test_the_background_of_a_window_is_checked(name):
    export(name, window=True, background="black", **SHORT)
    with pytest.raises(DriftError):
        check(name, window=True, **SHORT)


def test_a_readme_pair_and_a_budget_are_checked_as_they_were_written():
    options = {"readme": True, "max_size": "90KB", "frames": 20}
    export("a.gif", **options)
    assert [result.path for result in check("a.gif", **options)] == ["a-dark.gif", "a-light.gif"]
    Path("a-light.gif").unlink()
    with pytest.raises(DriftError, match=r"a-light\.gif: the file is missing"):
        check("a.gif", **options)
