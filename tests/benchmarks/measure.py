"""Timing whole processes. This imports nothing large: a child's peak memory starts at ours."""

import os
import shlex
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

SECONDS_PER_COMMAND = 4
"""A command is repeated until it has had this long."""
MOST_RUNS = 15


@dataclass(frozen=True)
class Command:
    label: str
    line: str
    output: str = ""
    """The file or folder whose bytes count."""
    feeder: str = ""
    """A command that is piped in."""
    status: int = 0

    @property
    def missing(self):
        return not shutil.which(shlex.split(self.line)[0])


@dataclass(frozen=True)
class Result:
    seconds: float
    bytes: int
    megabytes: float
    """The peak memory of the largest process."""


def run_once(command):
    output = Path(command.output)
    if command.output and output.is_dir():
        shutil.rmtree(output)
    start = time.perf_counter()
    feeder = None
    if command.feeder:
        feeder = subprocess.Popen(shlex.split(command.feeder), stdout=subprocess.PIPE)
    with open("stdout", "wb") as stdout, open("stderr", "wb") as stderr:
        stdin = feeder.stdout if feeder else subprocess.DEVNULL
        words = shlex.split(command.line)
        process = subprocess.Popen(words, stdin=stdin, stdout=stdout, stderr=stderr)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if feeder:
        feeder.communicate()
    if process.returncode != command.status:
        raise SystemExit(f"{command.line} failed:\n{Path('stderr').read_text()}")
    files = [] if not command.output else output.iterdir() if output.is_dir() else [output]
    return Result(seconds, sum(file.stat().st_size for file in files), usage.ru_maxrss * 1024 / 1e6)


def side_by_side(*commands):
    """The median run of each. They take turns, so that a drift in the machine meets them all."""
    runs = {command: [] for command in commands}
    for _ in range(MOST_RUNS):
        for command, results in runs.items():
            spent = sum(result.seconds for result in results)
            if spent < SECONDS_PER_COMMAND or (
                len(results) < 3 and spent < 3 * SECONDS_PER_COMMAND
            ):
                results.append(run_once(command))
    return [
        Result(
            statistics.median(result.seconds for result in results),
            results[-1].bytes,
            max(result.megabytes for result in results),
        )
        for results in runs.values()
    ]
