"""Our commands, our peers', and the inputs that they share."""

import json
import random
import re
import shlex
import string
import subprocess
import sys
from functools import cache
from pathlib import Path

from .measure import Command, run_once

PYTHON = shlex.quote(sys.executable)
HERE = shlex.quote(str(Path(__file__).parent))
DONUT = shlex.quote(str(Path(sys.executable).with_name("donut-export")))
IMPORTS = Command("import numpy, typer", f"{PYTHON} -c 'import numpy, typer'")
RAMP = ".,-~:;=!*#$@"


def donut(arguments, feeder="", label="", output=None, status=0):
    first = arguments.split()[0]
    if output is None:
        output = "stdout" if first == "-" else "" if first.startswith("--") else first.split("/")[0]
    return Command(label or f"`{arguments}`", f"{DONUT} {arguments}", output, feeder, status)


def api(label, code, output=""):
    program = shlex.quote(f"import io, pathlib\nfrom donut_export import *\n{code}")
    return Command(f"API: {label}", f"{PYTHON} -c {program}", output)


def usual(dump, output, options=""):
    line = f"{PYTHON} {HERE}/usual.py {dump} {output} {options}"
    return Command("usual script", line, output.split("/")[0])


def agg(cast, fallback=""):
    """It leaves a character blank unless it is told of a font that has it."""
    options = (
        f"--font-dir {HERE}/../../donut_export/typeset/font "
        f"--font-family 'DejaVu Sans Mono{fallback}' "
        "--font-size 16 --line-height 1.25 --theme github-dark --last-frame-duration 0.04"
    )
    return Command("agg", f"agg {options} {cast} agg.gif", "agg.gif")


@cache
def ffmpeg():
    find = "import imageio_ffmpeg; print(imageio_ffmpeg.get_ffmpeg_exe())"
    return shlex.quote(subprocess.check_output([sys.executable, "-c", find], text=True).strip())


def blank_video(resolution):
    """The encoder's floor: its quickest setting, on as many frames with nothing in them."""
    options = f"-f lavfi -i color=s={resolution} -frames:v 314 -c:v libx264 -preset ultrafast"
    return Command("x264 `ultrafast`, blank", f"{ffmpeg()} -y {options} b.mp4")


def made(arguments):
    """Write an input, outside any timing."""
    name = arguments.split()[0]
    if not Path(name.split("/")[0]).exists():
        run_once(donut(arguments))
    return name


def with_other_bytes(name):
    """A file that shows the same, as one from another version of a library would."""
    other = f"other-{made(name)}"
    if name.endswith(".gif"):
        data, comment = Path(name).read_bytes(), b"\x21\xfe\x01x\x00"
        Path(other).write_bytes(data[:-1] + comment + data[-1:])
    else:
        run_once(Command("", f"{ffmpeg()} -y -i {name} -c copy {other}"))
    return other


def as_printed(dump):
    """What a program prints that goes home before each of a dump's frames."""
    printed = Path(dump).with_suffix(".raw")
    printed.write_text(re.sub("-- frame .*\n", "\x1b[H", Path(dump).read_text()))
    return printed.name


def cast_of(name, dump, escape=lambda frame, x, y, character: ""):
    """A recording of a program that prints a dump's frames, with an escape before each glyph."""
    with open(name, "w") as cast:
        for number, rows in enumerate(frames_in(dump)):
            if not number:
                header = {"version": 2, "width": len(rows[0]), "height": len(rows)}
                print(json.dumps(header), file=cast)
            rows = (
                "".join(c if c == " " else escape(number, x, y, c) + c for x, c in enumerate(row))
                for y, row in enumerate(rows)
            )
            print(json.dumps([number / 25, "o", "\x1b[?25l\x1b[H" + "\r\n".join(rows)]), file=cast)
    return name


def frames_in(dump):
    rows = []
    with open(dump) as lines:
        for line in lines:
            if not line.startswith("-- frame"):
                rows.append(line[:-1])
            elif rows:
                yield rows
                rows = []
    yield rows


def by_shade(frame, x, y, character):
    shade = RAMP.index(character)
    return f"\x1b[38;2;{120 + 12 * shade};{60 + 14 * shade};{200 - 10 * shade}m"


def rainbow(frame, x, y, character):
    return f"\x1b[38;2;{96 + 2 * x % 160};{96 + 7 * y % 160};{96 + (x + frame) % 160}m"


def random_text():
    dice, printable = random.Random(0), string.printable[:95]
    Path("random.txt").write_text(
        "".join(
            f"-- frame {number} --\n"
            + "".join("".join(dice.choices(printable, k=80)) + "\n" for _ in range(22))
            for number in range(60)
        )
    )
    return "random.txt"
