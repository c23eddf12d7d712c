"""All or nothing: drafts are written in hidden folders, and renamed together at the end."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple, Self

from ..errors import ExportError, InputError, os_errors_as
from ..formats.job import Job
from ..signals import uninterrupted
from .stdout import Stdout


class Draft(NamedTuple):
    job: Job
    path: Path
    """A file or, for a file per frame, the folder that has them by number."""
    notes: tuple[str, ...] = ()
    rung: int = 0
    """How far down its ladder a budget has taken it."""

    def files(self) -> Iterator[Path]:
        if self.job.output.pattern:
            return (self.path / str(number) for number in self.job.clip.numbers)
        return iter([self.path])

    def sizes(self) -> Iterator[int]:
        return (file.stat().st_size for file in self.files())


class Stage:
    """A context whose folders go when it ends. If it ends in an error, all is as it was."""

    def __init__(self, *, beside_outputs: bool) -> None:
        self._beside_outputs = beside_outputs
        self._folders: dict[Path, Path] = {}
        self._names = map(str, count())
        self._undo: list[Callable[[], object]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        with uninterrupted():
            for step in reversed(self._undo if error else []):
                with suppress(OSError):
                    step()
            for folder in self._folders.values():
                shutil.rmtree(folder, ignore_errors=True)

    def draft(self, job: Job) -> Draft:
        """A place for the job's writer to write."""
        if Stdout.takes(job):
            return Draft(job, Path(os.devnull))
        output = job.output
        renamed = self._beside_outputs and not output.is_stream and not _is_device(output.path)
        with os_errors_as(InputError, f"write {output.name}"):
            path = self._spare_name(output.path if renamed else None)
            if output.pattern:
                path.mkdir()
        return Draft(job, path)

    def publish(self, drafts: Sequence[Draft], stdout: Stdout) -> None:
        """Devices and streams come last, since what they are sent cannot be taken back."""
        devices = []
        for draft in drafts:
            places = draft.job.output.files(draft.job.clip.numbers)
            with uninterrupted():
                for file, place in zip(draft.files(), places, strict=False):
                    if _is_device(place):
                        devices.append((file, place))
                    else:
                        with os_errors_as(ExportError, f"write {place}"):
                            self._rename(file, place)
        for file, place in devices:
            with os_errors_as(ExportError, f"write {place}"), place.open("wb") as device:
                _send(file, device)
        for job, path, *_ in drafts:
            if job.output.is_stream and not stdout.takes(job):
                with os_errors_as(ExportError, f"write {job.output.name}"):
                    _send(path, stdout if job.output.file is None else job.output.file)

    def _rename(self, file: Path, place: Path) -> None:
        if place.is_symlink():  # One frame's link may lead to another disk.
            place = place.resolve()
            file = Path(shutil.move(file, self._spare_name(place), shutil.copyfile))
        if place.exists():
            shutil.copymode(place, file)
            old = file.with_name(f"{file.name}.old")
            try:
                os.link(place, old)
            except OSError:  # Not every file system has hard links.
                shutil.copy2(place, old)
            undo = partial(os.replace, old, place)
        else:
            self._make_folder(place.parent)
            undo = partial(os.remove, place)
        os.replace(file, place)
        self._undo.append(undo)

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir(exist_ok=True)
            self._undo.append(folder.rmdir)

    def _spare_name(self, near: Path | None) -> Path:
        """It lies in the nearest folder that exists, since a rename from there is atomic."""
        parents = Path(os.path.realpath(near)).parents if near else [Path(tempfile.gettempdir())]
        parent = next(parent for parent in parents if parent.exists())
        if parent not in self._folders:
            folder = parent / f".donut-{os.urandom(6).hex()}"
            # On Windows, files from a private folder such as mkdtemp's stay private when renamed.
            with uninterrupted():
                folder.mkdir(0o777 if near and os.name == "nt" else 0o700)
                self._folders[parent] = folder
        return self._folders[parent] / next(self._names)


def _send(file: Path, stream: IO[bytes] | Stdout) -> None:
    with file.open("rb") as reader:
        shutil.copyfileobj(reader, stream)


def _is_device(path: Path) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)
