"""The colours that a program gives its terminal, and those that a cast's header says it had."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from ...geometry import Ints
from ...themes import RGB, THEMES, XTERM, Theme, from_hex
from . import pens

Palette: TypeAlias = tuple[tuple[int, int], ...]
"""Pairs of a colour as a pen holds it, and the one that is shown in its place."""

NO_PALETTE: Palette = ()
TEXT, PAGE = 257, 258
"""The default ink and background, as places after those of the 256 colours."""
DEFAULTS = {"10": TEXT, "11": PAGE}
"""Each is under the number of the escape that sets it. The escape that resets it has 100 more."""
DARK = THEMES["dark"]
USUAL = [
    *map(from_hex, DARK.sixteen.split()),
    *XTERM,
    *map(from_hex, (DARK.gradient, DARK.background)),
]
X_COLOR = re.compile(
    r"rgb:(\w{1,4})/(\w{1,4})/(\w{1,4})|#(\w\w)(\w\w)(\w\w)".replace(r"\w", "[0-9a-f]")
)


def changed_by(escape: str, palette: Palette) -> Palette:
    """The palette after an operating system command. Most have nothing to do with colours."""
    command, *words = escape[2:].rstrip("\a\x1b\\").lower().split(";")
    colors = dict(palette)
    settings: Iterable[tuple[int, str]] = ()
    resets: Iterable[int] = ()
    match command:
        case "4":
            settings = zip(map(_place, words[::2]), words[1::2], strict=False)
        case "10" | "11":
            settings = zip([DEFAULTS[command]], words, strict=False)
        case "104":
            resets = map(_place, words) if any(words) else range(1, TEXT)
        case "110" | "111":
            resets = [DEFAULTS[command[1:]]]
    for place, spelling in settings:
        if place and (match := X_COLOR.fullmatch(spelling)):
            colors[place] = pens.packed(tuple(map(_channel, filter(None, match.groups()))))
    for place in resets:
        colors.pop(place, None)
    return tuple(sorted(colors.items()))


def color_of(question: str, palette: Palette) -> RGB:
    """The answer to 4;N, 10 or 11. Any other asks for the cursor's colour, which is the text's."""
    place = _place(question[2:]) if question.startswith("4;") else DEFAULTS.get(question, TEXT)
    own = dict(palette).get(place)
    return tuple((own - pens.EXACT).to_bytes(3)) if own else USUAL[place - 1]


def with_defaults(theme: Theme | None, palette: Palette) -> Theme | None:
    """The theme with the ink and the background that a program has set, if it has set either."""
    for place, field in (TEXT, "gradient"), (PAGE, "background"):
        if own := dict(palette).get(place):
            theme = (theme or DARK)._replace(**{field: f"{own - pens.EXACT:06x}"})
    return theme


def naming(theme: Theme, *, sixteen_too: bool) -> Palette:
    """It turns exact colours back into the theme's, so that another theme can take their place."""
    places = list(enumerate(theme.sixteen.split(), start=1)) if sixteen_too else []
    names = {color: place for place, color in reversed(places)}  # The first of two alike wins.
    names |= {theme.gradient: TEXT, theme.background: PAGE}
    return tuple((pens.packed(from_hex(color)), place) for color, place in names.items())


def applied(palette: Palette, cell_pens: Ints) -> Ints:
    """The pens in the colours that they show."""
    ink: Ints = cell_pens >> pens.INK_SHIFT & pens.COLOR
    background: Ints = cell_pens >> pens.BACKGROUND_SHIFT & pens.COLOR
    attributes = cell_pens & ~np.uint64(pens.INK | pens.BACKGROUND)

    # Ink of the page's colour on another background is reverse video, spelled out.
    is_reverse = (_shown(ink, palette) == PAGE) & (_shown(background, palette, PAGE) != 0)
    ink, background = np.where(is_reverse, [background, ink], [ink, background])
    attributes ^= is_reverse * np.uint64(pens.REVERSE)

    ink, background = _shown(ink, palette, TEXT), _shown(background, palette, PAGE)
    return np.asarray(attributes | ink << pens.INK_SHIFT | background << pens.BACKGROUND_SHIFT)


def _shown(colors: Ints, palette: Palette, default: int | None = None) -> Ints:
    old, new = _table(palette, default)
    places = old.searchsorted(colors).clip(max=len(old) - 1)
    return np.where(old[places] == colors, new[places], colors)


@lru_cache(maxsize=3)
def _table(palette: Palette, default: int | None) -> Ints:
    """Given the place of one default, it makes that 0, and leaves the other's colour exact."""
    pairs = list(palette)
    if default:
        shown = {old: old if new in (TEXT, PAGE) else new for old, new in palette}
        shown |= {old: 0 for old, new in palette if new == default}
        pairs = list(shown.items())
    return np.array(sorted(pairs), np.uint64).T


def _place(digits: str) -> int:
    """A colour's place in the palette, from 1. It is 0 if the digits name none of the 256."""
    is_number = digits.isascii() and digits.isdecimal() and len(digits) <= 3
    return 1 + int(digits) if is_number and int(digits) < 256 else 0


def _channel(digits: str) -> int:
    return round(255 * int(digits, 16) / int("f" * len(digits), 16))
