"""What a later step in CI can read: one JSON object, and GitHub's annotations."""

import json
import os
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import DriftError, counted
from ..pipeline.written import Written
from .messages import printable

if TYPE_CHECKING:
    from ..checking.report import Checked

MOST_ANNOTATIONS = 50
VERDICT_KEYS = "torus", "angles", "spin", "scale", "causes", "options"
ONLY_FOR_A_CHECK = {"--check": 0, "--json": 0, "--tolerance": 1}
"""Each of these options is followed by so many words."""


def as_json(**report: Any) -> str:
    def plain(value: "Written | Checked") -> dict[str, Any]:
        if isinstance(value, Written):
            keys = "path", "frames", "size", "unit", "seconds", "bytes", "notes"
            return {key: getattr(value, key) for key in keys}
        differences = [difference._asdict() for difference in value.differences]
        verdict = value.verdict and {key: getattr(value.verdict, key) for key in VERDICT_KEYS}
        report = dict(path=value.path, passed=value.passed, report=value.report)
        return dict(report, differences=differences, verdict=verdict)

    return json.dumps(report, default=plain) + "\n"


def remake_command(words: Sequence[str], drift: DriftError) -> str:
    """The command that was given, as an export, after one that deletes what it would leave."""
    kept, skip = ["donut-export"], 0
    ports = {result.path for result in drift.results if not result.stored}
    for word in words:
        name, equals, _ = word.partition("=")
        if skip:
            skip -= 1
        elif name in ONLY_FOR_A_CHECK:
            skip = 0 if equals else ONLY_FOR_A_CHECK[name]
        elif word not in ports:  # An export would overwrite it.
            kept.append(word)
    if "--check" not in words:  # It came from a config file.
        kept.append("--no-check")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    delete = ["del"] if os.name == "nt" else ["rm", "--"]
    commands = [[*delete, *drift.extra_files], kept] if drift.extra_files else [kept]
    return " && ".join(map(join, commands))


def annotations(results: Sequence["Checked"], remake: str | None) -> Iterator[str]:
    """A workflow command for each file that differs."""
    for result in (result for result in results if not result.passed):
        files: dict[str, str] = {}
        for file, frame, cells in result.differences:
            what = f"differs in {counted(cells, 'cell')}" if cells else "is missing, extra or wrong"
            message = result.report if file == result.path else f"frame {frame} {what}"
            files.setdefault(file, message)
        files = files or {result.path: result.report}
        for file, message in islice(files.items(), MOST_ANNOTATIONS):
            where = f"file={_escaped(_in_repository(file), ':,')}," if result.stored else ""
            advice = f"\n{DriftError.ADVICE} {remake}" if result.stored else ""
            yield f"::error {where}title=donut-export::{_escaped(message + advice)}"


def _in_repository(file: str) -> str:
    with suppress(KeyError, ValueError):
        return Path(os.path.abspath(file)).relative_to(os.environ["GITHUB_WORKSPACE"]).as_posix()
    return file


def _escaped(text: str, also: str = "") -> str:
    for character in "%\r\n" + also:
        text = text.replace(character, f"%{ord(character):02X}")
    return printable(text)
