"""Each limit from both sides, under a cap on memory and on time."""

import os
import subprocess
import sys

import pytest

from donut_export import InputError, limits

from .helpers import COMMAND, run, save, texts, tree

resource = pytest.importorskip("resource")


def capped(words):
    def cap():
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return run(*words.split(), preexec_fn=cap)


def assert_refused(result, limit):
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert limit in result.stderr


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("a.txt -n 1 --start 999999", "a.txt -n 2 --start 999999", "1,000,000"),
        ("a.png -n 1000000", "a.png -n 1000001", "1,000,000"),
        ("a.txt -n 2 --size 1000x500", "a.txt --size 1001x500", "1000x500"),
        ("a.gif -n 2 --size 1000x500 --font-size 12", "a.txt --size 1000x501", "1000x500"),
        ("a.gif -n 2 --resolution 8192x8192", "a.gif --resolution 8193x8192", "8192"),
        ("a.png --padding 3696", "a.png --padding 3697", "8192"),
        ("a.gif -n 2 --fps 0.1", "a.gif --fps 0.099", "0.1"),
        ("a.gif -n 2 --fps 240", "a.gif --fps 240.01", "240"),
        ("a.webp -n 2 --plays 65535", "a.webp --plays 65536", "65,535"),
    ],
)
def test_an_options_limit(within, past, limit):
    assert_refused(capped(past), limit)
    assert tree() == []
    assert capped(within).returncode == 0


def test_the_limit_on_a_config_file():
    save("a.toml", "frames = 1\n#".ljust(2**20, "#"))
    assert capped("a.txt --config a.toml").returncode == 0
    os.truncate("a.toml", 2**20 + 1)
    assert_refused(capped("a.txt --config a.toml"), "1 MiB")


def test_the_limit_on_a_source_file():
    os.truncate(save("big.raw", "a\f" * 2**16), 2**30)
    assert capped("a.txt --from big.raw -n 2").returncode == 0
    os.truncate("big.raw", 2**30 + 1)
    assert_refused(capped("a.txt --from big.raw -n 2"), "1 GiB")


def test_the_limit_on_a_pipe_is_counted_as_it_is_read(monkeypatch):
    monkeypatch.setattr(limits, "SOURCE_BYTES", 1000)

    def read_pipe(size):
        reader, writer = os.pipe()
        os.write(writer, b"a" * size)
        os.close(writer)
        with open(reader) as pipe:
            monkeypatch.setattr(sys, "stdin", pipe)
            return texts(source="-")

    assert len(read_pipe(1000)) == 1
    with pytest.raises(InputError, match="stdin is past the limit"):
        read_pipe(1001)


@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss is in KB only there")
@pytest.mark.parametrize("output", ["a.gif a.apng a.svg a.txt", "a.gif --from source.txt"])
def test_memory_is_flat_in_the_number_of_frames(output):
    # A child's peak starts at its parent's size, so the parent here is a fresh, small Python.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    if "source" in output:
        run("source.txt", "-n", 3140)
    short, long = (
        int(
            subprocess.check_output(
                [sys.executable, "-c", measure, *COMMAND, *output.split(), "-qn", count]
            )
        )
        for count in ("314", "3140")
    )
    assert long <= min(1.1 * short, 100_000)
