#!/usr/bin/env python3
"""A stand-in for your own donut: plain Python that prints frames to a terminal for ever.

It works in doubles where donut.c has floats, so a cell differs now and then.
"""

from itertools import count
from math import cos, sin

TUBE = [(cos(0.07 * step), sin(0.07 * step)) for step in range(90)]
RING = [(cos(0.02 * step), sin(0.02 * step)) for step in range(314)]


def frame(number):
    cos_a, sin_a = cos(0.04 * number), sin(0.04 * number)
    cos_b, sin_b = cos(0.02 * number), sin(0.02 * number)

    def rotate(x, y, z):
        y, z = y * cos_a - z * sin_a, y * sin_a + z * cos_a
        return x * cos_b - y * sin_b, x * sin_b + y * cos_b, z

    nearest = {}
    for out, up in TUBE:
        for east, south in RING:
            x, y, z = rotate((2 + out) * east, (2 + out) * south, up)
            cell = int(12 + 15 * y / (z + 5)), int(40 + 30 * x / (z + 5))
            if cell not in nearest or z < nearest[cell][0]:
                nearest[cell] = z, (out * east, out * south, up)

    rows = [[" "] * 80 for _ in range(22)]
    for (row, column), (_, normal) in nearest.items():
        if 0 < row < 22:
            _, y, z = rotate(*normal)
            rows[row][column] = ".,-~:;=!*#$@"[max(0, int(8 * (-y - z)))]
    return "".join("".join(row) + "\n" for row in rows)


if __name__ == "__main__":
    for number in count():
        print("\x1b[H" + frame(number), end="", flush=True)
