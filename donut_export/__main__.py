"""The process around the command: a quick start, signals, and the exit status."""

import gc
import os
import signal
import sys
from typing import NoReturn

from .signals import STOPPING

YOUNG_OBJECTS = 100_000
"""Garbage is looked for only after this many new objects, since frames make hardly any cycles."""


def main() -> NoReturn:
    for number in STOPPING:
        if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(number, _stop)

    # OpenBLAS's idle threads would spin on the cores that the encoders need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Modules live until the end, so searching them for garbage is wasted time, at either end.
    gc.disable()
    # Imported from deep in our own modules, NumPy can make CPython map and unmap one block of its
    # stack thousands of times, which costs a fifth of a short run.
    import numpy  # noqa: F401
    import typer  # noqa: F401

    from .cli.command import run

    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    gc.enable()

    status = run(sys.argv[1:])
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:  # Already dealt with. Python would report it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()
    sys.exit(status)


def _stop(number: int, _frame: object) -> None:
    """Unwind, so that temporary files and ffmpeg go; a second signal must not cut that short."""
    if not isinstance(sys.exception(), SystemExit):
        sys.exit(128 + number)


if __name__ == "__main__":
    main()
