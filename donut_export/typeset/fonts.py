"""Font files: finding one, and opening it."""

import os
from pathlib import Path

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from ..errors import InputError, shortened

BUNDLED = Path(__file__).parent / "font" / "DejaVuSansMono.ttf"
NEVER_A_CHARACTER = "\U0010ffff"


def find(name: str) -> Path:
    """The file that --font stands for."""
    if not name:
        return BUNDLED
    if os.path.lexists(name):
        return Path(name)
    # Pillow looks among the installed fonts for any file that it cannot load. That is wanted for a
    # bare name; for a path it would swap in another font without a word.
    try:
        if Path(name).name == name:
            return Path(os.fsdecode(ImageFont.truetype(name).path))  # type: ignore[arg-type]
    except OSError:
        pass
    raise InputError(f"cannot find the font {shortened(name)}")


def bold_of(path: Path) -> Path | None:
    """The bold weight of a font, if it lies beside it."""
    return BUNDLED.with_stem(f"{BUNDLED.stem}-Bold") if path == BUNDLED else None


def open_face(path: Path, size: int) -> FreeTypeFont:
    try:
        # Raqm, the other layout, is on some machines only, and places glyphs differently.
        return FreeTypeFont(path, size, layout_engine=ImageFont.Layout.BASIC)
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
