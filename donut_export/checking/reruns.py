"""A program that draws the same frames on each run still draws them at other times.

So another run may fit a few more frames into a duration, or need another step of a budget.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..formats.job import Job
from ..options.settings import Settings
from ..pipeline.ladder import applied, ladder
from ..pipeline.plan import arranged
from ..typeset.page import Page
from ..typeset.style import Style

NEAR_RUNGS = 0, 1, -1, 2, -2


def other_runs(planned: Job, style: Style, rung: int, settings: Settings) -> Iterator[Job]:
    """The jobs that another run could have made of this one, the likeliest first."""
    leeway = planned.clip.leeway
    if not leeway:
        return
    others = []
    for other in leeway.others():
        clip = replace(other, plays=planned.clip.plays, hold=planned.clip.hold)
        others.append(arranged(Job(planned.output, clip, Page(clip.source, style)), settings))
    for step in NEAR_RUNGS if settings.max_size else [0]:
        for job in [planned, *others] if step else others:
            rungs = ladder(job, settings) if settings.max_size else [{}]
            if 0 <= rung + step < len(rungs):
                yield applied(rungs[rung + step], job)
