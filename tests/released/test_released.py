"""What 1.0 made is still what we make. See README.md here."""

import hashlib
import shlex
from pathlib import Path

import pytest

from ..helpers import command, pictures

HERE = Path(__file__).parent
DIGESTS = [line.split(" ", 1) for line in (HERE / "digests.txt").read_text("utf-8").splitlines()]


@pytest.mark.parametrize(("digest", "line"), DIGESTS, ids=[ascii(line) for _, line in DIGESTS])
def test_a_command_gives_the_same_text_or_pixels(digest, line):
    output, *options = shlex.split(line)
    assert command(output, *options) == 0
    made = Path(output).read_bytes() if output.endswith(".txt") else pictures(output)
    assert hashlib.sha256(made).hexdigest()[:12] == digest


@pytest.mark.parametrize("config", sorted(HERE.glob("files/*.toml")), ids=lambda path: path.name)
def test_stored_files_pass_the_check_of_their_config(config):
    assert command("--config", config, "--check") == 0
