"""The outcome of a check, and the count of differences that leads to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..errors import counted
from ..geometry import Ints, Offset

if TYPE_CHECKING:
    from ..diagnosis.verdict import Verdict


class Difference(NamedTuple):
    file: str
    frame: int
    cells: int | None
    """It is None where the frame is missing, extra, or wrong outside its cells."""


@dataclass(frozen=True)
class Checked:
    """One output. Its `str` is what the command prints."""

    path: str
    passed: bool
    report: str
    differences: tuple[Difference, ...] = ()
    stored: bool = True
    """Whether it is a file that an export would remake, and not a port."""
    extra_files: tuple[str, ...] = ()
    """Numbered files that an export would leave in place, and so must be deleted."""
    verdict: "Verdict | None" = None
    """Why it differs, if it is a port that does."""

    def __str__(self) -> str:
        return f"{self.path}: {self.report}"


@dataclass
class Tally:
    tolerance: int
    compared: int = 0
    tolerated: int = 0
    differences: list[Difference] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Differences other than in cells."""
    remarks: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    """Lines that follow the summary."""
    labels: tuple[str, str] = "drawn now", "in the file"
    """These stand before the two rows that show a difference."""
    verdict: "Verdict | None" = None

    def add(self, file: object, frame: int, cells: int) -> bool:
        """Count a frame with this many wrong cells. True if they are too many."""
        self.compared += 1
        if cells > self.tolerance:
            self.differences.append(Difference(str(file), frame, cells))
        else:
            self.tolerated += cells
        return cells > self.tolerance

    def compare_cells(
        self,
        file: str,
        frame: int,
        expected: Ints,
        actual: Ints,
        corner: Offset,
        as_text: Callable[[str], str] = str,
    ) -> None:
        """Count a frame, given as two grids of code points that begin at this cell of it."""
        differs = expected != actual
        if not self.add(file, frame, int(np.count_nonzero(differs))) or self.details:
            return
        row, column = np.argwhere(differs)[0].tolist()
        shown = row, slice(min(column, -corner.right), None)
        width = max(map(len, self.labels))
        lines = [
            f"  {label:{width}} |{as_text(''.join(map(chr, grid[shown]))).rstrip()}"
            for label, grid in zip(self.labels, (expected, actual), strict=True)
        ]
        marks = "".join(np.where(differs[shown], "^", " ")).rstrip()
        lines.append(f"  {'':{width}}  {marks}")
        self.locate(file, frame, row + corner.down, column + corner.right, *lines)

    def compare_traits(self, actual: dict[str, object], expected: dict[str, object]) -> None:
        for trait, value in actual.items():
            if value != expected[trait]:
                self.fault(f"its {trait} differs")

    def locate(self, file: object, frame: int, row: int, column: int, *shown: str) -> None:
        """Only the first difference is kept."""
        where = f"frame {frame}, row {row}, column {column} (counted from 0), in {file}"
        self.details = self.details or [f"first difference: {where}", *shown]

    def fault(self, description: str) -> None:
        if description not in self.faults:
            self.faults.append(description)

    def strays(self, kind: str, strays: Sequence[Difference]) -> None:
        """Frames that are missing, or extra."""
        if strays:
            where = f"frame {strays[0].frame}, {strays[0].file}"
            self.fault(f"{counted(len(strays), 'frame')} {kind} (first: {where})")
            self.differences += strays

    def checked(self, path: str) -> Checked:
        total, faults = counted(self.compared, "frame"), self.faults
        if cells := [difference.cells for difference in self.differences if difference.cells]:
            verb = "differs" if len(cells) == 1 else "differ"
            in_cells = f"{len(cells):,} of {total} {verb}, in {counted(sum(cells), 'cell')}"
            faults = [in_cells, *faults]
        findings = faults or [f"{total} {'matches' if self.compared == 1 else 'match'}"]
        if self.tolerated:
            findings = [*findings, f"{counted(self.tolerated, 'cell')} within the tolerance"]
        summary = "; ".join([*findings, *self.remarks])
        report = "\n".join([summary, *self.details, *(self.verdict.lines if self.verdict else ())])
        return Checked(path, not faults, report, tuple(self.differences), verdict=self.verdict)
