"""What --check says of a port. The benchmark has the full count of generated ones."""

import json
import re
import sys

import pytest

from donut_export import DriftError
from donut_export.diagnosis.causes import CAUSES
from donut_export.diagnosis.model import Model

from ..helpers import ROOT, cast, check, command, save
from .ports import DIFFERENCES, generated, port, solid


def failed(texts, frames=30, **options):
    save("port.raw", "".join("\x1b[H" + text for text in texts))
    with pytest.raises(DriftError) as failure:
        check("port.raw", frames=frames, **options)
    return failure.value.results[0]


@pytest.mark.parametrize(
    "causes", [*([name] for name in DIFFERENCES), ["light", "dark-points"]], ids=str
)
def test_each_difference_is_named_with_its_numbers_and_a_bug_gets_no_options(causes):
    case = generated(1, causes=causes)
    verdict = case.verdict()
    assert verdict.torus
    assert set(verdict.causes) - {"scale"} == set(causes) - {"scale"}
    assert case.is_named_by(verdict)
    assert causes == ["not-cleared"] or case.has_spin(verdict.spin)
    assert causes == ["shape"] or case.has_scale(verdict.scale)
    words = "\n".join(verdict.lines)
    assert "donut.c's mathematics" not in words
    assert verdict.options is None or not case.has_a_bug
    is_a_choice = "That is a choice" in words
    assert is_a_choice == (causes[0] in ("scale", "shape", "ramp"))
    assert is_a_choice or verdict.options or words.count(" | ") > 10


@pytest.mark.parametrize(
    ("settings", "needed"),
    [
        ({"count": 100}, ["--tolerance"]),
        ({"angles": (1.07, 1.03), "spin": (0.07, 0.03)}, ["--angles", "--spin"]),
        ({"spin": (0.07, 0.03), "steps": (0.07, 0.04)}, ["--spin", "--tolerance"]),
        ({"spin": (0.1, 0), "centre": (60, 20), "size": (120, 40)}, ["--angles", "--spin"]),
    ],
    ids=str,
)
def test_a_right_port_gets_only_the_options_that_it_needs_and_they_work(settings, needed):
    settings = {"count": 30} | settings
    checked = failed(port(**settings), frames=settings["count"])
    options = checked.verdict.options
    assert checked.verdict.causes == []
    assert {word for word in options if word.startswith("--")} - {"--tolerance"} == set(needed) - {
        "--tolerance"
    }
    assert "It is donut.c's mathematics, turning by" in checked.report
    assert checked.report.endswith(f"It passes with: {' '.join(options)}")
    assert command("--check", "port.raw", "-n", settings["count"], *options) == 0


def test_the_options_allow_for_start_and_for_a_port_that_ends_early():
    options = failed(port(20, spin=(0.07, 0.03)), start=5).verdict.options
    assert options[-2:] == ["--frames", "20"]
    assert command("--check", "port.raw", "--start", 5, *options) == 0


def test_a_port_that_is_cut_off_is_told_where_and_passes_with_its_options():
    checked = failed(port(30, centre=(40, 11)))
    assert checked.verdict.causes == ["clipped"]
    assert "Its top row is cut off" in checked.report
    assert command("--check", "port.raw", "-n", 30, *checked.verdict.options) == 0


@pytest.mark.parametrize(
    ("seed", "causes"),
    [
        (1053, {"depth-buffer", "rounding"}),
        (3009, {"depth-buffer", "light"}),
        (1016, {"coarse-steps", "rounding"}),
    ],
)
def test_of_two_mistakes_neither_hides_the_other_and_no_third_stands_in(seed, causes):
    assert set(generated(seed, count=2).verdict().causes) == causes


def test_dark_points_that_are_left_blank_but_hide_the_far_side_are_named():
    assert failed(port(30, angles=(1, 0.5), blanks_unlit=True)).verdict.causes == ["dark-points"]


@pytest.mark.parametrize(
    ("light", "words"),
    [
        ((1, 0, -1), "the right and the eye's side, at (1, 0, -1), as when x and y are swapped"),
        ((-1, 0.5, 0.1), "the left and above, at (-1, 0.5, 0.1)"),
        ((0, -1, 1), "below and behind, at (0, -1, 1)"),
    ],
    ids=str,
)
def test_a_light_is_put_in_words(light, words):
    (cause,) = (cause for cause in CAUSES if cause.name == "light")
    assert cause.sentence(Model(light=light)) == f"It is lit from {words}."


def test_the_json_has_the_verdict_of_a_port_that_fails_and_of_no_other(capsys):
    failed(port(30, light=(0, 1, -1)))
    assert command("--check", "port.raw", "-n", 30, "--json") == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out)["checks"][0]["verdict"] == {
        "torus": True,
        "angles": [0, 0],
        "spin": [0.04, 0.02],
        "scale": [30, 15],
        "causes": ["light"],
        "options": None,
    }
    readme = re.search(r"```text\n(.*?)  ", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    assert "lit from below" in readme and readme in printed.err
    assert check(port(5), tolerance=2, frames=5)[0].verdict is None


@pytest.mark.parametrize("kind", ["cube", "ball"])
def test_another_solid_is_no_torus_and_the_long_search_reports_its_progress(kind):
    calls = []
    verdict = failed(solid(30, kind), progress=lambda *call: calls.append(call)).verdict
    assert calls == [(0, 3), (1, 3), (2, 3)]
    assert (verdict.torus, verdict.causes, verdict.spin) == (False, ["unknown"], None)


def test_a_port_that_turns_too_little_is_asked_for_more_frames():
    checked = failed(port(30, angles=(0.3, 1), spin=(0.0043, 0.0021), steps=(0.06, 0.03)))
    assert (checked.verdict.spin, checked.verdict.options) == (None, None)
    assert checked.report.endswith("Check more of its frames.")


def test_a_spin_that_is_not_steady_gets_no_options():
    checked = failed(port(30, angles=(0.5, 0), spin=lambda number: (number / 300, 0.02)))
    assert "does not turn at a steady rate" in checked.report
    assert (checked.verdict.causes, checked.verdict.options) == (["unknown"], None)


def test_one_wrong_frame_gets_no_options():
    frames = list(port(30))
    frames[12] = frames[12].translate(str.maketrans(".,-~:;=!*#$@", "@$#*!=;:~-,."))
    verdict = failed(frames).verdict
    assert (verdict.causes, verdict.options) == (["unknown"], None)


def test_a_caption_and_a_dotted_ground_do_not_hide_the_torus():
    frames = port(30, scale=(20, 10), centre=(20, 10), size=(40, 20))
    dotted = (text.replace(" ", "'") for text in frames)
    assert failed(dotted).verdict.causes == ["scale"]
    captioned = (f"{text}\n\nframe {k}\n" for k, text in enumerate(port(30, light=(0, 1, -1))))
    assert failed(captioned).verdict.causes == ["light"]


def test_what_cannot_be_judged_says_why():
    painted = (re.sub(r"\S", "\x1b[41m \x1b[m", text) for text in port(3))
    checked = failed(painted, frames=3)
    assert checked.verdict.torus is None
    assert "have colours and no characters" in checked.report
    assert "only against donut.c's own" in failed(port(3), frames=3, scene="wide").report


@pytest.mark.posix
def test_size_is_the_ports_terminal_and_cuts_rows_that_have_no_separator():
    save("home.raw", "".join("\x1b[H" + text for text in port(12)))
    assert check(run="cat home.raw", size=(80, 24), frames=12, tolerance=2)[0].passed
    save("rows.raw", "".join(port(14, size=(80, 26))))
    with pytest.raises(DriftError, match="cut every 22 rows"):
        check(run="cat rows.raw", frames=3)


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


@pytest.mark.parametrize("name", [cause.name for cause in CAUSES if cause.advice])
def test_the_manual_shows_each_mistake_beside_a_line_of_the_engine(name):
    manual = (ROOT / "docs/mathematics.md").read_text("utf-8")
    row = rf"^\| `{name}`<br>.*figures/{name}\.png.*\[`(.*)`\]\((.*)\) \|$"
    line, path = re.search(row, manual, re.MULTILINE).groups()
    assert line in (ROOT / "docs" / path).read_text("utf-8")
