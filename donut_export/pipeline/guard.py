"""The files that an export may not write."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import InputError, os_errors_as
from ..formats.job import Job
from ..options.settings import Settings
from ..paths import Identity, identity


def refuse_destructive(jobs: Sequence[Job], settings: Settings) -> None:
    """Raise unless each job has files of its own, and may replace those that are in its way."""
    read = dict(_files_read(jobs, settings))
    for job in jobs:
        with os_errors_as(InputError, f"write {job.output.name}"):
            _refuse_in_the_way(job, read)
    if len(jobs) > 1:
        _refuse_overlap(jobs)


def _files_read(jobs: Sequence[Job], settings: Settings) -> Iterator[tuple[Identity, str]]:
    yield from jobs[0].clip.files_read
    if settings.config:
        yield identity(os.stat(settings.config)), "--config"
    if page := next((job.page for job in jobs if job.format.picture or job.page.style.font), None):
        yield from ((identity(path.stat()), "--font") for path in page.tiles.files)


def _refuse_in_the_way(job: Job, read: dict[Identity, str]) -> None:
    output = job.output
    if output.is_stream:
        file = sys.stdout if output.is_stdout else output.file
        with suppress(AttributeError, OSError):  # Python code may have put anything there.
            if file and stat.S_ISREG((status := os.fstat(file.fileno())).st_mode):
                _refuse_read("stdout" if output.is_stdout else output.name, status, read)
        return

    for folder in output.path.parents:
        if os.path.islink(folder) and not os.path.exists(folder):
            raise InputError(f"cannot write {output.name}: {folder} is a link that leads nowhere")
    for path in _files_there(job):
        try:
            status = path.stat()
        except FileNotFoundError:
            continue
        if path.is_dir():
            raise InputError(f"{path} is a folder")
        _refuse_read(path, status, read)
        if not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")


def _refuse_read(name: object, status: os.stat_result, read: dict[Identity, str]) -> None:
    if option := read.get(identity(status)):
        raise InputError(f"{name} is read by {option}, so it cannot be an output too")


def _files_there(job: Job) -> list[Path]:
    """The one file, or those of a pattern's files that exist already."""
    if pattern := job.output.pattern:
        return [pattern.file(n) for n in pattern.existing() if n in job.clip.numbers]
    return [job.output.path]


def _refuse_overlap(jobs: Sequence[Job]) -> None:
    owners: dict[str, Job] = {}
    folders: dict[str, Job] = {}
    for job in jobs:
        for name in _real_names(job):
            if (other := owners.setdefault(name, job)) is not job:
                names = f"{other.output.name} and {job.output.name}"
                raise InputError(f"{names} name the same output twice")
        if not job.output.is_stream:
            folders |= dict.fromkeys(map(str, Path(_real(job.output.path)).parents), job)
    for name in owners.keys() & folders.keys():
        file, inside = owners[name].output.name, folders[name].output.name
        raise InputError(f"{file} cannot be both an output and a folder of {inside}")


def _real_names(job: Job) -> Iterator[str]:
    if job.output.is_stream:
        yield f"\0{id(job.output.file)}"
    elif pattern := job.output.pattern:
        folder = _real(pattern.path.parent)
        yield from (_folded(os.path.join(folder, pattern.name(n))) for n in job.clip.numbers)
        yield from map(_real, filter(os.path.islink, _files_there(job)))
    else:
        yield _real(job.output.path)


def _real(path: Path) -> str:
    return _folded(os.path.realpath(path))


def _folded(name: str) -> str:
    """On Windows and macOS, names that differ only in case are one file."""
    return name.casefold() if sys.platform in ("win32", "darwin") else name
