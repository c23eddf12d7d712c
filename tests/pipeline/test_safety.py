"""Names, permissions, and every way for an export to fail."""

import os
import signal
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import imageio_ffmpeg
import pytest

from donut_export import ExportError, InputError
from donut_export.typeset.fonts import BUNDLED

from ..helpers import COMMAND, SUFFIXES, command, export, pictures, run, save, tree, video

if os.name == "posix":
    import resource

every_format = pytest.mark.parametrize(
    "name", [f"a.{suffix}" for suffix in SUFFIXES if suffix != "png"] + ["%d.png", "%d.txt"]
)
each_video = pytest.mark.parametrize("name", ["a.mp4", "a.webm"])


def old_file(name):
    return Path(save(name.replace("%d", "0"), "precious"))


def assert_failed_cleanly(status, stderr, old, cause):
    assert status == 1
    assert stderr.count("\n") == 1
    assert cause in stderr
    assert tree() == [old.name]
    assert old.read_text() == "precious"


@pytest.mark.parametrize(
    "name",
    [
        "-x.mp4",
        "-donut.gif",
        pytest.param("take:1.mp4", marks=pytest.mark.posix),
        "100%.gif",
        "%d.mp4",
        "[a] b.GIF",
        "dönut.mp4",
        "%d/a.png",
    ],
)
def test_awkward_names_work(name):
    result = run(name, "-n", 1)
    assert name in result.stderr
    assert len((video if name.endswith("mp4") else pictures)(name)) == 1


@pytest.mark.posix
def test_a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own():
    Path(save("old.mp4", "")).chmod(0o604)
    run("new/new.gif", "old.mp4", "-n", 1, umask=0o027)
    modes = [stat.S_IMODE(os.stat(name).st_mode) for name in ("new", "new/new.gif", "old.mp4")]
    assert modes == [0o750, 0o640, 0o604]


@pytest.mark.posix
def test_links_are_written_through():
    save("real/kept.gif", "old")
    os.symlink("real/kept.gif", "a.gif")
    os.symlink("real/new.txt", "0.txt")
    export("a.gif", "%d.txt", frames=1)
    assert all(map(os.path.islink, ["a.gif", "0.txt"]))
    assert len(pictures("real/kept.gif")) == 1
    assert os.path.getsize("real/new.txt") == 1782


@pytest.mark.parametrize("suffix", ["mp4", "webp"])
@pytest.mark.posix
def test_a_pipe_is_written_through(suffix):
    pipe = Path(f"pipe.{suffix}")
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        export(pipe, f"file.{suffix}", frames=3)
    assert pipe.is_fifo()
    assert received.result() == Path(f"file.{suffix}").read_bytes()


def test_two_runs_in_one_folder_do_not_collide():
    export("alone.gif", frames=60)
    with ThreadPoolExecutor() as pool:
        results = pool.map(lambda _: run("a.gif", "-n", 60), range(3))
    assert [result.returncode for result in results] == [0, 0, 0]
    assert tree() == ["a.gif", "alone.gif"]
    assert Path("a.gif").read_bytes() == Path("alone.gif").read_bytes()


@every_format
@pytest.mark.posix
def test_a_full_disk_loses_nothing(name):
    old = old_file(name)
    result = run(
        name, "-n", 40, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    )
    assert_failed_cleanly(result.returncode, result.stderr, old, f"cannot write {name}")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
def test_a_full_stdout_is_an_error():
    with open("/dev/full", "w") as full:
        result = run("-", capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "No space left" in result.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.posix
def test_a_full_device_fails_before_any_file_is_replaced():
    old = old_file("a.gif")
    os.symlink("/dev/full", "full.txt")
    result = run("a.gif", "full.txt", "-n", 2)
    os.remove("full.txt")
    assert_failed_cleanly(result.returncode, result.stderr, old, "No space left")


@every_format
@pytest.mark.posix
def test_an_unwritable_folder_is_refused(name):
    os.mkdir("locked", 0o555)
    folder = "/proc" if os.geteuid() == 0 else "locked"  # Permissions do not bind root.
    result = run(f"{folder}/{name}")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f"cannot write {folder}/{name}" in result.stderr


@each_video
def test_a_missing_ffmpeg_is_named_and_no_other_output_appears(name):
    old = old_file(name)
    result = run("new/b.gif", name, env=os.environ | {"IMAGEIO_FFMPEG_EXE": "/no/such/ffmpeg"})
    assert_failed_cleanly(result.returncode, result.stderr, old, "/no/such/ffmpeg")


@pytest.fixture
def long_export(tmp_path_factory):
    """Start an export, wait until it has written something, and give its process and ffmpeg's."""
    folder = tmp_path_factory.mktemp("ffmpeg")
    wrapper, pid = folder / "ffmpeg", folder / "pid"
    wrapper.write_text(
        f'#!/bin/sh\necho $$ > "{pid}"\nexec "{imageio_ffmpeg.get_ffmpeg_exe()}" "$@"\n'
    )
    wrapper.chmod(0o755)
    processes = []

    def start(name):
        process = subprocess.Popen(
            [*COMMAND, name, "-n", "5000", "--size", "200x60"],
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"IMAGEIO_FFMPEG_EXE": str(wrapper)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        deadline = time.monotonic() + 60
        while not list(Path().glob(".donut-*/*")):
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return process, int(pid.read_text()) if pid.exists() else None

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_text_for_stdout_leaves_no_folder_even_if_it_is_killed():
    here = os.environ | {"TMPDIR": os.getcwd()}
    with subprocess.Popen([*COMMAND, "-", "-n", "5000"], stdout=subprocess.PIPE, env=here) as dump:
        assert dump.stdout.readline()
        dump.kill()
    assert os.listdir() == []


@each_video
@pytest.mark.posix
def test_an_ffmpeg_that_is_killed_halfway_loses_nothing(name, long_export):
    old = old_file(name)
    process, ffmpeg = long_export(name)
    os.kill(ffmpeg, signal.SIGKILL)
    _, stderr = process.communicate(timeout=60)
    assert_failed_cleanly(process.returncode, stderr, old, "ffmpeg was killed by signal 9")


@pytest.mark.posix
def test_an_ffmpeg_that_fails_after_reading_everything_is_believed(tmp_path_factory):
    wrapper = tmp_path_factory.mktemp("ffmpeg") / "ffmpeg"
    wrapper.write_text("#!/bin/sh\ncat > /dev/null\necho out of luck >&2\nexit 3\n")
    wrapper.chmod(0o755)
    old = old_file("a.mp4")
    result = run("a.mp4", "-n", 2, env=os.environ | {"IMAGEIO_FFMPEG_EXE": str(wrapper)})
    assert_failed_cleanly(result.returncode, result.stderr, old, "status 3. out of luck")


@every_format
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
@pytest.mark.posix
def test_a_signal_leaves_no_file_and_no_process(name, stop, status, long_export):
    old = old_file(name)
    process, ffmpeg = long_export(name)
    process.send_signal(stop)
    _, stderr = process.communicate(timeout=60)
    assert (process.returncode, stderr, tree()) == (status, "", [old.name])
    assert old.read_text() == "precious"
    if ffmpeg:
        with pytest.raises(ProcessLookupError):
            os.kill(ffmpeg, 0)


def test_ctrl_c_while_an_encoding_thread_starts_leaves_no_thread_behind(monkeypatch):
    start, started = threading.Thread.start, []

    def start_and_interrupt(thread):
        start(thread)
        started.append(thread)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(threading.Thread, "start", start_and_interrupt)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            export("%d.png")
    finally:
        signal.signal(signal.SIGINT, previous)
    assert [thread.is_alive() for thread in started] == [False]
    assert tree() == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs sched_setaffinity")
def test_the_bytes_depend_on_nothing_around_the_command():
    names = [f"a.{suffix}" for suffix in SUFFIXES]
    words = [*names, "-n", 40, "--ramp", ".░é@", "--theme", "nord"]
    os.makedirs("ëlse where/fonts")
    save("ëlse where/fonts/DejaVuSansMono.ttf", "not the bundled font")
    bare = {"LC_ALL": "C", "TZ": "Asia/Kathmandu", "XDG_DATA_DIRS": os.path.abspath("ëlse where")}
    one_core = {min(os.sched_getaffinity(0))}

    assert run(*words).returncode == 0
    time.sleep(1)  # Any timestamp would now differ.
    elsewhere = run(
        *words,
        cwd="ëlse where",
        env=bare | {"PYTHONHASHSEED": "7"},
        stdin=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, one_core),
    )
    assert elsewhere.returncode == 0
    for name in names:
        assert Path(name).read_bytes() == Path("ëlse where", name).read_bytes(), name


@pytest.mark.parametrize("cores", [1, 3, 64])
def test_the_bytes_do_not_depend_on_the_number_of_cores(cores, monkeypatch):
    names = ["a.gif", "a.webp", "a.apng"]
    export(*names, frames=70, size=(40, 12))
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    export(*(f"other/{name}" for name in names), frames=70, size=(40, 12))
    assert all(Path(name).read_bytes() == Path("other", name).read_bytes() for name in names)


@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize("hard_links", [True, False])
def test_a_failure_at_any_rename_puts_everything_back(failure, at, hard_links, monkeypatch):
    olds = [Path(save(name, "precious")) for name in ("a.gif", "f/0.txt", "f/2.txt")]
    before, replace, calls = tree(), os.replace, count()

    def replace_or_fail(*paths):
        if next(calls) == at:
            raise failure
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_or_fail)
    if not hard_links:
        monkeypatch.setattr(os, "link", Mock(side_effect=PermissionError))
    with pytest.raises((ExportError, KeyboardInterrupt)):
        export("a.gif", "new/er/b.png", "f/%d.txt", frames=3)
    assert tree() == before
    assert {old.read_text() for old in olds} == {"precious"}


def test_ctrl_c_among_the_renames_leaves_all_as_it_was(monkeypatch):
    olds = [Path(save(f"{number}.txt", "precious")) for number in range(5)]
    replace = os.replace

    def replace_and_interrupt(*paths):
        replace(*paths)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, "replace", replace_and_interrupt)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            export("%d.txt", frames=9)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert tree() == [old.name for old in olds]
    assert {old.read_text() for old in olds} == {"precious"}


@pytest.mark.parametrize("option", ["--font", "--config"])
@pytest.mark.parametrize("output", ["0.png", "%d.png"])
@pytest.mark.parametrize(
    "link", [os.link, pytest.param(os.symlink, marks=pytest.mark.posix)], ids=["hard", "symbolic"]
)
def test_no_file_that_is_read_is_written(option, output, link, capsys):
    content = BUNDLED.read_bytes() if option == "--font" else b"frames = 1"
    link(save("mine", content), "0.png")
    assert command(output, option, "mine") == 2
    assert f"0.png is read by {option}" in capsys.readouterr().err
    assert Path("mine").read_bytes() == content


@pytest.mark.posix
def test_many_outputs_need_no_more_open_files_than_a_few():
    names = [f"{number}.gif" for number in range(300)]
    limit = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (128, 128))
    assert run(*names, "-n", 2, "--size", "8x4", preexec_fn=limit).returncode == 0
    assert len({Path(name).read_bytes() for name in names}) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's pipes can be enlarged")
def test_a_used_up_allowance_for_pipes_is_no_failure(monkeypatch):
    monkeypatch.setattr("fcntl.fcntl", Mock(side_effect=PermissionError))
    export("a.mp4", frames=2)
    assert len(video("a.mp4")) == 2


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_names_that_differ_only_in_case_are_one_file_on_windows_and_macos(platform, monkeypatch):
    monkeypatch.setattr("donut_export.pipeline.guard.sys", Mock(platform=platform))
    with pytest.raises(InputError, match="same output twice"):
        export("a.txt", "A.TXT", frames=1)
