"""The fonts that an SVG carries, each as a CSS rule.

That of the cells is rebuilt from the outlines, so that every advance is exactly its cells, shapes
fill their cell as they do in the other formats, and no ligature is left to join two cells.
"""

import base64
import io
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, TTLibError

from ..errors import InputError
from ..geometry import Pixels
from ..legend import runs
from ..themes import RGB
from ..typeset import shapes
from ..typeset.colors import Shape
from ..typeset.tiles import SLANT, Type

ABOUT_UNITS_PER_EM = 2048
COPYRIGHT, LICENCE = 0, 13  # Records of the name table.


def cell_face(family: str, type: Type, inks: Mapping[Shape, RGB | None]) -> str:
    """A font of these characters. One that is given an ink is always drawn in that."""
    per_pixel = max(1, ABOUT_UNITS_PER_EM // type.size)
    (width, height), ascent = (side * per_pixel for side in type.cell), type.baseline * per_pixel
    with ExitStack() as files:
        opened = cache(lambda path: files.enter_context(_opened(path)))

        def glyph(shape: Shape) -> Any:
            pen, character = TTGlyphPen(None), shape.character
            if shapes.has(character):
                in_pixels = TransformPen(pen, (per_pixel, 0, 0, -per_pixel, 0, ascent))
                _trace(shapes.coverage(character, type.cell) > 127, in_pixels)
            elif not character.isspace():
                face, strikes = type.strikes(shape)
                font = opened(Path(os.fsdecode(face.path)))  # type: ignore[arg-type]
                scale = face.size * per_pixel / font["head"].unitsPerEm
                outline = DecomposingRecordingPen(outlines := font.getGlyphSet())
                outlines[font.getBestCmap()[ord(character)]].draw(outline)
                for x in strikes:
                    slant = SLANT if shape.italic else 0
                    left = (x - slant * (type.baseline - type.middle)) * per_pixel
                    placed = scale, 0, slant * scale, scale, left, 0
                    outline.replay(TransformPen(Cu2QuPen(pen, max_err=1), placed))
            return pen.glyph()

        names = {shape: f"u{ord(shape.character):04X}" for shape in sorted([*inks, Shape(" ")])}
        glyphs = {".notdef": glyph(Shape(" "))} | {name: glyph(one) for one, name in names.items()}
        original = opened(type.path)
        head, record = original["head"], original["name"].getDebugName

    builder = FontBuilder(type.size * per_pixel)
    builder.updateHead(created=head.created, modified=head.modified)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(shape.character): name for shape, name in names.items()})
    builder.setupGlyf(glyphs)
    wide = {name for shape, name in names.items() if shape.half}
    builder.setupHorizontalMetrics(
        {name: (2 * width if name in wide else width, one.xMin) for name, one in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=ascent - height)
    notices = {"copyright": record(COPYRIGHT) or "", "licenseDescription": record(LICENCE) or ""}
    builder.setupNameTable({"familyName": "donut", "styleName": "Regular", **notices}, mac=False)
    builder.setupOS2()
    builder.setupPost(keepGlyphNames=False)
    if colored := {shape: ink for shape, ink in inks.items() if ink}:
        builder.setupCOLR({names[c]: [(names[c], n)] for n, c in enumerate(colored)}, version=0)
        builder.setupCPAL(
            [[(*(v / 255 for v in ink), shapes.opacity(c.character)) for c, ink in colored.items()]]
        )
    return _rule(family, builder.font)


def title_face(family: str, path: Path, text: str) -> str:
    """A plain subset, which keeps what a script needs to be shaped."""
    from fontTools import subset  # It takes as long to load as a whole SVG does to write.

    options = subset.Options(hinting=False, name_IDs=[*range(7), LICENCE])
    options.drop_tables += ["FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    with _opened(path) as font:
        subsetter.subset(font)
        return _rule(family, font)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with path.open("rb") as file:
            yield TTFont(file, fontNumber=0, lazy=True, recalcTimestamp=False)
    except (TTLibError, ImportError) as error:  # WOFF2 needs a module that we do not install.
        raise InputError(f"cannot embed the font {path.name} in an SVG: {error}") from None


def _trace(mask: Pixels, pen: Any) -> None:
    """Draw a mask as rectangles: each run of a row, down all the rows that are like it."""
    top = 0
    for row, alike in groupby(mask, key=lambda row: list(runs(row))):
        left, bottom = 0, top + len(list(alike))
        for inked, length in row:
            if inked:
                pen.moveTo((left, top))
                for corner in (left + length, top), (left + length, bottom), (left, bottom):
                    pen.lineTo(corner)
                pen.closePath()
            left += length
        top = bottom


def _rule(family: str, font: Any) -> str:
    font.flavor, woff = "woff", io.BytesIO()
    font.save(woff)
    data = base64.b64encode(woff.getvalue()).decode()
    source = f"url(data:font/woff;base64,{data})"
    return f"@font-face{{font-family:{family};font-display:swap;src:{source}}}\n"
