"""A frame's cells as SVG text.

An embedded font can carry a colour for each character. So a gradient, where colour follows the
character, needs no markup at all, and a second such font serves a second material.

A browser picks a font of its own for an emoji, and may give a character of several code points
another width. Those are small pictures, so that they keep their looks and their cells.
"""

import base64
import html
import string
from collections import defaultdict
from typing import cast

import numpy as np
from PIL import Image

from ..geometry import Ints, Size
from ..legend import Codes, Half, rows_of, runs
from ..themes import RGB, to_hex
from ..typeset import fallback, shapes
from ..typeset.colors import Glyph, Shape
from ..typeset.page import Page
from ..typeset.tiles import Type
from .png import png_bytes
from .svg_font import cell_face

COLORED_FACES = 2
ANY = -1
"""The class of a blank cell, which looks the same in all."""
UNPAINTED = -1
RIGHT_HALF = "\uffff"
"""It keeps a row at one character to a cell, until the row is written."""
SHARP = 'shape-rendering="crispEdges"'
PICTURE_SCALE = 3
"""A picture has this many pixels for each of the page's, to stay sharp on a dense screen."""


class Cells:
    def __init__(self, page: Page) -> None:
        self._layout, self._type, self._glyphs = page.layout, cast(Type, page.tiles), page.glyphs
        self._style = page.style
        texts = list(map(self._text_of, page.glyphs))
        self._alphabet = np.array(texts)
        self._is_picture = np.array([self._needs_a_picture(g.shape) for g in page.glyphs])
        self._is_picture &= [glyph.shape.half is not Half.RIGHT for glyph in page.glyphs]

        inked = [None if text == " " else g for g, text in zip(page.glyphs, texts, strict=True)]
        inks = {(g.ink, shapes.opacity(g.character)) for g in inked if g}
        self._colored_faces = COLORED_FACES if len(inks) > 1 else 0
        self._faces: dict[str, dict[Shape, RGB | None]] = defaultdict(dict)
        rules = [glyph and self._rule_for(glyph) for glyph in inked]
        self._rules = list(dict.fromkeys(filter(None, rules)))
        places = {rule: place for place, rule in enumerate(self._rules)}
        self._classes = np.array([places[rule] if rule else ANY for rule in rules])

        # Backgrounds and lines are bands across a cell, each with a top and a height.
        bands = defaultdict[tuple[int, int], Ints](lambda: np.full(len(page.glyphs), UNPAINTED))
        for code, glyph in enumerate(page.glyphs):
            if glyph.background:
                bands[0, self._layout.cell[1]][code] = int.from_bytes(glyph.background)
            for top in self._type.lines(glyph.shape):
                bands[top, self._type.stroke][code] = int.from_bytes(glyph.ink)
        self._bands = sorted(bands.items())

    def rules(self) -> str:
        """`--check` compares these word for word, so any change fails every SVG that is kept."""
        faces = (cell_face(family, self._type, inks) for family, inks in self._faces.items())
        usual = self._rules[0] if self._rules else ""
        return (
            f"{''.join(faces)}text{{white-space:pre;text-rendering:geometricPrecision}}\n"
            f"#frames{{font-size:{self._type.size}px;{usual}}}\n"
            "#frames text{unicode-bidi:bidi-override}\n"
            "#frames rect{fill-opacity:1;shape-rendering:crispEdges}\n"
            + "".join(f".{_name(place)}{{{rule}}}\n" for place, rule in enumerate(self._rules))
        )

    def definitions(self) -> str:
        """The pictures that the frames use."""
        if not self._is_picture.any():
            return ""
        large = Type(self._style, PICTURE_SCALE * self._type.size)
        large.font_of, images = self._type.font_of, []
        for code in np.flatnonzero(self._is_picture).tolist():
            shape, ink, _ = self._glyphs[code]
            picture, (width, height) = large.drawn(shape), self._layout.cell
            if picture.mode == "L":
                picture, coverage = Image.new("RGB", picture.size, ink), picture
                picture.putalpha(coverage)
            size = 2 * width if shape.half else width, height
            images.append(image(picture, size, shape.character, f'id="p{code}"'))
        return f"<defs>{''.join(images)}</defs>\n"

    def markup(self, codes: Codes) -> str:
        codes = codes[self._layout.cells.slices]
        width, height = self._layout.cell
        parts = [self._band(colors[codes], *place) for place, colors in self._bands]
        for y, text in enumerate(rows_of(self._alphabet.take(codes))):
            if inked := text.strip(" "):
                left = text.index(inked[0])
                rest = self._spans(inked, codes[y, left : left + len(inked)])
                parts.append(
                    f'<text x="{left * width}" y="{y * height + self._type.baseline}"{rest}</text>'
                )
        for y, x in np.argwhere(self._is_picture[codes]).tolist():
            parts.append(f'<use href="#p{codes[y, x]}" x="{x * width}" y="{y * height}"/>')
        return "".join(parts).replace(RIGHT_HALF, "")

    def _needs_a_picture(self, shape: Shape) -> bool:
        character = shape.character
        is_wide_emoji = bool(shape.half) and fallback.is_emoji(character)
        return len(character) > 1 or is_wide_emoji or self._type.is_colored(character)

    def _text_of(self, glyph: Glyph) -> str:
        if self._needs_a_picture(glyph.shape):
            return " "
        return RIGHT_HALF if glyph.shape.half is Half.RIGHT else glyph.character

    def _rule_for(self, glyph: Glyph) -> str:
        """It also puts the glyph in the face that the rule names."""
        character, half, bold, italic, *_ = glyph.shape
        shape, style = Shape(character, min(half, Half.LEFT), bold, italic), bold + 2 * italic
        for place in range(self._colored_faces):
            if self._faces[family := f"f{style}{place}"].setdefault(shape, glyph.ink) == glyph.ink:
                return f"font-family:{family},monospace;fill:{to_hex(self._glyphs[-1].ink)}"
        self._faces[family := f"f{style}{self._colored_faces}"][shape] = None
        fill = f"fill:{to_hex(glyph.ink)};fill-opacity:{shapes.opacity(character):g}"
        return f"font-family:{family},monospace;{fill}"

    def _spans(self, text: str, codes: Codes) -> str:
        """The rest of a row's opening tag, which gets its most common class, and then its text."""
        if not self._rules[1:]:
            return ">" + html.escape(text, quote=False)
        classes = self._classes[codes]
        # A blank joins the span before it.
        classes = classes[np.maximum.accumulate(np.arange(len(classes)) * (classes != ANY))]
        usual, start = int(np.bincount(classes).argmax()), 0
        spans = [f' class="{_name(usual)}">' if usual else ">"]
        for place, length in runs(classes):
            part, start = html.escape(text[start : start + length], quote=False), start + length
            spans.append(
                part if place == usual else f'<tspan class="{_name(place)}">{part}</tspan>'
            )
        return "".join(spans)

    def _band(self, colors: Ints, top: int, thickness: int) -> str:
        """One thick stroke for each colour, which is far shorter than a rectangle for each run."""
        width, height = self._layout.cell
        strokes = defaultdict[int, str](str)
        for row, cells in enumerate(colors):
            x, y = 0, f"{row * height + top + thickness / 2:g}"
            for color, count in runs(cells):
                strokes[color] += f"M{x} {y}h{count * width}"
                x += count * width
        return "".join(
            f'<path stroke="#{color:06x}" stroke-width="{thickness}" {SHARP} d="{path}"/>'
            for color, path in strokes.items()
            if color != UNPAINTED
        )


def image(picture: Image.Image, size: Size, text: str, attributes: str) -> str:
    """An element that shows a picture of some text."""
    data = base64.b64encode(png_bytes(picture)).decode()
    return (
        f'<image {attributes} width="{size[0]}" height="{size[1]}" '
        f'href="data:image/png;base64,{data}"><desc>{html.escape(text)}</desc></image>\n'
    )


def _name(place: int) -> str:
    """A class's name. There may be dozens in a row, so every letter counts."""
    return string.ascii_lowercase[place % 26] + str(place // 26 or "")
