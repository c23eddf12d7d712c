"""Characters that the chosen font lacks: which font has each, and fitting it to its cells."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from ..errors import InputError
from ..geometry import Size
from ..legend import spelled_out
from . import fonts

FLAG_LETTERS = range(0x1F1E6, 0x1F200)
EMOJI_BLOCKS = range(0x2300, 0x2C00), range(0x1F000, 0x1FB00)

open_face = lru_cache(maxsize=16)(fonts.open_face)
open_shaper = lru_cache(maxsize=16)(fonts.open_shaper)


def is_emoji(character: str) -> bool:
    """Whether a terminal would draw it in colour."""
    first = character[0]
    if any(ord(first) in block for block in EMOJI_BLOCKS) and fonts.AS_TEXT not in character:
        # Python calls a character that is newer than its own tables full-width.
        is_wide = unicodedata.east_asian_width(first) in ("W", "F")
        if is_wide or len(character) > 1 or ord(first) in FLAG_LETTERS:
            return True
    return fonts.AS_EMOJI in character


def fonts_for(characters: Iterable[str], chosen: Path, origin: str) -> dict[str, Path]:
    """The chosen font, the bundled one or an installed one. An emoji prefers one in colour."""
    found: dict[str, Path] = {}
    used: dict[bool, list[Path]] = {False: [chosen, fonts.BUNDLED], True: []}
    for character in dict.fromkeys(characters):
        emoji = is_emoji(character)
        # One that is in use is asked first, which is quick and keeps a script in one style.
        candidates = _in_turn(used[emoji], emoji, chosen)
        font = next((one for one in candidates if fonts.has(one, character)), None)
        if not font:
            kind = (
                "a colour emoji font, such as fonts-noto-color-emoji"
                if emoji
                else "one that has it, such as fonts-noto-cjk or fonts-noto"
            )
            raise InputError(
                f"no font has {spelled_out(character)}, which is in {origin}: install {kind}"
            )
        found[character] = font
        if font not in used[emoji] and bool(fonts.color_size(font)) == emoji:
            used[emoji].append(font)
    return found


def _in_turn(used: list[Path], emoji: bool, chosen: Path) -> Iterator[Path]:
    yield from used
    installed = [path for _, _, path in fonts.installed()]
    every = [chosen, fonts.BUNDLED, *installed]
    yield from sorted(every, key=lambda path: bool(fonts.color_size(path)) != emoji)


def placed(character: str, font: Path, size: int, width: int) -> tuple[FreeTypeFont, int]:
    """The face in which it is no wider than its cells, and the left edge that centres it."""
    face = _face_for(character, font, size)
    left, _, right, _ = face.getbbox(_as_drawn(character))
    if right - left > width:
        face = _face_for(character, font, max(1, int(size * width / (right - left))))
        left, _, right, _ = face.getbbox(_as_drawn(character))
    return face, int(width - right - left) // 2


def in_ink(character: str, font: Path, size: int, room: Size, baseline: int) -> Image.Image:
    """Its coverage of the room."""
    # A monospace font has its marks in the same cell as their letter, so they need no shaping.
    base, *marks = list(fonts.visible_points(character))
    face = open_face(font, size)
    is_overstruck = marks and all(face.getlength(mark) == face.getlength(base) for mark in marks)
    face, x = placed(base if is_overstruck else character, font, size, room[0])
    image = Image.new("L", room)
    for text in (base, *marks) if is_overstruck else [_as_drawn(character)]:
        ImageDraw.Draw(image).text((x, baseline), text, 255, face, anchor="ls")
    return image


def in_color(character: str, font: Path, room: Size) -> Image.Image:
    """The character in RGBA, as large as fits, in the middle of the room."""
    face, text = _face_for(character, font, fonts.color_size(font) or 0), _as_drawn(character)
    left, top, right, bottom = map(int, face.getbbox(text))
    large = Image.new("RGBA", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(large).text((-left, -top), text, font=face, embedded_color=True)
    scale = min(room[0] / large.width, room[1] / large.height)
    width, height = (max(1, round(side * scale)) for side in large.size)
    image = Image.new("RGBA", room)
    small = large.resize((width, height), Image.Resampling.LANCZOS)
    image.paste(small, ((room[0] - width) // 2, (room[1] - height) // 2))
    return image


def _as_drawn(character: str) -> str:
    points = fonts.visible_points(character)
    return points if len(points) == 1 else character


def _face_for(character: str, font: Path, size: int) -> FreeTypeFont:
    if len(_as_drawn(character)) == 1:
        return open_face(font, size)
    return open_shaper(font, size, "a character of several parts")
