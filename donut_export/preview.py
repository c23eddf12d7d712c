"""--preview: playing an animation in the terminal."""

import os
import sys
import time
from collections.abc import Callable

from .clip import Clip
from .errors import InputError
from .legend import Codes
from .options.fields import Animation, Look, Task
from .options.settings import Settings
from .pipeline.animate import make_clip
from .pipeline.stdout import Stdout
from .typeset import ansi
from .typeset.page import Page

if sys.platform == "win32":
    import colorama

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
        self._clip = make_clip(settings).held()
        source = self._clip.source
        source.legend.require_text("--preview")
        (columns, rows), room = source.size, os.get_terminal_size(sys.stdout.fileno())
        if columns > room.columns or rows > room.lines:
            raise InputError(
                f"the terminal is too small: it is {room.columns}x{room.lines}, "
                f"and --preview needs {columns}x{rows}"
            )
        # Before macOS 26, Terminal.app takes 24-bit colours for other escapes.
        old = os.environ.get("TERM_PROGRAM") == "Apple_Terminal" and "COLORTERM" not in os.environ
        self._opening, self._painted = ansi.painter(
            Page(source, settings.styles[0]), exact_colors=not old
        )

    def play(self) -> None:
        """Play until the plays are over or Ctrl-C comes, then put the screen back."""
        if sys.platform == "win32":
            colorama.just_fix_windows_console()  # The old console must be told to take escapes.
        try:
            _show(ENTER_SPARE_SCREEN + self._opening)
            _play(self._clip, self._painted)
        finally:
            _show(ansi.CLOSING + LEAVE_SPARE_SCREEN)


def _play(clip: Clip, painted: Callable[[Codes], str]) -> None:
    """The clock picks each frame, so a slow terminal drops frames and keeps the pace."""
    start, times, seconds = time.monotonic(), clip.times, float(clip.seconds)
    elapsed = 0.0
    while not clip.plays or elapsed < clip.plays * seconds:
        play, within = divmod(elapsed, seconds)
        position = int(times.searchsorted(within, "right")) - 1
        _show(painted(clip.draw([position])[0]))
        time.sleep(max(0, start + play * seconds + times[position + 1] - time.monotonic()))
        elapsed = time.monotonic() - start


def _show(text: str) -> None:
    Stdout().write(text.encode())
