"""--max-size: the best-looking file that fits.

Each rung of the ladder has an estimate, so only the one or two likeliest are ever written.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import TypeAlias

from ..clip import Progress
from ..errors import ExportError, counted
from ..formats.table import TEXT
from ..options.settings import Settings
from .ladder import Rung, applied, described, estimate, ladder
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
        smaller = [stage.draft(applied(rung, draft.job)) for draft in drafts]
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
    tried = _search(drafts, ladder(job, settings), limit, rewritten)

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
        if job.format.palette or job.format.lossy
        else f"it is {reached}, and only GIF, WebP, APNG and video are shrunk to fit"
    )
    name = job.output.asked_as or job.output.name
    raise ExportError(f"{name} does not fit --max-size {bytes}: {reason}")


def _search(
    drafts: Drafts, rungs: list[Rung], limit: int, rewritten: Callable[[Drafts, Rung], Drafts]
) -> list[Drafts]:
    """The rungs that were written, best first. The given drafts are the top rung."""
    written = {0: drafts}
    too_big, fitting, latest = 0, len(rungs), 0

    @cache
    def expected(place: int) -> float:
        return estimate(applied(rungs[place], drafts[0].job))

    def should_fit(place: int) -> bool:
        """The last real file corrects the estimate: of a video, the last with the same cells."""
        cells = rungs[place].get("line_height")
        alike = [n for n in written if rungs[n].get("line_height") == cells]
        guide = alike[-1] if alike else latest
        return expected(place) <= limit * expected(guide) / _weight(written[guide])

    while too_big + 1 < fitting:
        found = fitting < len(rungs)
        latest = bisect(range(fitting), False, lo=too_big + 1, key=should_fit)
        if found and (latest == fitting or len(written) > TRIES_FOR_BETTER):
            break
        latest = min(latest, len(rungs) - 1)
        written[latest] = [one._replace(rung=latest) for one in rewritten(drafts, rungs[latest])]
        if _weight(written[latest]) <= limit:
            fitting = latest
        else:
            too_big = latest
    return [written[place] for place in sorted(written)]


def _weight(drafts: Drafts) -> int:
    return max(size for draft in drafts for size in draft.sizes())


def _noted(drafts: Drafts, note: str) -> Drafts:
    return [draft._replace(notes=(note,)) for draft in drafts]
