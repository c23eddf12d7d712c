"""The files that a --from SOURCE stands for, and their frames, numbered."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..errors import InputError, os_errors_as
from ..paths import STREAM, Pattern, suffix
from .reader import TextFrame, read_frames, shown_name, too_much_input

DIGITS = re.compile(r"([0-9]+)")


class File(NamedTuple):
    name: str
    number: int | None = None
    """If its name gives one."""


def list_files(source: str) -> list[File]:
    path = Path(source)
    with os_errors_as(InputError, f"read {source}"):
        if source != STREAM and path.is_dir():
            files = _in_folder(path)
        elif not path.exists() and (pattern := Pattern.within(path)):
            files = [File(str(path.with_name(pattern.name(n))), n) for n in pattern.existing()]
        else:
            return [File(source)]
    if not files:
        raise InputError(f"{source} is empty: it has no .txt files of frames")
    return files


def identify(source: str, files: list[File]) -> frozenset[tuple[int, int]]:
    """The device and inode of each file. Refuses files that are past the limit together."""
    statuses = []
    for file in files:
        if file.name == STREAM:
            with suppress(AttributeError, OSError):  # Python code may have put anything there.
                statuses.append(os.fstat(sys.stdin.fileno()))
        else:
            with os_errors_as(InputError, f"read {file.name}"):
                statuses.append(Path(file.name).stat())
    if sum(status.st_size for status in statuses) > limits.SOURCE_BYTES:
        raise too_much_input(shown_name(source))
    return frozenset((status.st_dev, status.st_ino) for status in statuses)


def numbered_frames(files: list[File], height: int | None) -> Iterator[tuple[int, list[str], str]]:
    """Each frame's number, its rows and its file. A dump's own numbers count before a name's."""
    due = None
    for file in files:
        name = shown_name(file.name)
        for place, frame in enumerate(_frames_of(file, height, alone=len(files) == 1)):
            candidates = frame.number, None if place else file.number, due, 0
            number = next(number for number in candidates if number is not None)
            if due is not None and number != due:
                fault = f"a gap: frame {due} is missing" if number > due else "frames out of order"
                raise InputError(f"{name} has frame {number} after {due - 1}, which means {fault}")
            if number >= limits.FRAMES:
                raise InputError(f"{name}: frame numbers must stay below {limits.FRAMES:,}")
            yield number, frame.rows, name
            due = number + 1


def _frames_of(file: File, height: int | None, *, alone: bool) -> Iterator[TextFrame]:
    if alone and file.number is None:
        yield from read_frames(file.name, height)
        return
    # One of a sequence is one frame, however tall. An editor may trim a blank one to nothing.
    frames = read_frames(file.name)
    yield next(frames, TextFrame([]))
    yield from frames


def _in_folder(folder: Path) -> list[File]:
    """In natural order, and numbered if the names differ in nothing but their last number."""
    paths = [p for p in folder.iterdir() if suffix(p) == ".txt" and not p.name.startswith(".")]
    parts = {path: DIGITS.split(path.stem) for path in paths}

    def natural(path: Path) -> tuple[list[str | int], str]:
        return [
            int(p) if place % 2 else p.lower() for place, p in enumerate(parts[path])
        ], path.name

    templates = {(*part[:-2], part[-1]) for part in parts.values()}
    numbered = len(templates) == 1 and all(len(part) > 1 for part in parts.values())
    return [
        File(str(path), int(parts[path][-2]) if numbered else None)
        for path in sorted(paths, key=natural)
    ]
