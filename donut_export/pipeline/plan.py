"""From outputs and a clip to jobs, with every refusal made before any work."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..clip import Clip
from ..errors import InputError
from ..formats.job import Job
from ..formats.output import Output
from ..formats.table import FORMATS, TEXT
from ..geometry import Box
from ..options.settings import SCHEMES, Settings
from ..scenes.donut import RAMP
from ..typeset.page import Page
from .animate import best_frame, picks_a_still
from .solid import as_solid

README_SUFFIXES = [
    suffix
    for suffix, format in FORMATS.items()
    if format.media_type.startswith("image") and not format.per_frame
]
FRAMES_SEARCHED_FOR_INK = 64


def refuse_unsuited(outputs: Sequence[Output], settings: Settings) -> None:
    """Make the refusals that need no frame to be read."""
    if not outputs:
        raise InputError("name an output, such as donut.gif; --help lists the formats")
    for output in outputs:
        if settings.styles[0].transparent and not output.format.alpha_bits:
            able = [suffix for suffix, one in FORMATS.items() if one.alpha_bits and one.picture]
            raise InputError(
                f"--background transparent does not go with {output.name}: use {', '.join(able)}"
            )
        if settings.preset.for_readme:
            _refuse_unfit_for_a_readme(output, settings)
    if "max_size" in settings.chosen and all(output.format is TEXT for output in outputs):
        raise InputError("--max-size does not go with text alone: it limits pictures and video")


def _refuse_unfit_for_a_readme(output: Output, settings: Settings) -> None:
    option = "--preset" if "preset" in settings.chosen else "--readme"
    if output.is_stdout or (output.is_stream and settings.styles[1:]):
        raise InputError(f"{option} does not go with {output.name}: it needs files to name")
    if output.format not in map(FORMATS.get, README_SUFFIXES):
        plays = ", ".join(README_SUFFIXES)
        raise InputError(f"{option} does not go with {output.name}: a README plays {plays}")


def plan(outputs: Sequence[Output], clip: Clip, settings: Settings) -> list[Job]:
    pages = [Page(clip.source, style) for style in settings.styles]
    jobs = [
        Job(output.for_scheme(scheme) if len(pages) > 1 else output, clip, page)
        for output in outputs
        for scheme, page in zip(SCHEMES, pages, strict=False)
    ]
    jobs = [arranged(job, settings) for job in jobs]
    for job in jobs:
        if job.format.characters:
            clip.source.legend.require_text(f"text in {job.output.name}")
        if job.format.picture or job.page.style.font:
            _ = job.page.layout  # Making it tries the font and the picture's size.
    pictures = [job for job in jobs if job.format.picture]
    if pictures and not settings.animation.recorded:
        _refuse_blank(min(pictures, key=lambda job: len(job.shown)))
    return jobs


def arranged(job: Job, settings: Settings) -> Job:
    """The job with what a preset does to a picture, besides giving it options."""
    if not job.format.picture:
        return job
    preset, animation = settings.preset, settings.animation
    if preset.frames_stills and len(job.shown) == 1 and not job.output.pattern:
        still = best_frame(job.clip) if picks_a_still(settings) else job.clip.head()
        page = replace(job.page, shown=Box.around(still.draw([0])[0]))
        job = replace(job, clip=still, page=page)
    # A scene's own characters are kept if the user chose them.
    if preset.solid and (animation.recorded or "ramp" not in settings.chosen):
        job = as_solid(job, animation.ramp or RAMP)
    return job


def _refuse_blank(job: Job) -> None:
    clip = job.shown
    inked = np.array([not glyph.character.isspace() for glyph in job.page.glyphs])
    inked[0] = False
    positions = range(0, len(clip), max(1, len(clip) // FRAMES_SEARCHED_FOR_INK))
    if not any(inked[clip.draw([position])].any() for position in positions):
        raise InputError(
            f"{job.output.name} would be blank: "
            "with this --ramp, --size, --zoom and --light the scene inks no cell"
        )
