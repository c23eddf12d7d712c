"""The user's own frames as a source."""

import tempfile
import threading
import weakref
from array import array
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from ..errors import ExportError, InputError, os_errors_as
from ..geometry import Box, Floats, Size, spelled
from ..legend import BLANK, Cell, Codes, Legend
from . import pens
from .frame import TextFrame, alphabet
from .styles import Styles


class Recording:
    """Frames are read once into a temporary file, so that a pipe can be measured and replayed."""

    def __init__(
        self,
        frames: Iterable[tuple[int, TextFrame]],
        name: str,
        grid: Size | None,
        tones: Mapping[str, float],
    ) -> None:
        self.numbers = range(0)
        self.times = array("d")
        """When each frame came, and when the last one went. Empty if they were not all timed."""
        self._ends, self._lock = array("Q", [0]), threading.Lock()
        self._styles = Styles(name)
        self._widths: set[int] = set()
        self._heights: set[int] = set()
        self._room = 0, 0
        self.tallest = 0

        with os_errors_as(ExportError, f"keep a copy of {name}"):
            self._spool = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._spool.close)
            for number, frame in frames:
                if grid:
                    _refuse_cutting(frame.rows, grid, f"frame {number} of {name}")
                self._add(number, frame)
            self._spool.flush()
        if len(self.times) != len(self.numbers) + 1:
            del self.times[:]

        even = len(self._widths) == len(self._heights) == 1
        self.size = grid or ((max(self._widths), max(self._heights)) if even else self._room)
        # A character that is not in the ramp is as bright as can be.
        plain = [BLANK, *(Cell(c, tones.get(c, 1)) for c in sorted(self._styles.plain - {" "}))]
        styled = [pens.cell(c, tones.get(c, 1), pen) for c, pen in self._styles]
        self.legend = Legend((*plain, *styled), name)
        points = [ord(cell.character) for cell in plain]
        self._code_of_point = np.zeros(max(points) + 1, self.legend.dtype)
        self._code_of_point[points] = range(len(points))
        self._first_styled = len(plain)

    @property
    def is_empty(self) -> bool:
        return not self.numbers or not (self._widths or len(self.numbers) > 1)

    @cached_property
    def used_cells(self) -> Box:
        used = np.zeros(self.size[::-1], bool)
        for number in self.numbers:
            codes = self._frame(number)
            # A program may paint the whole screen in a background of its own.
            painted = codes.all() and self.legend.cells[codes[0, 0]].character == " "
            used |= codes != (codes[0, 0] if painted else 0)
        return Box.around(used)

    def draw(self, moments: Floats) -> Codes:
        return np.array([self._frame(int(moment)) for moment in moments])

    def _add(self, number: int, frame: TextFrame) -> None:
        self.numbers = range(self.numbers.start if self.numbers else number, number + 1)
        if frame.shown:
            self.times[-1:] = array("d", frame.shown)
        rows = frame.rows
        self._measure(rows, frame.room)

        keys = b""
        if any(frame.pens):
            padded = (
                p.ljust(len(row) * pens.BYTES, b"\0")
                for row, p in zip(rows, frame.pens, strict=True)
            )
            keys = self._styles.add("".join(rows), b"".join(padded))
        else:
            self._styles.plain |= alphabet(rows)
        data = "\n".join(rows).encode() + b"\0" + keys
        self._ends.append(self._ends[-1] + self._spool.write(data))

    def _measure(self, rows: list[str], room: Size) -> None:
        height, usual = len(rows), min(self._heights, default=len(rows))
        # Blank lines at the end are mere spacing, unless they are like the frames' other rows.
        while height and not rows[height - 1].strip():
            if rows[height - 1] and height <= usual and len(rows[height - 1]) == len(rows[0]):
                break
            height -= 1
        self._widths.update(map(len, rows[:height]))
        self._heights.add(height)
        widest = max(self._widths, default=0)
        self._room = max(self._room[0], room[0], widest), max(self._room[1], room[1], len(rows))
        self.tallest = max(self.tallest, len(rows))

    def _frame(self, number: int) -> Codes:
        place = number - self.numbers.start
        start, end = self._ends[place : place + 2]
        with self._lock:
            self._spool.seek(start)
            text, _, keys = self._spool.read(end - start).partition(b"\0")
        rows = text.decode().split("\n")
        codes = self._code_of_point.take(TextFrame(rows).points(self.size), mode="clip")
        if keys:
            (width, height), lengths = self.size, np.array(list(map(len, rows)))
            written = np.arange(max(width, lengths.max())) < lengths[:, None]
            places = np.full(written.shape, -1)
            places[written] = self._styles.places(keys)
            places, part = places[:height, :width], codes[: len(rows)]
            np.copyto(part, places + self._first_styled, "unsafe", where=places >= 0)
        return codes


def _refuse_cutting(rows: list[str], grid: Size, where: str) -> None:
    lengths = [len(row.rstrip(" ")) for row in rows]
    width = max(lengths, default=0)
    height = max((place + 1 for place, length in enumerate(lengths) if length), default=0)
    if width > grid[0] or height > grid[1]:
        raise InputError(
            f"{where} needs {width}x{height} cells, so --size {spelled(grid)} would cut it"
        )
