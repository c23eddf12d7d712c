"""Comparing SVG, element by element, with each embedded font read for its glyphs."""

import base64
import hashlib
import io
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from xml.etree import ElementTree

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont

from ..errors import InputError
from ..formats.job import Job
from .files import Comparison
from .report import Tally

EMBEDDED_FONT = re.compile(r"(?<=src:url\()data:font/woff;base64,([^)]*)")


def comparison(job: Job, tally: Tally) -> Comparison:
    def compare(first: int, fresh: Path, path: Path) -> None:
        tally.compared += len(job.shown)
        for ours, theirs in zip_longest(_elements(fresh), _elements(path)):
            if ours != theirs:
                tag = (ours or theirs)[0].rpartition("}")[2]
                tally.fault(f"it differs, first in a <{tag}>")
                return

    return compare


def _elements(path: Path) -> Iterator[tuple[str, dict[str, str], list[str]]]:
    """Each one as it ends, less what another library might write another way."""
    try:
        with path.open("rb") as file:
            for _, element in ElementTree.iterparse(file):
                texts = [element.text or "", *(child.tail or "" for child in element)]
                if element.tag.endswith("}style"):
                    texts = [EMBEDDED_FONT.sub(_glyphs, text) for text in texts]
                if not element.tag.endswith(("}text", "}tspan")):
                    texts = [text.strip() for text in texts]
                yield element.tag, dict(element.attrib), texts
                del element[:]
    except Exception as error:  # Parsers meet bad bytes with every kind of exception.
        raise InputError(f"it is cut or corrupt, and cannot be read ({error})") from error


def _glyphs(embedded: re.Match[str]) -> str:
    font = TTFont(io.BytesIO(base64.b64decode(embedded[1])))
    outlines, digest = font.getGlyphSet(), hashlib.sha256()
    for character, name in sorted(font.getBestCmap().items()):
        outline = DecomposingRecordingPen(outlines)
        outlines[name].draw(outline)
        digest.update(repr((character, outlines[name].width, outline.value)).encode())
    digest.update(repr((font["head"].unitsPerEm, font["hhea"].ascent)).encode())
    for colors in filter(font.has_key, ["COLR", "CPAL"]):
        digest.update(font.getTableData(colors))
    return digest.hexdigest()
