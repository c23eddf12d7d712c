"""Comparing casts, event by event."""

import json
from itertools import zip_longest
from pathlib import Path

from ..errors import InputError
from ..formats.job import Job
from ..typeset.ansi import CLOSING
from .files import Comparison
from .report import Tally


def comparison(job: Job, tally: Tally) -> Comparison:
    def compare(first: int, fresh: Path, path: Path) -> None:
        tally.compared += len(job.shown)
        with fresh.open(encoding="utf-8") as ours, path.open(encoding="utf-8-sig") as theirs:
            try:
                for number, pair in enumerate(zip_longest(ours, filter(str.strip, theirs)), 1):
                    expected, actual = (line and _meaning(line) for line in pair)
                    if expected != actual:
                        tally.fault(f"it differs from line {number} on")
                        return
            except (ValueError, RecursionError) as error:
                raise InputError(f"it is cut or corrupt ({error})") from None

    return compare


def _meaning(line: str) -> object:
    value = json.loads(line)
    return [*value[:2], ""] if isinstance(value, list) and value[2:] == [CLOSING] else value
