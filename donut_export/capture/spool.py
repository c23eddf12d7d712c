"""The user's frames in a temporary file, and any part of that as a source."""

import tempfile
import threading
import weakref
from array import array
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ..errors import ExportError, InputError, os_errors_as
from ..geometry import Box, Floats, Ints, Size, spelled
from ..legend import BLANK, Codes, Legend
from ..scenes.donut import RAMP
from ..scenes.shading import tones
from .codebook import Codebook
from .reading import Reading
from .terminal import palette, pens
from .text_frame import TextFrame

NUMBER = np.dtype(np.uint32)
MEASURES = "width", "height", "narrowest", "widest", "filled_rows", "room_across", "room_down"


class Spool:
    """Frames are read once into a temporary file, so that a pipe can be measured and replayed."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.first = reading, 0
        self.times = array("d")
        """When each frame came, and when the last one went. Empty if they were not all timed."""
        self.codebook = Codebook()
        self.is_cut_by_rows = False
        """Whether nothing but a count of rows parted the frames."""
        self._ends, self._measures = array("Q", [0]), array("H")
        self._cells_by_then = array("L")
        self._renumberings: dict[int, Ints] = {}
        """The frames before each of these places were numbered by an older codebook."""
        self._least_height = 2**16
        self._lock = threading.Lock()

        with os_errors_as(ExportError, f"keep a copy of {reading.name}"):
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def extend(self, frames: Iterable[tuple[int, TextFrame]]) -> None:
        with os_errors_as(ExportError, f"keep a copy of {self.reading.name}"):
            self._file.seek(self._ends[-1])
            for number, frame in frames:
                self.first = self.first if self else number
                self._add(frame)
            self._file.flush()
        if len(self.times) != len(self) + 1:
            del self.times[:]

    def __len__(self) -> int:
        return len(self._ends) - 1

    @property
    def frame_numbers(self) -> range:
        return range(self.first, self.first + len(self))

    @property
    def is_empty(self) -> bool:
        return len(self) <= 1 and not self.measures(len(self))["widest"].any()

    def measures(self, count: int) -> dict[str, Ints]:
        """Each of the MEASURES, for each of the first frames."""
        table = np.array(self._measures).reshape(-1, len(MEASURES))[:count]
        return dict(zip(MEASURES, table.T, strict=True))

    def cells_in(self, count: int) -> int:
        """How many of the codebook's cells the first frames use."""
        return len(self.codebook) if self._renumberings else self._cells_by_then[count - 1]

    def numbers(self, place: int) -> Ints:
        """A frame as the codebook numbers its cells, in its own size."""
        start, end = self._ends[place : place + 2]
        with self._lock:
            self._file.seek(start)
            data = self._file.read(end - start)
        numbers = np.frombuffer(data, NUMBER).reshape(-1, self._measures[place * len(MEASURES)])
        changes = list(self._renumberings)
        later = changes[bisect(changes, place) :]
        return self._renumberings[later[0]].take(numbers) if later else numbers

    def _add(self, frame: TextFrame) -> None:
        self.is_cut_by_rows |= frame.bare
        if frame.shown:
            self.times[-1:] = array("d", frame.shown)
        size = max([1, *map(len, frame.rows)]), len(frame.rows)
        self._measures.extend([*size, *self._extent(frame.rows), *frame.room])
        cell_pens = frame.pen_grid(size) if any(frame.pens) else None
        if frame.palette and cell_pens is not None:
            cell_pens = palette.applied(frame.palette, cell_pens)
        numbers = self.codebook.numbers(frame.points(size), cell_pens)
        self._ends.append(self._ends[-1] + self._file.write(numbers.tobytes()))
        self._cells_by_then.append(len(self.codebook))
        while self.codebook.is_overfull:
            new = self.codebook.coarsen()
            renumberings = {place: new[old] for place, old in self._renumberings.items()}
            self._renumberings = {**renumberings, len(self): renumberings.get(len(self), new)}

    def _extent(self, rows: list[str]) -> tuple[int, int, int]:
        """Its narrowest and its widest row, and how many rows it has."""
        height = len(rows)
        # Blank lines at the end are mere spacing, unless they are like the frames' other rows.
        while height and not rows[height - 1].strip():
            is_padded = rows[height - 1] and len(rows[height - 1]) == len(rows[0])
            if is_padded and height <= self._least_height:
                break
            height -= 1
        self._least_height = min(self._least_height, height)
        widths = list(map(len, rows[:height])) or [0]
        return min(widths), max(widths), height


class Recording:
    """Some of a spool's frames, on the grid and with the legend that those need."""

    def __init__(self, spool: Spool, numbers: range, ramp: str | None = None) -> None:
        """A character that is not in the ramp is as bright as can be."""
        self._spool, self.numbers, count = spool, numbers, numbers.stop - spool.first
        measures = spool.measures(count)
        self.tallest = int(measures["height"].max())
        self.size = spool.reading.size or _grid(measures)
        tone_of = dict(zip(ramp or RAMP, tones(len(ramp or RAMP)), strict=True))

        used = slice(spool.cells_in(count))
        points, cell_pens = spool.codebook.points[used], spool.codebook.pens[used]
        # The blank cell stays first, and plain cells come before those that have a pen.
        order = np.lexsort([cell_pens, points, cell_pens != 0, np.arange(len(points)) > 0])
        characters = map(spool.reading.alphabet.character, points[order].tolist())
        _, *cells = (
            pens.to_cell(character, half, tone_of.get(character, 1), pen)
            for (character, half), pen in zip(characters, cell_pens[order].tolist(), strict=True)
        )
        self.legend = Legend((BLANK, *cells), spool.reading.name, theme=spool.reading.theme)
        self._code_of_number = order.argsort().astype(self.legend.dtype)

    @cached_property
    def used_cells(self) -> Box:
        used = np.zeros(self.size[::-1], bool)
        for number in self.numbers:
            (codes,) = self.draw(np.array([number], float))
            # A program may paint the whole screen in a background of its own.
            ground = np.bincount(codes.ravel()).argmax() if codes.all() else 0
            used |= codes != (ground if self.legend.cells[ground].character == " " else 0)
        return Box.around(used)

    def draw(self, moments: Floats) -> Codes:
        width, height = self.size
        frames = np.zeros((len(moments), height, width), self.legend.dtype)
        for codes, moment in zip(frames, moments.tolist(), strict=True):
            numbers = self._spool.numbers(int(moment) - self._spool.first)[:height, :width]
            codes[: len(numbers), : numbers.shape[1]] = self._code_of_number.take(numbers)
        return frames


def _grid(measures: dict[str, Ints]) -> Size:
    """The frames' own size if they are all alike, and otherwise one that has room for them."""
    widest, heights = int(measures["widest"].max()), measures["filled_rows"]
    if widest and measures["narrowest"].min() == widest and heights.min() == heights.max():
        return widest, int(heights[0])
    across, down = (int(measures[name].max()) for name in ("room_across", "room_down"))
    return max(across, widest), max(down, int(measures["height"].max()))


def refuse_cutting(rows: list[str], grid: Size, where: str) -> None:
    lengths = [len(row.rstrip(" ")) for row in rows]
    width = max(lengths, default=0)
    height = max((place + 1 for place, length in enumerate(lengths) if length), default=0)
    if width > grid[0] or height > grid[1]:
        raise InputError(
            f"{where} needs {width}x{height} cells, so --size {spelled(grid)} would cut it"
        )
