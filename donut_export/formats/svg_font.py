"""The subset of a font that an SVG carries.

It is rebuilt from the outlines, so that every advance is exactly one cell, blocks fill their
cell as they do in the other formats, and no ligature is left to join two cells.
"""

import io
import re
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, TTLibError

from ..errors import InputError
from ..typeset import shapes
from ..typeset.tiles import Type

ABOUT_UNITS_PER_EM = 2048
COPYRIGHT, FULL_NAME, LICENCE = 0, 4, 13  # Records of the name table.


def embed_font(font: Type, characters: str) -> tuple[str, bytes]:
    """A family name that is safe in CSS, and the font as WOFF."""
    try:
        with font.path.open("rb") as file:
            return _rebuild(TTFont(file, fontNumber=0, lazy=True), font, sorted(set(characters)))
    except (TTLibError, ImportError) as error:  # WOFF2 needs a module that we do not install.
        raise InputError(f"cannot embed the font {font.path.name} in an SVG: {error}") from None


def _rebuild(original: Any, font: Type, characters: list[str]) -> tuple[str, bytes]:
    per_pixel = max(1, ABOUT_UNITS_PER_EM // font.size)
    width, height = (side * per_pixel for side in font.cell)
    ascent = font.baseline * per_pixel
    scale = font.size * per_pixel / original["head"].unitsPerEm
    outlines, names = original.getGlyphSet(), original.getBestCmap()

    def glyph(character: str) -> Any:
        pen = TTGlyphPen(None)
        if character in shapes.BLOCKS:
            in_pixels = TransformPen(pen, (per_pixel, 0, 0, -per_pixel, 0, ascent))
            for left, top, right, bottom in shapes.rectangles(character, *font.cell):
                in_pixels.moveTo((left, top))
                for corner in (right, top), (right, bottom), (left, bottom):
                    in_pixels.lineTo(corner)
                in_pixels.closePath()
        elif not character.isspace():
            outline = DecomposingRecordingPen(outlines)
            outlines[names[ord(character)]].draw(outline)
            outline.replay(TransformPen(Cu2QuPen(pen, max_err=1), (scale, 0, 0, scale, 0, 0)))
        return pen.glyph()

    cmap = {ord(character): f"u{ord(character):04X}" for character in characters}
    glyphs = {".notdef": glyph(" ")} | {name: glyph(chr(code)) for code, name in cmap.items()}
    record = original["name"].getDebugName
    family = "donut-" + re.sub(r"[^A-Za-z0-9]", "", record(FULL_NAME) or "")

    builder = FontBuilder(font.size * per_pixel)
    builder.updateHead(created=original["head"].created, modified=original["head"].modified)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(cmap)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (width, shape.xMin) for name, shape in glyphs.items()})
    builder.setupHorizontalHeader(ascent=ascent, descent=ascent - height)
    builder.setupNameTable(
        {
            "familyName": "donut",
            "styleName": "Regular",
            "copyright": record(COPYRIGHT) or "",
            "licenseDescription": record(LICENCE) or "",
        },
        mac=False,
    )
    builder.setupOS2()
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor = "woff"
    woff = io.BytesIO()
    builder.save(woff)
    return family, woff.getvalue()
