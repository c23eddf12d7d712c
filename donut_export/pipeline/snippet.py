"""The HTML that shows a README's pictures."""

import html
import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from ..options.fields import Animation
from ..options.settings import SCHEMES, require
from .written import Written


def readme_snippet(files: Sequence[Written], *, animation: Animation = Animation()) -> str:
    """The HTML that shows what `export(..., readme=True)` wrote. Its alt is the title, if any."""

    def url(file: Written) -> str:
        return quote(os.fsencode(Path(file.path).as_posix()))

    require("animation", animation, Animation)
    files = [require("each file", file, Written) for file in require("files", files, Sequence)]
    is_donut = not animation.recorded and animation.scene != "balls"
    alt = "A spinning donut" if is_donut else "An ASCII animation"
    lines = []
    for _, group in groupby(files, key=lambda file: file.output.asked_as or file.path):
        pair = list(group)
        last = pair[-1]
        scale = last.style.scale
        width = f' width="{round(last.size[0] / scale)}"' if scale > 1 else ""
        words = html.escape(" ".join(last.style.title.split()) or alt)
        image = f'<img alt="{words}" src="{url(last)}"{width}>'
        if len(pair) == 1:
            lines.append(image)
            continue
        sources = [
            f'  <source media="(prefers-color-scheme: {scheme})" srcset="{url(file)}">'
            for scheme, file in zip(SCHEMES, pair, strict=True)
        ]
        lines += ["<picture>", *sources, f"  {image}", "</picture>"]
    return "".join(line + "\n" for line in lines)
