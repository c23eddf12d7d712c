"""What a later step in CI reads: stdout, JSON and annotations."""

import json
import os
import shlex
from pathlib import Path

import pytest

from ..helpers import SUFFIXES, command, export, run, save, texts


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_stdout_gets_the_same_bytes_as_the_file(suffix, capsysbinary):
    assert command("-", f"a.{suffix}", "--format", suffix, "-n", 2) == 0
    assert capsysbinary.readouterr().out == Path(f"a.{suffix}").read_bytes()


def test_json_has_each_output_and_the_snippet(capsys):
    assert command("a.gif", "--readme", "--theme", "nord", "-n", 2, "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert report.pop("snippet").startswith("<img")
    size = os.path.getsize("a.gif")
    output = dict(
        path="a.gif", frames=2, size=[752, 752], unit="px", seconds=0.1, bytes=size, notes=[]
    )
    assert report == {"ok": True, "outputs": [output]}


@pytest.mark.parametrize(
    ("words", "cause"),
    [("a.gif --fsp 3", "--fsp"), ("a.gif -n 0", "--frames takes"), ("-", "one stdout")],
)
def test_json_has_the_error(words, cause, capsys):
    assert command("--json", *words.split()) == 2
    report = json.loads(capsys.readouterr().out)
    assert (report["ok"], cause in report["error"]) == (False, True)


def test_json_has_every_frame_that_differs_and_the_command_that_remakes_them(capsys):
    words = ["my f/%d.txt", "a.png", "-n", "4"]
    command(*words)
    save("my f/1.txt", texts(frames=2)[1].replace("@", "X", 3))
    os.remove("my f/3.txt")
    capsys.readouterr()

    assert command("--check", *words, "--tolerance", 2, "--json") == 1
    out, err = capsys.readouterr()
    report = json.loads(out)
    assert [check["passed"] for check in report["checks"]] == [False, True]
    assert report["checks"][0]["differences"] == [
        {"file": str(Path("my f/1.txt")), "frame": 1, "cells": 3},
        {"file": str(Path("my f/3.txt")), "frame": 3, "cells": None},
    ]
    assert err.endswith(f"remake the files with: {report['remake']}\n")
    assert command(*shlex.split(report["remake"])[1:]) == command("--check", *words) == 0


@pytest.mark.posix
def test_on_github_a_failed_check_annotates_its_files_and_their_names_command_nothing(tmp_path):
    name = "::warning::a,100%\n::error::b.txt"
    export(name, frames=1, start=9)
    environment = os.environ | {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path.parent)}
    result = run("--check", name, "-n", 1, env=environment)
    (annotation,) = result.stdout.splitlines()
    file = f"{tmp_path.name}/%3A%3Awarning%3A%3Aa%2C100%25%0A%3A%3Aerror%3A%3Ab.txt"
    assert annotation.startswith(f"::error file={file},title=donut-export::1 frame missing")
    assert not any(line.lstrip().startswith("::") for line in result.stderr.splitlines())
