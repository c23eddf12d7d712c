"""The files that a --from SOURCE stands for, and their frames, numbered."""

import os
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from ... import limits
from ...errors import InputError, os_errors_as, shortened
from ...paths import STREAM, Identity, Pattern, identity, suffix
from ..reading import Reading
from ..text_frame import TextFrame
from .chunks import shown_name, too_much_input
from .detection import read_frames

DIGITS = re.compile(r"([0-9]+)")

Files: TypeAlias = dict[str, int | None]
"""Each name, and the frame number that it gives, if it gives one."""


def list_files(source: str) -> Files:
    path = Path(source)
    with os_errors_as(InputError, f"read {shortened(source)}"):
        if source != STREAM and path.is_dir():
            files = _in_folder(path)
        elif not path.exists() and (pattern := Pattern.within(path)):
            files = {str(pattern.file(number)): number for number in pattern.existing()}
        else:
            return {source: None}
    if not files:
        raise InputError(f"{source} is empty: it has no .txt files of frames")
    return files


def identify(source: str, files: Files) -> list[Identity]:
    """It also refuses files that are past the limit together."""
    statuses = []
    for name in files:
        if name == STREAM:
            with suppress(AttributeError, OSError):  # Python code may have put anything there.
                statuses.append(os.fstat(sys.stdin.fileno()))
        else:
            with os_errors_as(InputError, f"read {shortened(name)}"):
                statuses.append(os.stat(name))
    if sum(status.st_size for status in statuses) > limits.SOURCE_BYTES:
        raise too_much_input(shown_name(source))
    return list(map(identity, statuses))


def frames_of(files: Files, reading: Reading) -> Generator[TextFrame, None, None]:
    """A dump's own numbers count before a name's."""
    for name, number in files.items():
        if len(files) == 1 and number is None:
            yield from read_frames(name, reading)
            continue
        # One of a sequence is one frame, however tall. An editor may trim a blank one to nothing.
        frames = read_frames(name, reading.of_one_file(name))
        first = next(frames, TextFrame([]))
        yield first if first.number is not None else first._replace(number=number)
        yield from frames


def numbered(frames: Iterable[TextFrame], name: str) -> Iterator[tuple[int, TextFrame]]:
    due = None
    for frame in frames:
        number = (due or 0) if frame.number is None else frame.number
        if due is not None and number != due:
            fault = f"a gap: frame {due} is missing" if number > due else "frames out of order"
            raise InputError(f"{name} has frame {number} after {due - 1}, which means {fault}")
        if number >= limits.FRAMES:
            raise InputError(f"{name}: frame numbers must stay below {limits.FRAMES:,}")
        yield number, frame
        due = number + 1


def _in_folder(folder: Path) -> Files:
    """Its files in natural order, numbered if the names differ in nothing but their last number."""
    paths = [p for p in folder.iterdir() if suffix(p) == ".txt" and not p.name.startswith(".")]
    parts = {path: DIGITS.split(path.stem) for path in paths}

    def natural(path: Path) -> tuple[list[str | int], str]:
        key = [int(part) if place % 2 else part.lower() for place, part in enumerate(parts[path])]
        return key, path.name

    templates = {(*part[:-2], part[-1]) for part in parts.values()}
    counts = len(templates) == 1 and all(len(part) > 1 for part in parts.values())
    return {str(p): int(parts[p][-2]) if counts else None for p in sorted(paths, key=natural)}
