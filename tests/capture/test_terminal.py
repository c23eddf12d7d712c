"""The terminal beside tmux, on seeded streams of the escapes that xterm-256color's terminfo has.

The streams keep clear of the places where tmux departs from xterm. DEPARTURES names each.
"""

import os
import random
import shutil
import subprocess
import tempfile

import numpy as np
import pytest

from donut_export.capture.terminal import pens
from donut_export.capture.terminal.alphabet import Alphabet
from donut_export.capture.terminal.terminal import Terminal

from ..helpers import save

COLUMNS, ROWS = 20, 8
STREAMS, ESCAPES_IN_EACH = 60, 60
CAPABILITIES = {
    "cr": "\r",
    "cub1": "\r-\b",
    "ht": "\t",
    "ind": "\n",
    "ri": "\x1bM",
    "nel": "\x1bE",
    "home": "\x1b[H",
    "clear": "\x1b[H\x1b[2J",
    "E3": "\x1b[3J",
    "ed": "\x1b[J",
    "el": "\x1b[K",
    "el1": "\x1b[1K",
    "cbt": "\x1b[Z",
    "hts": "\x1bH",
    "tbc": "\x1b[3g",
    "sc": "\x1b7",
    "rc": "\x1b8",
    "sgr0": "\x1b(B\x1b[m",
    "op": "\x1b[39;49m",
    "rev": "\x1b[7m",
    "cup": "\x1b[{row};{column}H",
    "hpa": "\x1b[{column}G",
    "vpa": "\x1b[{row}d",
    "csr": "\x1b[{top};{bottom}r",
    "setaf": "\x1b[3{count}m",
    "setab": "\x1b[4{count}m",
    "cuu": "\x1b[{count}A",
    "cud": "\x1b[{count}B",
    "cuf": "\x1b[{count}C",
    "cub": "\x1b[{count}D",
    "ech": "\x1b[{count}X",
    "dch": "\x1b[{count}P",
    "ich": "\x1b[G\x1b[{count}C\x1b[{count}@",
    "il": "\x1b[r\x1b[{row}d\x1b[L",
    "dl": "\x1b[r\x1b[{row}d\x1b[{count}M",
    "indn": "\x1b[{count}S",
    "rin": "\x1b[{count}T",
    "rep": "\rx\x1b[{count}b",
    "smir": "\r\x1b[4hin\x1b[4l",
    "smcup": "\x1b7\x1b[?1049h\x1b[Halt\x1b[?1049l",
}
LEAVES_THE_EDGE = "\x1b[{column}G"

DEPARTURES = {
    # After the last column is printed, xterm's cursor is still on it, and tmux's is past it.
    "a move from the last column": ("x" * COLUMNS + "\x1b[Dy", ["x" * (COLUMNS - 2) + "yx"]),
    # xterm's ctlseqs says that mode 1049 saves the cursor as ESC 7 does. tmux keeps the two apart.
    "the cursor that the alternate screen saved": ("a\x1b[?1049h\x1b[?1049l\r\x1b8b", ["ab"]),
    # It also says that a backspace goes up a wrapped row only in reverse-wraparound mode.
    "a backspace in the first column": ("x" * COLUMNS + "a\b\bb", ["x" * COLUMNS, "b"]),
    # The VT102 manual has both return the carriage, and xterm does.
    "inserting a line": ("ab\x1b[Lc", ["c", "ab"]),
    # The same manual has them ignored there.
    "deleting a line outside the margins": ("a\x1b[3;5r\x1b[M", ["a"]),
    # ECMA-48 repeats the character as if it had been sent again. tmux stops at the edge.
    "repeating past the edge": (f"x\x1b[{COLUMNS}b", ["x" * COLUMNS, "x"]),
    # tmux keeps whichever cells it has not moved, so a gap that is wide enough is not cleared.
    "inserting more cells than are left": (
        "abcdefghijklmnopqrs\x1b[15G\x1b[5@",
        ["abcdefghijklmn     o"],
    ),
}
MENDED = {
    "the scrollback": ("a\x1b[3Jb", ["ab"]),
    "a stray parameter": ("a\x1b[2;Jb", [" b"]),
    "origin mode": ("\x1b[3;5r\x1b[?6h\x1b[1;1Ha\x1b[9;1Hb", ["", "", "a", "", "b"]),
    "a move from outside the margins": ("\x1b[3;4r\x1b[7;1H\x1b[Ba", [""] * 7 + ["a"]),
    "the saved character set": ("\x1b(0\x1b7\x1b(B\x1b8q", ["─"]),
    "a third character set": ("\x1b*Ba", ["a"]),
    "a stray control": ("a\x01b", ["ab"]),
}


def stream(seed):
    dice, parts = random.Random(seed), []
    for escape in dice.choices(list(CAPABILITIES.values()), k=ESCAPES_IN_EACH):
        top, bottom = sorted(dice.sample(range(1, ROWS + 1), 2))
        row, column = dice.randint(1, ROWS + 1), dice.randint(1, COLUMNS + 1)
        text = "".join(dice.choices("abcdef ", k=dice.choice([0, 3, 9, COLUMNS + 3])))
        numbers = dict(row=row, column=column, top=top, bottom=bottom, count=dice.randint(1, 6))
        parts.append((escape + text + LEAVES_THE_EDGE).format(**numbers))
    return parts


def shown(text):
    screen = Terminal("a test", (COLUMNS, ROWS), Alphabet("a test"))
    screen.feed(text)
    return screen.rows


def lines(rows):
    return "\n".join(text.rstrip() for text, _ in rows).rstrip().split("\n")


def cells(rows):
    """Each character that shows, with its place and its pen."""
    return {
        (y, x, character, int(pen))
        for y, (text, row_pens) in enumerate(rows)
        for x, (character, pen) in enumerate(
            zip(text, np.frombuffer(row_pens.ljust(8 * len(text), b"\0"), "u8"), strict=False)
        )
        if character != " "
    }


@pytest.fixture(scope="module")
def in_tmux():
    if not (shutil.which("tmux") or os.environ.get("DONUT_REQUIRE_TOOLS")):
        pytest.skip("tmux is not installed")
    with tempfile.TemporaryDirectory() as folder:
        tmux = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/socket"]
        subprocess.run([*tmux, "new-session", "-d", "cat"], check=True)

        def rows(text):
            name = save(f"{folder}/stream", text + "\x1b]2;done\a")
            play = f"stty raw -echo; cat {name}; exec cat"
            size = "-x", str(COLUMNS), "-y", str(ROWS)
            subprocess.run([*tmux, "new-session", "-d", "-s", "t", *size, play], check=True)
            title = [*tmux, "display-message", "-p", "-t", "t:", "#{pane_title}"]
            assert any(subprocess.check_output(title) == b"done\n" for _ in range(999))
            capture = [
                *tmux,
                "capture-pane",
                "-e",
                "-p",
                "-t",
                "t:",
                ";",
                "kill-session",
                "-t",
                "t",
            ]
            return shown(subprocess.check_output(capture, text=True)[:-1].replace("\n", "\r\n"))

        yield rows
        subprocess.run([*tmux, "kill-server"], check=True)


@pytest.mark.posix
@pytest.mark.parametrize("seed", range(STREAMS))
def test_it_shows_what_tmux_shows(seed, in_tmux):
    text = "".join(stream(seed))
    ours, theirs = shown(text), in_tmux(text)
    assert lines(ours) == lines(theirs)
    assert cells(ours) == cells(theirs)


@pytest.mark.parametrize("case", DEPARTURES | MENDED)
def test_it_shows_what_xterm_shows(case):
    text, wanted = (DEPARTURES | MENDED)[case]
    assert lines(shown(text)) == wanted


@pytest.mark.parametrize(
    "escape",
    [
        "\x1b[2J",
        "\x1b[K",
        "\x1b[20X",
        "\x1b[20@",
        "\x1b[20P",
        "\x1b[L",
        "\x1b[8M",
        "\x1b[8S",
        "\x1bM",
    ],
    ids=ascii,
)
def test_cells_that_are_uncovered_take_the_background(escape):
    _, row_pens = shown(f"text\x1b[H\x1b[44m{escape}")[0]
    assert row_pens == pens.filled(pens.packed(4) << pens.BACKGROUND_SHIFT, COLUMNS)
