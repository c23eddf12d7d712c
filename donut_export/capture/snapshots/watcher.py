"""A terminal that takes a snapshot wherever a frame could end."""

from collections.abc import Iterable, Iterator

from ...geometry import Size
from ..reading import SHORTEST_PAUSE, Event
from ..terminal import rows
from ..terminal.alphabet import Alphabet
from ..terminal.palette import Palette
from ..terminal.rows import EMPTY, Row
from ..terminal.screen import FROM_THE_CURSOR
from ..terminal.terminal import Terminal
from .snapshot import GLANCE, LONGEST_DRAWING, Mark, Place, Snapshot, Turn

SYNCHRONIZED_OUTPUT = 2026


def snapshots_of(events: Iterable[Event], terminal: "Watcher") -> Iterator[Snapshot]:
    for event in events:
        terminal.play(event)
        yield from terminal.taken
        terminal.taken.clear()
    terminal.finish()
    yield from terminal.taken


class Watcher(Terminal):
    """A snapshot is taken just before the next change, when all that came between is known."""

    def __init__(self, name: str, size: Size | None, alphabet: Alphabet) -> None:
        self.taken: list[Snapshot] = []
        self.stops_at_turns = True
        """A snapshot at each turn is most of the work of curses, and is often of no use."""
        self._now = Snapshot()
        """The snapshot that is being drawn."""
        self._previous: Snapshot | None = None
        """The last one taken. It is kept until the next print, as more marks may follow it."""

        self._time = self._started = 0.0
        self._timed = self._changed = self._paused = False
        self._synchronized = False
        self._holding = False
        """Whether synchronized output is keeping changes from the viewer."""

        self._addressing = self._jumped_rows = False
        self._curses = False
        """Whether the program has set margins, as curses and its like do."""
        self._last_row = self._last_column = 0
        self._last_marked: Place | None = None
        """Where the printing had stopped at the latest mark."""

        self._top = self._left = 0
        """How far scrolling and wrapping have moved the screen over the endless page."""
        self._origin: int | None = None
        self._newlines = 0
        self._unscrolled: tuple[Row, ...] = ()
        """The screen as it was before the latest run of newlines."""
        self._ground = EMPTY
        super().__init__(name, size, alphabet)

    def play(self, event: Event) -> None:
        if event.time is not None:
            self._pass_time(event.time)
        if event.size:
            self._before_change(Turn.ONWARD)
            self.resize(*event.size[::-1])
        if event.text is not None:
            self.feed(event.text)
        elif self._has_fallen_silent():
            self.finish(silent=True)

    def finish(self, *, silent: bool = False) -> None:
        # A program takes a moment to exit, and that is no pause of its own.
        self._paused = self._time - self._now.time >= GLANCE
        if self._changed and (self._now.printed or self._paused or self._now.mark is Mark.SYNC):
            self._take(tuple(self.rows))
        if self._previous:
            self._previous.silent, self._previous.final = silent, not silent
            self.taken.append(self._previous)
            self._previous = None

    def _pass_time(self, time: float) -> None:
        self._time, self._timed = time, True
        if self.unfinished and not self._paused:  # No frame ends in the middle of an escape.
            self._now.time = time
        elif self._changed:
            drawing = time - self._started
            self._paused |= time - self._now.time >= SHORTEST_PAUSE or drawing >= GLANCE
            self._holding &= drawing < LONGEST_DRAWING

    def _has_fallen_silent(self) -> bool:
        if self._timed:
            return self._time - self._now.time >= LONGEST_DRAWING
        # A pipe is silent whenever its program's buffer is filling, even in the middle of a frame.
        return bool(self._now.mark) or self._now.reach == self._last_marked

    def _before_change(self, turn: Turn) -> Snapshot:
        """Take any snapshot that is due. Returns the one that the change is part of."""
        now = self._now
        is_an_end = now.mark or (turn and self.stops_at_turns)
        is_due = self._paused or now.mark is Mark.SYNC or (now.printed and is_an_end)
        if is_due and not self._holding:
            now.turn, now.jumped = turn, now.jumped or turn > Turn.ONWARD
            now = self._take(tuple(self.rows))
        elif self._previous and not (now.printed or self._holding):
            self._previous.turn = max(self._previous.turn, turn)
        if not self._changed:
            self._changed, self._started = True, self._time
        if not now.printed:
            now.origin = self._origin
        now.time, now.jumped, self._holding = self._time, False, self._synchronized
        return now

    def _take(self, shown: tuple[Row, ...]) -> Snapshot:
        now = self._now
        now.rows, now.size = shown, (self.columns, self.lines)
        now.ground, now.alternate, now.palette = self._ground, self.alternate, self.palette
        now.pause = self._time - now.time if self._paused else 0
        if now.mark:
            self._last_marked = now.reach
        if self._previous:
            self.taken.append(self._previous)
        self._previous, self._changed, self._paused = now, False, False
        self._now = Snapshot(now.mark, reach=now.reach, depth=now.depth, top=now.top, time=now.time)
        return self._now

    def _mark(self, mark: Mark, origin: int | None) -> None:
        now = self._now
        if mark is not Mark.UP:
            self._addressing = False
        if self._holding and now.printed:
            return
        self._origin = origin
        if not self._holding and (now.printed or self._paused or now.mark):
            now.mark = max(now.mark, mark)
        else:
            now.began, now.jumped = max(now.began, mark), False
        # Nothing was printed since the snapshot before, so the mark follows that one too, unless
        # the longer pause came after it.
        if self._previous and not (self._paused and self._time - now.time > self._previous.pause):
            self._previous.mark = max(self._previous.mark, mark)

    def _turn_to(self, column: int) -> Turn:
        if self.cursor.y < self._last_row:
            return Turn.HIGHER
        if self.cursor.y == self._last_row and column < self._last_column:
            return Turn.SAME_ROW
        return Turn.ONWARD

    # Changes to the cells.

    def put(self, cells: Row) -> None:
        x, y, count = self.cursor.x, self.cursor.y, len(cells[0])
        goes_lower = self._jumped_rows and y > self._last_row
        now = self._before_change(Turn.LOWER if goes_lower else self._turn_to(x))
        if self._previous:
            self.taken.append(self._previous)
            self._previous = None
        row, column = y + self._top, x + self._left
        now.strokes.append((row, column, cells))
        now.printed += count
        now.reach, now.depth, now.top = (row, column + count), row + 1, self._top
        now.addressed |= self._addressing or self._curses
        self._last_row, self._last_column = y, x + count
        self._jumped_rows, self._newlines, self._unscrolled = False, 0, ()
        super().put(cells)

    def put_rows(self, new: list[Row]) -> None:
        """`put` prints the rows on either side of these, and notes all else."""
        now, top = self._now, self.cursor.y + 1 + self._top
        now.strokes += [(row, 0, cells) for row, cells in enumerate(new, top)]
        now.printed += sum(len(text) for text, _ in new)
        super().put_rows(new)

    def edit_row(self, start: int, row: Row) -> None:
        # curses erases to its left as it goes down the screen, which is no going back.
        now = self._before_change(self._turn_to(self.cursor.x if self._curses else start))
        if len(row[0]) > start and row[1]:  # It may have been filled with a background.
            filled = rows.part(row, start, self.columns)
            now.strokes.append((self.cursor.y + self._top, start + self._left, filled))
        self._newlines = 0
        super().edit_row(start, row)

    def replace_rows(self, top: int, new: list[Row]) -> None:
        self._before_change(Turn.HIGHER if top <= self._last_row else Turn.ONWARD)
        super().replace_rows(top, new)

    def erase_in_display(self, how: int = 0, *_: object, **__: object) -> None:
        if self._curses and how == FROM_THE_CURSOR and self.cursor.y:
            # curses clears the bottom of the screen before it draws.
            self._before_change(Turn.HIGHER)
        super().erase_in_display(how)

    def erase_all(self) -> None:
        self._top = 0
        self._mark(Mark.ERASE, self.cursor.y)
        super().erase_all()
        self._now.strokes.clear()
        self._now.erases += 1
        self._ground = self.rows[0]

    def scroll(self, top: int, count: int) -> None:
        runs_on = self._newlines and not self._now.jumped
        now = self._before_change(Turn.ONWARD if runs_on else Turn.HIGHER)
        self._unscrolled = self._unscrolled or tuple(self.rows)
        self._last_row -= count
        if self._newlines and not (self._curses or self.margins):
            self._top += 1
            now.top, now.overflowed = self._top, True
        super().scroll(top, count)

    def repaint(self, changed: Palette) -> None:
        self._before_change(Turn.HIGHER)
        super().repaint(changed)

    def swap_screens(self) -> None:
        self._holding, self._top, self._curses = False, 0, False
        self._mark(Mark.ERASE, 0)
        self._before_change(Turn.ONWARD)
        if self._previous:
            self._previous.switched = True
        self._changed, self._ground = False, EMPTY  # What it uncovers was not drawn just now.
        super().swap_screens()

    def reset(self) -> None:
        if self.rows:  # pyte also resets a screen that is being made.
            self._top = self._left = 0
            self._mark(Mark.ERASE, 0)
            self._before_change(Turn.HIGHER)
            self._curses, self._ground = False, EMPTY
        super().reset()
        self._now.jumped = False

    # Newlines and moves.

    def back_up(self, count: int) -> None:
        self._last_column -= count
        super().back_up(count)

    def wrap(self) -> None:
        self._newlines = 1
        left = self._left + self.columns
        super().wrap()
        if not self._curses:
            self._top, self._left = self._top - 1, left
            self._before_change(Turn.ONWARD).overflowed = True

    def index(self) -> None:
        self._newlines += 1
        self._left = 0
        super().index()
        now = self._now
        if not now.mark:
            now.depth = self.cursor.y + self._top
        if self._newlines == self.lines and not now.mark and (now.printed or not now.began):
            self._scrolled_away()

    def _scrolled_away(self) -> None:
        """A screenful of newlines is an erase, which came before the first of them."""
        if self._now.printed:
            self._now.depth = self._now.top + self.lines
            self._take(self._unscrolled or tuple(self.rows))
        self._mark(Mark.ERASE, None)

    def go_to(self, x: int, y: int) -> None:
        if y != self.cursor.y:
            self._jumped_rows, self._left = True, 0
        self._now.jumped, self._newlines = True, 0
        super().go_to(x, y)

    def cursor_position(self, line: int | None = None, column: int | None = None) -> None:
        super().cursor_position(line, column)
        if line is not None:  # pyte itself calls it with none, as when margins are set.
            self._address(home=self.cursor.x == self.cursor.y == 0)

    def cursor_to_line(self, line: int | None = None) -> None:
        Terminal.cursor_position(self, line, min(self.cursor.x + 1, self.columns))
        self._address(home=self.cursor.y == 0)

    def _address(self, *, home: bool) -> None:
        self._top = self._left = 0
        if home and not self._curses:  # To curses, the first cell is like any other.
            self._mark(Mark.HOME, 0)
        else:
            self._addressing = True
            # A cast that was written by hand may have bare newlines, but hardly beside this.
            self.bare_newlines &= not self._timed

    def cursor_up(self, count: int | None = None) -> None:
        before = self.cursor.y
        super().cursor_up(count)
        self._moved_from(before)

    def restore_cursor(self) -> None:
        before = self.cursor.y
        super().restore_cursor()
        self._moved_from(before)

    def _moved_from(self, row: int) -> None:
        if self.cursor.y < row and not (self._addressing or self._curses):
            now = self._now
            restarted = max(now.mark, Mark.NONE if now.printed else now.began)
            after_clearing = restarted in (Mark.HOME, Mark.ERASE)
            self._mark(Mark.UP, 0 if after_clearing else self.cursor.y + self._top)

    def set_margins(self, top: int | None = None, bottom: int | None = None) -> None:
        self._curses |= bool(bottom)
        super().set_margins(top, bottom)

    def switch(self, number: int, *, on: bool) -> None:
        if number == SYNCHRONIZED_OUTPUT:
            if self._holding:
                self._now.mark = Mark.SYNC
            self._synchronized, self._holding = on, False
        super().switch(number, on=on)
