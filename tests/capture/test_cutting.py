"""Frames are whole, whatever a program does between them."""

import json
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from donut_export import Animation, InputError, render

from ..helpers import cast, export, save, texts, trimmed
from . import animations

FRAMES = texts(frames=16, start=20)
WANTED = list(map(trimmed, FRAMES))
CURSES = "\x1b[?1049h\x1b[22;0;0t\x1b[1;24r\x1b(B\x1b[m\x1b[4l\x1b[?7h\x1b[?25l\x1b[H\x1b[2J"


def cells(text):
    rows = enumerate(text.splitlines(), 1)
    return {(y, x): character for y, row in rows for x, character in enumerate(row, 1)}


def addressed(text, before=None, shuffled=False):
    old = cells(before) if before else {}
    changed = [(at, c) for at, c in cells(text).items() if c != old.get(at, " ")]
    if shuffled:
        random.Random(0).shuffle(changed)
    return "".join(f"\x1b[{y};{x}H{character}" for (y, x), character in changed)


def each(print_one):
    return [print_one(text, before) for text, before in zip(FRAMES, [None, *FRAMES], strict=False)]


HABITS = {
    "home": each(lambda text, _: "\x1b[H" + text),
    "home, padded": each(lambda text, _: "\x1b[01;01H" + text),
    "home afterwards": each(lambda text, _: text + "\x1b[H"),
    "clear": each(lambda text, _: "\x1b[H\x1b[2J\x1b[3J" + text),
    "erase alone": each(lambda text, _: "\x1b[2J" + text),
    "reset": each(lambda text, _: "\x1bc" + text),
    "up": each(lambda text, _: text + "\x1b[22A"),
    "up too far": each(lambda text, _: text + "\x1b[23A"),
    "up too little": each(lambda text, _: text + "\n\x1b[22A"),
    "up row by row": each(lambda text, _: text[:-1] + "\x1b[2K\x1b[1A" * 21 + "\x1b[2K\x1b[G"),
    "saved cursor": each(lambda text, before: ("\x1b8" if before else "\x1b7") + text),
    "saved cursor, as on a PC": each(lambda text, old: ("\x1b[u" if old else "\x1b[s") + text),
    "trimmed rows": each(
        lambda text, _: "\x1b[H" + trimmed(text).replace("\n", "\x1b[K\n") + "\x1b[J"
    ),
    "wipe first": each(lambda text, _: "\x1b[H" + (" " * 80 + "\n") * 22 + "\x1b[H" + text),
    "synchronized": each(lambda text, old: f"\x1b[?2026h{addressed(text, old, True)}\x1b[?2026l"),
    "erase and scatter": each(lambda text, _: "\x1b[2J" + addressed(text, shuffled=True)),
    "changed cells": each(addressed),
    "curses": each(lambda text, before: CURSES * (not before) + addressed(text, before)),
}
SCATTERED = each(lambda text, before: addressed(text, before, shuffled=True))


def timed(prints, parts=3):
    """Twenty frames a second, each in a few writes."""
    return [
        (
            1 + number / 20 + part / 2000,
            text[len(text) * part // parts :][
                : len(text) * (part + 1) // parts - len(text) * part // parts
            ],
        )
        for number, text in enumerate(prints)
        for part in range(parts)
    ]


def read(source):
    return list(map(trimmed, texts(source=source)))


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_gives_each_frame_once(habit):
    assert read(save("a.raw", "".join(HABITS[habit]))) == WANTED
    assert read(cast(timed(HABITS[habit]))) == WANTED


@pytest.mark.parametrize("habit", ["home", "clear", "up", "erase and scatter"])
def test_a_slow_program_is_not_cut_at_its_pauses(habit):
    text = "".join(HABITS[habit])
    assert (
        read(cast((at / 20_000, text[at : at + 400]) for at in range(0, len(text), 400))) == WANTED
    )


def test_rests_cut_what_nothing_else_does():
    assert read(cast(timed(SCATTERED))) == WANTED


def test_what_merely_scrolls_scrolls():
    lines = [f"line {k}\n" for k in range(9)]
    screens = ["".join(lines[max(0, k - 3) : k]).rstrip() for k in range(1, 10)]
    assert read(cast(timed(lines, parts=1), size=(20, 4))) == screens


def test_cells_in_no_order_and_with_no_times_are_refused():
    with pytest.raises(InputError, match=r"nothing separates its frames.*--run"):
        read(save("a.raw", "".join(SCATTERED)))


def read_with_notes(source):
    (written,) = export("out.txt", source=source)
    return read(source), " ".join(written.notes)


@pytest.mark.parametrize("habit", ["home", "clear", "curses"])
@pytest.mark.parametrize("after", ["Bye\n", "^C\nTraceback (most recent call last):\n"])
def test_text_around_an_animation_is_left_out_and_quoted(habit, after):
    leaving = "\x1b[?1049l" * (habit == "curses")
    raw = "Press Ctrl-C to quit\n" + "".join(HABITS[habit]) + leaving + after
    frames, notes = read_with_notes(save("a.raw", raw))
    assert frames == WANTED
    assert "'Press Ctrl-C to quit'" in notes
    assert after.split()[0] in notes


@pytest.mark.parametrize("habit", ["home", "home afterwards", "clear", "up", "up too far"])
def test_the_two_lines_that_script_adds_were_never_shown(habit):
    raw = f"Script started on 2027 [{'x' * 90}]\n{''.join(HABITS[habit])}\nScript done on 2027\n"
    assert read(save("a.raw", raw)) == WANTED


def test_rows_above_a_cursor_up_animation_go_and_its_result_stays():
    raw = "Working\n" + "".join(HABITS["up"]) + "\x1b[22BDone\n"
    frames, notes = read_with_notes(save("a.raw", raw))
    assert frames[:-1] == WANTED
    assert frames[-1].endswith("\nDone")
    assert "'Working'" in notes


def test_a_splash_screen_is_a_frame_and_start_skips_it():
    source = cast([(0, "\x1b[2J\x1b[HWelcome\n"), *timed(HABITS["clear"])])
    assert read(source) == ["Welcome", *WANTED]
    assert list(map(trimmed, texts(source=source, start=1))) == WANTED


def test_a_cell_that_happens_to_be_home_is_no_mark():
    prints = [
        f"\x1b[1;1H{k}" if k % 50 == 20 else f"\x1b[{2 + k // 70};{2 + k % 70}H#"
        for k in range(200)
    ]
    assert len(read(cast(timed(prints, parts=1)))) == 200


def test_one_erase_among_curses_frames_is_no_mark():
    prints = [*HABITS["curses"][:8], "\x1b[H\x1b[2J" + addressed(FRAMES[8]), *HABITS["curses"][9:]]
    assert read(cast(timed(prints))) == WANTED


def test_a_screen_that_is_blank_while_the_next_frame_is_worked_out_is_no_frame():
    events = [
        (k / 10 + late, text)
        for k, frame in enumerate(FRAMES)
        for late, text in [(0.001, "\x1b[H\x1b[2J"), (0.1, frame)]
    ]
    assert read(cast(events)) == WANTED


def test_a_blink_is_kept_with_no_times_and_wipes_that_nobody_sees_are_not():
    on, off = "\x1b[H\x1b[2Jon", "\x1b[H\x1b[2J  "
    assert read(save("a.raw", (on + off) * 3 + on)) == ["on", ""] * 3 + ["on"]
    assert read(cast(timed([off + off + "\x1b[H\x1b[2J" + text for text in FRAMES]))) == WANTED


@pytest.mark.parametrize("later", ["changed cells", "up"])
def test_a_program_that_changes_its_ways_gets_a_new_rule(later):
    frames = texts(frames=100, start=20)
    prints = ["\x1b[H\x1b[2J" + text for text in frames[:20]]
    for before, text in pairwise(frames[19:]):
        prints.append("\x1b[22A" + text if later == "up" else addressed(text, before))
    assert read(cast(timed(prints))) == list(map(trimmed, frames))


def test_a_screenful_of_newlines_is_an_erase():
    events = [(max(0.009 * k, k / 20 - 0.04), "\n" * 40 + text) for k, text in enumerate(FRAMES)]
    frames = texts(source=cast(events))
    assert [text.strip() for text in map(trimmed, frames)] == [text.strip() for text in WANTED]
    assert frames[0].count("\n") == 24


def test_many_repaints_between_two_sleeps_keep_the_running_time():
    events = [(k / 20, 30 * text) for k, text in enumerate(HABITS["home"])]
    (written,) = export("a.gif", source=cast([*events, (0.8, "")]))
    assert written.seconds == pytest.approx(0.8)


def test_the_far_corner_is_the_last_row():
    frames = read(cast(timed([f"\x1b[H{k}\x1b[9999;1Hstatus" for k in range(4)])))
    assert frames == [f"{k}{chr(10) * 23}status" for k in range(4)]


def test_the_grid_holds_the_largest_size_of_a_resized_terminal():
    events = [[0, "o", "\x1b[2J\x1b[2;2Ha"], [1, "r", "30x6"], [1, "o", "\x1b[2J\x1b[6;30Hb"]]
    lines = [{"version": 2, "width": 10, "height": 3}, *events]
    frames = texts(source=save("a.cast", "\n".join(map(json.dumps, lines))))
    assert list(map(trimmed, frames)) == ["\n a", "\n" * 5 + " " * 29 + "b"]


def test_changes_with_no_times_give_the_frames_that_can_be_told_and_advice():
    frames, notes = read_with_notes(save("a.raw", "".join(f"\x1b[2;{k}H#" for k in range(1, 9))))
    assert frames == ["\n########"]
    assert "--run can tell them" in notes


@pytest.mark.parametrize("timing", animations.TIMINGS)
def test_generated_animations_come_out_as_they_were_drawn(timing):
    outcomes = animations.outcomes(timing, seeds=[0])
    assert [one.name for one in outcomes if not (one.right or one.excused)] == []
    wrong = [one.name for one in outcomes if not one.right]
    assert len(wrong) <= (0.05 if timing.startswith("no ") else 0) * len(outcomes), wrong


@pytest.mark.parametrize("opening", ["\x1b[H", "\x1b[2J\x1b[H"])
def test_going_home_again_for_a_label_doubles_no_frame(opening):
    frames = read(save("a.raw", "".join(f"{opening}{text}\x1b[H25 fps" for text in FRAMES)))
    assert [text.partition("\n")[2] for text in frames] == [t.partition("\n")[2] for t in WANTED]


def test_half_a_last_frame_is_dropped_with_a_note():
    (written,) = export("a.txt", source=save("a.raw", "".join(HABITS["home"])[:-900]))
    assert written.frames == 15
    assert written.notes[0].startswith("the last frame was cut short, and is left out: '$$$$@@")


def test_an_animation_may_grow_and_shrink():
    frames = ["#\n", "##\n#\n", "###\n##\n#\n", "##\n#\n", "#\n"]
    assert read(save("a.raw", "".join("\x1b[2J\x1b[H" + f for f in frames))) == list(
        map(trimmed, frames)
    )


@pytest.mark.parametrize(
    "escapes",
    [
        "\x1b[?1049h\x1b[22;0;0t",
        "\x1b(B\x1b[m",
        "\x1b[m\x0f",
        "\x1b[?25l\x1b[?1c",
        "\x1b[34h\x1b[?25h",
        "\x1b7",
        "\x1b[G",
        "\x1b[>4;2m\x1b[!p\x1bP+q544e\x1b\\",
        "\x1b[2 q",
    ],
    ids=ascii,
)
def test_what_tput_prints_is_read(escapes):
    assert read(save("a.raw", "".join(escapes + text for text in HABITS["home"]))) == WANTED


def test_a_frame_that_is_larger_than_its_terminal_gets_room():
    assert read(cast(timed(HABITS["home"]), size=(40, 12))) == WANTED


def test_a_program_may_leave_its_rows_to_the_terminals_wrapping():
    assert read(cast(timed(["\x1b[H" + text.replace("\n", "") for text in FRAMES]))) == WANTED


def test_clear_that_overtakes_buffered_rows_is_refused():
    text = "".join(FRAMES)
    raw = "".join("\x1b[H\x1b[2J" * 4 + text[at : at + 8192] for at in range(0, len(text), 8192))
    with pytest.raises(InputError, match=r"overtakes.*--run"):
        read(save("a.raw", raw))


def test_rows_with_no_separator_are_cut_by_the_size_or_are_one_frame_with_a_note():
    source = save("a.raw", "".join(f"\n{text}\n" for text in FRAMES))
    assert len(texts(source=source, size=(80, 24))) == 16
    assert "no separator, so they are one frame" in read_with_notes(source)[1]
    with pytest.raises(InputError, match=r"no separator between its frames.*--run"):
        texts(source=save("b.raw", "".join(FRAMES) * 2))


def test_the_reset_that_curses_sends_ends_line_drawing():
    assert read(cast([(0, "\x1b(0q\x1b(B\x1b[mq")])) == ["─q"]
    assert read(cast([(0, "\x1b(0q"), (1, "\x1b(B\x1b[mq")])) == ["─", "─q"]


def test_curses_repeats_and_draws_lines():
    assert read(save("a.raw", "\x1b[1;3r\x1b[2J#\x1b[3b\r\n\x1b(0lqk\x1b(B")) == ["####\n┌─┐"]


TOKENS = [
    *"\x1b[]();:?>$ \n\r\t\f\b\a\x0e\x0f\x9b#é界\u0301²HJKALMPSTbmrhlsucd07",
    "\x1b[",
    "38;5;",
    "48:2::",
    "999",
    "1049",
    "9" * 5000,
]
noise = st.lists(st.sampled_from(TOKENS), max_size=40).map("".join)
junk = st.recursive(st.none() | st.floats() | st.integers() | noise, st.lists, max_leaves=4)


def reads_or_is_refused(source):
    try:
        frames = render(Animation(source=source))
    except InputError as error:
        assert source in str(error)
    else:
        assert len({frame.array.shape for frame in frames}) == 1


@settings(max_examples=300)
@given(st.lists(st.tuples(st.floats(0, 1), noise), max_size=6))
def test_any_escapes_end_in_frames_or_in_an_error(events):
    reads_or_is_refused(cast(sorted(events), size=(6, 3)))
    reads_or_is_refused(save("a.raw", "".join(text for _, text in events)))


@pytest.mark.parametrize("numbers", ["", "0", "3", "2;3", "1;2;3", "?", "?2", "999"])
def test_every_control_sequence_ends_in_frames_or_in_an_error(numbers):
    for final in map(chr, range(0x40, 0x7F)):
        reads_or_is_refused(save("a.raw", f"ab\n\x1b[{numbers}{final}cd\n"))


@settings(max_examples=150)
@given(
    st.fixed_dictionaries(
        {"version": st.sampled_from([2, 3]) | junk},
        optional=dict.fromkeys(["width", "height", "term", "idle_time_limit"], st.just(9) | junk),
    ),
    st.lists(st.tuples(junk, st.sampled_from("orx"), junk) | junk, max_size=4),
)
def test_any_json_ends_in_frames_or_in_an_error(header, events):
    reads_or_is_refused(save("a.cast", "\n".join(map(json.dumps, [header, *events]))))


@given(st.lists(st.text("abcdefgh", min_size=3, max_size=5), min_size=2, max_size=9))
def test_small_frames_are_never_taken_for_a_trailer(words):
    assert read(save("a.raw", "".join(f"\x1b[2J\x1b[H{word}\n" for word in words))) == words


def test_curses_on_a_busy_machine_is_not_torn():
    events = timed(HABITS["curses"])
    events[-5] = events[-5][0] + 0.012, events[-5][1]
    events[-4] = events[-4][0] + 0.012, events[-4][1]
    assert read(cast(events)) == WANTED
