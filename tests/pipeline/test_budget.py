import os
import re
from pathlib import Path

import numpy as np
import pytest

from donut_export import ExportError

from ..helpers import FLIPBOOKS, delays, export, pictures, run, save, texts, tree, typeset, video

LOOP = {"frames": 60, "seamless": True, "crop": True}


def chosen(written):
    pattern = r"(\d+) edge levels, font size (\d+), ([\d.]+) fps"
    return tuple(map(float, re.search(pattern, str(written)).groups()))


@pytest.mark.parametrize("name", [f"a.{suffix}" for suffix in FLIPBOOKS])
@pytest.mark.parametrize("share", [0.9, 0.5, 0.25])
def test_it_fits_uses_most_of_the_budget_and_keeps_the_running_time(name, share):
    budget = int(share * export(name, **LOOP)[0].bytes)
    (written,) = export(name, max_size=budget, **LOOP)
    assert 0.7 * budget < os.path.getsize(name) == written.bytes <= budget
    assert sum(delays(name)) == 2400
    assert tree() == [name]


def test_edge_levels_go_first_and_the_loop_stays_closed():
    plain = export("a.gif", **LOOP)[0].bytes
    assert chosen(*export("a.gif", max_size=plain - 1, **LOOP)) == (3, 16, 25)

    (written,) = export("a.gif", max_size=plain // 5, **LOOP)
    levels, font_size, fps = chosen(written)
    assert (levels, font_size < 16, fps < 25) == (2, True, True)
    same = LOOP | {"frames": written.frames, "antialias": 2, "font_size": int(font_size)}
    assert (pictures("a.gif") != typeset(**same)).mean() < 1e-4


def test_a_file_that_fits_is_unchanged():
    (plain,) = export("plain.gif", **LOOP)
    (written,) = export("a.gif", max_size=plain.bytes, **LOOP)
    assert Path("a.gif").read_bytes() == Path("plain.gif").read_bytes()
    assert written.notes == ()


def test_if_nothing_fits_it_names_the_smallest_and_writes_nothing():
    save("a.gif", "precious")
    result = run("a.gif", "b.txt", "-n", 60, "--max-size", "1KB")
    assert (result.returncode, tree(), Path("a.gif").read_text()) == (1, ["a.gif"], "precious")
    smallest = int(re.search(r"watchable is ([\d,]+) bytes", result.stderr)[1].replace(",", ""))
    least = {"font_size": 7, "antialias": 2, "duration": 2.4, "fps": "25/3"}
    assert smallest == export("a.gif", **least)[0].bytes


@pytest.mark.parametrize("name", ["a.mp4", "a.svg", "a.cast", "a.png", "%d.png"])
def test_a_file_that_cannot_shrink_to_the_budget_is_an_error(name):
    with pytest.raises(ExportError, match="does not fit --max-size 1,024 bytes"):
        export(name, frames=5, max_size="1KiB")
    assert tree() == []


def test_dots_and_users_frames_shrink_too():
    export("source.txt", frames=40)
    for options in {"scene": "dots", "frames": 40}, {"source": "source.txt"}:
        budget = export("a.gif", **options)[0].bytes // 2
        assert export("a.gif", max_size=budget, **options)[0].bytes <= budget
        assert np.sum(delays("a.gif")) == 1600


def misread(name, frames, font_size):
    """How many cells of a video are nearer to another glyph than to their own."""
    look = {"font_size": font_size, "line_height": 16 / font_size}
    ramp = " .,-~:;=!*#$@"
    glyphs = typeset(source=save("ramp.txt", ramp), **look)[0, ..., 1].reshape(16, 13, 8)
    glyphs = glyphs.swapaxes(0, 1).reshape(13, -1).astype(np.float32)
    cells = video(name)[..., 1].reshape(-1, 22, 16, 80, 8).swapaxes(2, 3).reshape(-1, 128)
    nearest = ((glyphs**2).sum(axis=1) - cells @ glyphs.T * 2).argmin(axis=1)
    return sum(
        ramp[n] != c for n, c in zip(nearest, "".join(frames).replace("\n", ""), strict=True)
    )


def test_the_default_mp4_fits_200_kb_at_its_full_rate_and_100_kb_at_a_lower_one():
    (full,), (low,) = export("a.mp4", max_size="200KB"), export("b.mp4", max_size="100KB")
    assert (full.frames, full.seconds, low.seconds) == (314, 12.56, 12.56)
    assert (full.bytes <= 200_000, low.bytes <= 100_000, 125 < low.frames < 314) == (True,) * 3
    assert len(video("b.mp4")) == low.frames
    assert misread("a.mp4", texts(), 13) == 0


def test_a_video_keeps_its_rate_if_cells_on_the_codecs_grid_save_enough():
    (written,) = export("a.webm", frames=60, max_size="60KB")
    assert (written.frames, written.size) == (60, (640, 352))


@pytest.mark.parametrize("name", ["a.webm", "a.avif"])
def test_other_video_shrinks_and_every_cell_still_reads(name):
    budget = export(name, frames=40)[0].bytes * 2 // 3
    (written,) = export(name, frames=40, max_size=budget)
    assert (written.bytes <= budget, written.frames, written.size) == (True, 40, (640, 352))
    assert misread(name, texts(frames=40), 13) == 0


def test_a_video_keeps_its_resolution():
    options = {"resolution": "720p", "scene": "smooth", "frames": 40}
    budget = export("a.mp4", **options)[0].bytes * 2 // 3
    (written,) = export("a.mp4", max_size=budget, **options)
    assert (written.bytes <= budget, written.seconds) == (True, 1.6)
    assert video("a.mp4").shape[1:3] == (720, 1280)


def test_a_readme_lowers_its_rate_to_12_before_its_picture_gets_smaller():
    options = dict(readme=True, theme="dark", source=texts(frames=25), scale=1)
    (plain,) = export("a.gif", **options)
    (slower,) = export("a.gif", max_size=int(plain.bytes * 0.6), **options)
    assert (slower.size, slower.frames, slower.seconds) == (plain.size, 12, 1)
    (smaller,) = export("a.gif", max_size=int(plain.bytes * 0.3), **options)
    assert (smaller.size < plain.size, smaller.frames) == (True, 12)


def test_the_users_own_budget_spares_none_of_their_options():
    options = dict(readme=True, theme="dark", fps=20, font_size=13, duration=1)
    assert export("a.gif", max_size="60KB", **options)[0].bytes <= 60_000


def test_the_least_is_a_font_of_7_pixels_at_8_frames_a_second():
    with pytest.raises(ExportError, match=r"2 edge levels, font size 7, 8\.33 fps"):
        export("a.gif", frames=30, max_size=1)


def test_a_video_of_a_given_resolution_keeps_most_of_its_picture():
    with pytest.raises(ExportError, match="font size 26,"):
        export("a.mp4", frames=2, size=(20, 10), resolution=(480, 480), max_size=1)


def test_a_dense_picture_gets_coarse_pixels_before_its_type_is_too_small_to_read():
    with pytest.raises(ExportError, match="font size 7,"):
        export("a.gif", frames=2, scale=2, max_size=1)
