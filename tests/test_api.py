import io
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
import pytest

import donut_export as donut
from donut_export import Animation, Look
from donut_export.scenes.shading import Shaded

from .helpers import SUFFIXES, dump, export, pictures, run, texts, visible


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


@pytest.mark.parametrize("options", [{"frames": "3"}, {"frames": True}, {"fps": 1j}, {"spin": 3}])
def test_a_wrong_type_is_an_input_error(options):
    with pytest.raises(donut.InputError, match=f"--{next(iter(options))} takes"):
        Animation(**options)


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
