"""--run: real programs on a real pseudo-terminal."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from donut_export import InputError
from donut_export.capture.sources import program

from ..helpers import COMMAND, check, delays, export, run, save, texts, trimmed

pytestmark = pytest.mark.posix

FRAMES = texts(frames=8, start=20)
OPENING = f"import itertools, os, signal, subprocess, sys, time\nFRAMES = {FRAMES!r}\n"
ENDLESS = "for text in itertools.cycle(FRAMES): print('\\x1b[H' + text, end='', flush=True)"


def python(code):
    return [sys.executable, "-S", save("program.py", OPENING + code)]


@pytest.fixture(autouse=True)
def with_buffered_output(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


@pytest.mark.parametrize(
    "code",
    [
        ENDLESS,
        "for text in FRAMES: os.system('printf \"\\\\033[H\\\\033[2J\"'); print(text)",
        "import curses\n"
        "screen = curses.initscr()\n"
        "for text in itertools.cycle(FRAMES):\n"
        "    screen.erase()\n"
        "    for y, row in enumerate(text.splitlines()): screen.addstr(y, 0, row)\n"
        "    screen.refresh()\n"
        "    time.sleep(0.03)",
    ],
    ids=["home", "clear", "curses"],
)
def test_a_programs_frames_are_taken_whole(code):
    assert list(map(trimmed, texts(run=python(code), frames=8))) == list(map(trimmed, FRAMES))


def test_it_is_stopped_at_314_frames_with_a_note_and_none_of_its_output():
    result = run("a.txt", "--run", subprocess.list2cmdline(python(ENDLESS)))
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (0, "", 1)
    assert "314 frames, 80x22 cells" in result.stderr
    assert "stopped after 314 frames" in result.stderr


@pytest.mark.parametrize("rest", ["time.sleep(99)", ENDLESS + "; time.sleep(0.1)"])
def test_it_is_stopped_when_its_time_is_up(rest, monkeypatch):
    monkeypatch.setattr(program, "PATIENCE", 1)
    (written,) = export(
        "a.txt", run=python(f"for t in FRAMES: print('\\x1b[H' + t, end='')\n{rest}")
    )
    assert 8 <= written.frames < 25
    assert "stopped after 1 seconds" in written.notes


def test_it_keeps_its_pace_and_passes_a_check_though_that_varies():
    words = python(
        "for k, t in enumerate(FRAMES): print('\\x1b[H' + t); time.sleep(0.6 if k == 3 else 0.05)"
    )
    export("a.gif", "a.mp4", "%d.txt", run=words)
    assert max(delays("a.gif")) == delays("a.gif")[3]
    assert sum(delays("a.gif")) >= 950
    assert len(check("a.gif", "a.mp4", "%d.txt", run=words)) == 3


@pytest.mark.parametrize(("size", "expected"), [(None, "80 24"), ((50, 9), "50 9")])
def test_its_terminal_has_the_size_that_was_asked_for(size, expected, monkeypatch):
    monkeypatch.setenv("COLUMNS", "7")
    words = python("import shutil; print('\\x1b[H', *shutil.get_terminal_size())")
    assert texts(run=words, size=size)[0].strip() == expected


def test_a_frame_that_does_not_fit_the_size_is_not_cut():
    with pytest.raises(InputError, match=r"needs \d+x\d+ cells, so --size 40x12 would cut it"):
        texts(run=python(ENDLESS), size=(40, 12))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (
            "print('\\x1b[H' + FRAMES[0]); 1 / 0",
            "exited with status 1. Its last lines: .*ZeroDivision",
        ),
        ("os.kill(os.getpid(), 9)", "died of signal 9"),
        ("pass", "drew nothing$"),
        ("print('usage: donut N')", "drew nothing. Its last lines: usage: donut N"),
    ],
)
def test_a_program_that_fails_is_quoted(code, cause):
    with pytest.raises(InputError, match=cause):
        export("a.gif", run=python(code))


def test_a_missing_program_is_named_and_no_shell_runs():
    with pytest.raises(InputError, match=r"cannot run \./donut; touch x: No such file"):
        export("a.gif", run="./donut; touch x")
    assert not Path("x").exists()


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("[c", "[?62;22c"),
        ("[>c", "[>1;379;0c"),
        ("[5n", "[0n"),
        ("[18t", "[8;24;80t"),
        ("[3;7H\x1b[6n", "[3;7R"),
        ("]11;?\a", "]11;rgb:0d0d/1111/1717\a"),
        ("[?2026$p", "[?2026;2$y"),
    ],
    ids=ascii,
)
def test_a_question_gets_its_answer(question, answer):
    code = f"import tty; tty.setcbreak(0); os.write(1, {f'{chr(27)}{question}'.encode()})\n"
    (frame,) = texts(run=python(code + "print('\\x1b[H', os.read(0, 99))"))
    assert frame.strip() == str(f"\x1b{answer}".encode())


def test_its_terminal_is_the_same_on_a_laptop_and_in_ci(monkeypatch):
    for name in "CI", "NO_COLOR", "TERM":
        monkeypatch.setenv(name, "1")
    words = python("print('\\x1b[H', *map(os.environ.get, ['CI', 'NO_COLOR', 'TERM']))")
    assert texts(run=words)[0].split() == ["None", "None", "xterm-256color"]


def test_an_error_above_its_stack_is_the_line_that_is_quoted():
    with pytest.raises(InputError, match="TypeError: no donut"):
        texts(run=python("print('TypeError: no donut' + '\\n    at main' * 9); sys.exit(1)"))


def test_windows_is_told_what_to_do_instead(monkeypatch):
    monkeypatch.setattr(program, "sys", type("Windows", (), {"platform": "win32"}))
    with pytest.raises(InputError, match="not supported on Windows: pipe"):
        texts(run=python("pass"))


STUBBORN = """
for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT: signal.signal(number, signal.SIG_IGN)
sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(99)"]
pids = [os.getpid(), subprocess.Popen(sleeper).pid]
if ESCAPES:
    pids.append(subprocess.Popen(sleeper, start_new_session=True).pid)
    orphan = "sleep 99 > /dev/null & echo $!"
    pids.append(int(subprocess.check_output(orphan, shell=True, start_new_session=True)))
open("pids.part", "w").write(" ".join(map(str, pids))); os.rename("pids.part", "pids")
"""


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("stop", [None, "SIGTERM", "SIGKILL"])
def test_however_the_export_ends_the_program_and_its_children_are_gone(stop):
    code = STUBBORN.replace("ESCAPES", str(stop != "SIGKILL"))
    words = python(code + ("time.sleep(99)" if stop else ENDLESS))
    with subprocess.Popen([*COMMAND, "-q", "a.txt", "--run", " ".join(words)]) as process:
        while not Path("pids").exists():
            assert process.poll() in (None, 0)
            time.sleep(0.01)
        if stop:
            process.send_signal(getattr(signal, stop))
    deadline = time.monotonic() + 10
    while any(is_alive(int(pid)) for pid in Path("pids").read_text().split()):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_file_that_the_program_is_given_is_never_an_output():
    with pytest.raises(InputError, match=r"a\.txt is read by --run"):
        export("a.txt", run=["cat", save("a.txt", FRAMES[0])])
