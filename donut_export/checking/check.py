"""The flow of a check: plan as an export does, and compare where it would rename."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from ..capture.sources.asciicast import is_ours, read_cast
from ..capture.sources.chunks import chunks_of
from ..capture.sources.stored import lines
from ..clip import Progress
from ..errors import DriftError, InputError, os_errors_as
from ..formats.job import Job
from ..formats.output import Output
from ..formats.table import FORMATS, TEXT
from ..options import values
from ..options.fields import Animation, PathLike
from ..options.settings import Settings
from ..paths import STREAM, suffix
from ..pipeline.budget import fit
from ..pipeline.clips import make_clip
from ..pipeline.plan import plan, refuse_unsuited
from ..pipeline.staging import Draft, Stage
from ..pipeline.write import write
from .files import compare_files
from .report import Checked, Difference, Tally
from .reruns import other_runs
from .stream import check_stream
from .text import compare_per_frame


def check(given: Sequence[Any], settings: Settings, progress: Progress | None) -> list[Checked]:
    """Each is a file's name, or a port's frames. With none, the port is the animation's own."""
    __tracebackhide__ = True
    names = [one for one in given if _is_name(one)]
    frames = (values.SOURCE.check("check", one) for one in given if not _is_name(one))
    ports = [settings.port] if settings.port else [Animation(source=one) for one in frames]

    results = []
    if names or not ports:
        results = _check_outputs([_output(name) for name in names], settings, progress)
    if ports:
        clip = make_clip(settings)
        results += [
            check_stream(port, clip, replace(settings, port=port), progress) for port in ports
        ]
    if not all(result.passed for result in results):
        raise DriftError(results)
    return results


def _is_name(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


def _check_outputs(
    outputs: list[Output], settings: Settings, progress: Progress | None
) -> list[Checked]:
    if settings.animation.reads_stdin and any(output.is_stream for output in outputs):
        raise InputError("--from - does not go with --check -: there is only one stdin")
    refuse_unsuited(outputs, settings)
    jobs = plan(outputs, make_clip(settings, to_check=True), settings)

    with Stage(beside_outputs=False) as stage:

        def checked(job: Job, draft: Draft | None) -> Checked:
            if not (job.output.pattern or job.output.is_stream or os.path.exists(job.output.name)):
                return Checked(job.output.name, False, "the file is missing")
            if job.format is TEXT:
                return _check_text(job, settings, progress)
            if not draft:
                write([draft := stage.draft(job)], progress)
            return _check_files(draft.job, settings, partial(compare_files, draft))

        drafts = [stage.draft(job) for job in jobs if job.format is not TEXT]
        write(drafts, progress)
        fitted = {draft.job.output: draft for draft in fit(drafts, settings, stage, progress)}
        results = []
        for job, style in zip(jobs, cycle(settings.styles)):
            result = checked(job, draft := fitted.get(job.output))
            if not (result.passed or job.output.is_stream):
                others = other_runs(job, style, draft.rung if draft else 0, settings)
                tries = (checked(other, None) for other in others)
                result = next((one for one in tries if one.passed), result)
            results.append(result)
        return results


def _check_text(job: Job, settings: Settings, progress: Progress | None) -> Checked:
    if pattern := job.output.pattern:
        compare = partial(compare_per_frame, pattern, job.clip, progress=progress)
        return _check_files(job, settings, compare)
    return check_stream(Animation(source=job.output.name), job.clip, settings, progress)


def _output(given: PathLike) -> Output:
    """A capture has whatever suffix its maker liked, and a cast may be a recording of a program."""
    name = values.OUTPUT.check("OUTPUT", given)
    path = Path(name)
    is_file = os.path.exists(path) and not path.is_dir()
    is_capture = suffix(path) not in FORMATS or (suffix(path) == ".cast" and _is_recorded(name))
    if name == STREAM or (is_file and is_capture):
        return Output(name, TEXT)
    return Output.named(name)


def _is_recorded(name: str) -> bool:
    with suppress(InputError), closing(chunks_of(name)) as chunks:
        header, _ = read_cast(lines(chunks, name), name)
        return not is_ours(header)
    return False


def _check_files(job: Job, settings: Settings, compare: Callable[[Tally], None]) -> Checked:
    output, tally = (
        job.output,
        Tally(settings.tolerance, remarks=[*job.clip.notes, *job.font_notes]),
    )
    try:
        with os_errors_as(InputError, f"read {output.name}"):
            compare(tally)
            others = (
                output.other_files(job.clip.numbers) if settings.animation.start is None else {}
            )
            tally.strays("extra", [Difference(str(path), n, None) for n, path in others.items()])
    except InputError as unreadable:  # A file that we cannot read is not the one that we want.
        return Checked(output.name, False, str(unreadable))
    return replace(tally.checked(output.name), extra_files=tuple(map(str, others.values())))
