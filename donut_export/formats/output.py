"""An output: the name that the user gave, and the files that it stands for."""

import io
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, Self

from ..errors import InputError, nearest, quoted, shortened
from ..paths import STREAM, Pattern, as_path, suffix
from .table import FORMATS, TEXT, Format


@dataclass(frozen=True)
class Output:
    name: str
    format: Format
    pattern: Pattern | None = None
    asked_as: str = ""
    """The name that the two files of a dark and light pair share."""
    file: IO[bytes] | None = None
    """A file object that stands in for a name."""

    @classmethod
    def named(cls, name: str) -> Self:
        path = Path(name)
        if name.endswith(("/", os.sep)) or os.path.isdir(path):
            raise InputError(f"{name} is a folder: name a file, such as {path / 'donut.gif'}")
        if suffix(path) not in FORMATS:
            fault = "an unknown suffix" if path.suffix else "no suffix to give its format"
            # .gfi is a slip of the hand, but .jpg is no misspelt .png.
            alike = [known for known in FORMATS if known[:2] == suffix(path)[:2]]
            near = nearest(path.suffix, alike)
            hint = f"did you mean {near}?" if near else f"choose from {', '.join(FORMATS)}"
            raise InputError(f"{shortened(name)} has {fault}: {hint}")
        format = FORMATS[suffix(path)]
        return cls(name, format, Pattern.within(path) if format.per_frame else None)

    @property
    def is_stream(self) -> bool:
        """Whether it is stdout or a file object."""
        return self.is_stdout or self.file is not None

    @property
    def is_stdout(self) -> bool:
        return self.name == STREAM and self.file is None

    @property
    def path(self) -> Path:
        return Path(self.name)

    def for_scheme(self, scheme: str) -> Self:
        """The dark or the light one of a pair."""
        name = str(self.path.with_stem(f"{self.path.stem}-{scheme}"))
        return replace(self.named(name), asked_as=self.name)

    def files(self, numbers: range) -> Iterator[Path]:
        """The files that hold these frames."""
        if self.pattern:
            yield from map(self.pattern.file, numbers)
        elif not self.is_stream:
            yield self.path

    def other_files(self, numbers: range) -> dict[int, Path]:
        """By number, the files that its pattern matches and that hold none of these frames."""
        if not self.pattern:
            return {}
        return {n: self.pattern.file(n) for n in self.pattern.existing() if n not in numbers}


def outputs_of(given: Sequence[Any], format: str | None) -> list[Output]:
    """Each is given as a name or a file object. The `format` is for those that have no suffix."""
    outputs = [_output(one, format) for one in given]
    if format and outputs and not any(output.is_stream for output in outputs):
        raise InputError("--format is for - or a file object: a file's suffix gives its format")
    return outputs


def _output(given: Any, format: str | None) -> Output:
    chosen = FORMATS[f".{format}"] if format else None
    if not hasattr(given, "write"):
        if not (name := as_path(given)):
            raise InputError(f"OUTPUT takes a path, or a binary file object, not {quoted(given)}")
        return Output(name, chosen or TEXT) if name == STREAM else Output.named(name)

    name = as_path(getattr(given, "name", None)) or "<file object>"
    if isinstance(given, io.TextIOBase):
        raise InputError(f"{name} is open for text: open it with 'wb'")
    if isinstance(given, io.IOBase) and (given.closed or not given.writable()):
        raise InputError(f"{name} is not open for writing")
    return Output(name, chosen or FORMATS.get(suffix(Path(name)), TEXT), file=given)
