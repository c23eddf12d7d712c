"""File names that users give: a path, a path with %d for a frame number, or - for a stream."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from .errors import InputError

STREAM = "-"
LONGEST_PATH = 4096
FRAME_NUMBER = re.compile(r"%(0\d{1,2})?d")

Identity: TypeAlias = tuple[int, int]
"""A file's device and inode, which it has under any name."""


@dataclass(frozen=True)
class Pattern:
    """A path whose file name has a place for the frame number."""

    path: Path

    def __post_init__(self) -> None:
        if len(FRAME_NUMBER.findall(self.path.name)) > 1:
            raise InputError(f"{self.path} has more than one place for the frame number")

    @classmethod
    def within(cls, path: Path) -> "Pattern | None":
        return cls(path) if FRAME_NUMBER.search(path.name) else None

    def name(self, number: int) -> str:
        before, width, after = self._parts
        return before + str(number).zfill(int(width or 0)) + after

    def file(self, number: int) -> Path:
        return self.path.with_name(self.name(number))

    def number(self, name: str) -> int | None:
        """The frame that a file name stands for, if it is one of this pattern's."""
        before, _, after = self._parts
        digits = name.removeprefix(before).removesuffix(after)
        return int(digits) if digits.isdecimal() and self.name(int(digits)) == name else None

    def existing(self) -> list[int]:
        """The numbers that have a file now, in order."""
        names = os.listdir(self.path.parent) if self.path.parent.is_dir() else []
        return sorted(number for number in map(self.number, names) if number is not None)

    @cached_property
    def _parts(self) -> list[str]:
        return FRAME_NUMBER.split(self.path.name)


def suffix(path: Path) -> str:
    return path.suffix.lower()


def identity(status: os.stat_result) -> Identity:
    return status.st_dev, status.st_ino


def as_path(value: object) -> str | None:
    """The name, if the value could be a file's."""
    name = os.fsdecode(value) if isinstance(value, str | os.PathLike) else ""
    return name if name and "\0" not in name and len(name) <= LONGEST_PATH else None
