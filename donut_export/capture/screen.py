"""pyte's emulator, with rows that are cheap to write and to copy, and a screen that makes room.

pyte parses, moves the cursor, keeps the margins and scrolls. What touches single cells is done
here on whole runs, because its cell-by-cell screen is ten times too slow.
"""

from array import array
from collections import defaultdict
from itertools import chain, repeat
from typing import Any, TypeAlias

import pyte
from pyte import charsets, modes

from .. import limits
from ..errors import InputError
from ..geometry import Size
from ..legend import composed
from . import escapes, pens
from .frame import USUAL_TERMINAL, too_large

Row: TypeAlias = tuple[str, bytes]
"""The characters up to the last that was written, and the pens of the first of them."""

AS_FAR_AS_IT_GOES = range(998, 1100)
"""Where a move by 999 ends. It asks for the edge, not for room."""
SPARE_SCREEN_MODES = {47, 1047, 1049}


class Screen(pyte.Screen):
    buffer: Any

    def __init__(self, name: str, size: Size | None, *, roomy: bool = True) -> None:
        """With no size, nothing wraps. A roomy screen grows where another would wrap or scroll."""
        self.name, self.size, self.roomy = name, size, roomy
        self.bare_newlines = False
        """Whether LF returns the carriage too, as no terminal has made it CRLF."""
        self._saved = 0, 0, 0
        self._wraps, self._held, self._last = not roomy, "", " "
        super().__init__(*size or USUAL_TERMINAL)
        self.buffer = defaultdict(lambda: ("", b""))
        self._parser = escapes.parser_for(self)

    def feed(self, text: str) -> None:
        text = self._held + text
        self._held = escapes.unfinished(text)
        self._parser.feed(text.removesuffix(self._held))

    def rows(self, count: int = 0) -> list[Row]:
        """Down to the last that holds anything, and at least so many."""
        count = max([count, *(y + 1 for y, (text, _) in self.buffer.items() if text)])
        return [self.buffer[y] for y in range(count)]

    def alone(self, text: str) -> list[Row]:
        """The rows that some text makes on an empty screen. The pen is kept for the next."""
        self.buffer.clear()
        self.cursor.x = self.cursor.y = 0
        self.feed(text)
        return self.rows(self.cursor.y + 1)

    def reset(self) -> None:
        super().reset()
        self.pen = 0
        self.tabstops = set(range(8, limits.COLUMNS, 8))

    def draw(self, data: str) -> None:
        if "\x1b" not in data:
            text = composed(data)
            self._write(text, self._filled(self.pen, len(text)))
            return
        parts = escapes.STYLES.split(data)
        texts, pen = parts[::2], self.pen
        used = [pen, *[pen := pen & kept | put for kept, put in map(pens.effect, parts[1::2])]]
        texts = texts if data.isascii() else list(map(composed, texts))
        cells = array("Q", chain.from_iterable(map(repeat, used, map(len, texts))))
        self.pen = pen
        self._write("".join(texts), cells.tobytes())

    def repeat(self, count: int = 1) -> None:
        if count > limits.COLUMNS:
            raise InputError(f"{self.name} repeats a character past the limit of {limits.COLUMNS}")
        self.draw(self._last * (count or 1))

    def put(self, text: str, cell_pens: bytes) -> None:
        """Write within the row."""
        x, y = self.cursor.x, self.cursor.y
        if x + len(text) > self.columns or y >= self.lines:
            if x + len(text) > limits.COLUMNS or y >= limits.ROWS:
                raise too_large(self.name)
            self.columns, self.lines = max(self.columns, x + len(text)), max(self.lines, y + 1)
        self.splice(x, 0 if modes.IRM in self.mode else len(text), text, cell_pens)
        self.cursor.x += len(text)

    def splice(self, x: int, removed: int, text: str, cell_pens: bytes) -> None:
        old, old_pens = self.buffer[self.cursor.y]
        if cell_pens or old_pens:
            start, end = x * pens.BYTES, (x + removed) * pens.BYTES
            cell_pens = cell_pens.ljust(len(text) * pens.BYTES, b"\0")
            cell_pens = old_pens[:start].ljust(start, b"\0") + cell_pens + old_pens[end:]
        new = old[:x].ljust(x) + text + old[x + removed :]
        self.buffer[self.cursor.y] = new[: self.columns], cell_pens[: self.columns * pens.BYTES]

    def erase_characters(self, count: int | None = None) -> None:
        self._blank(self.cursor.x, self.cursor.x + (count or 1))

    def erase_in_line(self, how: int = 0, private: bool = False) -> None:
        self._blank(0 if how else self.cursor.x, self.cursor.x + 1 if how == 1 else self.columns)

    def erase_in_display(self, how: int = 0, *args: Any, **kwargs: Any) -> None:
        y, pen = self.cursor.y, self.pen & pens.BACKGROUND
        blank = (" " * self.columns, self._filled(pen, self.columns)) if pen else ("", b"")
        rows = {0: range(y + 1, self.lines), 1: range(min(y, self.lines))}
        self.buffer.update(dict.fromkeys(rows.get(how, range(self.lines)), blank))
        if how in rows:
            Screen.erase_in_line(self, how)

    def insert_characters(self, count: int | None = None) -> None:
        if self.cursor.x < len(self.buffer[self.cursor.y][0]):
            self.splice(self.cursor.x, 0, " " * (count or 1), b"")

    def delete_characters(self, count: int | None = None) -> None:
        if self.cursor.x < len(self.buffer[self.cursor.y][0]):
            self.splice(self.cursor.x, count or 1, "", b"")

    def delete_lines(self, count: int | None = None) -> None:
        self.rows(self.lines)  # pyte leaves a row in place if the one below was never written.
        super().delete_lines(count)

    def scroll_up(self, count: int = 1, *, down: bool = False) -> None:
        x, y = self.cursor.x, self.cursor.y
        self.cursor.y = self.margins.top if self.margins else 0
        (self.insert_lines if down else self.delete_lines)(count)
        self.cursor.x, self.cursor.y = x, y

    def scroll_down(self, count: int = 1) -> None:
        self.scroll_up(count, down=True)

    def linefeed(self) -> None:
        if self.roomy and not self.margins:
            self.cursor.y += 1
        else:
            self.index()
        if self.bare_newlines:
            self.cursor.x = 0

    def form_feed(self) -> None:
        self.erase_in_display(2)
        self.cursor_position()

    def cursor_down(self, count: int | None = None) -> None:
        self.cursor.y += count or 1
        self.ensure_vbounds(use_margins=True)

    def ensure_hbounds(self) -> None:
        if self._wraps or self.cursor.x < 0 or self.cursor.x in AS_FAR_AS_IT_GOES:
            super().ensure_hbounds()

    def ensure_vbounds(self, use_margins: bool | None = None) -> None:
        if not self.roomy or self.margins or self.cursor.y in AS_FAR_AS_IT_GOES:
            super().ensure_vbounds(use_margins)

    def set_margins(self, top: int | None = None, bottom: int | None = None) -> None:
        """A program that sets them knows the terminal's size, and gets just that."""
        if bottom and not self.size:
            self.lines = min(max(self.lines, bottom), limits.ROWS)
        self._wraps |= bool(self.size)
        super().set_margins(top, bottom)

    def save_cursor(self, *_: int) -> None:
        self._saved = self.cursor.x, self.cursor.y, self.pen

    def restore_cursor(self, *_: int) -> None:
        self.cursor.x, self.cursor.y, self.pen = self._saved

    def set_mode(self, *numbers: int, **kwargs: Any) -> None:
        self.switch(set(numbers), kwargs.get("private", False), on=True)

    def reset_mode(self, *numbers: int, **kwargs: Any) -> None:
        self.switch(set(numbers), kwargs.get("private", False), on=False)

    def switch(self, numbers: set[int], private: bool, *, on: bool) -> None:
        if private and numbers & SPARE_SCREEN_MODES:
            self.form_feed()
        held = {number << 5 for number in numbers} if private else numbers  # As pyte holds them.
        held &= {modes.IRM, modes.DECAWM}
        self.mode = self.mode | held if on else self.mode - held

    def alignment_display(self) -> None:
        """A test pattern, which no animation needs."""

    def _write(self, text: str, cell_pens: bytes) -> None:
        if not text:
            return
        if (charset := self.g1_charset if self.charset else self.g0_charset) != charsets.LAT1_MAP:
            text = text.translate(charset)
        self._last = text[-1]
        if self.size and not self._wraps and self._leans_on_wrapping(len(text)):
            x, (old, old_pens) = self.cursor.x, self.buffer.pop(self.cursor.y, ("", b""))
            old_pens = old_pens[: x * pens.BYTES].ljust(x * pens.BYTES, b"\0")
            text, cell_pens = old[:x].ljust(x) + text, old_pens + cell_pens
            self.cursor.x, self.columns, self._wraps = 0, self.size[0], True
        start = 0
        while self._wraps and len(text) - start > (room := self.columns - self.cursor.x):
            end = start + max(0, room)
            if room > 0:
                self.put(text[start:end], cell_pens[start * pens.BYTES : end * pens.BYTES])
            if modes.DECAWM not in self.mode:
                return
            self.cursor.x, start = 0, end
            self.linefeed()
        self.put(text[start:], cell_pens[start * pens.BYTES :])

    def _leans_on_wrapping(self, length: int) -> bool:
        """A row that is too wide gets room. One that goes on for half a screen is many rows."""
        assert self.size
        columns, lines = self.size
        return self.cursor.x + length > min(max(columns * lines // 2, columns), limits.COLUMNS)

    def _blank(self, start: int, end: int) -> None:
        """Erased cells take the pen's background."""
        pen, length = self.pen & pens.BACKGROUND, len(self.buffer[self.cursor.y][0])
        count = min(end, self.columns) - start
        if pen and count > 0 and self.cursor.y < self.lines:
            self.splice(start, count, " " * count, self._filled(pen, count))
        elif start < length:
            self.splice(start, count, " " * count if end < length else "", b"")

    @staticmethod
    def _filled(pen: int, count: int) -> bytes:
        return array("Q", [pen]).tobytes() * count if pen else b""
