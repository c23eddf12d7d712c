"""A title and a subtitle, as large as their room allows."""

import textwrap
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont, features

from ..errors import InputError
from ..geometry import Box, Pixels, Size
from ..legend import RGB
from . import fonts
from .colors import mixed
from .style import Style

LEADING = 1.25
SUBTITLE_SHARE = 0.42
SMALLEST = 6
MEASURED_AT = 200


class Line(NamedTuple):
    text: str
    font: Path
    size: int
    box: Box
    """Within the whole block, until the layout has placed that."""
    ink: RGB

    @property
    def baseline(self) -> int:
        """From the top of its box."""
        return round(self.size * (LEADING + 0.72) / 2)

    @property
    def right_to_left(self) -> bool:
        strong = (
            way for way in map(unicodedata.bidirectional, self.text) if way in ("L", "R", "AL")
        )
        return next(strong, "L") != "L"

    def coverage(self) -> Pixels:
        image = Image.new("L", self.box.size)
        face = _face(self.font, self.size, self.text)
        ImageDraw.Draw(image).text((0, self.baseline), self.text, 255, face, anchor="ls")
        return np.asarray(image)


def set_title(style: Style, room: Size, largest: float, *, centred: bool) -> list[Line]:
    """The lines, one under another, in a block that fits the room."""
    regular, (width, height) = fonts.find(style.font), room
    ink, lines = style.colors.gradient[-1], list[Line]()
    if style.title:
        bold = fonts.bold_of(regular) or regular
        has_all = not _missing(bold, style.title)
        share = 0.64 if style.subtitle else 1
        font = bold if has_all else regular
        lines = _fitted("--title", style.title, font, (width, int(height * share)), largest, ink, 0)
        largest = lines[0].size
    if style.subtitle:
        top = lines[-1].box.bottom + lines[-1].size // 8 if lines else 0
        largest, muted = (
            max(largest * SUBTITLE_SHARE, SMALLEST),
            mixed(ink, style.colors.page, 0.25),
        )
        lines += _fitted(
            "--subtitle", style.subtitle, regular, (width, height - top), largest, muted, top
        )
    widest = max(line.box.right for line in lines)
    return [
        line._replace(box=line.box.moved((widest - line.box.right) // 2 * centred, 0))
        for line in lines
    ]


def _fitted(
    option: str, text: str, font: Path, room: Size, largest: float, ink: RGB, top: int
) -> list[Line]:
    """It wraps where that makes it much larger, and breaks a word only as a last resort."""
    if missing := _missing(font, text):
        raise fonts.no_glyph(font, missing, option)
    measure = _face(font, MEASURED_AT, text).getlength

    def size_of(rows: tuple[str, ...]) -> float:
        ems = max(map(measure, rows)) / MEASURED_AT + 0.1
        return min(largest, room[0] / ems, room[1] / len(rows) / LEADING)

    def merit(rows: tuple[str, ...]) -> tuple[float, float, int]:
        whole_words = " ".join(rows).replace("- ", "-").split() == text.replace("- ", "-").split()
        worth = size_of(rows) * 0.8 ** len(rows) * (1 if whole_words else 0.4)
        return min(size_of(rows), 2 * SMALLEST), worth, -max(map(len, rows))

    wrappings = {
        tuple(row for part in text.splitlines() for row in textwrap.wrap(part, columns))
        for columns in range(1, len(text) + 1)
    }
    rows = max(sorted(wrappings), key=merit)
    for size in range(int(size_of(rows)), SMALLEST - 1, -1):  # Hinting can widen it a little.
        face, pitch = _face(font, size, text), int(size * LEADING)
        widths = [int(max(face.getlength(row), face.getbbox(row)[2])) + 1 for row in rows]
        if max(widths) <= room[0]:
            boxes = (Box(0, 0, w, pitch).moved(0, top + n * pitch) for n, w in enumerate(widths))
            return [Line(row, font, size, box, ink) for row, box in zip(rows, boxes, strict=True)]
    raise InputError(f"{option} is too long for this picture: shorten it, or enlarge the picture")


def _missing(font: Path, text: str) -> str | None:
    face = fonts.open_face(font, SMALLEST)
    drawn = (c for c in dict.fromkeys(text) if unicodedata.category(c) != "Cf")
    return next((character for character in drawn if fonts.lacks(face, character)), None)


def _face(font: Path, size: int, text: str) -> ImageFont.FreeTypeFont:
    """Only the scripts that must be joined, turned or stacked go through Raqm."""
    if not any(unicodedata.bidirectional(c) in ("R", "AL", "NSM") for c in text):
        return fonts.open_face(font, size)
    if not features.check("raqm"):
        raise InputError(
            "a title in this script needs the FriBiDi library, which Pillow cannot find"
        )
    return fonts.open_face(font, size, ImageFont.Layout.RAQM)
