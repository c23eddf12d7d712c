"""--duration and --speed."""

import sys

import pytest

from donut_export import Animation, Look

from ..helpers import cast, delays, dump, export, save, texts, video


def test_a_duration_is_at_the_natural_speed_at_any_rate():
    assert len(texts(duration=3, fps=60)) == 180
    assert texts(duration=2, fps=50)[::2] == texts(frames=50)
    assert texts(duration=1, fps=50, scene="balls")[::2] == texts(frames=25, scene="balls")


@pytest.mark.parametrize("scene", ["classic", "smooth", "balls"])
def test_speed_multiplies_it(scene):
    assert texts(speed=2, frames=9, scene=scene) == texts(frames=18, scene=scene)[::2]
    assert texts(speed=2, fps=50, start=3, frames=2, scene=scene) == texts(
        start=3, frames=2, scene=scene
    )


def test_a_loop_lasts_its_duration_or_a_cycle_at_its_speed():
    assert texts(seamless=True, duration=1, fps=30) == texts(seamless=True, frames=30)
    assert texts(seamless=True, speed=10) == texts(seamless=True, frames=31)


def test_the_summary_says_when_fps_alone_has_changed_the_speed():
    (note,) = export("a.gif", fps=50, frames=2)[0].notes
    assert note.startswith("--fps alone makes it 2 times as fast")
    for options in {"speed": 1}, {"scene": "balls"}, {"seamless": True}:
        assert export("a.gif", fps=50, frames=2, **options)[0].notes == ()


def test_users_frames_are_cut_and_sped_in_seconds():
    source = save("a.txt", dump(f"{number:03}\n" for number in range(100)))
    gif, mp4, text = export("a.gif", "a.mp4", "b.txt", source=source, duration=1, speed=2, fps=10)
    assert (delays("a.gif"), len(video("a.mp4")), text.frames) == ([100] * 10, 10, 50)
    assert gif.seconds == mp4.seconds == 1
    assert export("a.gif", source=source, duration=9)[0].notes == (
        "the source ends after 4 seconds",
    )


def test_a_cast_keeps_its_own_pace_at_another_speed():
    source = cast((time, f"\x1b[H{time} s\n") for time in (0, 0.2, 1.2, 1.4, 1.6, 1.8))
    export("a.gif", source=source, speed=2, duration=0.75)
    assert delays("a.gif") == [100, 500, 100, 50]


def numbered_at(times):
    return cast((time, f"\x1b[Hframe {number:03}\n") for number, time in enumerate(times))


@pytest.mark.parametrize(
    ("late", "shown"), [(0.02, [100] * 6), (0.03, [100, 130, 70, 100, 100, 100])]
)
def test_jitter_of_under_a_quarter_of_a_frame_is_evened_out(late, shown):
    export("a.gif", source=numbered_at([0, 0.1, 0.2 + late, 0.3, 0.4, 0.5]))
    assert delays("a.gif") == shown


@pytest.mark.parametrize(("fps", "seconds"), [(99, 50 / 99), (101, 50 / 25)])
def test_a_program_that_draws_over_100_frames_a_second_has_no_pace_of_its_own(fps, seconds):
    (written,) = export("a.txt", source=numbered_at(number / fps for number in range(50)))
    assert written.seconds == pytest.approx(seconds, abs=0.001)
    assert ("no pace of its own" in str(written)) == (fps > 100)


@pytest.mark.parametrize(("burst", "seconds"), [(100, 300 / 25), (50, 0.28)])
def test_a_stall_now_and_then_is_no_pace_but_a_sleep_after_each_burst_is(burst, seconds):
    times = (number / 10_000 + number // burst * 0.05 for number in range(300))
    (written,) = export("a.txt", source=numbered_at(times))
    assert written.seconds == pytest.approx(seconds, abs=0.001)


@pytest.mark.posix
@pytest.mark.parametrize("sleep", [0, 0.03])
def test_a_duration_stops_a_program(sleep):
    code = f"import time\nfor n in range(10**9): print('\\x1b[Hframe', n); time.sleep({sleep})"
    assert export("a.gif", run=[sys.executable, "-c", code], duration=0.6)[0].seconds == 0.6


@pytest.mark.parametrize(
    ("group", "name", "typed", "value"),
    [
        (Animation, "duration", "30s", 30),
        (Animation, "duration", "1:30", 90),
        (Animation, "duration", "1:02:03.5", 3723.5),
        (Animation, "duration", "1m 30s", 90),
        (Animation, "duration", "500ms", 0.5),
        (Animation, "fps", "30000/1001", 30000 / 1001),
        (Animation, "size", "80\u00d722", (80, 22)),
        (Look, "resolution", "1080p", (1920, 1080)),
        (Look, "resolution", "4K", (3840, 2160)),
        (Look, "font_size", "16px", 16),
        (Look, "background", (255, 0, 16), "#ff0010"),
        (Look, "color", (1, 2, 3), ("#010203",)),
        (Look, "color", [(1, 2, 3), "red"], ("#010203", "#ff0000")),
    ],
)
def test_values_are_taken_as_people_type_them(group, name, typed, value):
    assert getattr(group(**{name: typed}), name) == value
