"""The flow of a check: plan as an export does, and compare where it would rename."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ..capture.reader import shown_name
from ..errors import InputError, os_errors_as
from ..formats.job import Job
from ..formats.output import Output
from ..formats.table import FORMATS, TEXT
from ..options import values
from ..options.fields import PathLike
from ..options.settings import Settings
from ..paths import STREAM, suffix
from ..pipeline.budget import fit
from ..pipeline.clips import make_clip
from ..pipeline.plan import plan, refuse_unsuited
from ..pipeline.staging import Stage
from ..pipeline.write import Progress, write
from .files import compare_files
from .report import Checked, Difference, DriftError, Tally
from .text import compare_text


def check(
    names: Sequence[PathLike], settings: Settings, progress: Progress | None
) -> list[Checked]:
    __tracebackhide__ = True
    outputs = [_output_or_capture(values.OUTPUT.check("OUTPUT", name)) for name in names]
    if settings.animation.source == STREAM and STREAM in names:
        raise InputError("--from - does not go with --check -: there is only one stdin")
    refuse_unsuited(outputs, settings)
    jobs = plan(outputs, make_clip(settings), settings)

    results = {}
    for job in (job for job in jobs if job.format is TEXT):
        may_run_on = job.output.is_stream and bool(settings.animation.frames)
        compare = partial(compare_text, job, may_run_on=may_run_on, progress=progress)
        results[job.output] = _judge(job, settings, compare)
    with Stage(beside_outputs=False) as stage:
        drafts = [stage.draft(job) for job in jobs if job.format is not TEXT]
        write(drafts, progress)
        for draft in fit(drafts, settings, stage, progress):
            results[draft.job.output] = _judge(draft.job, settings, partial(compare_files, draft))

    in_order = [results[job.output] for job in jobs]
    if not all(result.passed for result in in_order):
        raise DriftError("\n".join(map(str, in_order)), in_order)
    return in_order


def _output_or_capture(name: str) -> Output:
    """A capture has whatever suffix its maker liked."""
    path = Path(name)
    is_capture = suffix(path) not in FORMATS and os.path.exists(path) and not path.is_dir()
    return Output(name, TEXT) if is_capture else Output.named(name)


def _judge(job: Job, settings: Settings, compare: Callable[[Tally], None]) -> Checked:
    output = job.output
    name, tally = shown_name(output.name), Tally(settings.tolerance, remarks=[*job.clip.notes])
    if not (output.is_stream or output.pattern or os.path.exists(name)):
        return Checked(name, False, "the file is missing")
    try:
        with os_errors_as(InputError, f"read {name}"):
            compare(tally)
            if output.pattern and settings.animation.start is None:
                others = (n for n in output.pattern.existing() if n not in job.clip.numbers)
                extra = [Difference(str(output.pattern.file(n)), n, None) for n in others]
                tally.strays("extra", extra)
    except InputError as unreadable:  # A file that we cannot read is not the one that we want.
        return Checked(name, False, str(unreadable))
    return tally.checked(name)
