"""A shot is the run of snapshots that makes one frame, and the rows that the frame shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from ... import limits
from ..snapshots.snapshot import Mark, Place, Snapshot
from ..terminal import rows
from ..terminal.rows import Row

SEEN = 0.1
"""A viewer has seen what stays for this many seconds, whether or not the program sleeps."""
END_OF_PAGE = limits.ROWS + 1, 0


@dataclass
class Shot:
    rest: float
    """The program's shortest rest."""
    mark: Mark
    """What the program does between its frames."""
    snapshots: list[Snapshot] = field(default_factory=list)
    printed: int = 0
    homes: int = 0
    started: float | None = None
    """When it first printed."""
    banner: int = 0
    """How many rows at the top of the page are no part of the animation."""

    def add(self, snapshot: Snapshot) -> None:
        self.snapshots.append(snapshot)
        self.printed += snapshot.printed
        self.homes += snapshot.mark is Mark.HOME
        if self.started is None and self.printed:
            self.started = snapshot.time

    def up_to(self, count: int) -> "Shot":
        """A shot of just its first snapshots."""
        return self._of(self.snapshots[:count])

    def after(self, earlier: "Shot") -> "Shot":
        return self._of(earlier.snapshots + self.snapshots)

    def stopped_at(self, place: Place) -> "Shot":
        """The shot as it was before it printed past a place."""
        shot = self._of(self.snapshots)
        shot.rows = self.rows[: place[0] + 1] if self.addressed else self._on_a_page(until=place)
        shot.end = place
        return shot

    def _of(self, snapshots: list[Snapshot]) -> "Shot":
        shot = Shot(self.rest, self.mark, banner=self.banner)
        for snapshot in snapshots:
            shot.add(snapshot)
        return shot

    @property
    def last(self) -> Snapshot:
        return self.snapshots[-1]

    @property
    def drawing(self) -> float:
        """The seconds that it took to draw."""
        return 0 if self.started is None else self.last.time - self.started

    @property
    def rested(self) -> bool:
        return self.last.pause >= min(self.rest, SEEN) or self.last.silent

    @property
    def snapshots_before_a_rest(self) -> int:
        """It is 0 unless the shot rests in the middle of its printing."""
        for count, snapshot in enumerate(self.snapshots[:-1], start=1):
            if snapshot.printed and snapshot.pause >= self.rest:
                return count if any(later.printed for later in self.snapshots[count:]) else 0
        return 0

    @property
    def began(self) -> Mark:
        return self.snapshots[0].began

    @property
    def restarts_on_top(self) -> bool:
        return self.mark in (Mark.HOME, Mark.ERASE)

    @property
    def is_one_screenful(self) -> bool:
        """Whether it has gone no further than a screen past its first snapshot."""
        return self.last.depth - self.snapshots[0].depth < len(self.last.rows)

    @cached_property
    def addressed(self) -> bool:
        return any(snapshot.addressed for snapshot in self.snapshots)

    @property
    def origin(self) -> int | None:
        """The row of the page at which the program restarted, if it did."""
        first = next((one for one in self.snapshots if one.printed), self.last)
        if not self.began:
            is_the_first_frame = first.origin is None and self.last.mark and not self.addressed
            return self.banner if is_the_first_frame else None
        if self.addressed:
            return 0 if self.began > Mark.UP else None
        return first.origin

    @cached_property
    def end(self) -> Place:
        """Where its printing stopped, from its origin."""
        row, column = self.last.reach
        return row - (self.origin or 0), column

    @cached_property
    def rows(self) -> list[Row]:
        """They go down to the last that holds anything, or that the program ended."""
        if self._needs_room():
            return self._on_a_page()
        last = self.last
        shown = list(last.rows)
        while len(shown) > (0 if self.addressed else last.depth - last.top) and not shown[-1][0]:
            shown.pop()
        if self.began is Mark.ERASE and self.origin:  # It erases, and goes on from where it is.
            above = takewhile(rows.is_blank, shown[: max(0, self.origin - last.top)])
            return shown[len(list(above)) :]
        return shown[max(0, self.banner - last.top) :] if self.banner else shown

    @cached_property
    def is_blank(self) -> bool:
        return all(map(rows.is_blank, self.rows))

    def _on_a_page(self, until: Place = END_OF_PAGE) -> list[Row]:
        """What it printed before a place, as a terminal that was large enough would show it."""
        height = min(self.last.depth - (self.origin or 0), until[0] + 1)
        page = [self.last.ground] * height
        for row, column, cells in self._strokes():
            if row >= 0 and (row, column) < until:
                page += [self.last.ground] * (row + 1 - len(page))
                kept = rows.part(cells, 0, until[1] - column) if row == until[0] else cells
                page[row] = rows.spliced(page[row], column, column + len(kept[0]), kept)
        return page

    def text_from(self, start: Place = (0, 0), until: Place = END_OF_PAGE) -> str:
        """What it printed from a place on, to quote."""
        lines: dict[int, str] = {}
        for row, column, (text, _) in self._strokes():
            if start[0] <= row < until[0]:
                skipped = max(0, start[1] - column) if row == start[0] else 0
                lines[row] = lines.get(row, "") + text[skipped:]
        return "\n".join(lines.values())

    def _strokes(self) -> Iterator[tuple[int, int, Row]]:
        origin = self.origin or 0
        for snapshot in self.snapshots:
            for row, column, cells in snapshot.strokes:
                yield row - origin, column, cells

    def _needs_room(self) -> bool:
        """A program that ends its own rows and restarts is too large for its terminal.

        Any other text that overflows relies on scrolling or on wrapping, and gets them.
        """
        last = self.last
        if self.origin is None or not any(one.overflowed for one in self.snapshots):
            return False
        is_too_tall = last.depth - self.origin > limits.ROWS
        runs_on = not (last.mark or last.silent or last.final)
        if not self.mark and (is_too_tall or runs_on):
            return False

        widths: dict[int, int] = {}
        for row, column, (text, _) in self._strokes():
            widths[row] = max(widths.get(row, 0), column + len(text))
        wraps = [(width - 1) // last.size[0] for width in widths.values() if width > last.size[0]]
        is_running_text = wraps and (len(widths) == 1 or len(wraps) < max(wraps))
        if is_running_text:
            return False
        if self.began is Mark.UP:  # Under a log, it scrolls the log away and stays in sight itself.
            return self.origin < last.top or 2 * len(wraps) > len(widths)
        return True
