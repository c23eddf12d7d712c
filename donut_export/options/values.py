"""Values as people type them: colours, paths, times, sizes and text."""

import math
import os
import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from functools import partial
from io import IOBase
from numbers import Integral, Real
from typing import Any

from .. import limits
from ..formats.table import FORMATS
from ..legend import is_control, is_narrow, precomposed, spelled_out
from ..paths import as_path
from ..themes import TRANSPARENT
from .kinds import Kind, choice, dimensions, expect, is_rgb, match_groups, whole, within

BYTES_PER_UNIT = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}
TIME_UNITS = {"h": 3600, "m(?:in)?": 60, "(?:s|sec)?": 1, "ms": 0.001}
RESOLUTIONS = {
    "480p": "854x480",
    "720p": "1280x720",
    "1080p": "1920x1080",
    "1440p": "2560x1440",
    "2160p": "3840x2160",
    "4k": "3840x2160",
    "8k": "7680x4320",
}
NUMBER = r"\d{1,15}+(?:\.\d*+)?+|\.\d++"


def path(metavar: str) -> Kind:
    return Kind(metavar, "a path", _path)


def _path(value: Any) -> str:
    expect(name := as_path(value))
    return str(name)


def _source(value: Any) -> Any:
    if isinstance(value, str | os.PathLike):
        expect("\n" not in str(value) or os.path.exists(_path(value)), "put frames in a list")
        return _path(value)
    expect(isinstance(value, Iterable) and not isinstance(value, bytes | Mapping | Set | IOBase))
    is_one_frame = getattr(value, "ndim", None) == 2 and value.dtype in ("U1", "S1")
    expect(not is_one_frame, "put one frame in a list")
    return value


def _format(value: Any) -> str:
    expect(isinstance(value, str))
    return str(choice("format", [name[1:] for name in FORMATS]).accept(value.removeprefix(".")))


def _flag(value: Any) -> bool:
    expect(isinstance(value, bool))
    return bool(value)


def _ramp(value: Any) -> str:
    expect(isinstance(value, str) and value)
    expect(len(value) <= limits.RAMP, f"that is past the limit of {limits.RAMP:,}")
    ramp = precomposed(value)
    for character in ramp:
        expect(is_narrow(character), f"{spelled_out(character)} does not fill exactly one cell")
    return ramp


def _color(value: Any) -> str:
    from PIL import ImageColor  # Text needs no Pillow.

    if is_rgb(value):
        return "#" + bytes(int(within(part, Integral, 0, 255)) for part in value).hex()
    expect(isinstance(value, str))
    name = re.sub(r"^(?=[0-9a-f]+$)", "#", value.strip().lower())
    try:
        red, green, blue, *alpha = ImageColor.getrgb(name)
    except (ValueError, OverflowError):
        raise ValueError from None
    expect(all(0 <= channel <= 255 for channel in (red, green, blue)))
    expect(alpha in ([], [255]), "a colour cannot be partly transparent")
    return f"#{red:02x}{green:02x}{blue:02x}"


def _background(value: Any) -> str:
    is_clear = isinstance(value, str) and value.strip().lower() == TRANSPARENT
    return TRANSPARENT if is_clear else _color(value)


def _title(value: Any) -> str:
    expect(isinstance(value, str))
    expect(len(value) <= limits.TITLE, f"that is past the limit of {limits.TITLE} characters")
    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFC", value).splitlines()]
    for character in "".join(lines):
        expect(not is_control(character), f"{character!a} is a control character")
    return "\n".join(filter(None, lines))


def _seconds(value: Any, least: float) -> float:
    expect(not isinstance(value, str) or value.strip())
    if isinstance(value, str) and ":" in value:
        hours, minutes, seconds = match_groups(
            r"(?:(\d{1,9}):)?(\d{1,9}):([0-5]\d(?:\.\d*)?)", value
        )
        value = 3600 * int(hours or 0) + 60 * int(minutes) + float(seconds)
    elif isinstance(value, str):
        parts = match_groups("".join(rf"(?:({NUMBER})\s*{unit})?\s*" for unit in TIME_UNITS), value)
        value = sum(
            float(part or 0) * each for part, each in zip(parts, TIME_UNITS.values(), strict=True)
        )
    return float(within(value, Real, least, limits.SECONDS))


def _rate(value: Any) -> float:
    if isinstance(value, str):
        count, seconds = match_groups(rf"({NUMBER})\s*(?:/\s*0*([1-9]\d{{0,8}})|fps)?", value)
        value = float(count) / int(seconds or 1)
    return float(within(value, Real, limits.SLOWEST_FPS, limits.FASTEST_FPS))


def _command(value: Any) -> tuple[str, ...]:
    try:
        words = shlex.split(value) if isinstance(value, str) else value
    except ValueError as error:
        raise ValueError(str(error).lower()) from None
    expect(isinstance(words, list | tuple) and words)
    expect(all(isinstance(word, str | os.PathLike) for word in words))
    words = tuple(map(os.fsdecode, words))
    expect(words[0] and "\0" not in "".join(words))
    return words


def _byte_count(value: Any) -> int:
    if isinstance(value, str):
        amount, unit = match_groups(rf"({NUMBER})\s*([kmg]i?|)b?", value)
        value = int(Decimal(amount) * BYTES_PER_UNIT[unit])
    return int(within(value, Integral, 1, math.inf))


FLAG = Kind("", "true or false", _flag, words=0)
OUTPUT = path("OUTPUT")
SOURCE = Kind("SOURCE", "a path, or in Python an iterable of frames", _source)
FORMAT = Kind("NAME", "the name of a format", _format)
GRID = dimensions("COLSxROWS", limits.COLUMNS, limits.ROWS, {})
RESOLUTION = dimensions("WxH", limits.PICTURE_SIDE, limits.PICTURE_SIDE, RESOLUTIONS)
A_TIME = f"a time such as 30, 2.5s or 1:30, up to {limits.SECONDS:,} seconds"
SECONDS = Kind("TIME", A_TIME, partial(_seconds, least=0.001), float)
PAUSE = Kind("TIME", A_TIME, partial(_seconds, least=0), float)
RATE = Kind("F", f"a number from {limits.SLOWEST_FPS} to {limits.FASTEST_FPS}", _rate, float)
TITLE = Kind("TEXT", "text", _title)
COMMAND = Kind("CMD", "a command", _command)
RAMP = Kind("CHARS", "single-width characters", _ramp)
COLOR = Kind("COLOR", "a CSS colour name, hex or RGB", _color)
BACKGROUND = Kind("COLOR", f"a CSS colour name, hex or {TRANSPARENT}", _background)
BYTE_COUNT = Kind("SIZE", "a size such as 500KB, 1.5MB or 1MiB", _byte_count)
TOLERANCE = whole("CELLS", 0, limits.COLUMNS * limits.ROWS)
