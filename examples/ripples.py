"""A shape of your own: rings on water, in colour, as a GIF and an MP4."""

from math import hypot, sin, tau

from donut_export import Animation, Look, export


def frame(number):
    def cell(x, y):
        height = sin(hypot(x - 30, 2 * (y - 10)) / 2 - tau * number / 50) / 2 + 0.5
        return f"\x1b[38;2;60;{120 + int(height * 8) * 14};255m" + " .:-=+*#@"[int(height * 8)]

    return ["".join(cell(x, y) for x in range(60)) for y in range(20)]


animation = Animation(source=map(frame, range(50)))
export("ripples.gif", "ripples.mp4", animation=animation, look=Look(bold=True, padding=12))
