"""Comparing a picture, video, SVG or cast with a fresh one. Equal bytes pass at once."""

import filecmp
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

from ..errors import InputError, counted
from ..formats.job import Job
from ..pipeline.staging import Draft
from .report import Difference, Tally

Comparison: TypeAlias = Callable[[int, Path, Path], None]
"""It takes the number of a file's first frame, the fresh file and the stored one."""


def compare_files(draft: Draft, tally: Tally) -> None:
    job, missing = draft.job, []
    compare = None
    stored = job.output.files(job.clip.numbers)
    for number, fresh, path in zip(job.clip.numbers, draft.files(), stored, strict=False):
        if not path.is_file():
            missing.append(Difference(str(path), number, None))
        elif filecmp.cmp(fresh, path, shallow=False):
            tally.compared += 1 if job.output.pattern else len(job.shown)
        elif _is_start_of(path, fresh):
            raise InputError(f"{path} is cut short, at {counted(path.stat().st_size, 'byte')}")
        else:
            compare = compare or _comparison(job, tally)
            compare(number, fresh, path)
    tally.strays("missing", missing)


def _comparison(job: Job, tally: Tally) -> Comparison:
    """Its module, and so imageio, is imported only when bytes differ."""
    module = import_module(f".compare_{job.format.comparison}", __package__)
    compare: Comparison = module.comparison(job, tally)
    return compare


def _is_start_of(path: Path, whole: Path) -> bool:
    """Decoders forgive the loss of a file's last bytes."""
    with path.open("rb") as part, whole.open("rb") as file:
        return all(file.read(len(data)) == data for data in iter(lambda: part.read(2**16), b""))
