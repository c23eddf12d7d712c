"""--preview: playing an animation in the terminal."""

import os
import sys
import time

from .clip import Clip
from .errors import InputError
from .options.fields import Animation, Look, Task
from .options.settings import Settings
from .pipeline.clips import make_clip
from .pipeline.stdout import Stdout
from .typeset import ansi
from .typeset.page import Page

ENTER_SPARE_SCREEN, LEAVE_SPARE_SCREEN = "\x1b[?1049h", "\x1b[?1049l"


class Preview:
    """An animation that fits the terminal on stdout. Making one that does not is an InputError."""

    def __init__(
        self,
        animation: Animation = Animation(),
        look: Look = Look(),
        *,
        preset: str | None = None,
        readme: bool = False,
    ) -> None:
        if not sys.stdout or not sys.stdout.isatty():
            raise InputError("--preview needs a terminal, and stdout is not one")
        settings = Settings.of(animation, look, Task(preset=preset, readme=readme))
        self._clip = make_clip(settings)
        source = self._clip.source
        source.legend.require_text("--preview")
        (columns, rows), room = source.size, os.get_terminal_size(sys.stdout.fileno())
        if columns > room.columns or rows > room.lines:
            raise InputError(
                f"the terminal is too small: it is {room.columns}x{room.lines}, "
                f"and --preview needs {columns}x{rows}"
            )
        self._screen = ansi.Screen(Page(source, settings.styles[0]))

    def play(self) -> None:
        """Play until the plays are over or Ctrl-C comes, then put the screen back."""
        try:
            _show(ENTER_SPARE_SCREEN + self._screen.opening())
            _play(self._clip, self._screen)
        finally:
            _show(ansi.CLOSING + LEAVE_SPARE_SCREEN)


def _play(clip: Clip, screen: ansi.Screen) -> None:
    """The clock picks each frame, so a slow terminal drops frames and keeps the pace."""
    start, times, seconds = time.monotonic(), clip.times, float(clip.seconds)
    elapsed = 0.0
    while not clip.plays or elapsed < clip.plays * seconds:
        play, within = divmod(elapsed, seconds)
        position = int(times.searchsorted(within, "right")) - 1
        _show(screen.frame(clip.draw([position])[0]))
        time.sleep(max(0, start + play * seconds + times[position + 1] - time.monotonic()))
        elapsed = time.monotonic() - start


def _show(text: str) -> None:
    Stdout().write(text.encode())
