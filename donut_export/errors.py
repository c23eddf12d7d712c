"""What can go wrong, and the wording that the messages share."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

LONGEST_QUOTE = 60


class DonutError(Exception):
    """The base of every error that donut-export raises."""


class InputError(DonutError, ValueError):
    """An option, an output's name or an input is wrong. Nothing was written."""


class ExportError(DonutError):
    """The work failed. Files that were there before are as they were."""


class DriftError(DonutError, AssertionError):
    """A checked file differs from what would be written."""

    ADVICE = "If the change is meant, remake the files with:"

    def __init__(self, results: Sequence[Any]) -> None:
        super().__init__(results)
        self.results = list(results)
        """A `Checked` for each output, whether it passed or not."""

    @property
    def in_files(self) -> bool:
        return any(result.stored and not result.passed for result in self.results)

    @property
    def extra_files(self) -> list[str]:
        return [file for result in self.results for file in result.extra_files]

    def __str__(self) -> str:
        lines = list(map(str, self.results))
        if self.in_files:
            lines.append(f"{self.ADVICE} export() and the same arguments")
        if self.extra_files:
            lines.append(f"Also delete: {' '.join(self.extra_files)}")
        return "\n".join(lines)


@contextmanager
def os_errors_as(error: type[DonutError], attempt: str) -> Iterator[None]:
    """Turn a failure of the system into one of ours, which says what we were trying to do."""
    try:
        yield
    except OSError as cause:
        raise error(f"cannot {attempt}: {cause.strerror or cause}") from cause


def suggest(typo: str, choices: Iterable[str]) -> str:
    """The nearest of the choices, or all of them if none is near."""
    choices = list(choices)
    near = nearest(typo, choices)
    return f"did you mean {near}?" if near else f"choose from {', '.join(choices)}"


def nearest(typo: str, choices: Iterable[str]) -> str | None:
    by_lower = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(typo[:LONGEST_QUOTE].lower(), by_lower, n=1)
    return by_lower[matches[0]] if matches else None


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, length: int = LONGEST_QUOTE) -> str:
    return text if len(text) <= length else f"{text[: length - 3]}..."


def quoted(value: object) -> str:
    """Enough of a user's value to know it by, however large it is."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a number so large"
    return shortened(repr(value[:LONGEST_QUOTE]) if isinstance(value, str) else reprlib.repr(value))
