"""Running ffmpeg. imageio's writer rescales and ignores a failure, and its reader leaks pipes."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO

import imageio_ffmpeg

from ..errors import ExportError, os_errors_as, shortened

if sys.platform == "linux":
    import fcntl

PIPE_BYTES = 2**20


class Ffmpeg:
    def __init__(self, process: "subprocess.Popen[bytes]", log: IO[bytes], attempt: str) -> None:
        assert process.stdin and process.stdout
        self._process, self._log, self._attempt = process, log, attempt
        self.stdin, self.stdout = process.stdin, process.stdout

    def feed(self, data: memoryview) -> None:
        try:
            self.stdin.write(data)
        except OSError:
            raise self._failure() from None

    def finish(self) -> None:
        with suppress(OSError):  # The exit status tells more.
            self.stdin.close()
        if self._process.wait():
            raise self._failure()

    def _failure(self) -> ExportError:
        status = self._process.wait()
        ending = (
            f"was killed by signal {-status}" if status < 0 else f"stopped with status {status}"
        )
        self._log.seek(0)
        complaint = shortened(self._log.readline().decode(errors="replace").strip(), 200)
        return ExportError(f"cannot {self._attempt}: ffmpeg {ending}. {complaint}".rstrip(". "))


@contextmanager
def running(arguments: Sequence[str], attempt: str) -> Iterator[Ffmpeg]:
    """An ffmpeg that must succeed, and that is gone when the context ends, however it ends."""
    try:
        program = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError as error:
        raise ExportError(str(error)) from None
    command, pipe = [program, "-nostdin", "-v", "error", *arguments], subprocess.PIPE

    with tempfile.TemporaryFile() as log:
        with os_errors_as(ExportError, f"run ffmpeg ({program}) to {attempt}"):
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log)
        ffmpeg = Ffmpeg(process, log, attempt)
        try:
            _enlarge(ffmpeg.stdin, ffmpeg.stdout)
            yield ffmpeg
            ffmpeg.finish()
        finally:
            process.kill()
            process.wait()
            ffmpeg.stdout.close()
            with suppress(OSError):
                ffmpeg.stdin.close()


def _enlarge(*pipes: IO[bytes]) -> None:
    """A larger pipe means fewer switches between the two processes. The system may refuse it."""
    if sys.platform == "linux":
        with suppress(OSError):
            for pipe in pipes:
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
