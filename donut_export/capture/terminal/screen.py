"""pyte's screen, with rows that are cheap to write and to copy.

pyte keeps the cursor, the margins, the tab stops and the character sets. What changes cells is done
here on whole runs, because its cell-by-cell screen is ten times too slow.
"""

import sys
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate

import pyte
from pyte import charsets, modes
from pyte.screens import Margins
from wcwidth import iter_graphemes

from ... import limits
from ...errors import InputError
from ...geometry import Size
from ..alphabet import FIRST_RIGHT_HALF, Alphabet, is_plain
from ..text_frame import USUAL_TERMINAL, too_large
from . import answers, escapes, palette, pens, rows
from .answers import private
from .escapes import NEWLINE
from .rows import EMPTY, Row

ALTERNATE_SCREEN_MODES, SAVED_CURSOR_MODES = {47, 1047, 1049}, {1048, 1049}
WIDEST_WINDOW = 400
"""In columns. Where the terminal's size is unknown, a longer line relies on wrapping."""
THE_EDGE = 998
"""A move as far as this, usually by 999, asks for the edge of the screen and not for room."""


class Screen(pyte.Screen):
    def __init__(self, name: str, size: Size | None, alphabet: Alphabet) -> None:
        """With no size it is 80x24, and grows when a program shows that its own was larger."""
        self.name, self.alphabet = name, alphabet
        self.reply: Callable[[str], object] = lambda _: None
        """Is given the answer to each question."""
        self.bare_newlines = False
        """Whether LF returns the carriage too, since no terminal driver has made it CRLF."""
        self.unfinished = ""
        """The start of an escape, which the next text will go on with."""
        self.rows: list[Row] = []
        self.pen, self.alternate = 0, False
        self._main_rows: list[Row] = []
        """They wait here while the alternate screen is shown."""
        self._grows = self._widens = size is None
        self._action = lru_cache(maxsize=2**14)(self._action_for)
        super().__init__(*size or USUAL_TERMINAL)

    def feed(self, text: str) -> None:
        text, self.unfinished = escapes.split_unfinished(self.unfinished + text)
        for stretch in escapes.RESTORES_PEN.split(text):
            if escapes.RESTORES_PEN.match(stretch):
                self._action(stretch)()
            elif stretch:
                self._feed_stretch(stretch)

    def _feed_stretch(self, text: str) -> None:
        """No control in this text but SGR changes the pen, so all its pens can be found first."""
        text, text_pens, last_pen = pens.unstyled(text, self.pen)
        if not is_plain(text) or pens.hidden(text_pens).size:
            self._carry_out(escapes.CONTROL.split(text), text_pens, self._print_with_care)
        else:
            self._carry_out(escapes.CONTROL_OR_ROWS.split(text), text_pens, self._print)
        self.pen = last_pen

    def _carry_out(
        self, parts: list[str], all_pens: bytes, print_run: Callable[[str, bytes], None]
    ) -> None:
        """The parts are runs of text, with a control between each two."""
        start = 0
        for run, control in zip(parts[::2], [*parts[1::2], ""], strict=True):
            end = start + len(run) * pens.BYTES
            if run:
                print_run(run, all_pens[start:end])
            start = end + len(control) * pens.BYTES
            if len(control) > len(NEWLINE) and control[0] == "\r":
                self._print_rows(control, all_pens[end:start])
            elif control:
                self.pen = int.from_bytes(all_pens[end : end + pens.BYTES], sys.byteorder)
                self._action(control)()

    def _print_rows(self, text: str, text_pens: bytes) -> None:
        """A newline, and then rows that each end in one."""
        lines = text.split(NEWLINE)[1:-1]
        has_room = self.cursor.y + len(lines) < self._region.bottom
        if not has_room or max(map(len, lines)) > self.columns or self._alters_text:
            self._carry_out(escapes.CONTROL.split(text), text_pens, self._print)
            return
        ends = accumulate((len(NEWLINE) + len(line)) * pens.BYTES for line in lines)
        first, *middle, last = (
            (line, text_pens[end - len(line) * pens.BYTES : end])
            for line, end in zip(lines, ends, strict=True)
        )
        self.next_line()
        self._print(*first)
        self.put_rows(middle)
        self.next_line()
        self._print(*last)
        self.next_line()

    @property
    def _alters_text(self) -> bool:
        return modes.IRM in self.mode or charsets.VT100_MAP in (self.g0_charset, self.g1_charset)

    def _action_for(self, control: str) -> Callable[[], object]:
        method, arguments = escapes.call_for(control)
        return partial(getattr(self, method), *arguments)

    # Every change to the cells goes through these five.

    def put(self, cells: Row) -> None:
        """Print within the cursor's row."""
        x, y, count = self.cursor.x, self.cursor.y, len(cells[0])
        if modes.IRM in self.mode:
            self.rows[y] = rows.part(rows.spliced(self.rows[y], x, x, cells), 0, self.columns)
        else:
            self.rows[y] = rows.spliced(self.rows[y], x, x + count, cells)
        self.cursor.x = x + count

    def put_rows(self, new: list[Row]) -> None:
        """Print from the start of each row below the cursor's, and stay on the last of them."""
        for y, cells in enumerate(new, self.cursor.y + 1):
            covers = len(cells[0]) >= len(self.rows[y][0])
            self.rows[y] = cells if covers else rows.spliced(self.rows[y], 0, len(cells[0]), cells)
        self.cursor.y += len(new)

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

    # Printing.

    def _print_with_care(self, text: str, text_pens: bytes) -> None:
        """For text that may be wide, combined or hidden."""
        if not is_plain(text):
            text, text_pens = self.alphabet.laid(*self._joined_to_the_last(text, text_pens))
        if text:
            self._print(*rows.concealed((text, text_pens)) if text_pens else (text, text_pens))

    def _joined_to_the_last(self, text: str, text_pens: bytes) -> Row:
        """A mark may come in a later write than its letter, which is then printed again."""
        (cells, cell_pens), x = self._row, self.cursor.x
        if not 0 < x <= len(cells):
            return text, text_pens
        last, half = self.alphabet.character(ord(cells[x - 1]))
        if next(iter_graphemes(last + text[0])) == last:
            return text, text_pens
        self.back_up(2 if half else 1)
        last_pen = cell_pens[(x - 1) * pens.BYTES : x * pens.BYTES].ljust(pens.BYTES, b"\0")
        return last + text, last_pen * len(last) + text_pens.ljust(len(text) * pens.BYTES, b"\0")

    def back_up(self, count: int) -> None:
        self.cursor.x -= count

    def _print(self, text: str, text_pens: bytes) -> None:
        charset = self.g1_charset if self.charset else self.g0_charset
        if charset is charsets.VT100_MAP:
            text = text.translate(charset)
        self._last_printed = text[-1]
        if self.cursor.x + len(text) <= self.columns:
            self.put((text, text_pens))
        else:
            self._print_past_the_edge((text, text_pens))

    def _print_past_the_edge(self, cells: Row) -> None:
        start, count = 0, len(cells[0])
        self._widens &= self.cursor.x + count <= WIDEST_WINDOW
        if self._widens:
            self.columns = self.cursor.x + count
        while start < count:
            if self.cursor.x == self.columns and modes.DECAWM in self.mode:
                self.wrap()
            elif self.cursor.x == self.columns:  # Each character replaces the one before.
                self.cursor.x, start = self.columns - 1, count - 1
            end = start + self.columns - self.cursor.x
            if cells[0][end : end + 1] >= FIRST_RIGHT_HALF and self.columns > 1:
                end -= 1  # A wide character does not fit in the last column.
            if end > start:
                self.put(rows.part(cells, start, end))
            if (start := end) < count:
                self.cursor.x = self.columns

    def wrap(self) -> None:
        self.cursor.x = 0
        self.index()

    def repeat(self, count: int) -> None:
        if count > limits.COLUMNS:
            raise InputError(f"{self.name} repeats a character past the limit of {limits.COLUMNS}")
        if self._last_printed:
            text = self.alphabet.character(ord(self._last_printed))[0] * (count or 1)
            self._print_with_care(text, pens.filled(self.pen, len(text)))

    def alignment_display(self) -> None:
        self.replace_rows(0, [("E" * self.columns, b"")] * self.lines)

    # Erasing and shifting. Cells that are uncovered take the pen's background.

    def erase_characters(self, count: int | None = None) -> None:
        self._erase(self.cursor.x, self.cursor.x + (count or 1))

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        if how <= 2:
            self._erase(
                0 if how else self.cursor.x, self.cursor.x + 1 if how == 1 else self.columns
            )

    def erase_in_display(self, how: int = 0, *_: object, **__: object) -> None:
        """3 is for the rows that have scrolled off, and leaves the screen alone."""
        y = self.cursor.y
        if how == 2 or (how == 0 and self.cursor.x == y == 0):
            self.erase_all()
        elif how < 2:
            self.erase_in_line(how)
            top, count = (0, y) if how else (y + 1, self.lines - y - 1)
            self.replace_rows(top, [self._erased_row] * count)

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
        stop = stops[: count or 1][-1] if len(stops) >= (count or 1) else THE_EDGE
        self._make_room(stop, 0)
        self.cursor.x = max(self.cursor.x, min(stop, self.columns - 1))

    def back_tab(self, count: int) -> None:
        stops = sorted(stop for stop in self.tabstops if stop < self._column)
        self.go_to([0, *stops][-(count or 1) :][0], self.cursor.y)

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

    # Modes, size and questions.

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
        self.alternate, self._last_printed, self.palette = False, "", palette.NO_PALETTE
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

    def set_colors(self, control: str) -> None:
        if (changed := palette.changed_by(control, self.palette)) != self.palette:
            self.repaint(changed)
        self.respond(control)

    def repaint(self, changed: palette.Palette) -> None:
        self.palette = changed

    def respond(self, control: str) -> None:
        top = self._region.top if modes.DECOM in self.mode else 0
        cursor = self.cursor.y - top + 1, self._column + 1
        state = answers.State((self.columns, self.lines), cursor, self.mode, self.palette)
        if answer := answers.answer(control, state):
            self.reply(answer)
