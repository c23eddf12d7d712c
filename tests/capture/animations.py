"""Animations whose true frames are known: many kinds of content, in many ways of drawing.

A frame is a list of rows. A way of drawing gives the text that is printed for each frame.
"""

import json
import os
import random
import subprocess
import sys
from dataclasses import dataclass
from itertools import groupby, pairwise

from donut_export import InputError

from ..helpers import cast, export, save, texts

COUNT = 16
CLEAR, HOME = "\x1b[H\x1b[2J", "\x1b[H"
INK = ".,-~:;=!*#$@abcxyz0123"


def noise(dice, width, height, ink=INK):
    return ["".join(dice.choices(ink, k=width)) for _ in range(height)]


def with_text(rows, y, x, text):
    rows = rows + [""] * (y + 1 - len(rows))
    return [*rows[:y], rows[y][:x].ljust(x) + text + rows[y][x + len(text) :], *rows[y + 1 :]]


def growing(dice):
    return [noise(dice, 2 + 3 * k, 1 + k) for k in range(COUNT)]


def shrinking(dice):
    return growing(dice)[::-1]


def blinking(dice):
    picture = noise(dice, dice.randint(3, 30), dice.randint(1, 6))
    return [[] if k % 2 else picture for k in range(COUNT + 1)]


def scrolling(dice):
    lines = [noise(dice, dice.randint(5, 60), 1)[0] for _ in range(2 * COUNT + 12)]
    return [lines[k : k + 12] for k in range(COUNT)]


def sliding(dice):
    lines = noise(dice, 70, dice.randint(2, 9))
    return [[line[k : k + 40] for line in lines] for k in range(COUNT)]


def ball(dice):
    x, y = dice.randint(0, 30), dice.randint(0, 9)
    return [with_text([], abs((y + k) % 18 - 9), x + 2 * k, "(o)") for k in range(COUNT)]


def stars(dice):
    return [noise(dice, 60, 14, "*+" + " " * 90) for _ in range(COUNT)]


def one_row(dice):
    return [[f"{100 * k // COUNT:3}% [{'#' * k:{COUNT}}]"] for k in range(COUNT)]


def spinner(dice):
    label = dice.choice(["", " Loading"])
    return [["|/-\\"[k % 4] + label] for k in range(COUNT)]


def full_screen(dice):
    return [noise(dice, 80, 23) for _ in range(COUNT)]


def counter_in_a_box(dice):
    box = ["+" + "-" * 30 + "+", *["|" + " " * 30 + "|"] * 6, "+" + "-" * 30 + "+"]
    y, first = dice.randint(1, 6), dice.randint(0, 999)
    return [with_text(box, y, 4, f"count {first + k}") for k in range(COUNT)]


def bars(dice):
    return [[f"{y} {'=' * dice.randint(1, 50)}" for y in range(6)] for _ in range(COUNT)]


def donut(dice):
    frames = texts(frames=COUNT, start=dice.randint(0, 300))
    return [text.splitlines() for text in frames]


def splash_and_then(dice):
    return [["Welcome", "press a key"], *(noise(dice, 40, 10) for _ in range(COUNT))]


CONTENTS = [
    *(growing, shrinking, blinking, scrolling, sliding, ball, stars),
    *(one_row, spinner, full_screen, counter_in_a_box, bars, donut, splash_and_then),
]


def padded(frames):
    height, width = max(map(len, frames)), max(len(row) for rows in frames for row in rows)
    return [[row.ljust(width) for row in rows + [""] * (height - len(rows))] for rows in frames]


def lines(rows, paint, end="\n"):
    return "".join(paint(row) + end for row in rows)


def changes(before, after, paint):
    """Each run of cells that differ, from the top down."""
    for y, (old, new) in enumerate(zip(before, after, strict=True)):
        for differs, run in groupby(enumerate(new), lambda cell, old=old: cell[1] != old[cell[0]]):
            places, characters = zip(*run, strict=True)
            if differs:
                yield f"\x1b[{y + 1};{places[0] + 1}H{paint(''.join(characters))}"


def erase(frames, paint):
    return [CLEAR + lines(rows, paint) for rows in frames]


def erase_afterwards(frames, paint):
    return [CLEAR * bool(k) + lines(rows, paint) for k, rows in enumerate(frames)]


def reset(frames, paint):
    return ["\x1bc" + lines(rows, paint) for rows in frames]


def home(frames, paint):
    return [HOME + lines(rows, paint) for rows in padded(frames)]


def home_and_erase_the_rest(frames, paint):
    return [HOME + lines(rows, paint, "\x1b[K\n") + "\x1b[J" for rows in frames]


def up(frames, paint):
    return [lines(rows, paint) + f"\x1b[{len(rows)}A" for rows in padded(frames)]


def up_row_by_row(frames, paint):
    return [
        "\x1b[2K\x1b[A" * len(before) + "\x1b[2K\x1b[G" + lines(rows, paint)
        for before, rows in pairwise([[], *frames])
    ]


def saved_cursor(frames, paint):
    return [
        ("\x1b8" if k else "\x1b7") + lines(rows, paint) for k, rows in enumerate(padded(frames))
    ]


def carriage_return(frames, paint):
    is_one_row = max(map(len, frames)) == 1
    return is_one_row and ["\r" + paint(row) for (row,) in padded(frames)]


def addressing(frames, paint):
    return [
        "".join(f"\x1b[{y};1H{paint(row)}" for y, row in enumerate(rows, 1))
        for rows in padded(frames)
    ]


def bottom_up(frames, paint):
    return [
        "".join(f"\x1b[{y};1H{paint(row)}" for y, row in reversed(list(enumerate(rows, 1))))
        for rows in padded(frames)
    ]


def only_changes(frames, paint):
    return ["".join(changes(*pair, paint)) for pair in pairwise(padded([[], *frames]))]


def erase_and_scatter(frames, paint):
    blank, *frames = padded([[], *frames])
    runs = [list(changes(blank, rows, paint)) for rows in frames]
    return ["\x1b[2J" + "".join(random.Random(0).sample(run, len(run))) for run in runs]


def synchronized(frames, paint):
    runs = [list(changes(*pair, paint)) for pair in pairwise(padded([[], *frames]))]
    return [f"\x1b[?2026h{''.join(run[::-1])}\x1b[?2026l" for run in runs]


CURSES = """
import curses, json, os, sys
frames, colored = json.loads(sys.argv[1])
screen = curses.initscr()
curses.start_color()
curses.use_default_colors()
for pair in range(1, 7):
    curses.init_pair(pair, pair, -1)
screen.idlok(True)
for rows in frames:
    screen.erase()
    for y, row in enumerate(rows):
        screen.addstr(y, 0, row, curses.color_pair((1 + len(row) % 6) * colored))
    screen.refresh()
    os.write(1, b"\\0")
"""


def real_curses(frames, paint):
    if os.name != "posix":
        return None
    words = [sys.executable, "-S", "-c", CURSES, json.dumps([frames, paint("x") != "x"])]
    terminal = {"TERM": "xterm-256color", "LINES": "24", "COLUMNS": "80"}
    printed = subprocess.check_output(words, env=os.environ | terminal, stdin=subprocess.DEVNULL)
    # It turns off the terminal's own CR before each LF, which `cast` puts in.
    return printed.decode().replace("\n", "\x1bD").split("\0")[:-1]


WAYS = [
    *(erase, erase_afterwards, reset, home, home_and_erase_the_rest, up, up_row_by_row),
    *(saved_cursor, carriage_return, addressing, bottom_up, only_changes, erase_and_scatter),
    *(synchronized, real_curses),
]


def in_colors(text):
    return "".join(c if c == " " else f"\x1b[38;5;{ord(c) + 60}m{c}" for c in text) + "\x1b[m"


def steady(prints, dice):
    return [(k / 20, text) for k, text in enumerate(prints)]


def stalling(prints, dice):
    """Each frame comes in a few writes, and a busy machine holds one of those up."""
    time = 0
    for text in prints:
        cuts = sorted(dice.choices(range(len(text) + 1), k=2))
        parts = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
        waits = [*dice.sample([dice.uniform(0.003, 0.012), 0.0002], 2), dice.uniform(0.05, 0.06)]
        for part, wait in zip(parts, waits, strict=True):
            yield time, part
            time += wait


def never_sleeping(prints, dice):
    return [(k / 500, text) for k, text in enumerate(prints)]


TIMINGS = {"steady": steady, "stalling": stalling, "no sleep": never_sleeping, "no times": None}


@dataclass(frozen=True)
class Outcome:
    name: str
    right: bool
    excused: bool
    """Whether it got fewer frames, all of them true, and a note; or a refusal."""


def distinct(frames, *, blanks):
    """Each new picture once. Without a pause, nothing shows that a blank screen was meant."""
    pictures = ("\n".join(row.rstrip() for row in rows).rstrip() for rows in frames)
    return [picture for picture, _ in groupby(filter(lambda one: one or blanks, pictures))]


def outcome(content, way, timing, seed):
    """None if the content cannot be drawn in that way."""
    dice = random.Random(f"{content.__name__} {way.__name__} {timing} {seed}")
    frames = content(dice)
    if not (prints := way(frames, dice.choice([str, in_colors]))):
        return None
    name = f"{content.__name__}, {way.__name__}, {timing}, {seed}"
    if TIMINGS[timing]:
        events = list(TIMINGS[timing](prints, dice))
        source = cast([*events, (events[-1][0] + 0.05 * (timing != "no sleep"), "")])
    else:
        source = save("in.raw", "".join(prints))
    try:
        (written,) = export("out.txt", source=source)
    except InputError:
        return Outcome(name, right=False, excused=True)
    with open("out.txt", encoding="utf-8") as dump:
        read = [text.splitlines()[1:] for text in dump.read().split("-- frame")[1:]]
    got, true = (distinct(f, blanks=timing in ("steady", "stalling")) for f in (read, frames))
    is_fewer = len(got) < len(true) and set(got) <= set(true)
    has_note = any("marks its frames" in note or "left out" in note for note in written.notes)
    return Outcome(name, got == true, is_fewer and has_note)


def outcomes(timing, seeds):
    tries = (outcome(c, way, timing, seed) for seed in seeds for c in CONTENTS for way in WAYS)
    return list(filter(None, tries))
