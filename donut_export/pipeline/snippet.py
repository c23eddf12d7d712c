"""The HTML that shows a README's pictures."""

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from ..options.fields import Animation
from ..options.settings import SCHEMES
from .written import Written


def readme_snippet(files: Sequence[Written], *, animation: Animation = Animation()) -> str:
    """The HTML that shows what `export(..., readme=True)` wrote. The animation gives the alt."""

    def url(file: Written) -> str:
        return quote(os.fsencode(Path(file.path).as_posix()))

    is_donut = not animation.recorded and animation.scene != "balls"
    alt = "A spinning donut" if is_donut else "An ASCII animation"
    lines = []
    for _, group in groupby(files, key=lambda file: file.asked_as):
        pair = list(group)
        image = f'<img alt="{alt}" src="{url(pair[-1])}">'
        if len(pair) == 1:
            lines.append(image)
            continue
        sources = [
            f'  <source media="(prefers-color-scheme: {scheme})" srcset="{url(file)}">'
            for scheme, file in zip(SCHEMES, pair, strict=True)
        ]
        lines += ["<picture>", *sources, f"  {image}", "</picture>"]
    return "".join(line + "\n" for line in lines)
