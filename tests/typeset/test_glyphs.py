import os
import shutil

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from donut_export import InputError
from donut_export.typeset.fonts import BUNDLED

from ..helpers import BACKGROUND, INK, colors_in, export, pictures, run, save, texts, typeset


def test_a_frame_is_what_pillow_draws_for_each_character_in_its_cell():
    font = ImageFont.truetype(BUNDLED, 16, layout_engine=ImageFont.Layout.BASIC)
    expected = Image.new("RGBA", (800, 440), BACKGROUND)
    for y, row in enumerate(texts(start=40, frames=1)[0].splitlines()):
        for x, character in enumerate(row):
            ImageDraw.Draw(expected).text((10 * x, 20 * y), character, INK, font)
    export("still.png", start=40)
    assert np.array_equal(pictures("still.png")[0], expected)


@pytest.mark.parametrize("font_size", [7, 15, 16, 33])
@pytest.mark.parametrize("antialias", [2, 4, 256])
def test_blocks_tile_with_no_seams_and_shades_stay_apart(font_size, antialias):
    greys = []
    for block in "░▒▓█":
        source = save("blocks.txt", f"{block * 3}\n" * 3)
        ((grey, *_),) = colors_in(typeset(source=source, font_size=font_size, antialias=antialias))
        greys.append(grey)
    assert BACKGROUND[0] < greys[0] < greys[1] < greys[2] < greys[3] == INK[0]


@pytest.mark.parametrize("font_size", [4, 7, 10])
def test_no_glyph_vanishes_at_two_edge_levels(font_size):
    source = save("ramp.txt", "\f".join(".,-~:;=!*#$@"))
    frames = typeset(source=source, font_size=font_size, antialias=2)
    assert all(colors_in(frame) == {(*BACKGROUND, 255), (*INK, 255)} for frame in frames)


def altered_font(name, **advances):
    with TTFont(BUNDLED) as font:
        for glyph, advance in advances.items():
            font["hmtx"][glyph] = advance, 0
        font["hhea"].numberOfHMetrics = len(font.getGlyphOrder())
        font.save(name)
    return name


def test_a_font_is_taken_by_path_or_by_installed_name(tmp_path, monkeypatch):
    (tmp_path / "share/fonts").mkdir(parents=True)
    altered_font("share/fonts/Roomy.ttf", M=2048, W=2048, i=2048, period=2048)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setattr("sys.platform", "linux")
    for font in "share/fonts/Roomy.ttf", "Roomy.ttf":
        assert export("a.png", font=font)[0].size == (80 * 16, 440)

    # Pillow alone would fall back on the installed font in both of these cases.
    with pytest.raises(InputError, match=r"cannot find the font elsewhere/Roomy\.ttf"):
        export("a.png", font="elsewhere/Roomy.ttf")
    with pytest.raises(InputError, match=r"cannot read the font Roomy\.ttf"):
        export("a.png", font=save("Roomy.ttf", "not a font"))


def test_a_proportional_font_is_refused():
    with pytest.raises(InputError, match=r"thin\.ttf is proportional"):
        export("a.gif", font=altered_font("thin.ttf", i=500))


def test_a_character_that_no_font_has_is_refused_with_where_it_was_found():
    with pytest.raises(InputError, match=r"no font has .*U\+10FFFD.*ramp"):
        export("a.gif", ramp=".\U0010fffd")
    with pytest.raises(InputError, match=r"no font has .*runes\.txt"):
        export("a.gif", source=save("runes.txt", "\U0010fffd\n"))


def mask(text, **look):
    source = save("shapes.txt", text)
    return typeset(source=source, color="white", background="black", **look)[0, ..., 0] > 127


@pytest.mark.parametrize("font_size", [7, 16, 21])
@pytest.mark.parametrize("box", ["┌─┐│ │└─┘", "┏━┓┃ ┃┗━┛", "╔═╗║ ║╚═╝", "╭─╮│ │╰─╯", "╒═╕│ │╘═╛"])
def test_a_box_has_no_seam_for_its_inside_to_leak_through(box, font_size):
    lines = mask(f"{box[:3]}\n{box[3:6]}\n{box[6:]}\n", font_size=font_size, padding=2)
    image = Image.fromarray(lines.astype(np.uint8)).copy()
    ImageDraw.floodfill(image, (0, 0), 2)
    assert image.getpixel((image.width // 2, image.height // 2)) == 0


def test_every_box_character_is_drawn_and_no_two_alike():
    boxes = "".join(map(chr, range(0x2500, 0x2580)))
    cells = mask(boxes, font_size=40).reshape(50, 128, 24).swapaxes(0, 1)
    assert len({cell.tobytes() for cell in cells if cell.any()}) == 128


def test_braille_dots_are_evenly_spaced_across_cells():
    dots = mask("⣿⣿\n⣿⣿\n")
    assert np.array_equal(dots, np.tile(dots[:5, :5], (8, 4)))
    assert mask("⢁").reshape(4, 5, 2, 5).any(axis=(1, 3)).tolist() == [
        [1, 0],
        [0, 0],
        [0, 0],
        [0, 1],
    ]


def test_bold_is_the_bundled_bold_or_else_the_regular_struck_twice():
    bold = BUNDLED.with_stem("DejaVuSansMono-Bold")
    assert np.array_equal(mask("a@", bold=True), mask("a@", font=bold))
    alone = shutil.copy(BUNDLED, "alone.ttf")
    regular = mask("a@", font=alone)
    assert mask("a@", font=alone, bold=True).sum() > 1.2 * regular.sum()


@pytest.mark.skipif(not shutil.which("fc-list"), reason="needs fontconfig")
def test_a_font_is_taken_by_its_family_in_any_case(tmp_path):
    (tmp_path / "fonts").mkdir()
    with TTFont(altered_font("x.ttf", M=2048, W=2048, i=2048, period=2048)) as font:
        for record in font["name"].names:
            record.string = record.toUnicode().replace("DejaVu Sans", "Roomy")
        font.save("fonts/x.ttf")
    config = save("fonts.conf", f"<fontconfig><dir>{tmp_path}/fonts</dir></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": os.path.abspath(config)}
    assert "1280x440" in run("a.png", "--font", "roomy MONO", env=environment).stderr
    assert "did you mean Roomy Mono?" in run("a.png", "--font", "Romy Mono", env=environment).stderr
