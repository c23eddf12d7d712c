"""Casts, and the pace and the colours that they and programs bring."""

import json
from pathlib import Path

import numpy as np
import pytest

from donut_export import InputError

from ..helpers import (
    cast,
    check,
    delays,
    export,
    pictures,
    psnr,
    save,
    texts,
    typeset,
    video,
)

UNEVEN = [0, 0.1, 0.2, 1.7, 1.8, 1.9]


def counting(times):
    return [(time, f"\x1b[H{number} frame\n") for number, time in enumerate(times)]


@pytest.mark.parametrize("look", [{}, {"theme": "frosted"}, {"scene": "balls", "fps": 10}], ids=str)
def test_our_own_cast_comes_back_as_it_went(look):
    export("a.cast", "a.gif", "a.txt", frames=6, **look)
    export("b.gif", "b.txt", source="a.cast")
    assert Path("b.txt").read_bytes() == Path("a.txt").read_bytes()
    assert np.array_equal(pictures("b.gif"), pictures("a.gif"))
    assert delays("b.gif") == delays("a.gif")


def test_a_cast_leaves_the_terminal_as_it_was():
    export("a.cast", frames=2)
    assert json.loads(Path("a.cast").read_text().splitlines()[-1])[2] == "\x1b[0m\x1b[?25h"


def test_version_3_has_intervals_and_comments():
    lines = ['{"version": 3, "term": {"cols": 9, "rows": 2}}', "# a comment"]
    lines += [
        json.dumps(e)
        for e in ([5, "o", "\x1b[Hab"], [0.1, "i", "q"], [0.2, "o", "\x1b[Hba"], [0.5, "x", "0"])
    ]
    export("a.gif", source=save("a.cast", "\n".join(lines)))
    assert delays("a.gif") == [300, 500]


def test_pictures_and_video_keep_the_pauses_and_text_has_each_frame_once():
    names = "a.gif", "a.webp", "a.apng", "a.mp4", "a.webm", "a.svg", "a.cast", "a.txt"
    written = export(*names, source=cast(counting(UNEVEN)))
    assert [file.seconds for file in written] == pytest.approx([2] * 8)
    assert (
        delays("a.gif") == delays("a.webp") == delays("a.apng") == [100, 100, 1500, 100, 100, 100]
    )
    assert written[-1].frames == 6
    held = typeset(source="in.cast").repeat([1, 1, 15, 1, 1, 1], axis=0)
    assert min(map(psnr, video("a.mp4"), held)) > 35
    assert len(video("a.mp4")) == 20
    export("again.gif", source="a.cast")
    assert delays("again.gif") == delays("a.gif")
    check(*names, source="in.cast")


def test_fps_gives_each_frame_the_same_time():
    export("a.gif", source=cast(counting(UNEVEN)), fps=20)
    assert delays("a.gif") == [50] * 6


def test_a_program_that_never_sleeps_plays_at_25():
    (written,) = export("a.gif", source=cast(counting(np.arange(9) / 200)))
    assert delays("a.gif") == [40] * 9
    assert written.notes == ("it has no pace of its own, so it plays at 25 fps",)


def test_frames_that_come_in_a_burst_are_all_shown():
    export("a.gif", source=cast(counting([0, 0.2, 0.2, 0.2, 0.4, 0.6])))
    assert delays("a.gif") == [200, 20, 20, 160, 200, 200]


def test_a_pause_that_is_longer_than_a_format_can_count_is_kept():
    export("a.apng", source=cast(counting([0, 0.1, 0.2, 100.2, 100.3])))
    assert sum(delays("a.apng")) == 100_400


def test_a_casts_own_limit_on_pauses_is_kept():
    export("a.gif", source=cast(counting(UNEVEN), idle_time_limit=0.5))
    assert sum(delays("a.gif")) == 1000


@pytest.mark.parametrize(
    ("events", "size", "cause"),
    [
        ([(0, "a")], (1001, 24), "limit of 1000x500"),
        ([(1e6, "a")], (80, 24), "limit of 14,400 seconds"),
    ],
)
def test_a_cast_past_a_limit_is_refused(events, size, cause):
    with pytest.raises(InputError, match=cause):
        texts(source=cast(events, size))


def cell_colors(text, name="a.png", **look):
    """The top and the bottom colour of each cell of a row of upper half blocks."""
    export(name, source=save("a.raw", f"\x1b[H{text}\n"), **look)
    picture = (video if name.endswith("mp4") else pictures)(name)[0]
    return [
        (bytes(top[:3]).hex(), bytes(bottom[:3]).hex())
        for top, bottom in zip(picture[4, 5::10], picture[15, 5::10], strict=True)
    ]


STYLED = (
    "\x1b[31m▀\x1b[38;5;208;44m▀\x1b[0;38:2::1:2:250m▀\x1b[38;5;9;48;2;9;99;9;7m▀\x1b[m▀\x1b[7m▀"
)


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.webp", "a.apng"])
def test_colours_are_exact_and_the_sixteen_are_the_themes(name):
    assert cell_colors(STYLED, name) == [
        ("ff7b72", "0d1117"),
        ("ff8700", "58a6ff"),
        ("0102fa", "0d1117"),
        ("096309", "ffa198"),
        ("e6edf3", "0d1117"),
        ("0d1117", "e6edf3"),
    ]
    assert cell_colors(STYLED, name, theme="light")[0] == ("cf222e", "ffffff")


def test_colours_reach_video_and_casts():
    wanted = cell_colors(STYLED)
    for pair, seen in zip(wanted, cell_colors(STYLED, "a.mp4"), strict=True):
        assert (
            abs(np.array([*bytes.fromhex("".join(pair))]) - [*bytes.fromhex("".join(seen))]).max()
            < 16
        )
    export("a.cast", source="a.raw")
    assert np.array_equal(typeset(source="a.cast"), typeset(source="a.raw"))


def test_color_overrules_them_and_text_stays_plain():
    assert cell_colors("\x1b[1m" + STYLED, color="red") == [("ff0000", "0d1117")] * 6
    assert texts(source="a.raw") == ["▀" * 6 + "\n"]


def test_bold_cells_have_more_ink():
    (frame,) = typeset(source=save("a.raw", "\x1b[Hm\x1b[1mm\x1b[22mm\n"))
    plain, bold, again = frame[..., 0].reshape(20, 3, 10).sum(axis=(0, 2), dtype=int)
    assert bold > 1.15 * plain == 1.15 * again


def test_white_ink_alone_does_not_vanish_on_a_white_page():
    assert cell_colors("\x1b[38;2;255;255;255m▀", theme="light") == [("1f2328", "ffffff")]
