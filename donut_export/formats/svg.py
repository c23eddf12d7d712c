"""SVG: a filmstrip of real text that a CSS animation moves past the picture, a frame at a step."""

import base64
import html
from contextlib import contextmanager
from pathlib import Path

from ..clip import Batch
from ..errors import InputError
from ..legend import Codes, runs
from ..typeset import shapes
from ..typeset.canvas import ImageCanvas
from ..typeset.colors import to_hex
from ..typeset.page import Page
from ..typeset.tiles import Type
from .job import Job, Writing
from .png import png_bytes
from .svg_font import embed_font

LONGEST_STRIP = 2**24
"""In pixels. Browsers keep places in float32, which skips whole pixels past this."""


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    if len(job.clip) > (most := LONGEST_STRIP // _pitch(job.page)):
        raise InputError(
            f"{job.output.name} can hold {most:,} frames of this height: lower --frames"
        )
    strip = _Filmstrip(job.page)
    grid = job.page.layout.grid
    width, height = job.size
    with destination.open("w", encoding="utf-8", newline="\n") as file:

        def sink(batch: Batch) -> None:
            file.writelines(map(strip.frame, batch.positions, batch.codes))

        file.write(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" xml:space="preserve">\n'
            f"<style>\n{_type_rules(job.page)}{strip.ink_rules()}{_motion_rules(job)}</style>\n"
            f"{_backdrop(job)}"
            f'<svg x="{grid.left}" y="{grid.top}" width="{grid.size[0]}" height="{grid.size[1]}">'
            '<g id="strip">\n'
        )
        yield sink
        file.write("</g></svg></svg>\n")


def _type_rules(page: Page) -> str:
    assert isinstance(page.tiles, Type)
    family, data = embed_font(page.tiles, "".join(glyph.character for glyph in page.glyphs))
    return (
        f"@font-face{{font-family:{family};src:url({_data_url('font/woff', data)})}}\n"
        f"text{{font:{page.tiles.size}px {family},monospace;white-space:pre;"
        "unicode-bidi:bidi-override;text-rendering:geometricPrecision}\n"
    )


def _motion_rules(job: Job) -> str:
    clip = job.clip
    if len(clip) == 1:
        return ""
    travel = (len(clip) - 1) * _pitch(job.page)
    # jump-none gives both ends a whole step, so a last play stops on the last frame.
    return (
        f"@keyframes play{{to{{transform:translateY(-{travel}px)}}}}\n"
        f"#strip{{animation:play {float(clip.seconds):.10g}s steps({len(clip)},jump-none) "
        f"{clip.plays or 'infinite'} forwards}}\n"
        "@media(prefers-reduced-motion:reduce){#strip{animation:none}}\n"
    )


def _backdrop(job: Job) -> str:
    background, whole = job.page.colors.background, 'width="100%" height="100%"'
    markup = f'<rect {whole} fill="{to_hex(background)}"/>\n' if background else ""
    if job.page.layout.title_bar:
        canvas = ImageCanvas(job.atlas)
        png = png_bytes(canvas.image(canvas.pixels))
        markup += f'<image {whole} href="{_data_url("image/png", png)}"/>\n'
    return markup


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _pitch(page: Page) -> int:
    """From one frame to the next. The spare row keeps a glyph's tail out of its neighbour."""
    return page.layout.grid.size[1] + page.layout.cell[1]


class _Filmstrip:
    def __init__(self, page: Page) -> None:
        assert isinstance(page.tiles, Type)
        self._page = page
        self._baseline = page.tiles.baseline
        self._escaped = [html.escape(glyph.character, quote=False) for glyph in page.glyphs]
        fills = [
            f"fill:{to_hex(glyph.ink)};fill-opacity:{shapes.opacity(glyph.character):g}"
            for glyph in page.glyphs
        ]
        self._fills = list(dict.fromkeys(reversed(fills[1:] or fills)))
        places = {fill: place for place, fill in enumerate(self._fills)}
        self._fill_of_code = [0, *(places[fill] for fill in fills[1:])]

    def ink_rules(self) -> str:
        usual, *others = self._fills
        classes = (f".f{place}{{{fill}}}\n" for place, fill in enumerate(others, start=1))
        return f"text{{{usual}}}\n" + "".join(classes)

    def frame(self, position: int, codes: Codes) -> str:
        layout = self._page.layout
        width, height = layout.cell
        codes = codes[layout.cells.slices]
        top = position * _pitch(self._page) + self._baseline
        lines = []
        for row, text in enumerate(self._page.source.legend.text(codes).splitlines()):
            if inked := text.strip(" "):
                left = text.index(inked[0])
                if len(self._fills) == 1:
                    markup = html.escape(inked, quote=False)
                else:
                    markup = self._spans(codes[row, left : left + len(inked)])
                lines.append(f'<text x="{left * width}" y="{top + row * height}">{markup}</text>')
        return "".join(lines) + "\n"

    def _spans(self, cells: Codes) -> str:
        spans = []
        for code, length in runs(cells):
            text, fill = self._escaped[code] * length, self._fill_of_code[code]
            spans.append(f'<tspan class="f{fill}">{text}</tspan>' if fill else text)
        return "".join(spans)
