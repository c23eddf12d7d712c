"""Small programs with the habits of real ones. Each gives the text of a frame, for a cast."""

import json
import math
import random
from functools import cache

from .commands import RAMP, frames_in, made

HOME, RESET = "\x1b[H", "\x1b[0m"
FRAMES = 314


@cache
def donut(grid=""):
    size = f"--scene smooth --size {grid}" * bool(grid)
    return list(frames_in(made(f"donut{grid}.txt {size}")))


def shade(character):
    return RAMP.index(character) if character != " " else 0


def glaze(character):
    return f"{90 + 15 * shade(character)};{40 + 16 * shade(character)};{70 + 9 * shade(character)}"


def each_cell(rows, cell):
    return HOME + "\r\n".join("".join(map(cell, row)) for row in rows)


def true_colour(number):
    """It sets and resets a colour in each cell, and the hue drifts."""
    red, blue = (round(170 + 80 * wave(number / 50)) for wave in (math.sin, math.cos))

    def cell(c):
        return f"\x1b[38;2;{red // 8 * 8};{30 + 20 * shade(c)};{blue // 8 * 8}m{c}{RESET}"

    return each_cell(donut()[number], cell)


def full_blocks(number):
    return each_cell(donut()[number], lambda c: c if c == " " else f"\x1b[38;2;{glaze(c)}m█")


def half_blocks(number):
    rows = donut("80x44")[number]

    def cell(pair):
        upper, lower = ("0;0;0" if c == " " else glaze(c) for c in pair)
        return f"\x1b[38;2;{upper}m\x1b[48;2;{lower}m▀"

    return each_cell(map(zip, rows[::2], rows[1::2]), cell) + RESET


def backgrounds(number):
    rows = [[round(12 + 11 * ripple(x, y, number)) for x in range(80)] for y in range(22)]
    return each_cell(rows, lambda grey: f"\x1b[48;5;{232 + grey}m ") + RESET


def ripple(x, y, number):
    return math.sin(math.hypot(x / 2 - 20, y - 11) / 2 - number / 8)


def sparse_curses(number):
    """Rain: each drop gets a new head, a dimmer neck, and a blank behind its tail."""
    parts = ["\x1b[?1049h\x1b[1;22r\x1b[H\x1b[2J"] if number == 0 else []
    for x in range(1, 80, 2):
        dice = random.Random(f"{x}")
        head, length = (number + dice.randrange(40)) % 40, dice.randrange(5, 15)
        for y, pen in (head, "1;37"), (head - 1, "0;32"), (head - length, ""):
            letter = chr(random.Random(f"{x},{y},{number // 40}").randrange(33, 127))
            if 0 < y <= 22:
                parts.append(f"\x1b[{y};{x}H\x1b[{pen}m{letter if pen else ' '}")
    return "".join(parts)


def large_grid(number):
    return HOME + "\r\n".join(donut("200x56")[number])


def scrolling(number, characters):
    rows = (random.Random(number + y).choices(characters, k=39) for y in range(22))
    return each_cell(rows, str)


def chinese(number):
    return scrolling(number, [chr(0x4E00 + 7 * n) for n in range(500)])


def emoji(number):
    fruit = "🌑🍇🍆🫐🍒🍎🍓🍑🍊🍋🍌🍩"
    rows = [row[::2] for row in donut()[number]]
    return each_cell(rows, lambda c: "  " if c == " " else fruit[shade(c)])


USUAL = true_colour, half_blocks, full_blocks, backgrounds, sparse_curses, large_grid


def recorded(program):
    """At 25 frames a second, on a terminal that just holds it.

    It is written a line at a time, since a child's peak memory starts at ours.
    """
    width, height = (200, 56) if program is large_grid else (80, 22)
    name = f"{program.__name__.replace('_', '-')}.cast"
    with open(name, "w") as cast:
        print(json.dumps({"version": 2, "width": width, "height": height}), file=cast)
        for number in range(FRAMES):
            print(json.dumps([number / 25, "o", "\x1b[?25l" + program(number)]), file=cast)
    return name
