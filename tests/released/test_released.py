"""What a release made is still what we make. See README.md here."""

import hashlib
import os
import shlex
from pathlib import Path

import pytest

from ..helpers import command, pictures, run_code_blocks

HERE = Path(__file__).parent
DIGESTS = [
    pytest.param(path.parent, *line.split(" ", 1), id=ascii(line))
    for path in sorted(HERE.glob("*/digests.txt"))
    for line in path.read_text("utf-8").splitlines()
]


def stored(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    return [pytest.param(path, id=path.relative_to(HERE).as_posix()) for path in paths]


@pytest.mark.parametrize(("release", "digest", "line"), DIGESTS)
def test_a_command_gives_the_same_text_or_pixels(release, digest, line):
    output, *options = (
        release / word if word.startswith("files/") else word for word in shlex.split(line)
    )
    assert command(output, *options) == 0
    made = Path(output).read_bytes() if output.endswith(".txt") else pictures(output)
    assert hashlib.sha256(made).hexdigest()[:12] == digest


@pytest.mark.parametrize("config", stored("files/*.toml"))
def test_stored_files_pass_the_check_of_their_config(config):
    assert command("--config", config, "--check") == 0


@pytest.mark.posix
@pytest.mark.parametrize("page", stored("programs/*.txt"))
def test_a_documented_program_still_works(page):
    run_code_blocks(page.read_text("utf-8"))
    assert len(os.listdir()) > 1
