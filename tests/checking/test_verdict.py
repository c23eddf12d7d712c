"""Why a port differs. The ports here are written apart from the engine, in doubles."""

import re
import shlex
import sys

import numpy as np
import pytest

from donut_export import DriftError

from ..helpers import ROOT, cast, check, command, save


def port(
    count,
    angles=(0, 0),
    spin=(0.04, 0.02),
    centre=(40, 12),
    size=(80, 22),
    ring_step=0.02,
    distance=5,
    light=(0, -1, -1),
    depth_buffer=True,
    scale=(30, 15),
    full_turn=6.28,
    turns_normals=True,
    darkest=0,
    draws_unlit=True,
):
    steps = (np.arange(0, full_turn, step) for step in (0.07, ring_step))
    theta, phi = np.meshgrid(*steps, indexing="ij")
    outwards = np.stack([np.cos(phi), np.sin(phi), 0 * phi]).reshape(3, -1)
    normals = outwards * np.cos(theta).ravel() + np.outer([0, 0, 1], np.sin(theta))
    for number in range(count):
        a, b = np.add(angles, np.multiply(spin(number) if callable(spin) else spin, number))
        tilt = np.array([[1, 0, 0], [0, np.cos(a), -np.sin(a)], [0, np.sin(a), np.cos(a)]])
        turn = np.array([[np.cos(b), -np.sin(b), 0], [np.sin(b), np.cos(b), 0], [0, 0, 1]]) @ tilt
        x, y, z = turn @ (2 * outwards + normals)
        columns, rows = (
            (centre[0] + scale[0] * x / (z + distance)).astype(int),
            (centre[1] + scale[1] * y / (z + distance)).astype(int),
        )
        luminance = light @ (turn @ normals if turns_normals else normals)
        shades = np.array(list(".,-~:;=!*#$@"))[(8 * luminance).clip(darkest, 11).astype(int)]
        order = np.argsort(z, kind="stable")[::-1] if depth_buffer else np.arange(len(z))
        order = order[(rows[order] > 0) & (rows[order] < size[1])]
        order = order if draws_unlit else order[luminance[order] > 0]
        grid = np.full(size[::-1], " ")
        grid[rows[order], columns[order]] = shades[order]
        yield "".join("".join(row) + "\n" for row in grid)


def report(texts, frames=30, **options):
    save("port.raw", "".join("\x1b[H" + text for text in texts))
    with pytest.raises(DriftError) as failure:
        check("port.raw", frames=frames, **options)
    return str(failure.value)


@pytest.mark.parametrize(
    "settings",
    [
        {"angles": (1.07, 1.03), "spin": (0.07, 0.03)},
        {"spin": (-0.05, 0.11), "centre": (39, 11), "size": (80, 24)},
        {"spin": (0.0313, 0.0171), "angles": (4, 2), "ring_step": 0.03},
        {"spin": (0.1, 0), "centre": (60, 20), "size": (120, 40)},
    ],
    ids=str,
)
def test_the_same_mathematics_gets_options_under_which_it_passes(settings):
    options = shlex.split(re.search("it passes with: (.*)", report(port(30, **settings)))[1])
    place = options.index("--spin")
    assert list(map(float, options[place + 1 : place + 3])) == pytest.approx(
        settings["spin"], rel=0.01, abs=1e-4
    )
    assert command("--check", "port.raw", "-n", 30, *options) == 0


def test_the_options_allow_for_start_and_for_a_port_that_ends_early():
    options = re.search("it passes with: (.*)", report(port(12, spin=(0.07, 0.03)), start=5))[1]
    assert command("--check", "port.raw", "--start", 5, *shlex.split(options)) == 0


MISTAKES = {
    "Works in doubles": {"count": 100},
    "Takes coarser steps": {"ring_step": 0.04},
    "Steps its angles before it draws": {"angles": (0.04, 0.02)},
    "Spins at another rate": {"spin": (0.07, 0.03)},
    "Has no depth buffer": {"depth_buffer": False},
    "Does not rotate its normals": {"turns_normals": False},
    "Has y up for the light and down for the rows": {"light": (0, 1, -1)},
    "Lets a negative index wrap, as Python does": {"darkest": -11},
    "Leaves out points that face away from the light": {"draws_unlit": False},
    "Has one scale for rows and columns": {"scale": (15, 15)},
    "Changes the distance but not the scale": {"distance": 7},
    "Stops a loop short of 2π": {"full_turn": 4},
}
MANUAL = (ROOT / "docs/mathematics.md").read_text("utf-8").partition("## Mistakes")[2]
FINDINGS = dict(re.findall(r"^\| ([A-Z].*?) \|.*?\| `(.*?)`", MANUAL, re.MULTILINE))


@pytest.mark.parametrize("mistake", MISTAKES | FINDINGS)
def test_each_mistake_gets_the_verdict_that_the_manual_gives(mistake):
    settings, finding = {"count": 30} | MISTAKES[mistake], FINDINGS[mistake]
    text = report(port(**settings), frames=settings["count"])
    assert finding in text
    if "is off" in finding:
        assert not re.search("--spin|offset", text)
        assert text.count(" | ") > 12


def test_a_spin_that_is_not_steady_gets_no_options():
    text = report(port(30, angles=(0.5, 0), spin=lambda number: (number / 300, 0.02)))
    assert "does not turn at a steady rate" in text
    assert "--spin" not in text


def test_rows_that_only_one_grid_has_are_reported_and_not_counted():
    recording = cast((k / 20, "\x1b[H" + text) for k, text in enumerate(port(80, size=(80, 24))))
    (checked,) = check(recording, tolerance=3)
    assert re.match(
        r"80 frames match.*not counted: \d rows? that only one grid has", checked.report
    )


def test_a_port_that_cannot_be_read_is_wrong_input():
    assert command("--check", save("port.raw", b"\x1b[H\xff")) == 2


@pytest.mark.posix
def test_with_no_output_a_program_is_checked_for_100_frames():
    dump = [sys.executable, "-m", "donut_export", "-", "-n", "150"]
    assert check(run=dump)[0].report == "100 frames match"
    mine = f"{sys.executable} {ROOT}/examples/my_donut.py"
    assert command("--check", "--run", mine, "-n", 5, "--tolerance", 2) == 0
    assert command("--check", "--run", mine, "-n", 5, "--spin", 0.1, 0.1) == 1
