"""Characters that the chosen font lacks. They need the two fonts that .ci/run installs."""

import io
import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools import subset, ttLib

from donut_export import DriftError, InputError
from donut_export.typeset import fonts

from ..helpers import BACKGROUND, check, export, pictures, video

ROW = "a🍩界❤️🇯🇵👨‍👩‍👧|"
needs_fallback_fonts = pytest.mark.usefixtures("fallback_fonts")


def is_colorful(pixels):
    return np.ptp(pixels[..., :3].astype(int), axis=-1).max() > 100


@needs_fallback_fonts
@pytest.mark.parametrize("suffix", ["gif", "webp", "apng", "png", "mp4"])
def test_each_is_drawn_in_its_own_two_cells_and_emoji_in_colour(suffix):
    name, source = f"a.{suffix}", [ROW, ROW.replace("a", "b")]
    (written,), _ = export(name, source=source), export("ideal.png", source=source)
    first = (video if suffix == "mp4" else pictures)(name)[0]
    donut, kanji, heart, flag, family = np.split(first[:, 10:110], 5, axis=1)
    assert [is_colorful(cell) for cell in (donut, kanji, heart, flag)] == [True, False, True, True]
    for cell in donut, kanji, heart, flag, family:
        columns = np.flatnonzero((cell[..., 0] > BACKGROUND[0] + 60).any(axis=0))
        assert columns[0] < 5 and columns[-1] > 14
    assert abs(first.astype(int) - pictures("ideal.png")[0]).mean() < 8
    assert re.search("installed fonts .*Noto Color Emoji", str(written))
    assert check(name, source=source)[0].passed


@needs_fallback_fonts
def test_a_failed_check_names_the_installed_font():
    export("a.gif", source=["🍩🍎"])
    with pytest.raises(DriftError, match="installed font Noto Color Emoji"):
        check("a.gif", source=["🍎🍩"])


@needs_fallback_fonts
def test_a_title_may_be_in_japanese_with_an_emoji():
    (written,) = export("a.png", title="ドーナツ 🍩", frames=1)
    assert is_colorful(pictures("a.png"))
    assert re.search("installed fonts .*, ", str(written))


@needs_fallback_fonts
def test_an_svg_has_its_emoji_as_pictures_that_stay_sharp_on_a_dense_screen():
    export("a.svg", source=["🍩"], title="A 🍒")
    images = ElementTree.parse("a.svg").iterfind(".//{*}image")
    scales = {}
    for image in images:
        (picture,) = pictures(io.BytesIO(b64decode(image.get("href").partition(",")[2])))
        assert is_colorful(picture)
        scales[image.findtext("{*}desc")] = picture.shape[1] / int(image.get("width"))
    assert scales == pytest.approx({"🍩": 3, "🍒": 2}, rel=0.05)


def test_a_character_that_no_font_has_is_named_with_what_to_install():
    with pytest.raises(InputError, match=r"no font has .*U\+10FFFD.*install"):
        export("a.png", source=["\U0010fffd"])


def test_what_the_bundled_font_has_looks_up_no_other():
    code = (
        "import sys; from donut_export import *\n"
        "animation = Animation(source=['é q\\u0307 ♥ ⣿'])\n"
        "export('a.gif', 'a.svg', animation=animation, look=Look(title='ü'))\n"
        "assert 'find_system_fonts_filename' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert Path("a.gif").exists()


def test_the_bundled_font_stands_in_for_the_chosen_one():
    with ttLib.TTFont(fonts.BUNDLED) as font:
        subsetter = subset.Subsetter(subset.Options(drop_tables=["FFTM"], notdef_outline=True))
        subsetter.populate(text="MiW. ")
        subsetter.subset(font)
        font.save("few.ttf")
    (written,) = export("a.png", source=["M♥"], font="few.ttf")
    export("b.png", source=["M♥"])
    assert written.notes == ()
    assert np.array_equal(pictures("a.png"), pictures("b.png"))
