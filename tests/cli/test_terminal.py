"""The preview and the progress bar, on a real pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from ..helpers import COMMAND, pictures, texts

termios = pytest.importorskip("termios")

RESTORED = "\x1b[0m\x1b[?25h\x1b[?1049l"


def on_a_terminal(*words, size=(24, 80), interrupt_at=None, **environment):
    """The exit status, and all that was shown."""
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, size)
    process = subprocess.Popen(
        [*COMMAND, *words],
        stdout=terminal,
        stderr=terminal,
        env={"TERM": "xterm"} | environment,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown, deadline = b"", time.monotonic() + 60
    try:
        with suppress(OSError):  # Linux's way to say that the other end has closed.
            while select.select([screen], [], [], max(0, deadline - time.monotonic()))[0]:
                if not (data := os.read(screen, 2**16)):
                    break
                shown += data
                if interrupt_at and interrupt_at.encode() in shown:
                    process.send_signal(signal.SIGINT)
                    interrupt_at = None
        return process.wait(10), shown.decode().replace("\r", "")
    finally:
        process.kill()
        os.close(screen)


def test_a_preview_plays_in_its_colours_and_at_its_pace():
    start = time.monotonic()
    status, shown = on_a_terminal(
        "--preview", "-n", "2", "--fps", "2", "--plays", "2", "--theme", "amber"
    )
    assert time.monotonic() - start >= 2
    assert status == 0
    opening, *frames = shown.removesuffix(RESTORED).split("\x1b[H")
    assert "\x1b[48;2;18;10;0m\x1b[38;2;255;176;0m" in opening
    assert [frame + "\n" for frame in frames] == texts(frames=2) * 2


def test_ctrl_c_restores_the_cursor_and_the_screen_and_keeps_the_output():
    status, shown = on_a_terminal("--preview", "a.gif", "-n", "3", interrupt_at="$$")
    assert status == 130
    assert shown.endswith(RESTORED)
    assert len(pictures("a.gif")) == 3


def test_a_terminal_that_is_too_small_is_named():
    status, shown = on_a_terminal("--preview", size=(21, 80))
    assert status == 2
    assert "it is 80x21, and --preview needs 80x22" in shown


def test_long_work_shows_a_bar_and_gives_the_cursor_back():
    status, shown = on_a_terminal("a.gif", "-n", "999999", interrupt_at="%")
    assert status == 130
    assert "Working" in shown
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")


def test_the_bar_counts_a_programs_frames_while_they_are_read():
    program = "sh -c 'while :; do printf \"\\033[Hframe $((k += 1))\"; sleep 0.05; done'"
    status, shown = on_a_terminal("a.gif", "-n", "35", "--run", program)
    assert (status, "Traceback" in shown) == (0, False)
    assert len(set(re.findall(r"Reading frame \d+", shown))) > 1


def test_a_picture_is_not_written_to_a_terminal():
    status, shown = on_a_terminal("-", "--format", "gif")
    assert (status, "stdout is a terminal" in shown) == (2, True)


def test_a_terminal_with_no_24_bit_colour_gets_the_nearest_of_256():
    words = "--preview", "-n", "1", "--plays", "1", "--theme", "amber"
    _, shown = on_a_terminal(*words, TERM_PROGRAM="Apple_Terminal")
    assert "\x1b[48;5;232m\x1b[38;5;214m" in shown
