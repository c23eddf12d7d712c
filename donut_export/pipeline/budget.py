"""--max-size: the best-looking file that fits.

A few sampled frames tell what each rung of the ladder would weigh, so only the one or two
likeliest are ever written.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import TypeAlias

from ..clip import Progress
from ..errors import ExportError, counted
from ..formats.table import TEXT, Medium
from ..options.settings import Settings
from .ladder import Rung, described, flipbook_ladder
from .staging import Draft, Stage
from .write import write

Drafts: TypeAlias = list[Draft]
"""One output, or a dark and light pair, which shrinks alike."""

TRIES_FOR_BETTER = 3
"""Once this many rungs have been written, any that fits will do."""


def fit(
    drafts: Sequence[Draft], settings: Settings, stage: Stage, progress: Progress | None
) -> list[Draft]:
    """Given drafts that are written, those that fit, written again where they must be."""
    if not (limit := settings.max_size):
        return list(drafts)

    def rewritten(drafts: Drafts, rung: Rung) -> Drafts:
        smaller = [stage.draft(rung.applied(draft.job)) for draft in drafts]
        write(smaller, progress)
        return smaller

    groups = groupby(drafts, lambda draft: draft.job.output.asked_as or draft.job.output.name)
    return [
        draft for _, group in groups for draft in _fitted(list(group), limit, settings, rewritten)
    ]


def _fitted(
    drafts: Drafts, limit: int, settings: Settings, rewritten: Callable[[Drafts, Rung], Drafts]
) -> Drafts:
    job = drafts[0].job
    if job.format is TEXT or _weight(drafts) <= limit:
        return drafts
    # A preset's budget is a default, and so gives way to the user's options.
    pinned = settings.chosen if settings.preset.options else frozenset()
    shrinks = job.format.medium is Medium.FLIPBOOK
    ladder = list(flipbook_ladder(job, pinned)) if shrinks else []
    tried = _search(drafts, ladder, limit, rewritten)

    bytes = counted(limit, "byte")
    for attempt in tried:
        if _weight(attempt) <= limit:
            return _noted(attempt, f"to fit {bytes}: {described(attempt[0].job)}")
    if "max_size" not in settings.chosen:
        return _noted(drafts, f"over the usual {bytes}, to keep your options")
    smallest = min(tried, key=_weight)
    reached = counted(_weight(smallest), "byte")
    reason = (
        f"the smallest that is watchable is {reached}, with {described(smallest[0].job)}"
        if shrinks
        else f"it is {reached}, and only GIF, WebP and APNG are shrunk to fit"
    )
    name = job.output.asked_as or job.output.name
    raise ExportError(f"{name} does not fit --max-size {bytes}: {reason}")


def _search(
    drafts: Drafts, ladder: list[Rung], limit: int, rewritten: Callable[[Drafts, Rung], Drafts]
) -> list[Drafts]:
    """The rungs that were written, best first. The given drafts are the top rung."""
    from ..formats.flipbook import estimate_bytes

    @cache
    def estimate(place: int) -> float:
        return estimate_bytes(ladder[place].applied(drafts[0].job))

    written = {0: drafts}
    too_big, fitting, latest = 0, len(ladder), 0
    while too_big + 1 < fitting:
        found = fitting < len(ladder)
        # The last real file corrects the estimates for whatever they miss.
        allowed = limit * estimate(latest) / _weight(written[latest])
        latest = bisect(
            range(fitting), False, lo=too_big + 1, key=lambda place: estimate(place) <= allowed
        )
        if found and (latest == fitting or len(written) > TRIES_FOR_BETTER):
            break
        latest = min(latest, len(ladder) - 1)
        written[latest] = rewritten(drafts, ladder[latest])
        if _weight(written[latest]) <= limit:
            fitting = latest
        else:
            too_big = latest
    return [written[place] for place in sorted(written)]


def _weight(drafts: Drafts) -> int:
    return max(size for draft in drafts for size in draft.sizes())


def _noted(drafts: Drafts, note: str) -> Drafts:
    return [draft._replace(notes=(note,)) for draft in drafts]
