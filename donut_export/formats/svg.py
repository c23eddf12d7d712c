"""SVG: each frame is a group of real text, which a CSS animation shows in its turn."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ..clip import Batch, Clip
from ..errors import InputError
from ..themes import to_hex
from ..typeset import fallback, window
from ..typeset.layout import window_edge
from ..typeset.page import Page
from ..typeset.title import is_right_to_left
from .job import Job, Writing
from .svg_cells import Cells, image
from .svg_font import title_face

MOST_FRAMES = 5000
"""Each frame has an animation of its own, and a browser looks at them all at every step."""
REPAINT = "@keyframes r{from{fill-opacity:.999}}svg{animation:r 2s steps(20)}\n"
"""WebKit may paint a still or a title before its font is ready, and never paint it again."""
OFF_THE_TICK = 0.00037
"""Frames come this many seconds early. On a tick of its clock, a browser may show two or none."""


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    page, clip = job.page, job.shown
    if len(clip) > MOST_FRAMES:
        raise InputError(f"{job.output.name} can hold {MOST_FRAMES:,} frames: lower --frames")
    cells, (width, height), grid = Cells(page), job.size, page.layout.grid
    motion, turns = _motion(clip)
    spans = [span for line in page.title for span in line.spans if not span.is_colored]
    faces = dict.fromkeys(span.font for span in spans)
    if len(clip) == 1 or spans:
        motion = REPAINT + motion
    title_rules = "".join(
        title_face(f"title{place}", font, "".join(span.text for span in spans))
        for place, font in enumerate(faces)
    )

    with destination.open("w", encoding="utf-8", newline="\n") as file:

        def sink(batch: Batch) -> None:
            for position, codes in zip(*batch, strict=True):
                file.write(f"<g{turns[position]}>{cells.markup(codes)}</g>\n")

        file.write(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width / page.style.scale:g}" '
            f'height="{height / page.style.scale:g}" viewBox="0 0 {width} {height}" role="img" '
            f'xml:space="preserve">\n<style>\n{cells.rules()}{title_rules}{motion}</style>\n'
            f"{cells.definitions()}{''.join(_backdrop(page, list(faces)))}"
            f'<svg id="frames" x="{grid.left}" y="{grid.top}" '
            f'width="{grid.size[0]}" height="{grid.size[1]}">\n'
        )
        yield sink
        file.write("</svg></svg>\n")


def _motion(clip: Clip) -> tuple[str, list[str]]:
    """The CSS, and the attributes that give each frame its turn."""
    if len(clip) == 1:
        return "", [""]
    seconds, times = float(clip.seconds), clip.times
    # Frames that last alike share their keyframes.
    shares, kinds = np.unique_inverse((np.diff(times) / seconds).round(10))
    rules = [
        f"@keyframes k{kind}{{0%{{visibility:visible}}"
        f"{100 * share:.8f}%,to{{visibility:hidden}}}}\n"
        for kind, share in enumerate(shares)
    ]
    plays = clip.plays or "infinite"
    rules.append(f"#frames>g{{animation:k0 {seconds:.10g}s step-end {plays} forwards}}\n")
    rules.append("#frames>g+g{visibility:hidden}\n")
    if clip.plays:  # The last frame stops in the middle of its last turn, and so stays.
        count = clip.plays - 1 + shares[kinds[-1]] / 2
        rules.append(f"#frames>g:last-child{{animation-iteration-count:{count:.8f}}}\n")
    rules.append("@media(prefers-reduced-motion:reduce){#frames>g{animation:none!important}}\n")

    turns = [
        f' style="animation-delay:{start - OFF_THE_TICK:.9g}s'
        + (f';animation-name:k{kind}"' if kind else '"')
        for start, kind in zip(times, kinds, strict=False)
    ]
    return "".join(rules), turns


def _backdrop(page: Page, faces: list[Path]) -> Iterator[str]:
    if background := page.colors.background:
        yield f'<rect width="100%" height="100%" fill="{to_hex(background)}"/>\n'
    if page.layout.title_bar:
        yield from _window(page)
    for line in page.title:
        for span in line.spans:
            left, top = line.box.left + span.left, line.box.top
            if span.is_colored:
                room = span.right - span.left, line.box.size[1]
                picture = fallback.in_color(span.text, span.font, (2 * room[0], 2 * room[1]))
                yield image(picture, room, span.text, f'x="{left}" y="{top}"')
                continue
            face = f"{line.size}px title{faces.index(span.font)},monospace"
            turned = ";direction:rtl;text-anchor:end" if is_right_to_left(span.text) else ""
            yield (
                f'<text x="{left}" y="{top + line.baseline}" '
                f'style="font:{face};fill:{to_hex(line.ink)}{turned}">{html.escape(span.text)}</text>\n'
            )


def _window(page: Page) -> Iterator[str]:
    (width, height), bar = page.layout.size, page.layout.title_bar
    line, radius = window.line_width(bar), window_edge(bar)
    outline, fill = window.window_colors(page.colors)
    if fill:
        yield (
            f'<path d="M0 {bar}V{radius}Q0 0 {radius} 0H{width - radius}Q{width} 0 {width} {radius}'
            f'V{bar}z" fill="{to_hex(fill)}"/>\n'
        )
    yield f'<rect y="{bar - line}" width="{width}" height="{line}" fill="{to_hex(outline)}"/>\n'
    yield (
        f'<rect x="{line / 2:g}" y="{line / 2:g}" width="{width - line}" height="{height - line}" '
        f'rx="{radius}" fill="none" stroke="{to_hex(outline)}" stroke-width="{line}"/>\n'
    )
    for color, (x, y), size in window.buttons(bar):
        yield f'<circle cx="{x:g}" cy="{y:g}" r="{size:g}" fill="{color}"/>\n'
