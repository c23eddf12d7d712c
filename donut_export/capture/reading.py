"""One reading of the user's frames: what was asked, and all that is learnt besides the frames."""

from dataclasses import dataclass, field, replace

from ..errors import quoted
from ..geometry import Size
from ..themes import Theme
from .alphabet import Alphabet

PATIENCE = 30
"""In seconds. A program gets this long in all or, if its frames are counted, for each."""
MOST_NOTES = 10


@dataclass
class Reading:
    name: str
    """The source's, for messages."""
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
        """For one of a sequence of files, each of which is a frame however tall it is."""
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
