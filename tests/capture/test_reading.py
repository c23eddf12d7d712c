"""--from: the user's own frames."""

import io
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from donut_export import Animation, InputError, render
from donut_export.capture.sources import chunks
from donut_export.cli import messages
from donut_export.legend import is_narrow

from ..helpers import (
    COMMAND,
    capture,
    check,
    command,
    dump,
    export,
    pictures,
    run,
    save,
    texts,
    tree,
    typeset,
)

FRAMES = texts(frames=3)

AS_PEOPLE_SAVE = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "trimmed": lambda text: re.sub(r" +$", "", text, flags=re.MULTILINE),
    "blank rows lost": lambda text: text.rstrip() + "\n",
    "no final newline": lambda text: text[:-1],
    "extra newline": lambda text: text + "\n",
    "a title": lambda text: "# fixtures\n" * text.startswith("--") + text,
    "a last line of spaces": lambda text: text + "   \n",
    "tabs": lambda text: re.sub(r"^ {16}", "\t\t", text, flags=re.MULTILINE),
}


def read(content, **options):
    return texts(source=save("source.txt", content), **options)


@pytest.mark.parametrize("change", AS_PEOPLE_SAVE.values(), ids=AS_PEOPLE_SAVE)
def test_files_as_people_save_them_read_and_check_like_clean_ones(change):
    assert read(change(dump(FRAMES))) == FRAMES
    assert read(change("".join(FRAMES)), size=(80, 22)) == FRAMES
    for number, text in enumerate(FRAMES):
        save(f"f/{number}.txt", change(text))
    assert texts(source="f") == FRAMES
    check("f/%d.txt", save("dump.txt", change(dump(FRAMES))), frames=3)


@st.composite
def any_frames(draw):
    columns, rows = draw(st.integers(1, 9)), draw(st.integers(1, 4))
    character = st.just(" ") | st.characters().filter(is_narrow)
    row = st.text(character, min_size=columns, max_size=columns).map(lambda text: text + "\n")
    return draw(st.lists(st.lists(row, min_size=rows, max_size=rows).map("".join), min_size=1))


@given(any_frames(), st.integers(0, 99))
def test_dump_then_read_is_the_identity(frames, start):
    export("again.txt", source=save("source.txt", dump(frames, start)))
    assert Path("again.txt").read_bytes() == Path("source.txt").read_bytes()


PIECES = [
    b"\x1b",
    b"[",
    b"H",
    b"2J",
    b"3A",
    b";",
    b"m",
    b"]",
    b"\f",
    b"\n",
    b"\r",
    b"\t",
    b" ",
    b"#",
    b"\xc3",
]


@settings(max_examples=300)
@given(
    st.binary()
    | st.lists(st.sampled_from([*PIECES, b"-- frame 0 --\n", b"-- frame 1 --"])).map(b"".join),
    st.sampled_from([None, (4, 2)]),
)
def test_any_bytes_end_in_frames_or_in_an_error_that_names_the_file(data, size):
    try:
        frames = read(data, size=size)
    except InputError as error:
        assert "source.txt" in str(error)
    else:
        assert len({len(row) for text in frames for row in text.splitlines()}) == 1


@pytest.mark.parametrize("scene", ["classic", "wide", "balls"])
@pytest.mark.parametrize("source", ["all.txt", "f/%04d.txt", "f"])
def test_frames_read_back_give_the_same_pixels(scene, source):
    export("all.txt", "f/%04d.txt", "scene.gif", scene=scene, frames=11, start=95, theme="amber")
    export("again.gif", source=source, theme="amber")
    assert np.array_equal(pictures("again.gif"), pictures("scene.gif"))


def test_characters_take_their_tone_from_the_ramp():
    source = save("a.txt", dump(FRAMES))
    assert np.array_equal(
        typeset(source=source, theme="frosted"), typeset(frames=3, theme="frosted")
    )


@pytest.mark.parametrize("chunk", [1, 3, 2**16])
@pytest.mark.parametrize(
    "separator",
    [
        *(f"\x1b[{code}" for code in ["H", "0;0H", "1;1H", ";H", "1;1f", "d", "2J", "2A"]),
        "\x1b[H\x1b[2J\x1b[3J",
        "\f",
    ],
)
def test_a_capture_is_split_and_its_decoration_dropped(separator, chunk, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", chunk)
    first, second = "\x1b[38;5;9maé\x1b[0m\x1b[K\r\ncd\r\n", "ef\x1b(B\x1b[m\ngh\n\x1b[J"
    content = f"\x1b[?25l\x1b]0;title\a{separator}{first}{separator}{second}{separator}\x1b[?25h"
    assert read(content) == ["aé\ncd\n", "ef\ngh\n"]


def test_an_accent_that_was_saved_apart_joins_its_letter():
    assert read("e\u0301a\n") == ["éa\n"]
    assert texts(ramp="e\u0301a", frames=1) == texts(ramp="éa", frames=1)


def test_the_grid_is_the_frames_own_or_else_80x22_grown():
    def grid(content, **options):
        return export("a.txt", source=save("source.txt", content), **options)[0].size

    assert grid("abc\ndef\n\fghi\njkl\n") == (3, 2)
    assert grid("abc\nd\n") == grid("abc\ndef\n\fghi\n") == (80, 22)
    assert grid("a\n" * 30 + "b" * 90) == (90, 31)
    assert grid(capture(FRAMES)) == (80, 23)
    assert grid("abc    \n\n\n\f", size=(4, 2)) == (4, 2)


def test_text_with_no_separator_is_cut_by_size_or_else_is_one_frame():
    assert read("a\nb\nc\n", size=(1, 2)) == ["a\nb\n", "c\n \n"]
    assert read("a\nb\nc\n") == ["a\nb\nc\n"]
    assert len(read("a\n" * 3000, size=(1, 2))) == 1500


def test_a_folder_is_read_in_natural_order():
    for name in "b10.txt", "b2.txt", "a.TXT", "notes.md", ".b3.txt":
        save(f"f/{name}", name[:2])
    assert texts(source="f") == ["a.\n", "b2\n", "b1\n"]


def test_start_and_frames_pick_by_frame_number():
    content = dump(["a\n", "b\n", "c\n"], start=40)
    assert read(content, start=41, frames=1) == ["b\n"]
    (written,) = export("a.gif", source="source.txt", frames=9)
    assert written.notes == ("the source ends after 3 frames",)
    for start, cause in (39, "begins at frame 40"), (43, "no frames from --start 43"):
        with pytest.raises(InputError, match=cause):
            read(content, start=start)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"caf\xe9\n", "not UTF-8"),
        ("abc\n".encode("utf-16")[:-1], "not UTF-16"),
        ("e" + "\u0301" * 200_000, "limit of 1000x500"),
        ("", "empty"),
        ("\ufeff\n\n", "empty"),
        ("\x1b[2J\x1b[H", "empty"),
        ("e" + "\u0301" * 300, "limit of 32 code points"),
        ("".join(chr(0x4E00 + k) + "\f" * (k % 99 == 0) for k in range(20_001)), "limit of 20,000"),
        ("a\0\n", "control character"),
        ("\x1b[2J\x1b[600;1H#", "limit of 1000x500"),
        ("\x1b[H#\x1b[999999999b", "past the limit"),
        ("-- frame 0 --\ra\r", "CR alone"),
        ('{"version": 1, "stdout": []}', "asciicast version 1"),
        ("-- frame 1 --\na\n-- frame 3 --\nb\n", "gap: frame 2 is missing"),
        ("a" * 1001, "limit of 1000x500"),
        ("a\n" * 501, "limit of 1000x500"),
        ("a" * 2_000_000, "limit of 1000x500"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_is_refused_with_its_file_and_cause(content, cause):
    with pytest.raises(InputError, match=f"source.txt.*{cause}"):
        read(content)


def test_nothing_is_cut_off_silently():
    with pytest.raises(InputError, match=r"frame 1 of source\.txt needs 3x1 cells, so --size 2x2"):
        read("ab\fabc", size=(2, 2))


@pytest.mark.parametrize("source", ["f", "f/%02d.txt"])
def test_a_gap_in_numbered_files_is_refused(source):
    for name in "f/01.txt", "f/02.txt", "f/04.txt":
        save(name, "a")
    with pytest.raises(InputError, match=r"frame 4 after 2.*gap: frame 3 is missing"):
        texts(source=source)


@pytest.mark.parametrize("source", ["f/0.txt", "f", "f/%d.txt", "link.txt"])
@pytest.mark.parametrize("output", ["f/0.txt", "f/%d.txt", "link.txt"])
@pytest.mark.posix
def test_a_file_that_is_read_is_never_an_output(source, output):
    save("f/0.txt", "mine")
    os.symlink("f/0.txt", "link.txt")
    with pytest.raises(InputError, match="is read by --from"):
        export(output, source=source)
    assert Path("f/0.txt").read_text() == "mine"


def test_a_file_on_stdin_is_never_an_output():
    with open(save("a.txt", "mine")) as file:
        assert "is read by --from" in run("--from", "-", "a.txt", stdin=file).stderr


def test_an_endless_program_can_be_piped_in_and_cropped_to_a_budget():
    program = "for n in range(10**9): print('\\x1b[H\\n  ' + ' ' * (n % 5) + '@#$')"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as endless:
        result = run(
            "--from", "-", "a.gif", "-n", 50, "--crop", "--max-size", "1MB", stdin=endless.stdout
        )
        endless.kill()
    assert result.returncode == 0
    assert pictures("a.gif").shape == (50, 20, 70, 4)
    assert tree() == ["a.gif"]


def test_utf_16_from_powershell_is_read_as_the_clean_file():
    assert read(dump(FRAMES).replace("\n", "\r\n").encode("utf-16")) == FRAMES


def test_a_stray_line_of_spaces_leaves_a_small_grid_as_it_is():
    assert read(dump(["ab\ncd\n"] * 2) + "     \n") == ["ab\ncd\n"] * 2


def test_stdin_may_be_text_that_python_put_there(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(dump(FRAMES)))
    assert texts(source="-") == FRAMES


def test_threads_that_share_frames_each_get_the_right_ones():
    expected = [f"{number:03}\n" for number in range(200)]
    frames = render(Animation(source=save("a.txt", dump(expected))))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda k: frames[k % 200].text, range(8000))) == expected * 40


@pytest.mark.posix
@pytest.mark.parametrize("content", [dump(FRAMES), capture(FRAMES), "".join(FRAMES)], ids=range(3))
def test_a_check_ends_once_its_frames_have_come_though_the_pipe_stays_open(content):
    with subprocess.Popen([*COMMAND, "-qn3", "--check", "-"], stdin=subprocess.PIPE) as process:
        process.stdin.write(content.encode())
        process.stdin.flush()
        assert process.wait(30) == 0


def test_a_long_read_of_stdin_says_how_to_stop_it(monkeypatch, capsys):
    monkeypatch.setattr(messages, "SECONDS_BEFORE_HINT", -1)
    monkeypatch.setattr(sys, "stdin", io.StringIO(dump(FRAMES)))
    assert command("a.txt", "--from", "-") == 0
    assert capsys.readouterr().err.count("press Ctrl-C and give --frames N") == 1
