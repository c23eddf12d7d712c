"""--max-size: the best-looking file that fits, found by bisecting the ladder of smaller ones."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import TypeAlias

from ..clip import Progress
from ..errors import ExportError, counted
from ..formats.table import TEXT
from ..options.settings import Settings
from .ladder import applied, described, ladder
from .passes import write
from .staging import Draft, Stage

Drafts: TypeAlias = list[Draft]
"""One output, or a dark and light pair, which shrinks alike."""


def fit(
    drafts: Sequence[Draft], settings: Settings, stage: Stage, progress: Progress | None
) -> list[Draft]:
    """Given drafts that are written, those that fit, written again where they must be."""
    groups = groupby(drafts, lambda draft: draft.job.output.asked_as or draft.job.output.name)
    return [
        draft for _, group in groups for draft in _fitted(list(group), settings, stage, progress)
    ]


def _fitted(drafts: Drafts, settings: Settings, stage: Stage, progress: Progress | None) -> Drafts:
    job, limit = drafts[0].job, settings.max_size
    if not limit or job.format is TEXT or _weight(drafts) <= limit:
        return drafts
    rungs = ladder(job, settings)

    @cache
    def at(rung: int) -> Drafts:
        if rung == 0:
            return drafts
        smaller = [stage.draft(applied(rungs[rung], draft.job)) for draft in drafts]
        write(smaller, progress)
        return [draft._replace(rung=rung) for draft in smaller]

    def fits(rung: int) -> bool:
        return _weight(at(rung)) <= limit

    # Smaller cells can pack worse, so they are searched only if no rung of the full size fits.
    full_size = sum("font_size" not in rung for rung in rungs)
    low, high = (1, full_size) if fits(full_size - 1) else (full_size, len(rungs))
    best = bisect(range(len(rungs)), False, low, high, key=fits)
    budget = counted(limit, "byte")
    if best < len(rungs):
        return _noted(at(best), f"to fit {budget}: {described(at(best)[0].job)}")
    if "max_size" not in settings.chosen:
        return _noted(drafts, f"over the usual {budget}, to keep your options")

    smallest = at(len(rungs) - 1)
    reached = counted(_weight(smallest), "byte")
    reason = (
        f"the smallest that is watchable is {reached}, with {described(smallest[0].job)}"
        if job.format.palette or job.format.lossy
        else f"it is {reached}, and only GIF, WebP, APNG and video are shrunk to fit"
    )
    name = job.output.asked_as or job.output.name
    raise ExportError(f"{name} does not fit --max-size {budget}: {reason}")


def _weight(drafts: Drafts) -> int:
    return max(size for draft in drafts for size in draft.sizes())


def _noted(drafts: Drafts, note: str) -> Drafts:
    return [draft._replace(notes=(note,)) for draft in drafts]
