"""A program that draws the same frames on each run still draws them at other times.

So another run may fit a few more frames into a duration, or need another step of a budget.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..formats.job import Job
from ..options.settings import Settings
from ..pipeline.ladder import applied, ladder

NEAR_RUNGS = 0, 1, -1, 2, -2


def other_runs(planned: Job, rung: int, settings: Settings) -> Iterator[Job]:
    """The jobs that another run could have made of this one, the likeliest first."""
    run = planned.clip.run
    if not run:
        return
    clips = [planned.clip, *run.others()]
    for step in NEAR_RUNGS if settings.max_size else NEAR_RUNGS[:1]:
        for clip in clips[0 if step else 1 :]:
            job = replace(planned, clip=clip, page=replace(planned.page, source=clip.source))
            rungs = ladder(job, settings) if settings.max_size else [{}]
            if 0 <= rung + step < len(rungs):
                yield applied(rungs[rung + step], job)
