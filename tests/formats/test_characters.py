"""Text, asciicast and SVG."""

import base64
import gzip
import io
import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont

from donut_export import InputError

from ..helpers import COMMAND, dump, export, pictures, run, save, texts, tree

SVG = "{http://www.w3.org/2000/svg}"


def test_a_dump_a_stream_and_per_frame_files_hold_the_same_rows():
    result = run("-", "all.txt", "frames/%04d.txt", "--start", 9, "--frames", 2, text=False)
    frames = texts(start=9, frames=2)
    assert result.stdout == Path("all.txt").read_bytes() == dump(frames, start=9).encode()
    assert Path("frames/0010.txt").read_bytes() == frames[1].encode()
    assert Path("frames/0009.txt").stat().st_size == 1782


def test_a_per_frame_run_leaves_other_numbered_files():
    save("f/7.txt", "mine")
    text, _ = export("f/%d.txt", "f/%02d.png", frames=2)
    assert text.notes == (f"1 other numbered file left in place: {Path('f/7.txt')}",)
    assert tree() == ["f", "f/0.txt", "f/00.png", "f/01.png", "f/1.txt", "f/7.txt"]
    assert Path("f/7.txt").read_text() == "mine"


@pytest.mark.parametrize("others", [[], ["a.gif"]])
def test_a_reader_that_leaves_early_ends_the_stream_quietly_and_nothing_else(others):
    count = 100 if others else 1_000_000
    command = [*COMMAND, "-", *others, "-n", str(count)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"-- frame 0 --\n"
        process.stdout.close()
        assert [line.split(b":")[0].decode() for line in process.stderr] == others
    assert process.returncode == 0
    assert all(len(pictures(name)) == count for name in others)


@pytest.mark.parametrize("name", ["a.txt", "-", "a.cast", "a.svg"])
def test_dots_are_refused_as_text(name):
    with pytest.raises(InputError, match="pixels, not characters"):
        export(name, scene="dots")


@pytest.mark.parametrize("theme", ["light", "dracula"])
def test_a_cast_has_the_frames_at_their_times_in_the_themes_colours(theme):
    export("a.cast", frames=3, start=5, fps=30, theme=theme)
    header, *events = map(json.loads, Path("a.cast").read_text().splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 80, 22)
    assert header["theme"]["bg"] == {"light": "#ffffff", "dracula": "#282a36"}[theme]
    assert [time for time, _, _ in events] == [0, 0.033333, 0.066667, 0.1]
    shown = [re.sub(r"\x1b\[[\d;?]*.", "", text) for _, _, text in events[:-1]]
    assert shown == [text[:-1].replace("\n", "\r\n") for text in texts(frames=3, start=5)]
    assert ("\x1b[38;2;98;114;164m." in events[1][2]) == (theme == "dracula")


@pytest.mark.skipif(not shutil.which("agg"), reason="agg is not on PATH")
def test_agg_renders_a_cast():
    export("a.cast", frames=4, theme="light")
    subprocess.run(["agg", "a.cast", "a.gif"], check=True, capture_output=True)
    frames = pictures("a.gif")
    assert len(frames) == 4 + 1  # The cursor comes back.
    assert frames[0, 0, 0].tolist() == [255, 255, 255, 255]


@pytest.mark.parametrize("theme", ["dark", "frosted"])
def test_an_svg_holds_the_rows_as_text_whatever_they_are(theme):
    ramp = """<&"]]>'"""
    export("a.svg", ramp=ramp, frames=2, start=50, theme=theme)
    root = ElementTree.parse("a.svg").getroot()
    assert {element.tag.removeprefix(SVG) for element in root.iter()} <= {
        "svg",
        "style",
        "rect",
        "g",
        "text",
        "tspan",
    }
    rows = "".join(texts(ramp=ramp, frames=2, start=50)).splitlines()
    assert ["".join(text.itertext()) for text in root.iter(f"{SVG}text")] == [
        row.strip() for row in rows if row.strip()
    ]


@pytest.mark.parametrize("options", [{}, {"half_rows": True}, {"scene": "balls"}], ids=str)
def test_a_gradient_costs_an_svg_little(options):
    (plain,), (frosted,) = export("a.svg", **options), export("b.svg", theme="frosted", **options)
    assert frosted.bytes <= 1.5 * plain.bytes


def test_a_title_stays_text_in_an_svg_and_a_window_is_shapes():
    export("a.svg", frames=1, window=True, title="<script>&", subtitle='"]]>')
    root = ElementTree.parse("a.svg").getroot()
    assert [text.text for text in root.findall(f"{SVG}text")] == ["<script>&", '"]]>']
    assert (len(root.findall(f"{SVG}circle")), root.find(f".//{SVG}image")) == (3, None)


def test_an_svg_carries_just_the_glyphs_it_needs_with_their_licence():
    export("a.svg")
    data = Path("a.svg").read_bytes()
    assert len(gzip.compress(data)) <= 90_000
    font = TTFont(io.BytesIO(base64.b64decode(re.search(rb"base64,([^)]*)", data)[1])))
    assert set(map(chr, font.getBestCmap())) == set(" .,-~:;=!*#$@")
    assert "Bitstream" in font["name"].getDebugName(13)
