"""An output: the name that the user gave, and the files that it stands for."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ..errors import InputError, nearest, shortened
from ..paths import STREAM, Pattern, suffix
from .table import FORMATS, TEXT, Format


@dataclass(frozen=True)
class Output:
    name: str
    format: Format
    pattern: Pattern | None = None
    asked_as: str = ""
    """The name that the two files of a dark and light pair share."""

    @classmethod
    def named(cls, name: str) -> Self:
        if name == STREAM:
            return cls(name, TEXT)
        path = Path(name)
        if name.endswith(("/", os.sep)) or os.path.isdir(path):
            raise InputError(f"{name} is a folder: name a file, such as {path / 'donut.gif'}")
        if suffix(path) not in FORMATS:
            fault = "an unknown suffix" if path.suffix else "no suffix to give its format"
            # .gfi is a slip of the hand, but .jpg is no misspelt .png.
            near = nearest(
                path.suffix, [known for known in FORMATS if known[:2] == suffix(path)[:2]]
            )
            hint = f"did you mean {near}?" if near else f"choose from {', '.join(FORMATS)}"
            raise InputError(f"{shortened(name)} has {fault}: {hint}")
        format = FORMATS[suffix(path)]
        return cls(name, format, Pattern.within(path) if format.per_frame else None)

    @property
    def is_stream(self) -> bool:
        return self.name == STREAM

    @property
    def path(self) -> Path:
        return Path(self.name)

    def for_scheme(self, scheme: str) -> Self:
        """One of a pair."""
        name = str(self.path.with_stem(f"{self.path.stem}-{scheme}"))
        return replace(self.named(name), asked_as=self.name)

    def files(self, numbers: range) -> Iterator[Path]:
        """The files that hold these frames."""
        if self.pattern:
            yield from map(self.pattern.file, numbers)
        elif not self.is_stream:
            yield self.path

    def other_files(self, numbers: range) -> list[Path]:
        """Those that its pattern matches and that hold none of these frames."""
        if not self.pattern:
            return []
        return [self.pattern.file(n) for n in self.pattern.existing() if n not in numbers]
