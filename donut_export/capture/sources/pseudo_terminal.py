"""A process on a pseudo-terminal of its own, which goes with all its children."""

import os
import select
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import IO, NamedTuple

import psutil

from ...errors import InputError, os_errors_as
from ...geometry import Size
from ...signals import uninterrupted
from . import stopwatch
from .chunks import SILENCE

if sys.platform != "win32":
    import termios

TAG = "DONUT_EXPORT_RUN"
"""This variable marks even a child of the program that has left its parent and its session."""
TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
NOT_PASSED_ON = """
    CI CONTINUOUS_INTEGRATION GITHUB_ACTIONS GITEA_ACTIONS GITLAB_CI CIRCLECI TRAVIS BUILDKITE
    TF_BUILD TEAMCITY_VERSION NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE NODE_DISABLE_COLORS
    COLORFGBG COLUMNS LINES TERM_PROGRAM TERM_PROGRAM_VERSION LC_TERMINAL VTE_VERSION WT_SESSION
    KITTY_WINDOW_ID TMUX STY
""".split()
"""These describe our own terminal, or make libraries drop their colours and animations."""
LONGEST_WAIT = 2
"""A process gets this many seconds to end."""
ONE_MOMENT = 0.001
"""Output that comes within this many seconds is handed on in one piece, which is quicker."""


class Process(NamedTuple):
    program: "subprocess.Popen[bytes]"
    terminal: int
    records: IO[bytes]

    def output(self) -> Iterator[tuple[float, bytes | None]]:
        """What it printed, and when. None stands for a silence."""
        time, unread = 0.0, b""
        while True:
            if not select.select([self.records], [], [], SILENCE)[0]:
                if self.program.poll() is not None:  # A child is keeping the terminal open.
                    return
                yield (time := time + SILENCE), None
            elif data := self.records.read(stopwatch.READ_BYTES):
                pieces, unread, has_ended = _parsed(unread + data)
                for time, piece in pieces:
                    yield time, piece
                if has_ended:
                    return
            else:
                return

    def answer(self, text: str) -> None:
        with suppress(OSError):  # It may not be listening.
            os.write(self.terminal, text.encode())

    def status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self.program.wait(LONGEST_WAIT)
        return None


def _parsed(data: bytes) -> tuple[list[tuple[float, bytes]], bytes, bool]:
    """The stopwatch's whole records, what is left over, and whether the output has ended."""
    pieces, start, length = list[tuple[float, bytes]](), 0, None
    while (body := start + stopwatch.RECORD.size) <= len(data):
        time, length = stopwatch.RECORD.unpack_from(data, start)
        if body + length > len(data):
            break
        piece, start = data[body : body + length], body + length
        if pieces and time - pieces[-1][0] < ONE_MOMENT:
            pieces[-1] = pieces[-1][0], pieces[-1][1] + piece
        else:
            pieces.append((time, piece))
    return pieces, data[start:], length == 0


@contextmanager
def running(words: Sequence[str], size: Size, name: str) -> Iterator[Process]:
    tag = os.urandom(8).hex()
    environment = {key: value for key, value in os.environ.items() if key not in NOT_PASSED_ON}
    environment |= TERMINAL | {TAG: tag}
    with ExitStack() as cleanup:
        # macOS does not let a killed program end while its terminal is open with output unread.
        reaping = cleanup.enter_context(ExitStack())
        with uninterrupted(), os_errors_as(InputError, f"run {name}"):
            ours, theirs = os.openpty()
            cleanup.callback(os.close, ours)
            os.set_blocking(ours, False)
            try:
                _set_up(theirs, size)
                orders, records = cleanup.enter_context(_stopwatch(ours))
                take_terminal = partial(os.login_tty, theirs)
                program = subprocess.Popen(words, env=environment, preexec_fn=take_terminal)
            finally:
                os.close(theirs)
            reaping.callback(Process(program, ours, records).status)
            cleanup.callback(_kill, program, tag)
            orders.write(b"%d" % program.pid)
        try:
            yield Process(program, ours, records)
        finally:
            with uninterrupted():
                cleanup.close()


@contextmanager
def _stopwatch(terminal: int) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Its stdin and its stdout, once it is ready."""
    with subprocess.Popen(
        [sys.executable, "-I", "-S", stopwatch.__file__, str(terminal)],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        pass_fds=[terminal],
        start_new_session=True,
    ) as process:
        try:
            assert process.stdin and process.stdout
            process.stdout.read(1)
            yield process.stdin, process.stdout
        finally:
            process.kill()


def _set_up(terminal: int, size: Size) -> None:
    termios.tcsetwinsize(terminal, size[::-1])
    attributes = termios.tcgetattr(terminal)
    attributes[3] &= ~termios.ECHO  # Or an answer that the program ignores would be printed.
    termios.tcsetattr(terminal, termios.TCSANOW, attributes)


def _kill(program: "subprocess.Popen[bytes]", tag: str) -> None:
    def is_tagged(other: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            return other.environ().get(TAG) == tag
        return False

    family = []
    with suppress(psutil.Error):
        if program.returncode is None:
            family = psutil.Process(program.pid).children(recursive=True)
    with suppress(OSError):
        os.killpg(program.pid, signal.SIGKILL)
    # One may start another while it is being found, so the search goes on until it finds no more.
    killed: set[psutil.Process] = set()
    while found := {*family, *filter(is_tagged, psutil.process_iter())} - killed:
        for member in found:
            with suppress(psutil.Error):
                member.kill()
        killed |= found
