"""Wide and combined characters, attributes and colours, as a terminal has them."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

import donut_export as donut
from donut_export import Animation, DriftError

from ..helpers import (
    BACKGROUND,
    INK,
    cast,
    check,
    colors_in,
    export,
    pictures,
    save,
    texts,
    trimmed,
)

CHARACTERS = [
    "a",
    "界",
    "🍩",
    "❤️",
    "👨‍👩‍👧",
    "🇯🇵",
    "👍🏽",
    "1️⃣",
    "q\u0307\u0323",
    "ｱ",
    "도",
    "\U000f0001",
]
THEME = {"fg": "#ffeedd", "bg": "#102030", "palette": ":".join(f"#{n}0{n}0f0" for n in range(8))}


def shown(*writes, size=(8, 3)):
    source = cast([(0, write) for write in ("\x1b[?2026h", *writes, "\x1b[?2026l")], size)
    (frame,) = donut.render(Animation(source=source))
    return frame


@given(st.lists(st.sampled_from(CHARACTERS), max_size=9), st.integers(0, 30))
def test_what_follows_stays_in_its_column_however_the_writes_fall(characters, cut):
    text = "".join(characters)
    row = shown(text[:cut], text[cut:] + "|", size=(20, 2)).array[0].tolist()
    assert row.index("|") == sum(map(wcswidth, characters))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("界界|\x1b[2Gx", " x界|"),
        ("界界|\x1b[3Gx", "界x |"),
        ("界界|\x1b[2G🍩", " 🍩 |"),
        ("界界|\x1b[2G\x1b[X", "  界|"),
        ("界界|\x1b[2G\x1b[P", " 界|"),
        ("界界界界\r\x1b[@", " 界界界"),
        ("1234567界", "1234567\n界"),
        ("界\x1b[2b|", "界界界|"),
        ("e\x1b[31m\u0301|", "é|"),
        ("a\u200b\u202eb", "ab"),
    ],
    ids=ascii,
)
def test_a_wide_character_is_there_whole_or_not_at_all(text, wanted):
    assert trimmed(shown(text).text) == wanted


@given(
    st.lists(st.lists(st.sampled_from(CHARACTERS), min_size=1, max_size=5), min_size=1, max_size=3)
)
def test_a_dump_of_them_opens_again_with_the_same_bytes(rows):
    source = cast(
        (k, "\x1b[H\x1b[2J" + "\n".join(map("".join, rows[k:]))) for k in range(len(rows))
    )
    export("a.txt", "a.cast", source=source)
    export("b.txt", source="a.txt")
    assert Path("b.txt").read_bytes() == Path("a.txt").read_bytes()
    assert texts(source="a.cast") == texts(source=source)
    assert check("a.txt", source=source)[0].passed


def test_frames_and_their_arrays_can_be_handed_back():
    frame = shown("\x1b[4m界\x1b[m❤️x\n.")
    assert frame.array[0, :5].tolist() == ["界", "", "❤️", "", "x"]
    assert donut.render(Animation(source=[frame]))[0] == frame
    assert texts(source=[frame.array]) == [frame.text]


def test_a_check_finds_the_column_of_a_difference():
    export("a.txt", source=["界界a"])
    with pytest.raises(DriftError, match=r"(?s)column 4 .*\|界界b"):
        check("a.txt", source=["界界b"])


def test_hidden_text_is_in_no_output():
    source = cast([(0, "\x1b[Ha\x1b[8msecret界\x1b[28mb")])
    export("a.txt", "a.cast", "a.svg", "a.png", source=source)
    export("b.txt", "b.cast", "b.svg", "b.png", source=cast([(0, "\x1b[Ha        b")]))
    for suffix in "txt", "cast", "svg", "png":
        assert Path(f"a.{suffix}").read_bytes() == Path(f"b.{suffix}").read_bytes()
    assert texts(source=save("rows.txt", "a\x1b[8mxx\x1b[mb\n")) == ["a  b\n"]


def test_attributes_are_drawn_and_kept_in_a_cast():
    source = cast(
        [(0, "\x1b[HH" + "".join(f"\x1b[{code}mH\x1b[m" for code in (2, 3, 4, 9, "4:0")))]
    )
    export("a.png", "a.cast", source=source)
    plain, dim, italic, underlined, struck, not_underlined = np.split(
        pictures("a.png")[0, ..., 0], 6, 1
    )
    assert 100 < dim.max() < 0.7 * plain.max()
    columns = np.arange(10)
    top, bottom = (np.average(columns, weights=italic[row] - BACKGROUND[0]) for row in (4, 13))
    assert top > bottom + 1
    assert np.flatnonzero(underlined.min(axis=1) == INK[0]).tolist() == [16]
    assert np.flatnonzero(struck.min(axis=1) == INK[0]).tolist() == [10]
    assert np.array_equal(not_underlined, plain)
    export("b.png", source="a.cast")
    assert np.array_equal(pictures("a.png"), pictures("b.png"))


def colors(text, header=None, **options):
    export("a.png", source=cast([(0, f"\x1b[H{text}")], **header or {}), **options)
    return {color[:3] for color in colors_in(pictures("a.png"))}


@pytest.mark.parametrize("theme", ["dark", "light", "nord"])
def test_a_program_that_paints_on_black_gets_black(theme):
    assert colors("\x1b[40m \x1b[0;30;7m ", theme=theme) == {(0, 0, 0)}


@pytest.mark.parametrize(
    ("escapes", "color"),
    [
        ("\x1b]4;1;rgb:ff/80/00\x1b\\\x1b[31m█", (255, 128, 0)),
        ("\x1b[38;5;99m█\x1b]4;7;#000000;99;rgb:f/0/ffff\a\x1b[H█", (255, 0, 255)),
        ("\x1b]4;16;#123456\a\x1b]104\a\x1b[48;5;16m ", (0, 0, 0)),
        ("\x1b]10;#123456\a\x1b]11;#ffffff\a█", (0x12, 0x34, 0x56)),
    ],
    ids=ascii,
)
def test_a_palette_that_it_sets_is_used(escapes, color):
    export("a.png", source=cast([(0, f"\x1b[?2026h{escapes}\x1b[?2026l")]))
    assert colors_in(pictures("a.png")[:, :20, :10]) == {(*color, 255)}


def test_a_casts_theme_is_used_unless_another_is_named():
    text, header = "█ \x1b[32m█\x1b[91m█", {"theme": THEME}
    assert colors(text, header) == {(255, 238, 221), (16, 32, 48), (32, 32, 240), (16, 16, 240)}
    assert colors(text, header, theme="dark") == colors(text)
    assert colors(text, {"theme": THEME | {"bg": "blue"}}) == colors(text)
    header = {"version": 3, "term": {"cols": 9, "rows": 2, "theme": THEME}}
    export("a.png", source=save("3.cast", f'{json.dumps(header)}\n[0, "o", "█ █"]\n'))
    assert (16, 32, 48, 255) in colors_in(pictures("a.png"))


def test_our_own_cast_restyles_as_the_run_that_made_it():
    text = (
        "\x1b[H{} \x1b[31mred \x1b[1;44mblue\x1b[0;7m reverse\x1b[0;38;2;200;90;9m exact\x1b[m\n."
    )
    source = cast((k / 10, text.format(k)) for k in range(3))
    export("mine.cast", source=source)
    export("a.gif", source=source, readme=True)
    export("b.gif", source="mine.cast", readme=True)
    for scheme in "dark", "light":
        assert np.array_equal(pictures(f"a-{scheme}.gif"), pictures(f"b-{scheme}.gif"))
