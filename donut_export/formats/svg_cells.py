"""A frame's cells as SVG text.

An embedded font can carry a colour for each character. So a gradient, where colour follows the
character, needs no markup at all, and a second such font serves a second material.
"""

import html
import string
from collections import defaultdict
from itertools import groupby
from typing import cast

import numpy as np

from ..legend import RGB, Codes, rows_of, runs
from ..typeset import shapes
from ..typeset.colors import to_hex
from ..typeset.page import Page
from ..typeset.tiles import Type
from .svg_font import cell_face

COLORED_FACES = 2
ANY = -1
"""The class of a blank cell, which looks the same in all."""


class Cells:
    def __init__(self, page: Page) -> None:
        self._layout, self._type = page.layout, cast(Type, page.tiles)
        glyphs = page.glyphs
        self._alphabet = np.array([glyph.character for glyph in glyphs])

        inks = {(g.ink, shapes.opacity(g.character)) for g in glyphs if g.character != " "}
        colored = COLORED_FACES if len(inks) > 1 else 0
        self._faces: dict[tuple[bool, int], dict[str, RGB | None]] = defaultdict(dict)

        def rule(character: str, ink: RGB, bold: bool) -> str:
            for place in range(colored):
                if self._faces[bold, place].setdefault(character, ink) == ink:
                    return f"font-family:f{bold:d}{place},monospace;fill:{to_hex(glyphs[-1].ink)}"
            self._faces[bold, colored][character] = None
            fill = f"fill:{to_hex(ink)};fill-opacity:{shapes.opacity(character):g}"
            return f"font-family:f{bold:d}{colored},monospace;{fill}"

        rules = [None if g.character == " " else rule(g.character, g.ink, g.bold) for g in glyphs]
        self._rules = list(dict.fromkeys(filter(None, rules)))
        places = {rule: place for place, rule in enumerate(self._rules)}
        self._classes = np.array([places[rule] if rule else ANY for rule in rules])
        self._backgrounds = [glyph.background and to_hex(glyph.background) for glyph in glyphs]
        self._has_backgrounds = any(self._backgrounds)

    def rules(self) -> str:
        faces = (
            cell_face(f"f{bold:d}{place}", self._type, bold, inks | {" ": None})
            for (bold, place), inks in self._faces.items()
        )
        usual = self._rules[0] if self._rules else ""
        return (
            f"{''.join(faces)}text{{white-space:pre;text-rendering:geometricPrecision}}\n"
            f"#frames{{font-size:{self._type.size}px;{usual}}}\n"
            "#frames text{unicode-bidi:bidi-override}\n"
            "#frames rect{fill-opacity:1;shape-rendering:crispEdges}\n"
            + "".join(f".{_name(place)}{{{rule}}}\n" for place, rule in enumerate(self._rules))
        )

    def markup(self, codes: Codes) -> str:
        codes = codes[self._layout.cells.slices]
        (width, height), parts = self._layout.cell, []
        if self._has_backgrounds:
            parts = [self._rectangles(row, y * height) for y, row in enumerate(codes)]
        for y, text in enumerate(rows_of(self._alphabet.take(codes))):
            if inked := text.strip(" "):
                left = text.index(inked[0])
                rest = self._spans(inked, codes[y, left : left + len(inked)])
                parts.append(
                    f'<text x="{left * width}" y="{y * height + self._type.baseline}"{rest}</text>'
                )
        return "".join(parts)

    def _spans(self, text: str, codes: Codes) -> str:
        """From the end of the row's opening tag, which has its most common class."""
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

    def _rectangles(self, row: Codes, y: int) -> str:
        (width, height), rectangles, x = self._layout.cell, [], 0
        for fill, cells in groupby(self._backgrounds[code] for code in row.tolist()):
            length = len(list(cells)) * width
            if fill:
                rectangles.append(
                    f'<rect x="{x}" y="{y}" width="{length}" height="{height}" fill="{fill}"/>'
                )
            x += length
        return "".join(rectangles)


def _name(place: int) -> str:
    """Of a class. There may be dozens in a row, so a letter counts."""
    return string.ascii_lowercase[place % 26] + str(place // 26 or "")
