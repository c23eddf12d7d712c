"""Font files: finding one, and opening it."""

import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont, features
from PIL.ImageFont import FreeTypeFont

from ..errors import InputError, nearest, shortened

BUNDLED = Path(__file__).parent / "font" / "DejaVuSansMono.ttf"
BUNDLED_FAMILY = "DejaVu Sans Mono"
PLAIN_STYLES = "Regular", "Book", "Roman", "Normal", "Medium"
NEVER_A_CHARACTER = "\U0010ffff"
AS_TEXT, AS_EMOJI = SELECTORS = "\ufe0e", "\ufe0f"
COLOR_TABLES, TABLE_DIRECTORY_BYTES = (b"CBDT", b"sbix", b"COLR"), 512
COLOR_SIZES = 109, 160, 96, 64
"""A font of bitmaps opens only at its own sizes: Noto's has the first, and Apple's the others."""
ANY_SIZE = 16


def find(name: str) -> Path:
    """The file that --font stands for: a path, an installed file's name, or a family."""
    if name.casefold() in ("", BUNDLED_FAMILY.casefold()):
        return BUNDLED
    if os.path.lexists(name):
        return Path(name)
    # Pillow looks among the installed fonts for any file that it cannot load. That is wanted for a
    # bare name; for a path it would swap in another font without a word.
    if Path(name).name != name:
        raise InputError(f"cannot find the font {shortened(name)}")
    with suppress(OSError):
        return Path(os.fsdecode(ImageFont.truetype(name).path))  # type: ignore[arg-type]
    families = _by_name()
    for family, path in families.items():
        if family.casefold() == name.casefold():
            return path
    near = nearest(name, families)
    hint = f": did you mean {near}?" if near else ""
    raise InputError(f"cannot find the font {shortened(name)}{hint}")


@lru_cache(maxsize=4)
def bold_of(path: Path) -> Path | None:
    """The bold weight of a font, if that lies beside it."""
    wanted = _names(path)[0], "Bold"
    siblings = sorted(other for other in path.parent.iterdir() if other.name[:3] == path.name[:3])
    return next((other for other in siblings if other.is_file() and _names(other) == wanted), None)


def open_face(
    path: Path, size: int, layout: ImageFont.Layout = ImageFont.Layout.BASIC
) -> FreeTypeFont:
    """Raqm, the other layout, is on some machines only, and joins `!=` in a coding font."""
    try:
        return FreeTypeFont(path, size, layout_engine=layout)
    except OSError as error:
        raise InputError(f"cannot read the font {path} as TTF or OTF: {error}") from None


def open_shaper(path: Path, size: int, subject: str) -> FreeTypeFont:
    """A face for text that must be joined, turned or stacked."""
    if not features.check("raqm"):
        raise InputError(f"{subject} needs the FriBiDi library, which Pillow cannot find")
    return open_face(path, size, ImageFont.Layout.RAQM)


def has(path: Path, character: str) -> bool:
    """A missing glyph is drawn just as a character that no font has."""
    missing = _missing_glyph(path)
    points = [point for point in visible_points(character) if not point.isspace()]
    return all(_drawn(path, point) != missing for point in points)


def visible_points(character: str) -> str:
    """A character less its joiners and variation selectors, which a font need not have."""
    if len(character) == 1:
        return character if unicodedata.category(character) != "Cf" else ""
    return "".join(visible_points(point) for point in character if point not in SELECTORS)


@cache
def color_size(path: Path) -> int | None:
    """The size at which to draw a font's colour glyphs. None if it has none."""
    with path.open("rb") as file:
        table_names = file.read(TABLE_DIRECTORY_BYTES)
    if any(table in table_names for table in COLOR_TABLES):
        for size in COLOR_SIZES:
            with suppress(OSError):
                return int(FreeTypeFont(path, size).size)
    return None


def name_of(path: Path) -> str:
    return _names(path)[0] or path.name


def installed_among(paths: Iterable[Path], chosen: str) -> list[str]:
    """The names of those that are neither the chosen font nor the bundled one."""
    own = {one for path in (find(chosen), BUNDLED) for one in (path, bold_of(path))}
    return sorted(map(name_of, set(paths) - own))


@cache
def installed() -> list[tuple[str, str, Path]]:
    """The family, the style and the file of each, with the plainest styles first."""
    import find_system_fonts_filename as system  # Most runs use the bundled font.

    files: set[str] = set()
    with suppress(system.FindSystemFontsFilenameException):  # As where fontconfig is missing.
        files = system.get_system_fonts_filename()
    named = [(*_names(Path(file)), Path(file)) for file in sorted(files)]
    readable = [font for font in named if font[0]]
    return sorted(readable, key=_plainness)


@lru_cache(maxsize=32)
def _any_face(path: Path) -> FreeTypeFont:
    return open_face(path, color_size(path) or ANY_SIZE)


@lru_cache(maxsize=32)
def _missing_glyph(path: Path) -> object:
    return _drawn(path, NEVER_A_CHARACTER)


def _drawn(path: Path, point: str) -> object:
    face = _any_face(path)
    mask = face.getmask(point, "RGBA" if color_size(path) else "L")
    return face.getbbox(point), mask.histogram() if mask.mode == "RGBA" else bytes(mask)


def _by_name() -> dict[str, Path]:
    """Each font by family, and by family and style. Of two with one name, the plainer wins."""
    named = sorted(installed(), key=_plainness, reverse=True)
    by_style = {f"{family} {style}": path for family, style, path in named}
    return by_style | {family: path for family, _, path in named} | {BUNDLED_FAMILY: BUNDLED}


def _plainness(font: tuple[str, str, Path]) -> int:
    _, style, _ = font
    return PLAIN_STYLES.index(style) if style in PLAIN_STYLES else len(PLAIN_STYLES)


def _names(path: Path) -> tuple[str, str]:
    """Its family and its style."""
    try:
        family, style = FreeTypeFont(path, color_size(path) or ANY_SIZE).getname()
    except OSError:
        return "", ""
    return family or "", style or ""
