"""A file or stdin as text, chunk by chunk."""

import io
import os
import select
import sys
from collections.abc import Generator, Iterator
from contextlib import nullcontext, suppress
from typing import IO, Any

import webencodings

from ... import limits
from ...errors import InputError, os_errors_as
from ...paths import STREAM

CHUNK_BYTES = 2**16
SILENCE = 0.5
"""A source that sends nothing for this many seconds has fallen silent."""


def shown_name(name: str) -> str:
    return "stdin" if name == STREAM else name


def too_much_input(name: str) -> InputError:
    return InputError(f"{name} is past the limit of 1 GiB of frames")


def chunks_of(name: str) -> Generator[str | None, None, None]:
    """None stands for a silence in a pipe."""
    shown = shown_name(name)
    if name == STREAM and not sys.stdin:
        raise InputError("cannot read stdin: it is closed")
    if name == STREAM and not hasattr(sys.stdin, "buffer"):  # Python code has put text there.
        yield from iter(lambda: sys.stdin.read(CHUNK_BYTES), "")
        return
    with (
        os_errors_as(InputError, f"read {shown}"),
        nullcontext(sys.stdin.buffer) if name == STREAM else open(name, "rb") as file,
    ):
        decoder = Decoder(shown)
        for data in _as_it_comes(file):
            yield data if data is None else decoder.decode(data)
        yield decoder.decode(b"", final=True)


class Decoder:
    """It reads bytes as UTF-8, or as a byte order mark says."""

    def __init__(self, name: str) -> None:
        self._name, self._total = name, 0
        self._decoder = webencodings.IncrementalDecoder("utf-8", "strict")

    def decode(self, data: bytes, *, final: bool = False) -> str:
        self._total += len(data)
        if self._total > limits.SOURCE_BYTES:
            raise too_much_input(self._name)
        try:
            return str(self._decoder.decode(data, final))
        except UnicodeDecodeError as error:
            encoding, byte = error.encoding.upper(), error.object[error.start]
            raise InputError(
                f"{self._name} is not {encoding} text: it has the byte {byte:#04x}"
            ) from None


def _as_it_comes(file: IO[Any]) -> Iterator[bytes | None]:
    read = getattr(file, "read1", file.read)
    while data := read(CHUNK_BYTES):
        yield data
        if len(data) < CHUNK_BYTES and _falls_silent(file):
            yield None


def _falls_silent(file: IO[Any]) -> bool:
    with suppress(io.UnsupportedOperation, ValueError):  # It may be no real file.
        return os.name == "posix" and not select.select([file], [], [], SILENCE)[0]
    return False
