import shutil
from pathlib import Path

import pytest

from donut_export.typeset.fonts import BUNDLED

from ..helpers import export, run, save, tree

CONFIG = """\
outputs = ["a.gif", "f/%d.txt"]
frames = 2
size = "40x12"
spin = [0.1, 0]
color = ["red", "blue"]
font = "mine.ttf"
font-size = 12
crop = true
tolerance = 1
"""
SAME = dict(frames=2, size=(40, 12), spin=(0.1, 0), color=["red", "blue"], font_size=12, crop=True)


@pytest.fixture
def config():
    save("repo/donut.toml", CONFIG)
    shutil.copy(BUNDLED, "repo/mine.ttf")
    return "repo/donut.toml"


@pytest.mark.parametrize(
    "content",
    [CONFIG, "\ufeff" + CONFIG.replace("\n", "\r\n").rstrip(), CONFIG.encode("utf-16")],
    ids=range(3),
)
def test_one_file_writes_and_checks_with_paths_relative_to_itself(config, content):
    save(config, content)
    assert run("--config", config, "--check").returncode == 1
    assert run("--config", config).returncode == 0
    assert run("--config", config, "--check").returncode == 0
    export("expected.gif", **SAME)
    assert Path("repo/a.gif").read_bytes() == Path("expected.gif").read_bytes()
    assert Path("repo/f/1.txt").exists()


def test_the_command_line_wins(config):
    run("--config", config, "b.gif", "--no-crop", "--color", "lime", "-n", 3)
    export("expected.gif", **SAME | {"crop": False, "color": "lime", "frames": 3})
    assert Path("b.gif").read_bytes() == Path("expected.gif").read_bytes()
    assert "repo/a.gif" not in tree()


def test_from_is_relative_to_the_file():
    save("repo/mine.txt", "hi\n")
    result = run("--config", save("repo/a.toml", 'from = "mine.txt"\noutputs = "-"'))
    assert result.stdout == "-- frame 0 --\nhi\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("font_size = 9", "unknown key 'font_size': did you mean font-size?"),
        ("output = 'a.gif'", "did you mean outputs?"),
        ("frames = '9'", "frames takes a whole number"),
        ("crop = 'yes'", "crop takes true or false"),
        ("spin = [1]", "spin takes 2 numbers"),
        ("outputs = [3]", "outputs takes a path"),
        ("run = 'touch x'", "never runs anything"),
        ("frames = ", "not valid TOML"),
        (b"ramp = '\xe9'", "not UTF-8"),
    ],
)
def test_a_wrong_file_is_named_with_its_fault(content, cause):
    result = run("a.gif", "--config", save("a.toml", content))
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "a.toml" in result.stderr
    assert cause in result.stderr


def test_a_typed_tolerance_without_check_overwrites_nothing(config):
    save("repo/a.gif", "fixture")
    assert run("--config", config, "--tolerance", 2).returncode == 2
    assert Path("repo/a.gif").read_text() == "fixture"


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert run("--config", save("repo/a.toml", 'outputs = ["~/x.png"]')).returncode == 0
    assert tree() == ["home", "home/x.png", "repo", "repo/a.toml"]
