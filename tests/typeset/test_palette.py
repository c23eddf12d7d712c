"""More colours than one palette holds."""

from random import Random
from zlib import crc32

import numpy as np
import pytest
from PIL import Image

from donut_export import DriftError

from ..helpers import check, colors_in, export, pictures, psnr, save, typeset


def capture(inks):
    cells = [f"\x1b[38;2;{r};{g};{b}m#" + "\n" * (k % 50 == 49) for k, (r, g, b) in enumerate(inks)]
    return save("a.raw", "\x1b[H" + "".join(cells))


def rainbow(count):
    inks = [(k % 256, k // 256 % 16 * 16 + 7, 250 - k // 4096 * 50) for k in range(count)]
    return inks, capture(inks)


def test_inks_stay_exact_while_they_fit_the_palette_and_edges_share_the_rest():
    inks, source = rainbow(200)
    (written,) = export("a.gif", source=source)
    assert {(*ink, 255) for ink in inks} <= colors_in(pictures("a.gif"))
    assert written.notes == ("colours reduced to fit one palette",)
    assert psnr(pictures("a.gif"), typeset(source=source, antialias=4)) > 40


@pytest.mark.parametrize("count", [1000, 12_000])
def test_more_colours_than_fit_are_reduced_to_near_ones(count):
    _, source = rainbow(count)
    export("a.gif", source=source, font_size=8, ramp="#")
    frame, exact = pictures("a.gif")[0], typeset(source=source, font_size=8, antialias=4)[0]
    assert psnr(frame, exact) > 30
    assert tuple(frame[0, 0]) == (0x0D, 0x11, 0x17, 255)


@pytest.mark.parametrize(
    ("background", "digest"), [("black", 3831630000), ("transparent", 2822055439)]
)
def test_every_platform_reduces_to_the_same_colours(background, digest):
    inks = [Random(seed).randbytes(3) for seed in range(300)]
    export("a.apng", source=capture(inks), background=background, antialias=2)
    assert crc32(bytes(np.ravel(sorted(colors_in(pictures("a.apng")))).tolist())) == digest


@pytest.mark.parametrize("count", [200, 1000])
@pytest.mark.parametrize(("name", "background"), [("a.gif", "black"), ("a.apng", "transparent")])
def test_another_pillows_palette_passes_the_check(name, background, count, monkeypatch):
    options = {"source": rainbow(count)[1], "background": background}
    quantize = Image.Image.quantize
    with monkeypatch.context() as patch:
        patch.setattr(Image.Image, "quantize", lambda image, n, how: quantize(image, n - 2, how))
        export(name, **options)
    export(f"our-{name}", **options)
    assert not np.array_equal(pictures(name), pictures(f"our-{name}"))
    check(name, **options)


@pytest.mark.parametrize("count", [200, 1000])
def test_another_ink_in_one_cell_fails_the_check(count):
    inks, source = rainbow(count)
    export("a.gif", source=source)
    inks[60] = (60, 90, 250)
    with pytest.raises(DriftError, match="differ"):
        check("a.gif", source=capture(inks))
