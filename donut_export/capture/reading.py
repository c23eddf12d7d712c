"""One reading of the user's frames: what was asked, and all that is learnt besides the frames."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..errors import quoted
from ..geometry import Size
from ..themes import Theme
from .terminal.alphabet import Alphabet

PATIENCE = 30
"""A program gets this many seconds in all or, if its frames are counted, for each."""
SHORTEST_PAUSE = 0.008
"""On an idle machine, the writes of one frame come far closer together than this many seconds."""
SLEEP_SHARE = 3 / 4
"""If rests fill less than this share of a program's time, its pauses are a busy machine's."""
MOST_NOTES = 10


class Event(NamedTuple):
    time: float | None
    """When it came, in seconds, if that is known."""
    text: str | None
    """What was printed. None if the source has been silent for a while."""
    size: Size | None = None
    """The terminal's new size, if it was resized."""


@dataclass
class Reading:
    name: str
    """What messages call the source."""
    size: Size | None = None
    """The grid, if one was asked for."""
    live: bool = False
    """Whether the source is a program that we run, and not a file."""
    by_rows: bool = False
    """Whether plain rows are cut by the size even if they have a pace, as a port's are."""
    timed: bool = False
    ended: float = 0
    """When a program ended or ran out of time, in seconds. 0 if we stopped it before that."""
    notes: list[str] = field(default_factory=list)
    theme: Theme | None = None
    """The terminal's own colours, if a cast's header or the program gives them."""
    alphabet: Alphabet = field(init=False)

    def __post_init__(self) -> None:
        self.alphabet = Alphabet(self.name)

    def of_one_file(self, name: str) -> "Reading":
        """A reading of one of a sequence of files, each of which is a frame however tall it is."""
        part = replace(self, name=name, size=None)
        part.alphabet = self.alphabet
        return part

    def note(self, remark: str, about: str | None = None) -> None:
        """`about` is text to quote. If that is blank, there is nothing to say."""
        if about is not None:
            words = " ".join(self.alphabet.text(about).split())
            remark = f"{remark}: {quoted(words)}" if words else ""
        if remark and remark not in self.notes and len(self.notes) < MOST_NOTES:
            self.notes.append(remark)

    @property
    def ran_out(self) -> bool:
        """Whether a program was still running when an export's time was up."""
        return self.ended >= PATIENCE

    @property
    def how_to_separate(self) -> str:
        cure = (
            "make it go home before each" if self.timed else "use --run, which gives it a terminal"
        )
        return f"{cure}, or give the frames' own --size"
