"""Comparing SVG, element by element, with each embedded font read for its glyphs."""

import base64
import hashlib
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import IO, TypeAlias
from xml.etree import ElementTree

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont

from ..errors import InputError
from ..formats.job import Job
from ..formats.svg import REPAINT
from ..formats.svg_cells import Cells
from ..legend import Codes
from .compare_files import Comparison
from .playback import playback
from .report import Tally

EMBEDDED_FONT = re.compile(r"(?<=src:url\()data:font/woff;base64,([^)]*)")
TIMING_RULES = re.compile(r"@keyframes k\d+\{.*\n|(?<=k0 )[\d.]+s|(?<=iteration-count:\d)[\d.]+")
RUNNING_TIME = re.compile(r"animation:k0 ([\d.]+)s")
TURN = re.compile(r"animation-delay:(-?\d+\.?\d*(?:e-?\d+)?)s(;animation-name:k\d+)?")
NAMESPACE = "http://www.w3.org/2000/svg"
FRAME = f"{{{NAMESPACE}}}g"

Item: TypeAlias = tuple[str, dict[str, str], list[str]]
"""An element's tag, its attributes and its texts."""
FRAME_START: Item = FRAME, {}, []


def comparison(job: Job, tally: Tally) -> Comparison:
    def compare(first: int, fresh: Path, path: Path) -> None:
        tally.compared += len(job.shown)
        with fresh.open("rb") as our_file, path.open("rb") as their_file:
            ours, theirs = _items(our_file), _items(their_file)
            if job.clip.leeway:
                ours = (_untimed(item) for item in _around_frames(ours, lambda *_: None))
                theirs = _followed(theirs, job, tally)
            for our_item, their_item in zip_longest(ours, theirs):
                if our_item != their_item:
                    tag = (their_item or our_item)[0].rpartition("}")[2]
                    tally.fault(f"it differs, first in a <{tag}>")
                    return

    return compare


def _followed(items: Iterable[Item], job: Job, tally: Tally) -> Iterator[Item]:
    """All but the frames and their timing. The frames are followed through a program's."""
    player, cells, seconds = playback(job), Cells(job.page), float(job.shown.seconds)

    waiting: list[list[Item]] = []

    def due(codes: Codes) -> list[Item]:
        group = f'<g xmlns="{NAMESPACE}">{cells.markup(codes)}</g>'
        return list(_items(io.BytesIO(group.encode())))

    def follow(frame: list[Item], end: float) -> None:
        shown = player.next(end, lambda codes: due(codes) != frame)
        if shown and due(shown[1]) != frame:
            tally.fault("its frames are not the program's")

    def on_frame(frame: list[Item], start: float) -> None:
        """A frame ends when the next one starts, so each waits for that."""
        if waiting:
            follow(waiting.pop(), start)
        waiting.append(frame)

    for item in _around_frames(items, on_frame):
        if item[0].endswith("}style") and (match := RUNNING_TIME.search("".join(item[2]))):
            seconds = float(match[1])
        yield _untimed(item)
    if waiting:
        follow(waiting.pop(), seconds)
    player.judge(tally)


def _around_frames(
    items: Iterable[Item], on_frame: Callable[[list[Item], float], None]
) -> Iterator[Item]:
    """The items that are no part of a frame. Each frame's go to `on_frame`, with its start."""
    frame: list[Item] | None = None
    for item in items:
        tag, attributes, texts = item
        if item is FRAME_START:
            frame = [item]
        elif frame is None:
            yield item
        elif tag == FRAME:
            turn = TURN.search(attributes.get("style", ""))
            if style := TURN.sub("", attributes.pop("style", "")):
                attributes["style"] = style
            on_frame([*frame, (tag, attributes, texts)], float(turn[1]) if turn else 0)
            frame = None
        else:
            frame.append(item)


def _untimed(item: Item) -> Item:
    tag, attributes, texts = item
    return tag, attributes, [TIMING_RULES.sub("", text) for text in texts]


def _items(file: IO[bytes]) -> Iterator[Item]:
    """Each element as it ends, less what another library might write another way."""
    try:
        for event, element in ElementTree.iterparse(file, ["start", "end", "pi"]):
            if event == "start":
                if element.tag == FRAME:
                    yield FRAME_START
                continue
            texts = [element.text or "", *(child.tail or "" for child in element)]
            tag = element.tag if isinstance(element.tag, str) else f"?{texts[0]}?"
            if tag.endswith("}style"):
                texts = [EMBEDDED_FONT.sub(_glyphs, text.replace(REPAINT, "")) for text in texts]
            if not tag.endswith(("}text", "}tspan")):
                texts = [text.strip() for text in texts if text.strip()]
            yield tag, dict(element.attrib), texts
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
