"""--seamless on the user's frames, and --hold."""

import re
from pathlib import Path

import numpy as np
import pytest

from donut_export import DriftError
from donut_export.capture import record

from ..helpers import FLIPBOOKS, cast, check, delays, export, pictures, save, texts, typeset, video

ROW = "#" * 9 + " " * 21
BELT = [f"{ROW[k:]}{ROW[:k]}\n" for k in range(30)]
SPINNER = [f"{character}   \n" for character in "-\\|/"]


def endless(frames):
    """A command that prints them, and goes on printing until it is stopped."""
    save("frames.raw", "".join("\x1b[H" + text for text in frames))
    return ["sh", "-c", "while cat frames.raw; do :; done"]


@pytest.mark.parametrize(
    ("spin", "length"),
    [((0.08, 0.04), 157), ((0.04, 0.02), 314), ((0.039, 0.0195), 322), ((0.07, 0.03), 628)],
    ids=str,
)
def test_a_donut_is_cut_where_it_comes_round_and_not_where_it_bounces(spin, length):
    source = texts(spin=spin, frames=length + 30)
    assert texts(source=source, seamless=True) == source[:length]


@pytest.mark.parametrize(
    ("frames", "kept", "note"),
    [
        (BELT * 2, 30, "it loops after 30 frames"),
        (BELT + BELT[:4], 30, "it loops after 30 frames"),
        (BELT + BELT[:3], 33, "it does not loop within 33 frames, so all are kept"),
        (BELT, 30, "it ends where it began, so all its frames are kept"),
        ([text for text in BELT * 2 for _ in range(3)], 90, "it loops after 90 frames"),
        (SPINNER * 9, 4, "it loops after 4 frames"),
        ([*SPINNER * 9, "Done\n"], 37, "it does not loop within 37 frames, so all are kept"),
        ([*SPINNER * 9, "--  \n"], 37, "it ends where it began, so all its frames are kept"),
    ],
    ids=range(8),
)
def test_only_what_repeats_is_cut_and_a_note_says_so(frames, kept, note):
    (written,) = export("a.txt", source=frames, seamless=True)
    assert (written.frames, written.notes) == (kept, (note,))


def test_a_word_after_a_donut_keeps_all_its_frames():
    source = texts(spin=(0.08, 0.04), frames=190)
    source[-1] = "Done" + source[-1][4:]
    assert texts(source=source, seamless=True) == source


@pytest.mark.posix
def test_a_readme_finds_a_long_loop_of_a_program_unless_told_not_to():
    frames = [" " * (k // 10) + "#" * 10 + " " * (60 - k // 10) + "\n" for k in range(600)]
    options = dict(run=endless(frames), readme=True, theme="dark")
    assert export("a.gif", **options)[0].frames == 600
    assert check("a.gif", **options)[0].passed
    assert export("a.gif", seamless=False, **options)[0].frames == 314
    assert export("a.gif", frames=400, **options)[0].frames == 400
    assert export("a.gif", duration=2, **options)[0].frames == 50


@pytest.mark.posix
def test_a_loop_is_not_trusted_before_a_plain_run_would_end():
    assert len(texts(run=endless([*SPINNER * 75, "Done\n"]), seamless=True)) == 301


@pytest.mark.posix
def test_an_endless_program_that_does_not_close_is_cut_where_it_is_most_alike(monkeypatch):
    monkeypatch.setattr(record, "LOOP_SEARCH", [350])
    frames = texts(spin=(0.028, 0.012), frames=360)
    options = dict(run=endless(frames), seamless=True)
    (written,), _ = export("a.txt", **options), export("a.gif", font_size=5, **options)
    first, last = map(int, re.search(r"frames (\d+) to (\d+) are used", str(written)).groups())
    cells = np.array([list(text) for text in frames])
    assert last - first > 80
    assert (cells[last + 1] != cells[first]).sum() < (cells[1:] != cells[:-1]).sum(axis=1).mean()
    assert texts(source="a.txt") == frames[first : last + 1]
    assert check("a.gif", font_size=5, **options)[0].passed


@pytest.mark.parametrize("suffix", [*FLIPBOOKS, "mp4", "webm", "avif", "svg", "cast"])
def test_hold_shows_the_last_frame_longer_and_a_check_knows(suffix):
    name, options = f"a.{suffix}", dict(frames=3, size=(20, 8), spin=(0.5, 0.2))
    assert export(name, hold="0.4s", **options)[0].seconds == 0.52
    if suffix in FLIPBOOKS:
        assert delays(name) == [40, 40, 440]
    elif suffix in ("svg", "cast"):
        assert "0.52" in Path(name).read_text("utf-8")
    else:
        errors = abs(video(name)[:, None].astype(int) - typeset(**options)).mean(axis=(2, 3, 4))
        assert errors.argmin(axis=1).tolist() == [0, 1] + [2] * 11
    assert check(name, hold=0.4, **options)[0].passed
    with pytest.raises(DriftError):
        check(name, hold=0, **options)


def test_the_frame_that_is_held_is_the_last_though_frames_are_dropped():
    source = cast((k / 50, f"\r{k:3}%") for k in range(101))
    export("a.gif", source=source, speed=1, fps=4, hold=3)
    assert np.array_equal(pictures("a.gif")[-1], typeset(source=source, antialias=4)[-1])
    assert delays("a.gif")[-1] == 3250


@pytest.mark.posix
@pytest.mark.parametrize("suffix", ["gif", "mp4", "svg", "cast"])
def test_a_programs_file_must_hold_its_last_frame_at_any_pace(suffix):
    name, options = f"a.{suffix}", dict(run=endless(BELT), frames=5)
    export(name, hold=1, **options)
    assert check(name, hold=1, **options)[0].passed
    with pytest.raises(DriftError, match="its last frame is not held"):
        check(name, hold=2, **options)
