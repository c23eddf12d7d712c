"""A screen as large as any frame can be, for the escapes within a frame that was stored."""

from ... import limits
from ...limits import too_large
from . import USUAL_TERMINAL
from .alphabet import Alphabet
from .rows import EMPTY, Row
from .terminal import Terminal


class Sheet(Terminal):
    """It grows where a terminal would wrap or scroll."""

    def __init__(self, name: str, alphabet: Alphabet) -> None:
        super().__init__(name, None, alphabet)
        self.bare_newlines = True

    def printed(self, text: str) -> list[Row]:
        """The rows that some text makes on a clean sheet. The pen is kept for the next."""
        self.rows = [EMPTY] * self.lines
        self.cursor.x = self.cursor.y = 0
        self.feed(text)
        written = [y for y, (characters, _) in enumerate(self.rows) if characters]
        return self.rows[: 1 + max([self.cursor.y, *written])]

    def wrap(self) -> None:
        if self.columns == limits.COLUMNS:
            raise too_large(self.name)
        self.columns = min(self.columns + USUAL_TERMINAL[0], limits.COLUMNS)

    def index(self) -> None:
        self._make_room(0, self.cursor.y + 1)
        super().index()
