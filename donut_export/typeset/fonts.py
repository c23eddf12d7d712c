"""Font files: finding one, and opening it."""

import os
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from ..errors import InputError, nearest, shortened

BUNDLED = Path(__file__).parent / "font" / "DejaVuSansMono.ttf"
BUNDLED_FAMILY = "DejaVu Sans Mono"
PLAIN_STYLES = "Regular", "Book", "Roman", "Normal", "Medium"
NEVER_A_CHARACTER = "\U0010ffff"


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
    families = _installed()
    for family, path in families.items():
        if family.casefold() == name.casefold():
            return path
    near = nearest(name, families)
    raise InputError(
        f"cannot find the font {shortened(name)}" + f": did you mean {near}?" * bool(near)
    )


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


def lacks(face: FreeTypeFont, character: str) -> bool:
    """A missing glyph is drawn just as a character that no font has."""

    small = face.font_variant(size=16)

    def drawn(character: str) -> object:
        return small.getbbox(character), bytes(small.getmask(character))

    return not character.isspace() and drawn(character) == drawn(NEVER_A_CHARACTER)


def no_glyph(path: Path, character: str, origin: str) -> InputError:
    return InputError(
        f"the font {path.name} has no glyph for {character!r} (U+{ord(character):04X}), "
        f"which is in {origin}"
    )


@cache
def _installed() -> dict[str, Path]:
    """By family, and by family and style."""
    import find_system_fonts_filename as system  # Most runs use the bundled font.

    files: set[str] = set()
    with suppress(system.FindSystemFontsFilenameException):  # As where fontconfig is missing.
        files = system.get_system_fonts_filename()
    named = [(*_names(Path(file)), Path(file)) for file in sorted(files)]
    named.sort(key=lambda font: (*PLAIN_STYLES, font[1]).index(font[1]), reverse=True)
    by_style = {f"{family} {style}": path for family, style, path in named if family}
    return (
        by_style | {family: path for family, _, path in named if family} | {BUNDLED_FAMILY: BUNDLED}
    )


def _names(path: Path) -> tuple[str, str]:
    """Its family and its style."""
    try:
        family, style = FreeTypeFont(path).getname()
    except OSError:
        return "", ""
    return family or "", style or ""
