"""Standard output, whose reader may leave before the end, as `head` does."""

import errno
import sys
from collections.abc import Sequence

from ..clip import Batch, Clip
from ..errors import ExportError, InputError, os_errors_as
from ..formats.job import Job
from ..formats.output import Output
from ..formats.table import TEXT, Format
from ..formats.text import dump


class Stdout:
    def __init__(self, outputs: Sequence[Output] = ()) -> None:
        for output in outputs:
            if output.is_stdout:
                _require_room_for(output.format)
        self.bytes = 0
        self.closed = False

    @staticmethod
    def takes(job: Job) -> bool:
        """Text needs no draft: it can be endless, and is of use before its end."""
        return job.output.is_stdout and job.format is TEXT

    def dump(self, clip: Clip, batch: Batch) -> None:
        self.write(dump(clip, batch))

    def write(self, data: bytes) -> None:
        if self.closed:
            return
        with os_errors_as(ExportError, "write to stdout"):
            try:
                _write(data)
                self.bytes += len(data)
            except OSError as error:
                if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says the second.
                    raise
                self.closed = True


def _require_room_for(format: Format) -> None:
    if not sys.stdout:
        raise InputError("cannot write to stdout: it is closed")
    if format is not TEXT and sys.stdout.isatty():
        raise InputError("stdout is a terminal: redirect it to a file, or pipe it")
    if format is not TEXT and not hasattr(sys.stdout, "buffer"):
        raise InputError("stdout takes only text: export to a binary file object instead")


def _write(data: bytes) -> None:
    sys.stdout.flush()
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(data)
    else:  # As in a notebook, or under redirect_stdout.
        sys.stdout.write(data.decode())
    sys.stdout.flush()
