"""Reading asciicast, versions 2 and 3."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeGuard

from ... import limits
from ...errors import InputError, quoted
from ...geometry import Size
from ...themes import Theme
from ..reading import Event
from ..terminal import USUAL_TERMINAL

OPENING = re.compile(r'(?:\s*#.*\n)*\s*\{\s*(?:".*)?"version"\s*:')
VERSION_1 = re.compile(r'\s*\{\s*"(?s:.{0,4096}?)stdout"\s*:\s*\[')
"""It is one JSON object, which may be spread over many lines."""
HEX_COLOR = re.compile("#[0-9a-fA-F]{6}")
OUR_KEYS = {"version", "width", "height", "size", "duration", "theme"}


def read_cast(lines: Iterable[str], name: str) -> tuple[dict[str, Any], Iterator[Event]]:
    """The header, with its `size` added, and what was printed when."""
    values = _values(lines, name)
    _, first = next(values, (1, None))
    header = first if isinstance(first, dict) else {}
    version = header.get("version")
    if version not in (2, 3):
        raise other_version(name, version)
    term = header.get("term") if version == 3 else header
    keys = ("cols", "rows") if version == 3 else ("width", "height")
    size = _size([term.get(key) for key in keys] if isinstance(term, dict) else [], name)
    longest_pause: Any = header.get("idle_time_limit")
    if not (_is_number(longest_pause) and longest_pause > 0):
        longest_pause = None
    return header | {"size": size}, _events(values, name, version == 3, longest_pause)


def other_version(name: str, version: object) -> InputError:
    return InputError(
        f"{name} is asciicast version {quoted(version)}, and only 2 and 3 are read: "
        "`asciinema convert` makes one of those"
    )


def theme_of(header: dict[str, Any]) -> Theme | None:
    """The header's theme, if it is all there. Eight colours serve for the bright ones too."""
    match (header["term"] if header["version"] == 3 else header).get("theme"):
        case {"fg": str(text), "bg": str(page), "palette": str(palette)}:
            colors = [page, text, *palette.split(":")]
            if len(colors) - 2 in (8, 16) and all(map(HEX_COLOR.fullmatch, colors)):
                sixteen = (2 * colors[2:])[:16]
                return Theme(page.lower(), text.lower(), " ".join(sixteen), black=sixteen[0])
    return None


def is_ours(header: dict[str, Any]) -> bool:
    """Ours have a duration, and nothing in their header that a recorder would add."""
    return {"duration"} <= header.keys() <= OUR_KEYS


def _events(
    values: Iterable[tuple[int, Any]], name: str, intervals: bool, longest_pause: float | None
) -> Iterator[Event]:
    time = before = 0.0
    for number, event in values:
        stamp, kind, data = event if isinstance(event, list) and len(event) == 3 else [None] * 3
        has_its_text = kind != "o" or isinstance(data, str)
        if not (_is_number(stamp) and isinstance(kind, str) and has_its_text):
            raise InputError(f"{name}, line {number}: an event is [time, kind, text]")
        if not 0 <= stamp <= 2**40:
            raise InputError(f"{name}, line {number}: {quoted(stamp)} is no time within the limit")
        pause, before = stamp if intervals else max(0, stamp - before), max(before, stamp)
        time += min(pause, longest_pause or pause)
        if time > limits.SECONDS:
            raise InputError(f"{name} is past the limit of {limits.SECONDS:,} seconds")
        if kind == "r":
            sides = [int(side[:9]) for side in re.findall("[0-9]+", str(data))]
            yield Event(time, "", _size(sides, name))
        elif kind in ("o", "x"):
            yield Event(time, data if kind == "o" else "")


def _values(lines: Iterable[str], name: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError) as error:
                fault = getattr(error, "msg", "too large a value")
                raise InputError(
                    f"{name}, line {number}: it is cut or not JSON ({fault})"
                ) from None


def _size(sides: list[Any], name: str) -> Size:
    match sides:
        case [int(columns), int(rows)] if columns > limits.COLUMNS or rows > limits.ROWS:
            raise InputError(
                f"{name} has a terminal past the limit of {limits.COLUMNS}x{limits.ROWS}"
            )
        case [int(columns), int(rows)] if columns >= 0 and rows >= 0:
            # A recorder with no terminal writes zeros.
            return columns or USUAL_TERMINAL[0], rows or USUAL_TERMINAL[1]
    raise InputError(f"{name} does not give its terminal's size as two whole numbers")


def _is_number(value: Any) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool)
