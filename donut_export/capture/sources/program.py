"""--run: the frames of a program, until it ends or its time is up."""

import re
import sys
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

from ...errors import InputError, shortened
from ...geometry import Size
from ..reading import PATIENCE, Event, Reading
from ..terminal import pens, rows
from ..text_frame import TextFrame
from .chunks import SILENCE, Decoder
from .detection import frames_in
from .pseudo_terminal import Process, running

GRACE = 3 * SILENCE
"""The frame in hand gets this long to end, once the time is up."""
LAST_LINES, TAIL_CHARACTERS = 5, 2**14
LONGEST_MESSAGE = 3
"""So few lines, printed once with no escapes, are a program's complaint and no picture."""


def run_frames(
    words: Sequence[str],
    terminal: Size,
    reading: Reading,
    *,
    counted: bool,
    seconds: float,
    spare: float,
) -> Generator[TextFrame, None, None]:
    """The program is stopped when this is closed, or when its time is up.

    If the frames are `counted`, it has that time for each of them. If only so many `seconds` of
    them are wanted, a silence is not sat out beyond that.
    """
    if sys.platform == "win32":
        raise InputError(
            "--run is not supported on Windows: "
            "pipe the program into --from -, or record a cast and use --from"
        )
    with running(words, terminal, reading.name) as process:
        patience = PATIENCE * spare
        listener, drew, first = _Listener(process, reading.name, patience), False, None
        for frame in frames_in(listener.events(), terminal, reading, process.answer):
            time = frame.shown[0] if frame.shown else listener.time
            if time > listener.deadline:
                break
            lines = sum(bool(row.strip()) for row in frame.rows)
            is_message = first is None and lines <= LONGEST_MESSAGE and "\x1b" not in listener.tail
            drew = drew or any(frame.pens) or (lines > 0 and not is_message)
            first = time if first is None else first
            listener.deadline = time + patience if counted else patience
            listener.enough = first + seconds if seconds and drew else None
            yield frame
        if not drew:
            raise InputError(f"{reading.name} drew nothing{listener.last_lines()}")
        reading.ended = min(listener.time, listener.deadline)
        if listener.time > listener.deadline:
            waiting = " with no frame" if counted else ""
            reading.note(f"stopped after {patience:g} seconds{waiting}")


@dataclass
class _Listener:
    process: Process
    name: str
    deadline: float
    time: float = 0
    enough: float | None = None
    """The time from which a silence ends it."""
    tail: str = ""

    def events(self) -> Iterator[Event]:
        decoder = Decoder(self.name)
        for time, data in self.process.output():
            text = None if data is None else decoder.decode(data)
            self.tail, self.time = (self.tail + (text or ""))[-TAIL_CHARACTERS:], time
            yield Event(time, text)
            if text is None and self.enough and time > self.enough:
                return
            if time > self.deadline + (0 if text is None else GRACE):
                return
        if status := self.process.status():
            ending = f"exited with status {status}" if status > 0 else f"died of signal {-status}"
            raise InputError(f"{self.name} {ending}{self.last_lines()}")

    def last_lines(self) -> str:
        """A stack trace is indented, in most languages, and the error's own line is not."""
        text, text_pens, _ = pens.unstyled(self.tail, 0)
        lines = re.sub(r"\x1b(\[[ -?]*)?.?", "", rows.concealed((text, text_pens))[0]).splitlines()
        lines = [line for line in lines if line.strip()]
        lines = [line for line in lines if not line[0].isspace()] or lines
        last = [shortened(line.strip(), 120) for line in lines[-LAST_LINES:]]
        return f". Its last lines: {' | '.join(last)}" if last else ""
