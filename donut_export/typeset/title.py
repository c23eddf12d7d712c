"""A title and a subtitle, as large as their room allows."""

import textwrap
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..errors import InputError
from ..geometry import Box, Pixels, Size
from ..themes import RGB
from . import fallback, fonts
from .colors import Colors, mixed
from .style import Style

LEADING = 1.25
CAPITAL_HEIGHT = 0.72
"""A capital letter is this share of the font size high."""
SUBTITLE_SHARE = 0.42
"""A subtitle's type is at most this share of its title's."""
TITLE_ROOM = 0.64
"""A title that has a subtitle takes at most this share of their height."""
ROW_WORTH, BROKEN_WORD_WORTH = 0.8, 0.4
"""Type counts as so many times its size for each row that it takes, and if it breaks a word."""
SMALLEST = 6
MEASURED_AT = 200
EMOJI_WIDTH = 1.2
"""An emoji is this many font sizes wide, as two cells are."""


class Span(NamedTuple):
    """A stretch of a line that is set in one font. Each colour emoji is a span of its own."""

    text: str
    font: Path
    left: int
    right: int

    @property
    def is_colored(self) -> bool:
        return bool(fonts.color_size(self.font))


class Line(NamedTuple):
    spans: tuple[Span, ...]
    size: int
    box: Box
    """It is measured from the title's own corner, until the layout has placed that."""
    ink: RGB

    @property
    def baseline(self) -> int:
        """How far below the top of its box the letters stand."""
        return round(self.size * (LEADING + CAPITAL_HEIGHT) / 2)

    def coverage(self) -> Pixels:
        image = Image.new("L", self.box.size)
        for span in self.spans:
            if not span.is_colored:
                face, place = _face(span.font, self.size, span.text), (span.left, self.baseline)
                ImageDraw.Draw(image).text(place, span.text, 255, face, anchor="ls")
        return np.asarray(image)

    def picture(self) -> Pixels | None:
        """Its colour emoji in RGBA, if it has any."""
        emoji = [span for span in self.spans if span.is_colored]
        image = Image.new("RGBA", self.box.size)
        for span in emoji:
            room = span.right - span.left, image.height
            image.paste(fallback.in_color(span.text, span.font, room), (span.left, 0))
        return np.asarray(image) if emoji else None


def is_right_to_left(text: str) -> bool:
    strong = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def set_title(
    style: Style, colors: Colors, room: Size, largest: float, *, centred: bool
) -> list[Line]:
    """The lines, one under another, in a block that fits the room."""
    regular, (width, height) = fonts.find(style.font), room
    ink, lines = colors.gradient[-1], list[Line]()
    if style.title:
        bold = fonts.bold_of(regular) or regular
        is_as_full = all(fonts.has(bold, c) for c in style.title if fonts.has(regular, c))
        share = TITLE_ROOM if style.subtitle else 1
        font = bold if is_as_full else regular
        lines = _fitted("--title", style.title, font, (width, int(height * share)), largest, ink, 0)
        largest = lines[0].size
    if style.subtitle:
        top = lines[-1].box.bottom + lines[-1].size // 8 if lines else 0
        largest = max(largest * SUBTITLE_SHARE, SMALLEST)
        muted = mixed(ink, colors.page, 0.25)
        lines += _fitted(
            "--subtitle", style.subtitle, regular, (width, height - top), largest, muted, top
        )
    if not centred:
        return lines
    widest = max(line.box.right for line in lines)
    return [line._replace(box=line.box.moved((widest - line.box.right) // 2, 0)) for line in lines]


def _fitted(
    option: str, text: str, font: Path, room: Size, largest: float, ink: RGB, top: int
) -> list[Line]:
    """It wraps where that makes it much larger, and breaks a word only as a last resort."""
    font_of = fallback.fonts_for(_characters(text.replace("\n", " ")), font, option)

    @cache
    def measure(row: str) -> float:
        return _spans(row, font_of, MEASURED_AT)[1]

    def size_of(rows: tuple[str, ...]) -> float:
        ems = max(map(measure, rows)) / MEASURED_AT + 0.1
        return min(largest, room[0] / ems, room[1] / len(rows) / LEADING)

    def merit(rows: tuple[str, ...]) -> tuple[float, float, int]:
        whole_words = " ".join(rows).replace("- ", "-").split() == text.replace("- ", "-").split()
        worth = size_of(rows) * ROW_WORTH ** len(rows) * (1 if whole_words else BROKEN_WORD_WORTH)
        return min(size_of(rows), 2 * SMALLEST), worth, -max(map(len, rows))

    wrappings = {
        tuple(row for part in text.splitlines() for row in _wrapped(part, columns))
        for columns in range(1, len(text) + 1)
    }
    rows = max(sorted(wrappings), key=merit)
    for size in range(int(size_of(rows)), SMALLEST - 1, -1):  # Hinting can widen it a little.
        spans, pitch = [_spans(row, font_of, size)[0] for row in rows], int(size * LEADING)
        widths = [row[-1].right for row in spans]
        if max(widths) <= room[0]:
            boxes = (Box(0, 0, w, pitch).moved(0, top + n * pitch) for n, w in enumerate(widths))
            return [Line(row, size, box, ink) for row, box in zip(spans, boxes, strict=True)]
    raise InputError(f"{option} is too long for this picture: shorten it, or enlarge the picture")


def _characters(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes  # Plain text needs none of its tables.

    return list(iter_graphemes(text))


def _wrapped(text: str, columns: int) -> list[str]:
    """A word may be broken between two characters, but not within one."""
    characters = _characters(text)
    stand_ins = {one: chr(0xF0000 + n) for n, one in enumerate(characters) if len(one) > 1}
    rows = textwrap.wrap("".join(stand_ins.get(one, one) for one in characters), columns)
    return [row.translate({ord(new): old for old, new in stand_ins.items()}) for row in rows]


def _spans(row: str, font_of: Mapping[str, Path], size: int) -> tuple[tuple[Span, ...], float]:
    """A row's spans from left to right, and how far they advance in all."""
    stretches = []
    for font, group in groupby(_characters(row), font_of.__getitem__):
        characters = list(group)
        texts = characters if fonts.color_size(font) else ["".join(characters)]
        stretches += [(text, font) for text in texts]
    spans, x = [], 0.0
    for text, font in stretches[::-1] if is_right_to_left(row) else stretches:
        advance = reach = size * EMOJI_WIDTH
        if not fonts.color_size(font):
            face = _face(font, size, text)
            advance, reach = face.getlength(text), face.getbbox(text)[2]
        spans.append(Span(text, font, round(x), round(x) + int(max(advance, reach)) + 1))
        x += advance
    return tuple(spans), x


def _face(font: Path, size: int, text: str) -> ImageFont.FreeTypeFont:
    """Only the scripts that must be joined, turned or stacked go through Raqm."""
    if any(unicodedata.bidirectional(c) in ("R", "AL", "NSM") for c in text):
        return fallback.open_shaper(font, size, "a title in this script")
    return fallback.open_face(font, size)
