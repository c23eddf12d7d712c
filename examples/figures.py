"""The figures of docs/mathematics.md, drawn with the engine's own steps, into a folder."""

import sys
from dataclasses import replace
from math import tau
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from donut_export import Animation, Look, render
from donut_export.diagnosis.causes import CAUSES
from donut_export.diagnosis.model import Model, Winner
from donut_export.scenes import donut
from donut_export.scenes.table import SCENES
from donut_export.typeset.fonts import BUNDLED

PAGE, TEXT, FAINT, PINK, GOLD, BLUE = "#0d1117 #e6edf3 #4b5665 #ff66ab #f0aa42 #6fc8ff".split()
WIDTH, HEIGHT, FINE = 1600, 560, 2
CLASSIC = SCENES["classic"]
TURN = np.linspace(0, tau, 97)
FONT = ImageFont.truetype(BUNDLED, 28 * FINE, layout_engine=ImageFont.Layout.BASIC)


class Figure:
    """Its coordinates are the engine's, around an origin that can be moved."""

    def __init__(self, unit):
        self.image = Image.new("RGB", (WIDTH * FINE, HEIGHT * FINE), PAGE)
        self.pen, self.unit, self.origin = ImageDraw.Draw(self.image), unit, (0, 0)

    def at(self, x, y):
        return (self.origin[0] + self.unit * x) * FINE, (self.origin[1] + self.unit * y) * FINE

    def line(self, xs, ys, color=FAINT, width=2):
        self.pen.line(list(map(self.at, xs, ys)), color, width * FINE, joint="curve")

    def dot(self, x, y, color):
        self.pen.circle(self.at(x, y), 8 * FINE, color)

    def arrow(self, start, way, color, width=3):
        tip, back = start + way, -way / abs(way) * 16 / self.unit
        path = np.array([start, tip, tip + back * (1 + 0.5j), tip, tip + back * (1 - 0.5j)])
        self.line(path.real, path.imag, color, width)

    def label(self, x, y, text, color=TEXT):
        self.pen.text(self.at(x, y), text, color, FONT, anchor="mm")

    def wires(self, a, b, rings=24):
        """The torus, as the circles that its sweep passes through."""
        for phi in np.linspace(0, tau, rings, endpoint=False):
            self.line(*seen(TURN, [phi], a, b))
        self.line(*seen([tau / 2], TURN, a, b))
        self.line(*seen([0], TURN, a, b), GOLD, 3)
        self.line(*seen(TURN, [0], a, b), PINK, 5)


def seen(thetas, phis, a, b):
    points, _ = donut.surface(CLASSIC.torus, np.array(thetas, float), np.array(phis, float))
    return donut.rotate(points, np.float64(a), np.float64(b))[:2]


def surface():
    figure = Figure(unit=105)
    figure.origin = 200, 280
    figure.line([0, 0], [-2, 2])
    figure.label(0, -2.3, "z axis")
    figure.line(2 + np.cos(TURN), np.sin(TURN), PINK, 5)
    figure.line([0, 2], [0, 0], BLUE, 3)
    figure.line([2, 3], [0, 0])
    figure.line([2, 2 + np.cos(0.9)], [0, -np.sin(0.9)], TEXT, 3)
    figure.dot(2 + np.cos(0.9), -np.sin(0.9), TEXT)
    figure.label(0.5, 0.25, "ring", BLUE)
    figure.label(1.85, -0.5, "tube")
    figure.label(2.45, -0.2, "θ", PINK)
    figure.arrow(3.6 + 0j, 1 + 0j, TEXT)
    figure.origin = 1150, 280
    figure.wires(-1.05, 0, rings=36)
    figure.label(0, 2.25, "φ sweeps the circle round the axis", GOLD)
    return figure.image


def rotation():
    figure = Figure(unit=72)
    poses = (0, 0, "at rest"), (1, 0, "a = 1: about x"), (1, 0.6, "then b = 0.6: about z")
    for place, (a, b, caption) in enumerate(poses):
        figure.origin = 270 + 530 * place, 250
        figure.wires(a, b)
        figure.label(0, 3.7, caption)
    return figure.image


def projection():
    figure = Figure(unit=160)
    figure.origin = 130, 470
    figure.line([0, 8.6], [0, 0])
    figure.line([2.5, 2.5], [0.2, -2.4], BLUE, 4)
    figure.label(2.5, -2.6, "screen", BLUE)
    for depth, color in (7.5, PINK), (4.5, GOLD):
        figure.line([0, depth], [0, -2.2], color)
        figure.arrow(depth + 0j, -2.2j, color, 5)
        figure.dot(2.5, -2.2 * 2.5 / depth, color)
        figure.label(depth + 0.2, -1.1, "y", color)
    figure.dot(0, 0, TEXT)
    figure.label(-0.35, 0, "eye")
    figure.label(1.25, 0.25, "scale", BLUE)
    figure.label(7.5, 0.25, "z + distance", PINK)
    return figure.image


def side_by_side(frames, captions):
    figure = Figure(unit=1)
    for x, frame, caption in zip((430, 1170), frames, captions, strict=True):
        picture = frame.image(Look(crop=True, bold=True, font_size=19 * FINE))
        figure.image.paste(picture, (x * FINE - picture.width // 2, 15 * FINE))
        figure.label(x, 530, caption)
    return figure.image


def frames_of(*models):
    """Frame 25 of each, as the verdict of --check draws it."""
    points = (model.text(25, (80, 24)).astype("<u4") for model in models)
    return render(Animation(source=[frame.view("U1") for frame in points]))


def nearest():
    posed = Model(angles=(1.5, -0.2))
    frames = frames_of(replace(posed, winner=Winner.LAST), posed)
    return side_by_side(frames, ["the last point wins", "the nearest point wins"])


def mistake(cause):
    posed = Model(angles=(-0.2, 0))
    frames = frames_of(replace(posed, **cause.example), posed)
    wrong, right = (frame.image(Look(crop=True, bold=True, font_size=9)) for frame in frames)
    picture = Image.new("RGB", (2 * wrong.width + 30, wrong.height + 10), PAGE)
    picture.paste(wrong, (10, 5))
    picture.paste(right, (wrong.width + 20, 5))
    return picture


def luminance():
    figure = Figure(unit=140)
    figure.origin = 880, 280
    figure.line(np.cos(TURN), np.sin(TURN), PINK, 5)
    for angle in np.arange(16) * tau / 16 + 0.02:
        normal = np.exp(1j * angle)  # Its real part is z, and its imaginary part y.
        brightness = donut.luminance((0, normal.imag, normal.real), *np.zeros(2), CLASSIC.light)
        figure.arrow(normal, 0.42 * normal, GOLD if brightness > 0.01 else FAINT)
        character = donut.RAMP[donut.place_in_ramp(np.array(brightness), len(donut.RAMP))]
        figure.label(1.7 * normal.real, 1.7 * normal.imag, character)
    figure.label(0, 0, "the tube", PINK)
    figure.arrow(-2.3 - 0.4j, -1 - 1j, GOLD, 6)
    figure.label(-3.6, -1.65, "to the light", GOLD)
    figure.arrow(-3.2 + 0.6j, -1.2 + 0j, BLUE)
    figure.label(-3.8, 0.9, "to the eye", BLUE)
    return figure.image


folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for step in surface, rotation, projection, nearest, luminance:
    # The octree, Pillow's default, finds other colours on another platform.
    picture = step().reduce(FINE).quantize(64, Image.Quantize.MAXCOVERAGE)
    picture.save(folder / f"{step.__name__}.png")
for cause in CAUSES:
    if cause.advice:
        mistake(cause).quantize(16, Image.Quantize.MAXCOVERAGE).save(folder / f"{cause.name}.png")
