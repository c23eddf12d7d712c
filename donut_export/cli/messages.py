"""What the command tells the user, on stderr."""

import math
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from ..clip import Progress
from ..signals import uninterrupted

SECONDS_BEFORE_BAR, SECONDS_BEFORE_HINT, SECONDS_BETWEEN_HINTS = 0.5, 2, 60


def on_github() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def printable(text: str) -> str:
    """Names and frames come from users, so nothing in them may command a terminal or a runner."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return re.sub(r"^(\s*:)(?=:)|(##)(?=\[)", r"\1\2 ", text) if on_github() else text


def say(*lines: object) -> None:
    if sys.stderr:
        for line in lines:
            print(printable(str(line)), file=sys.stderr)


@contextmanager
def progress_bar(wanted: bool) -> Iterator[Progress | None]:
    """A bar that appears once the work proves long, and only on a terminal."""
    if not (wanted and sys.stderr and sys.stderr.isatty()):
        yield None
        return

    start = time.monotonic()
    with ExitStack() as cleanup:

        @cache
        def bar() -> Any:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task("Working", total=None)
            with uninterrupted():  # It hides the cursor and starts a thread.
                return cleanup.enter_context(bar)

        def report(done: int, total: int) -> None:
            if time.monotonic() - start > SECONDS_BEFORE_BAR:
                doing = "Working" if total else f"Reading frame {done:,}"
                bar().update(0, description=doing, completed=done, total=total or None)

        yield report


def while_reading(bar: Progress | None, *, endless: bool) -> Progress:
    """A program that is piped in may never end, so say how to stop it, in a log too."""
    due = time.monotonic() + SECONDS_BEFORE_HINT

    def report(done: int, total: int) -> None:
        nonlocal due
        if bar:
            bar(done, total)
        if endless and time.monotonic() > due:
            due = math.inf if bar else time.monotonic() + SECONDS_BETWEEN_HINTS
            say(
                f"still reading stdin, at frame {done:,}. If the program never ends, "
                "press Ctrl-C and give --frames N, or use --run"
            )

    return report
