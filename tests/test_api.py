import io
import re
import subprocess
import sys
from base64 import b64decode
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import donut_export as donut
from donut_export import Animation, Look
from donut_export.scenes.shading import Shaded

from .helpers import (
    SUFFIXES,
    dump,
    export,
    pictures,
    run,
    save,
    texts,
    tree,
    typeset,
    video,
    visible,
)


def test_the_api_and_the_command_write_the_same_bytes(capfd):
    names = [f"a.{suffix}" for suffix in SUFFIXES]
    run(
        *names,
        *[
            "-n",
            "3",
            "--size",
            "40x12",
            "--spin",
            "-0.1",
            "0.2",
            "--color",
            "red",
            "--color",
            "00f",
            "--crop",
        ],
    )
    donut.export(
        *(Path("api", name) for name in names),
        animation=Animation(frames=3, size=(40, 12), spin=(-0.1, 0.2)),
        look=Look(color=["red", "#0000FF"], crop=True),
    )
    for name in names:
        assert Path("api", name).read_bytes() == Path(name).read_bytes()
    assert capfd.readouterr() == ("", "")


def test_several_outputs_come_from_one_pass(monkeypatch):
    drawn, reports, draw = [], [], Shaded.draw
    monkeypatch.setattr(Shaded, "draw", lambda self, k: drawn.extend(k) or draw(self, k))
    export("a.gif", "a.mp4", "%d.txt", frames=40, progress=lambda *done: reports.append(done))
    assert drawn == [0, *range(40)]  # The first looks for ink.
    assert reports == [(32, 40), (40, 40)]


def test_frames_are_a_lazy_sequence():
    frames = donut.render(Animation(start=10, frames=999_990))
    assert (len(frames), frames[0].number, frames[-1].number) == (999_990, 10, 999_999)
    picked = frames[50:5:-20]
    assert [frame.number for frame in picked] == [60, 40, 20]
    assert [frame.text for frame in picked] == [frames[k].text for k in (50, 30, 10)]
    assert list(frames[:0]) == []
    with pytest.raises(IndexError):
        picked[3]


@pytest.mark.parametrize(("background", "mode"), [(None, "RGB"), ("transparent", "RGBA")])
def test_a_frame_is_text_an_array_or_an_image(background, mode):
    frame = donut.render()[40]
    assert ["".join(row) for row in frame.array] == frame.text.splitlines()
    image = frame.image(Look(background=background))
    export("a.png", start=40, background=background)
    assert image.mode == mode
    assert np.array_equal(visible(image), pictures("a.png")[0])


def test_dots_have_no_text():
    with pytest.raises(donut.InputError, match="pixels, not characters"):
        _ = donut.render(Animation(scene="dots"))[0].text


WRONG = [
    *(
        partial(Animation, **{name: value})
        for name in vars(Animation())
        for value in (object(), b"1", {1: 2})
    ),
    *(partial(Look, **{name: value}) for name in vars(Look()) for value in (object(), [[]], 1j)),
    partial(Animation, frames=True),
    partial(Animation, frames=10**5000),
    partial(Animation, source="a\nb\n"),
    partial(Animation, source=np.full((3, 3), "a")),
    partial(Look, color=(0, 0, 256)),
    partial(donut.export, 3),
    partial(donut.export, io.StringIO()),
    partial(donut.export, "a.gif", animation=Look()),
    partial(donut.export, "a.gif", look={"theme": "nord"}),
    partial(donut.export, "a.gif", progress=True),
    partial(donut.export, "a.gif", preset=1),
    partial(donut.check, 3),
    partial(donut.check, [1, 2]),
    partial(donut.render, "smooth"),
    partial(donut.render, Animation(source=[np.zeros((2, 2))])),
    partial(donut.render, Animation(scene="smooth", source=["x" * 1800] * 314)),
    partial(donut.render()[0].image, ["nord"]),
    partial(donut.render().__getitem__, "0"),
    partial(donut.readme_snippet, "a.gif"),
    partial(donut.readme_snippet, None),
]


def test_an_argument_of_the_wrong_type_gets_a_short_input_error():
    for call in WRONG:
        with pytest.raises(donut.InputError) as refusal:
            call()
        assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_object_gets_the_same_bytes_as_a_file(suffix):
    file = io.BytesIO()
    _, written = export(f"a.{suffix}", file, format=suffix, frames=2)
    assert file.getvalue() == Path(f"a.{suffix}").read_bytes()
    assert written.bytes == len(file.getvalue())


def test_an_open_file_takes_the_format_of_its_name():
    with open("a.gif", "wb") as file:
        export(file, frames=2)
    assert len(pictures("a.gif")) == 2


def test_a_file_object_gets_nothing_unless_the_export_succeeds():
    text, picture = io.BytesIO(), io.BytesIO()
    with pytest.raises(donut.ExportError):
        export(text, "a.gif", frames=2, max_size=10)
    with pytest.raises(donut.ExportError):
        export(picture, format="gif", frames=2, max_size=10)
    assert text.getvalue() == picture.getvalue() == b""


@pytest.mark.parametrize(
    "form",
    [
        lambda frame: frame,
        lambda frame: frame.text,
        lambda frame: frame.text[:-1].replace("\n", "\r\n"),
        lambda frame: frame.text.splitlines(),
        lambda frame: frame.text.splitlines(keepends=True),
        lambda frame: frame.array,
        lambda frame: frame.array.astype("S1"),
        lambda frame: frame.array.tolist(),
    ],
    ids=range(8),
)
def test_a_source_is_any_iterable_of_frames_and_is_read_no_further_than_needed(form):
    endless = map(form, donut.render(Animation(frames=999_999)))
    assert texts(source=endless, frames=3) == texts(frames=3)
    assert texts(source=endless, frames=1) == texts(start=3, frames=1)


def test_frames_in_memory_keep_their_colours():
    iced = donut.render(Animation(scene="iced", frames=2))
    assert np.array_equal(typeset(source=iced), typeset(scene="iced", frames=2))
    assert typeset(source=["\x1b[38;2;1;200;3m█"])[0, 0, 0].tolist() == [1, 200, 3, 255]


def test_check_takes_frames_and_its_failure_carries_the_verdict():
    assert donut.check(texts(frames=9))[0].report == "9 frames match"
    with pytest.raises(AssertionError, match=r"It passes with: --spin 0\.07 0\.03$"):
        donut.check(iter(texts(frames=20, spin=(0.07, 0.03))))
    assert tree() == []


def test_a_frame_prints_as_its_text_and_compares_by_value():
    frames = donut.render()
    assert str(frames[3]) == frames[3].text
    read_back = donut.render(Animation(source=[frames[3].text]))[0]
    assert len({frames[3], frames[2:][1], read_back}) == 1
    assert frames[3] != frames[4]
    assert frames[3] != donut.render(Animation(source=["\x1b[31m" + frames[3].text]))[0]


def test_a_notebook_shows_a_frame_and_plays_frames_and_files():
    cells = [
        "from donut_export import *; few = Animation(frames=3); render()[0]",
        "render()[5:9]",
        "export('a.txt', 'a.webp', animation=few)",
        "import io; export(io.BytesIO(), format='mp4', animation=few)[0]",
    ]
    nbclient, v4 = pytest.importorskip("nbclient"), pytest.importorskip("nbformat.v4")
    notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, cells)))
    nbclient.NotebookClient(notebook, kernel_name="python3").execute()
    frame, *played = (cell.outputs[0].data for cell in notebook.cells)
    assert np.array_equal(pictures(io.BytesIO(b64decode(frame["image/png"]))), typeset(frames=1))
    widths = [re.findall(r' width="(\d+)"', one["text/html"]) for one in played]
    assert widths == [[], ["800"], ["800"]]
    gif, webp, mp4 = (b64decode(re.search('base64,([^"]*)', one["text/html"])[1]) for one in played)
    assert np.array_equal(pictures(io.BytesIO(gif)), typeset(start=5, frames=4, antialias=4))
    assert (webp, len(video(save("a.mp4", mp4)))) == (Path("a.webp").read_bytes(), 3)


def test_a_text_export_loads_no_library_that_it_does_not_need():
    command = [sys.executable, "-X", "importtime", "-m", "donut_export", "a.txt", "-n", "1"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.split("|")[-1].strip() for line in lines}
    assert "numpy" in loaded
    assert not loaded & {"PIL", "imageio", "imageio_ffmpeg", "fontTools", "rich", "pydantic"}


def test_text_goes_to_a_redirected_stdout():
    with redirect_stdout(io.StringIO()) as out:
        export("-", frames=1)
    assert out.getvalue() == dump(texts(frames=1))
