"""What each control does to the cells, the cursor and the modes.

pyte keeps the cursor, the margins, the tab stops and the character sets. What changes cells is done
here on whole rows, because its cell-by-cell screen is ten times too slow.
"""

import pyte
from pyte import charsets, modes
from pyte.screens import Margins

from ... import limits
from ...geometry import Size
from ...limits import too_large
from . import USUAL_TERMINAL, answers, pens, rows
from .answers import private
from .rows import EMPTY, Row

ALTERNATE_SCREEN_MODES, SAVED_CURSOR_MODES = {47, 1047, 1049}, {1048, 1049}
FROM_THE_CURSOR, TO_THE_CURSOR, ALL_OF_IT = 0, 1, 2
"""The parts that an erase can name. A fourth, the rows that have scrolled off, is not kept."""
THE_EDGE = 998
"""A move as far as this, usually by 999, asks for the edge of the screen and not for room."""


class Screen(pyte.Screen):
    def __init__(self, name: str, size: Size | None) -> None:
        """With no size it is 80x24, and grows when a program shows that its own was larger."""
        self.name = name
        self.bare_newlines = False
        """Whether LF returns the carriage too, since no terminal driver has made it CRLF."""
        self.rows: list[Row] = []
        self.pen, self.alternate = 0, False
        self._main_rows: list[Row] = []
        """They wait here while the alternate screen is shown."""
        self._grows = size is None
        super().__init__(*size or USUAL_TERMINAL)

    # Every change to the cells, other than printing, goes through these three.

    def edit_row(self, start: int, row: Row) -> None:
        """Erase or shift within the cursor's row, from this column on."""
        self.rows[self.cursor.y] = row

    def replace_rows(self, top: int, new: list[Row]) -> None:
        self.rows[top : top + len(new)] = new

    def scroll(self, top: int, count: int) -> None:
        """Move the rows from `top` to the bottom margin up, or down if the count is negative."""
        moved = self.rows[top : self._region.bottom + 1]
        fresh = [self._erased_row] * min(abs(count), len(moved))
        self.rows[top : top + len(moved)] = (
            moved[count:] + fresh if count > 0 else fresh + moved[:count]
        )

    def alignment_display(self) -> None:
        self.replace_rows(0, [("E" * self.columns, b"")] * self.lines)

    # Erasing and shifting. Cells that are uncovered take the pen's background.

    def erase_characters(self, count: int | None = None) -> None:
        self._erase(self.cursor.x, self.cursor.x + (count or 1))

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        if how == FROM_THE_CURSOR:
            self._erase(self.cursor.x, self.columns)
        elif how == TO_THE_CURSOR:
            self._erase(0, self.cursor.x + 1)
        elif how == ALL_OF_IT:
            self._erase(0, self.columns)

    def erase_in_display(self, how: int = 0, *_: object, **__: object) -> None:
        y = self.cursor.y
        if how == ALL_OF_IT or (how == FROM_THE_CURSOR and self.cursor.x == y == 0):
            self.erase_all()
        elif how == FROM_THE_CURSOR:
            self.erase_in_line(how)
            self.replace_rows(y + 1, [self._erased_row] * (self.lines - y - 1))
        elif how == TO_THE_CURSOR:
            self.erase_in_line(how)
            self.replace_rows(0, [self._erased_row] * y)

    def erase_all(self) -> None:
        self.replace_rows(0, [self._erased_row] * self.lines)

    def insert_characters(self, count: int | None = None) -> None:
        x = self.cursor.x
        gap = rows.spaces(min(count or 1, self.columns - x), self.pen & pens.BACKGROUND)
        if gap[1] or x < len(self._row[0]):
            self.edit_row(x, rows.part(rows.spliced(self._row, x, x, gap), 0, self.columns))

    def delete_characters(self, count: int | None = None) -> None:
        x, row = self.cursor.x, self._row
        count = min(count or 1, self.columns - x)
        if x < len(row[0]):
            self.edit_row(x, rows.spliced(row, x, x + count, EMPTY))
        self._erase(self.columns - count, self.columns)

    def _erase(self, start: int, end: int) -> None:
        pen, end = self.pen & pens.BACKGROUND, min(end, self.columns)
        if pen or end < len(self._row[0]):
            row = rows.spliced(self._row, start, end, rows.spaces(end - start, pen))
        else:
            row = rows.part(self._row, 0, start)
        self.edit_row(start, row)

    @property
    def _row(self) -> Row:
        return self.rows[self.cursor.y]

    @property
    def _erased_row(self) -> Row:
        pen = self.pen & pens.BACKGROUND
        return rows.spaces(self.columns, pen) if pen else EMPTY

    # Scrolling.

    def linefeed(self) -> None:
        self.index()
        if self.bare_newlines or modes.LNM in self.mode:
            self.cursor.x = 0

    def next_line(self) -> None:
        self.cursor.x = 0
        self.linefeed()

    def index(self) -> None:
        top, bottom = self._region
        if self.cursor.y == bottom:
            self.scroll(top, 1)
        elif self.cursor.y < self.lines - 1:
            self.cursor.y += 1

    def reverse_index(self) -> None:
        if self.cursor.y == self._region.top:
            self.scroll(self._region.top, -1)
        else:
            self.cursor_up()

    def scroll_up(self, count: int) -> None:
        self.scroll(self._region.top, count or 1)

    def scroll_down(self, count: int) -> None:
        self.scroll(self._region.top, -(count or 1))

    def insert_lines(self, count: int | None = None) -> None:
        self._scroll_from_cursor(-(count or 1))

    def delete_lines(self, count: int | None = None) -> None:
        self._scroll_from_cursor(count or 1)

    def _scroll_from_cursor(self, count: int) -> None:
        if self._region.top <= self.cursor.y <= self._region.bottom:
            self.cursor.x = 0
            self.scroll(self.cursor.y, count)

    def set_margins(self, top: int | None = None, bottom: int | None = None) -> None:
        if bottom:
            self._make_room(0, bottom - 1)
            self.bare_newlines = False  # Only curses and its like set margins, and they mean LF.
        super().set_margins(top or 1, bottom or self.lines)
        if self.margins == (0, self.lines - 1):
            self.margins = None

    @property
    def _region(self) -> Margins:
        return self.margins or Margins(0, self.lines - 1)

    # Moving the cursor, where pyte departs from xterm.

    def go_to(self, x: int, y: int) -> None:
        """Every move but a newline, a carriage return and a tab comes through here."""
        if self._grows:
            self._make_room(x, y)
        self.cursor.x, self.cursor.y = max(0, min(x, self.columns - 1)), min(y, self.lines - 1)

    def cursor_position(self, line: int | None = None, column: int | None = None) -> None:
        y = (line or 1) - 1
        if self.margins and modes.DECOM in self.mode:
            y = min(self.margins.top + y, self.margins.bottom)
        self.go_to((column or 1) - 1, y)

    def cursor_to_line(self, line: int | None = None) -> None:
        self.cursor_position(line, self._column + 1)

    def cursor_to_column(self, column: int | None = None) -> None:
        self.go_to((column or 1) - 1, self.cursor.y)

    def cursor_forward(self, count: int | None = None) -> None:
        self.go_to(self._column + (count or 1), self.cursor.y)

    def cursor_back(self, count: int | None = None) -> None:
        self.go_to(self._column - (count or 1), self.cursor.y)

    def cursor_up(self, count: int | None = None) -> None:
        y, margin = self.cursor.y, self._region.top
        self.go_to(self._column, max(y - (count or 1), margin if y >= margin else 0))

    def cursor_down(self, count: int | None = None) -> None:
        y, margin = self.cursor.y, self._region.bottom
        self.go_to(self._column, min(y + (count or 1), margin if y <= margin else self.lines - 1))

    def tab(self, count: int = 1) -> None:
        stops = sorted(stop for stop in self.tabstops if stop > self.cursor.x)
        count = count or 1
        stop = stops[count - 1] if count <= len(stops) else THE_EDGE
        self._make_room(stop, 0)
        self.cursor.x = max(self.cursor.x, min(stop, self.columns - 1))

    def back_tab(self, count: int) -> None:
        stops = sorted(stop for stop in self.tabstops if stop < self._column)
        count = count or 1
        self.go_to(stops[-count] if count <= len(stops) else 0, self.cursor.y)

    def save_cursor(self) -> None:
        place, origin = (self.cursor.x, self.cursor.y), self.mode & {modes.DECOM}
        self._saved = place, origin, self.pen, (self.g0_charset, self.g1_charset, self.charset)

    def restore_cursor(self) -> None:
        place, origin, self.pen, (self.g0_charset, self.g1_charset, self.charset) = self._saved
        self.mode = self.mode - {modes.DECOM} | origin
        self.go_to(*place)

    @property
    def _column(self) -> int:
        """After the last column is printed, pyte's cursor is past it, and xterm's still on it."""
        return min(self.cursor.x, self.columns - 1)

    # Modes and size.

    def set_mode(self, *numbers: int, **_: object) -> None:
        self.mode |= answers.PUBLIC_MODES.intersection(numbers)

    def reset_mode(self, *numbers: int, **_: object) -> None:
        self.mode -= answers.PUBLIC_MODES.intersection(numbers)

    def set_private_mode(self, *numbers: int) -> None:
        for number in filter(answers.PRIVATE_MODES.__contains__, numbers):
            self.switch(number, on=True)

    def reset_private_mode(self, *numbers: int) -> None:
        for number in filter(answers.PRIVATE_MODES.__contains__, numbers):
            self.switch(number, on=False)

    def switch(self, number: int, *, on: bool) -> None:
        self.mode = self.mode | {private(number)} if on else self.mode - {private(number)}
        if number in SAVED_CURSOR_MODES and on:
            self.save_cursor()
        if number in ALTERNATE_SCREEN_MODES and on != self.alternate:
            self.swap_screens()
        if number in SAVED_CURSOR_MODES and not on:
            self.restore_cursor()
        if private(number) == modes.DECOM:
            self.cursor_position()

    def swap_screens(self) -> None:
        shown = self._main_rows if self.alternate else []
        self._main_rows, self.alternate = self.rows, not self.alternate
        self.rows = self._fitted(shown)

    def reset(self) -> None:
        self.rows = [EMPTY] * self.lines
        self.alternate = False
        super().reset()
        self.tabstops = set(range(8, limits.COLUMNS, 8))
        self.soft_reset()

    def soft_reset(self) -> None:
        self.pen, self.margins, self.charset = 0, None, 0
        self.g0_charset = self.g1_charset = charsets.LAT1_MAP
        self.mode = self.mode - {modes.IRM, modes.DECOM} | {modes.DECAWM, modes.DECTCEM}
        self._saved = (0, 0), set[int](), 0, (self.g0_charset, self.g1_charset, 0)

    def resize(self, lines: int | None = None, columns: int | None = None) -> None:
        """Rows go from the top, as far as is needed to keep the cursor's."""
        self.lines, self.columns = lines or self.lines, columns or self.columns
        lost = max(0, self.cursor.y + 1 - self.lines)
        self.rows, self.margins = self._fitted(self.rows[lost:]), None
        self.cursor.x, self.cursor.y = self._column, self.cursor.y - lost

    def _fitted(self, shown: list[Row]) -> list[Row]:
        kept = [rows.part(row, 0, self.columns) for row in shown[: self.lines]]
        return kept + [EMPTY] * (self.lines - len(kept))

    def _make_room(self, x: int, y: int) -> None:
        if self._grows and self.columns <= x < THE_EDGE:
            self.columns = x + 1
        if self._grows and self.lines <= y < THE_EDGE:
            if y >= limits.ROWS:
                raise too_large(self.name)
            self.rows += [EMPTY] * (y + 1 - self.lines)
            self.lines = y + 1
