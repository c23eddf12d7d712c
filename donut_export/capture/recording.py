"""--from: the user's own frames as a source."""

import tempfile
import weakref
from array import array
from collections.abc import Iterator
from functools import cached_property
from itertools import dropwhile, islice

import numpy as np

from ..errors import ExportError, InputError, os_errors_as
from ..geometry import Box, Floats, Size
from ..legend import BLANK, Cell, Codes, Legend
from ..options.fields import Animation
from ..scenes.donut import RAMP
from ..scenes.shading import tones
from .reader import code_points, shown_name
from .sources import identify, list_files, numbered_frames

TERMINAL = 80, 22


class Recording:
    """Frames are read once into a temporary file, so that a pipe can be measured and replayed."""

    def __init__(self, animation: Animation) -> None:
        source = str(animation.source)
        grid = animation.size if isinstance(animation.size, tuple) else None
        files = list_files(source)
        self.files_read = tuple((file, "--from") for file in identify(source, files))

        frames = numbered_frames(files, height=grid[1] if grid else None)
        frames = dropwhile(lambda frame: frame[0] < (animation.start or 0), frames)
        with os_errors_as(ExportError, f"keep a copy of {shown_name(source)}"):
            self._spool = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._spool.close)
            survey = self._store(islice(frames, animation.frames), grid)

        if not survey.numbers or not survey.largest[1]:
            beyond = f" from --start {animation.start} on" if animation.start else ""
            raise InputError(f"{shown_name(source)} is empty: it has no frames{beyond}")
        if animation.start not in (None, survey.numbers.start):
            raise InputError(
                f"{shown_name(source)} begins at frame {survey.numbers.start}, "
                f"after --start {animation.start}"
            )
        self.numbers = survey.numbers
        self.size = grid or survey.grid
        self.legend = _legend(survey.characters, animation.ramp or RAMP, shown_name(source))
        points = [ord(cell.character) for cell in self.legend.cells]
        self._code_of_point = np.zeros(max(points) + 1, self.legend.dtype)
        self._code_of_point[points] = range(len(points))

    @cached_property
    def used_cells(self) -> Box:
        used = np.zeros(self.size[::-1], self.legend.dtype)
        for number in self.numbers:
            used |= self._frame(number)
        return Box.around(used)

    def draw(self, times: Floats) -> Codes:
        return np.array([self._frame(int(time)) for time in times])

    def _frame(self, number: int) -> Codes:
        place = number - self.numbers.start
        self._spool.seek(self._ends[place])
        rows = self._spool.read(self._ends[place + 1] - self._ends[place]).decode().split("\n")
        return self._code_of_point.take(code_points(rows, self.size))

    def _store(self, frames: Iterator[tuple[int, list[str], str]], grid: Size | None) -> "_Survey":
        survey = _Survey()
        self._ends = array("Q", [0])
        for number, rows, file in frames:
            if grid:
                _refuse_cutting(rows, grid, f"frame {number} of {file}")
            survey.add(number, rows)
            self._ends.append(self._ends[-1] + self._spool.write("\n".join(rows).encode()))
        self._spool.flush()
        return survey


class _Survey:
    """What the frames so far have in common."""

    def __init__(self) -> None:
        self.numbers = range(0)
        self.characters: set[str] = set()
        self.largest = 0, 0
        self._widths: set[int] = set()
        self._heights: set[int] = set()

    def add(self, number: int, rows: list[str]) -> None:
        self.numbers = range(self.numbers.start if self.numbers else number, number + 1)
        self.characters.update("".join(rows))
        height = len(rows)
        while height and not rows[height - 1]:  # Empty lines at the end may be mere spacing.
            height -= 1
        self._widths.update(map(len, rows[:height]))
        self._heights.add(height)
        self.largest = max(self._widths, default=0), max(self.largest[1], len(rows))

    @property
    def grid(self) -> Size:
        if len(self._widths) == len(self._heights) == 1:
            return self.largest[0], max(self._heights)
        return max(TERMINAL[0], self.largest[0]), max(TERMINAL[1], self.largest[1])


def _refuse_cutting(rows: list[str], grid: Size, where: str) -> None:
    lengths = [len(row.rstrip(" ")) for row in rows]
    width = max(lengths, default=0)
    height = max((place + 1 for place, length in enumerate(lengths) if length), default=0)
    if width > grid[0] or height > grid[1]:
        raise InputError(
            f"{where} needs {width}x{height} cells, so --size {grid[0]}x{grid[1]} would cut it"
        )


def _legend(found: set[str], ramp: str, origin: str) -> Legend:
    """A character that is not in the ramp is as bright as can be."""
    characters = "".join(sorted(found - {" "}))
    tone = dict(zip(ramp, tones(len(ramp)), strict=True))
    return Legend((BLANK, *(Cell(c, tone.get(c, 1)) for c in characters)), origin)
