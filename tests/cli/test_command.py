import os
import re
import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import donut_export
from donut_export.cli.command import run as run_here
from donut_export.options.fields import OPTIONS, flag
from donut_export.scenes.table import SCENES
from donut_export.themes import THEMES

from ..helpers import run, save, tree


def test_the_main_job_prints_one_summary_line_for_each_output():
    result = run("donut.gif", "donut.mp4", "frames/%04d.txt")
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr.splitlines() == [
        f"donut.gif: 314 frames, 800x440 px, 12.56 s, {os.path.getsize('donut.gif'):,} bytes",
        f"donut.mp4: 314 frames, 800x440 px, 12.56 s, {os.path.getsize('donut.mp4'):,} bytes",
        "frames/%04d.txt: 314 frames, 80x22 cells, 12.56 s, 559,548 bytes",
    ]


def test_quiet_says_nothing():
    assert run("-q", "a.png").stderr == ""


@pytest.mark.posix
def test_the_script_gives_its_version():
    script = Path(sys.executable).with_name("donut-export")
    version = subprocess.check_output([script, "--version"], text=True)
    assert version == f"donut-export {donut_export.__version__}\n"


def test_help_lists_every_option_scene_and_theme():
    result = run("--help", env=os.environ | {"COLUMNS": "200"})
    assert result.returncode == 0
    for word in *map(flag, OPTIONS), *SCENES, *THEMES, "Examples", ".,-~:;=!*#$@":
        assert word in result.stdout
    assert set(re.findall(r"--no-\S+", result.stdout)) == {
        "--no-seamless",
        "--no-bold",
        "--no-crop",
    }
    assert not re.search(r"\bstr\b|list\[", result.stdout)


on_posix = partial(pytest.param, marks=pytest.mark.posix)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "name an output"),
        ("a.gfi", "did you mean .gif?"),
        ("a", "no suffix"),
        ("a.gif --run ./no-such-donut", "cannot run" if os.name == "posix" else "pipe the program"),
        ("-o a.gif", "there is no -o: name the output by itself"),
        ("--output=a.gif", "there is no --output: name the output by itself"),
        ("a.gif --loop 0", "--plays N says how often"),
        ("a.gif --format gif", "--format is for -"),
        ("- --format jif", "did you mean gif?"),
        ("- --format gif --readme", "it needs files to name"),
        ("a.jpg", "choose from .gif, .webp"),
        ("a.gif --color 'hsv(0,500%,100%)'", "--color takes"),
        ("a.gif --color white --background '#eee'", "cannot be told apart"),
        ("a.gif --ramp ' '", "a.gif would be blank"),
        ("a.png --zoom 100", "a.png would be blank"),
        ("a.gif --scene dots --zoom 100 --spin 0 0 --angles 1.57 0", "a.gif would be blank"),
        ("a.gif --resolution 128x128", "80x22 cells, which need 160x110"),
        ("a.png --size 1x1 --resolution 8192x8192", "make the cells smaller"),
        (f"a.gif --ramp {'x' * 100_000}", "past the limit of 4,096"),
        ("file.txt x.gif x.gif/y.gif", "both an output and a folder"),
        on_posix("file.txt nowhere/z.gif", "a link that leads nowhere"),
        ("''", "OUTPUT takes a path"),
        ("folder.gif", "folder.gif is a folder"),
        ("new.gif/", "new.gif/ is a folder"),
        ("folder.gif/%d.txt", "3.txt is a folder"),
        ("file.txt/a.gif", "cannot write file.txt/a.gif"),
        on_posix("loop.gif", "symbolic links"),
        on_posix(f"{'x' * 300}.gif", "too long"),
        ("a.gif ./a.gif", "same output twice"),
        ("- -", "same output twice"),
        on_posix("file.txt link.txt", "same output twice"),
        ("%d.txt 7.txt", "same output twice"),
        ("%d.txt %03d.txt", "same output twice"),
        ("%d-%d.txt", "more than one place"),
        ("a.gif --frames 0", "--frames takes a whole number from 1"),
        ("a.gif --frames 2.5", "not '2.5'"),
        ("a.gif --frames", "requires an argument"),
        ("a.gif --start -1", "--start takes"),
        ("a.gif --fps nan", "--fps takes a number from 0.1 to 240, not nan"),
        ("a.gif --fsp 3", "--fps"),
        ("a.gif --color blu", "not 'blu'"),
        ("a.gif --color '#1234'", "partly transparent"),
        ("a.gif --background 'rgb(300,0,0)'", "--background takes"),
        ("a.gif --antialias 1", "from 2 to 256"),
        ("a.txt --font nothing.ttf", "nothing.ttf"),
        ("a.gif --scene smoth", "did you mean smooth?"),
        ("a.gif --theme drakula", "did you mean dracula?"),
        ("a.gif --size 80", "COLSxROWS"),
        ("a.gif --spin inf 0", "--spin takes 2 numbers"),
        ("a.gif --light 0 0 0", "points nowhere"),
        ("a.gif --ramp ''", "--ramp takes"),
        ("a.svg --ramp 'a\x1bb'", "does not fill exactly one cell"),
        ("a.gif --ramp .界", "does not fill exactly one cell"),
        ("a.gif --max-size big", "such as 500KB"),
        ("a.txt --max-size 1MB", "--max-size does not go with text"),
        ("a.gif --scene balls --ring 2", "--ring does not go with --scene balls"),
        ("a.gif --scene dots --ramp ab", "--ramp does not go with --scene dots"),
        ("a.gif --scene dots --font-size 9", "--font-size does not go with --scene dots"),
        ("a.gif --resolution 800x600 --font-size 9", "--font-size does not go with --resolution"),
        ("a.gif --from file.txt --scene wide", "--scene does not go with --from"),
        ("a.gif --run cat --spin 1 1", "--spin does not go with --run"),
        ("a.gif --run cat --from file.txt", "--from does not go with --run"),
        ('a.gif --run "\'cat"', "no closing quotation"),
        ("a.gif --from nothing.txt", "cannot read nothing.txt"),
        ("a.svg -n 5001", "can hold 5,000 frames"),
        ("a.gif --theme dark --theme light", "--theme twice is for"),
        ("a.gif --readme --preset emoji", "--readme does not go with --preset emoji"),
        ("a.gif --preset emojy", "did you mean emoji?"),
        ("a.gif --title \U0010fffd", "(U+10FFFD), which is in --title"),
        ("a.gif --title 'a\x1bb'", "control character"),
        (
            f"a.gif --preset emoji --resolution 40x40 --size 8x4 --title {'x' * 200}",
            "--title is too long",
        ),
        ("a.gif --font 'dejavu sans momo'", "did you mean DejaVu Sans Mono?"),
        ("a.avif --background transparent", "does not go with a.avif"),
        ("a.gif --duration 3 -n 5", "--frames does not go with --duration"),
        ("a.gif --duration 3 --seamless --speed 2", "--speed does not go with --seamless"),
        ("a.gif --duration soon", "a time such as"),
        ("a.mp4 --readme", "--readme does not go with a.mp4"),
        ("a.gif --tolerance 2", "without --check"),
        ("--check - --from -", "only one stdin"),
        ("--check a.gif --preview", "--preview does not go with --check"),
        ("a.gif --preview", "needs a terminal"),
        ("'a\n\x1b[2J.bad'", "a\\n\\x1b[2J.bad"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_a_wrong_command_gets_one_line_and_writes_nothing(words, cause, capsys):
    os.makedirs("folder.gif/3.txt")
    save("file.txt", "mine")
    if os.name == "posix":
        for target, link in ("file.txt", "link.txt"), ("loop.gif", "loop.gif"), ("gone", "nowhere"):
            os.symlink(target, link)
    before = tree()
    assert run_here(shlex.split(words)) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), tree()) == ("", 1, before)
    assert cause in err
    assert len(err) < 400


@pytest.mark.parametrize("color", ["hotpink", "HotPink", "#ff69b4", "FF69B4", " ff69b4ff"])
def test_a_colour_is_taken_as_people_type_it(color):
    assert donut_export.Look(background=color).background == "#ff69b4"


@pytest.mark.parametrize(
    ("size", "expected"),
    [("500KB", 500_000), ("1.5 mb", 1_500_000), ("1MiB", 1_048_576), ("300k", 300_000), ("42", 42)],
)
def test_a_size_is_taken_as_people_type_it(size, expected):
    assert OPTIONS["max_size"].metadata["kind"].check("size", size) == expected
