"""A screen that takes a program's output: it prints the text, obeys the controls, and answers."""

import sys
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate

from pyte import charsets, modes
from wcwidth import iter_graphemes

from ... import limits
from ...errors import InputError
from ...geometry import Size
from . import answers, escapes, palette, pens, rows
from .alphabet import FIRST_RIGHT_HALF, Alphabet, is_plain
from .escapes import NEWLINE
from .rows import Row
from .screen import Screen

WIDEST_WINDOW = 400
"""Where the terminal's size is unknown, a line of more columns than this relies on wrapping."""


class Terminal(Screen):
    def __init__(self, name: str, size: Size | None, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.reply: Callable[[str], object] = lambda _: None
        """This is given the answer to each question."""
        self.unfinished = ""
        """The start of an escape, which the next text will go on with."""
        self._widens = size is None
        self._action = lru_cache(maxsize=2**14)(self._action_for)
        super().__init__(name, size)

    def reset(self) -> None:
        self._last_printed, self.palette = "", palette.NO_PALETTE
        super().reset()

    def feed(self, text: str) -> None:
        text, self.unfinished = escapes.split_unfinished(self.unfinished + text)
        for stretch in escapes.RESTORES_PEN.split(text):
            if escapes.RESTORES_PEN.match(stretch):
                self._action(stretch)()
            elif stretch:
                self._feed_stretch(stretch)

    def _feed_stretch(self, text: str) -> None:
        """No control in this text but SGR changes the pen, so all its pens can be found first."""
        if escapes.CURSES_RESET in text and not self._may_draw_lines(text):
            text = text.replace(escapes.CURSES_RESET, escapes.PEN_RESET)
        text, text_pens, last_pen = pens.unstyled(text, self.pen)
        if not is_plain(text) or pens.hidden(text_pens).size:
            self._carry_out(escapes.CONTROL.split(text), text_pens, self._print_with_care)
        else:
            self._carry_out(escapes.CONTROL_OR_ROWS.split(text), text_pens, self._print)
        self.pen = last_pen

    def _may_draw_lines(self, text: str) -> bool:
        return self.g0_charset is charsets.VT100_MAP or escapes.LINE_DRAWING in text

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
        """The text is a newline, and then rows that each end in one."""
        room = max(0, self._region.bottom - self.cursor.y)
        lines = text.split(NEWLINE)[1:-1][:room]  # Any below these scroll, one by one.
        if len(lines) > 1 and max(map(len, lines)) <= self.columns and not self._alters_text:
            ends = list(accumulate(len(NEWLINE) + len(line) for line in lines))
            first, *middle, last = (
                (line, text_pens[(end - len(line)) * pens.BYTES : end * pens.BYTES])
                for line, end in zip(lines, ends, strict=True)
            )
            self.next_line()
            self._print(*first)
            self.put_rows(middle)
            self.next_line()
            self._print(*last)
            text, text_pens = text[ends[-1] :], text_pens[ends[-1] * pens.BYTES :]
        self._carry_out(escapes.CONTROL.split(text), text_pens, self._print)

    @property
    def _alters_text(self) -> bool:
        return modes.IRM in self.mode or charsets.VT100_MAP in (self.g0_charset, self.g1_charset)

    def _action_for(self, control: str) -> Callable[[], object]:
        method, arguments = escapes.call_for(control)
        return partial(getattr(self, method), *arguments)

    # Printing. Every character goes through one of the first two.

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
            self.rows[y] = rows.spliced(self.rows[y], 0, len(cells[0]), cells)
        self.cursor.y += len(new)

    def _print_with_care(self, text: str, text_pens: bytes) -> None:
        """Print text that may be wide, combined or hidden."""
        if not is_plain(text):
            text, text_pens = self.alphabet.laid(*self._joined_to_the_last(text, text_pens))
        if text_pens:
            text, text_pens = rows.concealed((text, text_pens))
        if text:
            self._print(text, text_pens)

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

    # Colours and questions.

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
