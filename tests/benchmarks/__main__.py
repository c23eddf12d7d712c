"""Time whole processes side by side, and print a Markdown table for each group of cases."""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .cases import GROUPS
from .measure import side_by_side

COLUMNS = "ours", "s", "bytes", "MB", "beside", "s", "bytes", "MB", "speed", "size", "targets"
COUNTS = "counts"
"""The group that counts right results, and times nothing."""


def decibels(file):
    script = Path(__file__).with_name("quality.py")
    return float(subprocess.check_output([sys.executable, script, file]))


def row(case):
    ours, peer = side_by_side(case.ours, case.peer)
    speed = peer.seconds * case.work / ours.seconds
    size = ours.bytes / peer.bytes / case.work if ours.bytes and peer.bytes else None

    targets = []
    if case.speed:
        targets.append((f"speed ≥ {case.speed:.3g}", speed >= case.speed))
    if case.seconds:
        targets.append((f"within {case.seconds} s", ours.seconds <= case.seconds))
    if case.bytes:
        targets.append((f"size ≤ {case.bytes}", size <= case.bytes))
    if case.memory:
        targets.append((f"memory ≤ {case.memory}", ours.megabytes <= case.memory * peer.megabytes))
    if case.decibels:
        quality = decibels(case.ours.output)
        targets.append((f"{quality:.1f} dB ≥ {case.decibels}", quality >= case.decibels))

    def cells(command, result):
        written = f"{result.bytes:,}" if result.bytes else ""
        return command.label, f"{result.seconds:.2f}", written, f"{result.megabytes:.0f}"

    return (
        *cells(case.ours, ours),
        *cells(case.peer, peer),
        f"{speed:.2f}",
        f"{size:.3f}" if size else "",
        ", ".join(target if met else f"**missed: {target}**" for target, met in targets),
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", help=f"any of {', '.join([*GROUPS, COUNTS])}; default: all"
    )
    parser.add_argument(
        "--donut-c",
        type=os.path.abspath,
        default="donut-c",
        help="donut.c, built with -O2 to print as many frames as its argument says",
    )
    parser.add_argument("--font", type=os.path.abspath, help="another monospace font to try")
    options = parser.parse_args()
    if unknown := set(options.groups) - {*GROUPS, COUNTS}:
        parser.error(f"no group is called {', '.join(unknown)}")

    missing = set()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in filter(GROUPS.__contains__, options.groups or GROUPS):
            print(f"\n### {name.replace('_', ' ').capitalize()}\n")
            print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
            for case in GROUPS[name](options):
                if case.peer.missing:
                    missing.add(case.peer.label)
                else:
                    print("|", " | ".join(row(case)), "|", flush=True)
    if COUNTS in (options.groups or [COUNTS]):
        subprocess.run([sys.executable, "-m", "tests.benchmarks.counts"], check=True)
    if missing:
        print(f"\nNot measured, because these peers are missing: {', '.join(sorted(missing))}")


main()
