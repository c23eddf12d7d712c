"""A kind of value checks itself alike for the command, a config file and Python."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

from ..errors import InputError, quoted, shortened, suggest
from ..geometry import Size


@dataclass(frozen=True)
class Kind:
    metavar: str
    wanted: str
    """It completes the sentence "--option takes ..."."""
    accept: Callable[[Any], Any]
    """It returns the value in its one normal form, or raises ValueError with any hint."""
    from_word: Callable[[str], Any] = str
    words: int = 1
    """How many words follow the option on a command line."""
    repeats: bool = False

    def check(self, name: str, value: Any) -> Any:
        try:
            return self.accept(value)
        except ValueError as unfit:
            parts = value[:4] if isinstance(value, tuple) and value else [value]
            shown = shortened(" ".join(map(quoted, parts)))
            message = f"{name} takes {self.wanted}, not {shown}"
            raise InputError(": ".join([message, *map(str, unfit.args)])) from None


def expect(condition: object, *hint: str) -> None:
    if not condition:
        raise ValueError(*hint)


def within(value: Any, kind: type, low: float, high: float) -> Any:
    expect(isinstance(value, kind) and not isinstance(value, bool))
    expect(low <= value <= high)
    return value


def _several(value: Any, count: int) -> Any:
    expect(isinstance(value, list | tuple) and len(value) == count)
    return value


def whole(metavar: str, low: int, high: int) -> Kind:
    wanted = f"a whole number from {low:,} to {high:,}"
    return Kind(metavar, wanted, lambda value: int(within(value, Integral, low, high)), int)


def number(metavar: str, low: float, high: float) -> Kind:
    wanted = f"a number from {low:g} to {high:g}"
    return Kind(metavar, wanted, lambda value: float(within(value, Real, low, high)), float)


def pixels(low: int, high: int) -> Kind:
    kind = whole("PX", low, high)

    def accept(value: Any) -> Any:
        if isinstance(value, str):
            value = int(*match_groups(r"(\d{1,9})\s*px", value))
        return kind.accept(value)

    return replace(kind, accept=accept)


def vector(metavar: str, *, zero: bool) -> Kind:
    count, part = len(metavar.split()), number("", -1000, 1000)

    def accept(value: Any) -> tuple[float, ...]:
        parts = tuple(map(part.accept, _several(value, count)))
        expect(zero or any(parts), "that points nowhere")
        return parts

    return Kind(metavar, f"{count} numbers from -1000 to 1000", accept, float, words=count)


def dimensions(metavar: str, width: int, height: int, named: dict[str, str]) -> Kind:
    def accept(value: Any) -> Size:
        if isinstance(value, str):
            value = named.get(value.strip().lower(), value)
            value = [
                int(side) for side in match_groups(r"(\d{1,9})\s*[x\u00d7]\s*(\d{1,9})", value)
            ]
        across, down = _several(value, 2)
        return int(within(across, Integral, 1, width)), int(within(down, Integral, 1, height))

    return Kind(metavar, f"{metavar} from 1x1 to {width}x{height}", accept)


def choice(noun: str, names: Collection[str]) -> Kind:
    def accept(value: Any) -> str:
        expect(isinstance(value, str))
        if value.lower() not in names:
            raise ValueError(suggest(value, names))
        return str(value.lower())

    return Kind("NAME", f"the name of a {noun}", accept)


def one_or_more(kind: Kind) -> Kind:
    def accept(value: Any) -> tuple[Any, ...]:
        values = value if isinstance(value, list | tuple) and not is_rgb(value) else [value]
        expect(values)
        return tuple(map(kind.accept, values))

    return Kind(kind.metavar, kind.wanted, accept, repeats=True)


def one_or_two(kind: Kind) -> Kind:
    def accept(value: Any) -> Any:
        values = one_or_more(kind).accept(value)
        expect(len(values) <= 2, "a pair has two")
        return values if values[1:] else values[0]

    return Kind(kind.metavar, kind.wanted, accept, repeats=True)


def match_groups(pattern: str, text: str) -> tuple[str, ...]:
    match = re.fullmatch(pattern, text.strip().lower())
    if not match:
        raise ValueError
    return match.groups()


def is_rgb(value: Any) -> bool:
    is_triple = isinstance(value, list | tuple) and len(value) == 3
    return is_triple and all(isinstance(part, Integral) for part in value)
