"""The flow of a check: plan as an export does, and compare where it would rename."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any

from ..capture.reading import Reading
from ..capture.sources.asciicast import is_ours, read_cast
from ..capture.sources.chunks import chunks_of
from ..capture.sources.opener import opened
from ..capture.sources.stored import lines
from ..capture.spool import Recording, Spool
from ..capture.text_frame import TextFrame
from ..clip import Clip, Progress
from ..errors import DriftError, InputError, os_errors_as
from ..formats.job import Job
from ..formats.output import Output
from ..formats.table import FORMATS, TEXT
from ..options import values
from ..options.fields import DEFAULT_SCENE, Animation, PathLike
from ..options.settings import Settings
from ..paths import STREAM, suffix
from ..pipeline.animate import make_clip
from ..pipeline.budget import fit
from ..pipeline.passes import write
from ..pipeline.plan import plan, refuse_unsuited
from ..pipeline.staging import Draft, Stage
from .compare_files import compare_files
from .compare_port import compare_port, find_offset
from .compare_text import compare_dump, compare_per_frame
from .report import Checked, Difference, Tally
from .reruns import other_runs


def check(given: Sequence[Any], settings: Settings, progress: Progress | None) -> list[Checked]:
    """Check files by name, and ports by their frames. Given neither, the settings have a port."""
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
            _check_frames(port, clip, replace(settings, port=port), progress) for port in ports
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
    return _check_frames(Animation(source=job.output.name), job.clip, settings, progress)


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
    output, is_a_part = job.output, settings.animation.start is not None
    tally = Tally(settings.tolerance, remarks=[*job.clip.notes, *job.font_notes])
    try:
        with os_errors_as(InputError, f"read {output.name}"):
            compare(tally)
            others = {} if is_a_part else output.other_files(job.clip.numbers)
            tally.strays("extra", [Difference(str(path), n, None) for n, path in others.items()])
    except InputError as unreadable:  # A file that we cannot read is not the one that we want.
        return Checked(output.name, False, str(unreadable))
    return replace(tally.checked(output.name), extra_files=tuple(map(str, others.values())))


def _check_frames(
    theirs: Animation, clip: Clip, settings: Settings, progress: Progress | None
) -> Checked:
    """Check one source of text frames, which is a fixture or else a port."""
    clip.source.legend.require_text("--check of text")
    tally = Tally(settings.tolerance, remarks=[*clip.notes])
    is_fixture = isinstance(theirs.source, str) and suffix(Path(theirs.source)) == ".txt"
    reading, frames, _ = opened(theirs, theirs.grid or clip.source.size)
    name, reading.by_rows = reading.name, True
    try:
        with closing(frames):
            first = list(islice(frames, 1))
            frames_again = chain(first, frames)
            unnumbered = first and first[0].number is None
            if settings.port or (unnumbered and (first[0].captured or theirs.reads_stdin)):
                is_fixture = False
                _check_port(frames_again, reading, clip, settings, tally, progress)
            else:
                may_run_on = theirs.reads_stdin and "frames" in settings.chosen
                compare_dump(frames_again, reading, clip, tally, progress, may_run_on=may_run_on)
    except InputError as unreadable:
        if is_fixture:
            return Checked(name, False, str(unreadable))
        raise
    tally.remarks += reading.notes
    return replace(tally.checked(name), stored=is_fixture)


def _check_port(
    frames: Iterator[TextFrame],
    reading: Reading,
    clip: Clip,
    settings: Settings,
    tally: Tally,
    progress: Progress | None,
) -> None:
    spool = Spool(reading.of_one_file(reading.name))
    spool.extend(enumerate(islice(frames, len(clip))))
    if spool.is_empty:
        raise InputError(f"{reading.name} is empty: it has no frames")
    port = Recording(spool, spool.frame_numbers)
    is_donut_c = settings.animation.scene in (None, DEFAULT_SCENE)
    tally.labels = "donut.c" if is_donut_c else "the scene", "yours"
    # A cast, or a list of frames, is as long as it is. A program is expected to go on.
    has_an_end = not settings.port.run if settings.port else reading.timed
    if has_an_end and "frames" not in settings.chosen:
        clip = clip.head(len(port.numbers))

    offset = find_offset(port, clip, anywhere="angles" in settings.chosen)
    compare_port(port, clip, offset, tally)
    if tally.differences:
        from .judging import judged  # A port that passes needs no diagnosis.

        tally.verdict = judged(port, clip, progress, is_cut_by_rows=spool.is_cut_by_rows)
