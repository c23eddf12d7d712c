"""The kinds of value that options take. The command, a config file and Python share them."""

import math
import os
import re
import shlex
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Set
from dataclasses import dataclass, replace
from decimal import Decimal
from io import IOBase
from numbers import Integral, Real
from typing import Any

from .. import limits
from ..errors import InputError, quoted, shortened, suggest
from ..formats.table import FORMATS
from ..geometry import Size
from ..legend import composed, unfit_for_a_cell
from ..paths import as_path
from ..typeset.themes import TRANSPARENT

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


class _Unfit(Exception):
    """Raised by a kind's `accept`, with a hint if it has one."""


@dataclass(frozen=True)
class Kind:
    metavar: str
    wanted: str
    """Completes the sentence "--option takes ..."."""
    accept: Callable[[Any], Any]
    """Returns the value in its one normal form."""
    from_word: Callable[[str], Any] = str
    words: int = 1
    """How many words follow the option on a command line."""
    repeats: bool = False

    def check(self, name: str, value: Any) -> Any:
        try:
            return self.accept(value)
        except _Unfit as unfit:
            parts = value[:4] if isinstance(value, tuple) and value else [value]
            shown = shortened(" ".join(map(quoted, parts)))
            message = f"{name} takes {self.wanted}, not {shown}"
            raise InputError(": ".join([message, *unfit.args])) from None


def _require(condition: object, *hint: str) -> None:
    if not condition:
        raise _Unfit(*hint)


def _within(value: Any, kind: type, low: float, high: float) -> Any:
    _require(isinstance(value, kind) and not isinstance(value, bool))
    _require(low <= value <= high)
    return value


def _several(value: Any, count: int) -> Any:
    _require(isinstance(value, list | tuple) and len(value) == count)
    return value


def whole(metavar: str, low: int, high: int) -> Kind:
    wanted = f"a whole number from {low:,} to {high:,}"
    return Kind(metavar, wanted, lambda value: int(_within(value, Integral, low, high)), int)


def number(metavar: str, low: float, high: float) -> Kind:
    wanted = f"a number from {low:g} to {high:g}"
    return Kind(metavar, wanted, lambda value: float(_within(value, Real, low, high)), float)


def pixels(low: int, high: int) -> Kind:
    kind = whole("PX", low, high)

    def accept(value: Any) -> Any:
        return kind.accept(
            int(*_match(r"(\d{1,9})\s*px", value)) if isinstance(value, str) else value
        )

    return replace(kind, accept=accept)


def vector(metavar: str, *, zero: bool) -> Kind:
    count, part = len(metavar.split()), number("", -1000, 1000)

    def accept(value: Any) -> tuple[float, ...]:
        parts = tuple(map(part.accept, _several(value, count)))
        _require(zero or any(parts), "that points nowhere")
        return parts

    return Kind(metavar, f"{count} numbers from -1000 to 1000", accept, float, words=count)


def dimensions(metavar: str, width: int, height: int, named: dict[str, str]) -> Kind:
    def accept(value: Any) -> Size:
        if isinstance(value, str):
            value = named.get(value.strip().lower(), value)
            value = [int(side) for side in _match(r"(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})", value)]
        across, down = _several(value, 2)
        return int(_within(across, Integral, 1, width)), int(_within(down, Integral, 1, height))

    return Kind(metavar, f"{metavar} from 1x1 to {width}x{height}", accept)


def choice(noun: str, names: Collection[str]) -> Kind:
    def accept(value: Any) -> str:
        _require(isinstance(value, str))
        if value.lower() not in names:
            raise _Unfit(suggest(value, names))
        return str(value.lower())

    return Kind("NAME", f"the name of a {noun}", accept)


def path(metavar: str) -> Kind:
    return Kind(metavar, "a path", _path)


def one_or_more(kind: Kind) -> Kind:
    def accept(value: Any) -> tuple[Any, ...]:
        values = value if isinstance(value, list | tuple) and not _is_rgb(value) else [value]
        _require(values)
        return tuple(map(kind.accept, values))

    return Kind(kind.metavar, kind.wanted, accept, repeats=True)


def one_or_two(kind: Kind) -> Kind:
    def accept(value: Any) -> Any:
        values = one_or_more(kind).accept(value)
        _require(len(values) <= 2, "a pair has two")
        return values if values[1:] else values[0]

    return Kind(kind.metavar, kind.wanted, accept, repeats=True)


def _is_rgb(value: Any) -> bool:
    is_triple = isinstance(value, list | tuple) and len(value) == 3
    return is_triple and all(isinstance(part, Integral) for part in value)


def _match(pattern: str, text: str) -> tuple[str, ...]:
    match = re.fullmatch(pattern, text.strip().lower())
    if not match:
        raise _Unfit
    return match.groups()


def _path(value: Any) -> str:
    _require(name := as_path(value))
    return str(name)


def _source(value: Any) -> Any:
    if isinstance(value, str | os.PathLike):
        _require("\n" not in str(value) or os.path.exists(_path(value)), "put frames in a list")
        return _path(value)
    _require(isinstance(value, Iterable) and not isinstance(value, bytes | Mapping | Set | IOBase))
    is_one_frame = getattr(value, "ndim", None) == 2 and value.dtype in ("U1", "S1")
    _require(not is_one_frame, "put one frame in a list")
    return value


def _format(value: Any) -> str:
    _require(isinstance(value, str))
    return str(choice("format", [name[1:] for name in FORMATS]).accept(value.removeprefix(".")))


def _flag(value: Any) -> bool:
    _require(isinstance(value, bool))
    return bool(value)


def _ramp(value: Any) -> str:
    _require(isinstance(value, str) and value)
    _require(len(value) <= limits.RAMP, f"that is past the limit of {limits.RAMP:,}")
    ramp = composed(value)
    for character in ramp:
        if fault := unfit_for_a_cell(character):
            raise _Unfit(fault)
    return ramp


def _color(value: Any) -> str:
    from PIL import ImageColor  # Text needs no Pillow.

    if _is_rgb(value):
        return "#" + bytes(int(_within(part, Integral, 0, 255)) for part in value).hex()
    _require(isinstance(value, str))
    name = re.sub(r"^(?=[0-9a-f]+$)", "#", value.strip().lower())
    try:
        red, green, blue, *alpha = ImageColor.getrgb(name)
    except (ValueError, OverflowError):
        raise _Unfit from None
    _require(all(0 <= channel <= 255 for channel in (red, green, blue)))
    _require(alpha in ([], [255]), "a colour cannot be partly transparent")
    return f"#{red:02x}{green:02x}{blue:02x}"


def _background(value: Any) -> str:
    is_clear = isinstance(value, str) and value.strip().lower() == TRANSPARENT
    return TRANSPARENT if is_clear else _color(value)


def _title(value: Any) -> str:
    _require(isinstance(value, str))
    _require(len(value) <= limits.TITLE, f"that is past the limit of {limits.TITLE} characters")
    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFC", value).splitlines()]
    for character in "".join(lines):
        is_control = unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff"
        _require(not is_control, f"{character!a} is a control character")
    return "\n".join(filter(None, lines))


def _seconds(value: Any) -> float:
    if isinstance(value, str) and ":" in value:
        hours, minutes, seconds = _match(r"(?:(\d{1,9}):)?(\d{1,9}):([0-5]\d(?:\.\d*)?)", value)
        value = 3600 * int(hours or 0) + 60 * int(minutes) + float(seconds)
    elif isinstance(value, str):
        parts = _match("".join(rf"(?:({NUMBER})\s*{unit})?\s*" for unit in TIME_UNITS), value)
        value = sum(
            float(part or 0) * each for part, each in zip(parts, TIME_UNITS.values(), strict=True)
        )
    return float(_within(value, Real, 0.001, limits.SECONDS))


def _rate(value: Any) -> float:
    if isinstance(value, str):
        count, seconds = _match(rf"({NUMBER})\s*(?:/\s*0*([1-9]\d{{0,8}})|fps)?", value)
        value = float(count) / int(seconds or 1)
    return float(_within(value, Real, limits.SLOWEST_FPS, limits.FASTEST_FPS))


def _command(value: Any) -> tuple[str, ...]:
    try:
        words = shlex.split(value) if isinstance(value, str) else value
    except ValueError as error:
        raise _Unfit(str(error).lower()) from None
    _require(isinstance(words, list | tuple) and words)
    _require(all(isinstance(word, str | os.PathLike) for word in words))
    words = tuple(map(os.fsdecode, words))
    _require(words[0] and "\0" not in "".join(words))
    return words


def _byte_count(value: Any) -> int:
    if isinstance(value, str):
        amount, unit = _match(rf"({NUMBER})\s*([kmg]i?|)b?", value)
        value = int(Decimal(amount) * BYTES_PER_UNIT[unit])
    return int(_within(value, Integral, 1, math.inf))


FLAG = Kind("", "true or false", _flag, words=0)
OUTPUT = path("OUTPUT")
SOURCE = Kind("SOURCE", "a path, or in Python an iterable of frames", _source)
FORMAT = Kind("NAME", "the name of a format", _format)
GRID = dimensions("COLSxROWS", limits.COLUMNS, limits.ROWS, {})
RESOLUTION = dimensions("WxH", limits.PICTURE_SIDE, limits.PICTURE_SIDE, RESOLUTIONS)
SECONDS = Kind(
    "TIME", f"a time such as 30, 2.5s or 1:30, up to {limits.SECONDS:,} seconds", _seconds, float
)
RATE = Kind("F", f"a number from {limits.SLOWEST_FPS} to {limits.FASTEST_FPS}", _rate, float)
TITLE = Kind("TEXT", "text", _title)
COMMAND = Kind("CMD", "a command", _command)
RAMP = Kind("CHARS", "single-width characters", _ramp)
COLOR = Kind("COLOR", "a CSS colour name, hex or RGB", _color)
BACKGROUND = Kind("COLOR", f"a CSS colour name, hex or {TRANSPARENT}", _background)
BYTE_COUNT = Kind("SIZE", "a size such as 500KB, 1.5MB or 1MiB", _byte_count)
TOLERANCE = whole("CELLS", 0, limits.COLUMNS * limits.ROWS)
