"""--run: a program on a pseudo-terminal of its own, which goes with all its children."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import psutil

from ..errors import InputError, os_errors_as, shortened
from ..geometry import Size
from ..signals import uninterrupted
from . import cutting  # noqa: F401  Loaded later, it would hold up the first frames.
from .frame import Event, TextFrame
from .reader import frames_in
from .streams import CHUNK_BYTES, SILENCE, decoded
from .terminal import SHORTEST_PAUSE

if sys.platform != "win32":
    import termios

PATIENCE, LONGEST_BURST = 30, 0.05
"""In seconds."""
LAST_LINES = 5
TAG = "DONUT_EXPORT_RUN"
"""In the program's environment. It marks a child that has left its parent and its session."""


def run_frames(
    words: Sequence[str], terminal: Size, size: Size | None, notes: list[str], *, counted: bool
) -> Generator[TextFrame, None, None]:
    """The program is stopped when this is closed, or when its time is up.

    If the frames are `counted`, it has that time for each of them.
    """
    if sys.platform == "win32":
        raise InputError(
            "--run needs a pseudo-terminal, which Windows lacks: "
            "pipe the program into --from -, or record a cast and use --from"
        )
    name = shortened(" ".join(words))
    tail: deque[str] = deque(maxlen=64)
    with _running(words, terminal, name) as (process, screen):
        start = time.monotonic()
        deadline, count, drew = start + PATIENCE, 0, False

        def events() -> Iterator[Event]:
            for text in decoded(_output(process, screen, terminal), name):
                if text is not None:
                    tail.append(text)
                if text is not None or counted:
                    yield time.monotonic() - start, text
                if time.monotonic() > deadline + SILENCE:  # The frame in hand gets time to end.
                    return

        def checked() -> Iterator[Event]:
            yield from _in_bursts(events(), screen)
            if time.monotonic() <= deadline:
                _require_success(process, name, tail)

        for count, frame in enumerate(frames_in(checked(), name, size, terminal, notes), start=1):
            inked_rows = sum(bool(row.strip()) for row in frame.rows)
            # A few lines that are printed once, with no escapes, are a message.
            animated = count > 2 or any("\x1b" in text for text in tail)
            drew = drew or inked_rows > (0 if animated else 3) or any(frame.pens)
            yield frame
            if counted:
                deadline = time.monotonic() + PATIENCE
            elif (frame.shown[0] + start if frame.shown else time.monotonic()) > deadline:
                break
        if not drew:
            raise InputError(f"{name} drew nothing{_last_lines(tail)}")
        if time.monotonic() > deadline:
            notes.append(f"stopped after {PATIENCE} seconds{' with no frame' * counted}")


def _output(process: "subprocess.Popen[bytes]", screen: int, size: Size) -> Iterator[bytes | None]:
    """None stands for a silence."""
    while True:
        if not select.select([screen], [], [], SILENCE)[0]:
            if process.poll() is not None:  # A child of its own is keeping the terminal open.
                return
            yield None
            continue
        try:
            data = os.read(screen, CHUNK_BYTES)
        except OSError:  # Linux's way to say that the other end has closed.
            return
        if not data:
            return
        if b"\x1b[6n" in data:  # It has sent the cursor to the corner, and asks where that is.
            with suppress(OSError):
                os.write(screen, b"\x1b[%d;%dR" % size[::-1])
        yield data


def _in_bursts(events: Iterator[Event], screen: int) -> Iterator[Event]:
    """Held back until the program pauses, or our own work in mid-frame would look like a pause."""
    burst: list[Event] = []
    for event in events:
        if not burst:
            due = time.monotonic() + LONGEST_BURST
        burst.append(event)
        if time.monotonic() > due or not select.select([screen], [], [], SHORTEST_PAUSE)[0]:
            yield from burst
            burst.clear()
    yield from burst


def _require_success(process: "subprocess.Popen[bytes]", name: str, tail: deque[str]) -> None:
    with suppress(subprocess.TimeoutExpired):
        if status := process.wait(4 * SILENCE):
            ending = f"exited with status {status}" if status > 0 else f"died of signal {-status}"
            raise InputError(f"{name} {ending}{_last_lines(tail)}")


def _last_lines(tail: deque[str]) -> str:
    lines = (re.sub(r"\x1b(\[[ -?]*)?.?", "", line).strip() for line in "".join(tail).split("\n"))
    last = [shortened(line, 120) for line in lines if line][-LAST_LINES:]
    return f". Its last lines: {' | '.join(last)}" if last else ""


@contextmanager
def _running(
    words: Sequence[str], size: Size, name: str
) -> Iterator[tuple["subprocess.Popen[bytes]", int]]:
    tag = os.urandom(8).hex()
    environment = {k: value for k, value in os.environ.items() if k not in ("COLUMNS", "LINES")}
    environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", TAG: tag}
    with ExitStack() as cleanup:
        with uninterrupted(), os_errors_as(InputError, f"run {name}"):
            screen, terminal = os.openpty()
            cleanup.callback(os.close, screen)
            os.set_blocking(screen, False)
            try:
                _set_up(terminal, size)
                take_terminal = partial(os.login_tty, terminal)
                process = subprocess.Popen(words, env=environment, preexec_fn=take_terminal)
            finally:
                os.close(terminal)
            cleanup.callback(_kill, process, tag)
            # If we are killed outright, this outlives us by a moment and kills the program.
            watch = ["/bin/sh", "-c", f"read _ || kill -9 -{process.pid} 2>/dev/null"]
            watchdog = subprocess.Popen(watch, stdin=subprocess.PIPE, start_new_session=True)
            cleanup.callback(watchdog.communicate, b"\n")
        try:
            yield process, screen
        finally:
            with uninterrupted():
                cleanup.close()


def _set_up(terminal: int, size: Size) -> None:
    termios.tcsetwinsize(terminal, size[::-1])
    attributes = termios.tcgetattr(terminal)
    attributes[3] &= ~termios.ECHO
    termios.tcsetattr(terminal, termios.TCSANOW, attributes)


def _kill(process: "subprocess.Popen[bytes]", tag: str) -> None:
    def is_tagged(other: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            return other.environ().get(TAG) == tag
        return False

    family = []
    with suppress(psutil.Error):
        if process.returncode is None:
            family = psutil.Process(process.pid).children(recursive=True)
    with suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    # One may start another while it is being found.
    while family := family or list(filter(is_tagged, psutil.process_iter())):
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        family = []
