"""A small process that reads a program's terminal, and says when each piece of output came.

In our own process, work on one frame would hold up the reading of the next, and so would make
pauses that the program never made and hide those that it did. This also outlives us by a moment
if we are killed outright, to kill the program.

It is run as a script, with the terminal's descriptor as its argument, and must start quickly. It
writes one byte when it is ready, reads the program's process group, and then writes records.
"""

import os
import select
import struct
import sys
import time

RECORD = struct.Struct("=dI")
"""The time and the length of the bytes that follow. A length of 0 ends the output."""
MOST_BACKLOG = 2**19
"""Past this many bytes the program has to wait for us, and the clock stops while it does."""
READ_BYTES = 2**16
STDIN, STDOUT, SIGKILL = 0, 1, 9


def relay(terminal: int) -> None:
    """Pass the terminal's output on as records, until stdin closes."""
    backlog, start, is_open = bytearray(), time.monotonic(), True
    os.set_blocking(STDOUT, False)
    while True:
        has_room, before = len(backlog) < MOST_BACKLOG, time.monotonic()
        sources = [STDIN, terminal] if is_open and has_room else [STDIN]
        readable, writable, _ = select.select(sources, [STDOUT] if backlog else [], [])
        if not has_room:
            start += time.monotonic() - before
        if STDIN in readable:
            return
        if readable:
            data = _read(terminal)
            backlog += RECORD.pack(time.monotonic() - start, len(data)) + data
            is_open = bool(data)
        if writable:
            del backlog[: os.write(STDOUT, backlog)]


def _read(terminal: int) -> bytes:
    try:
        return os.read(terminal, READ_BYTES)
    except OSError:  # Linux's way to say that the other end has closed.
        return b""


if __name__ == "__main__":
    os.write(STDOUT, b"!")
    group = int(os.read(STDIN, 32))
    try:
        relay(int(sys.argv[1]))
    finally:
        os.killpg(group, SIGKILL)
