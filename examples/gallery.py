"""Remake the pictures of the docs, in docs/ or in the folder that is given."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
root = Path(sys.argv[1]) if len(sys.argv) > 1 else DOCS

(root / "gallery").mkdir(parents=True, exist_ok=True)
for arguments in re.findall(r"`donut-export (.*?)`", (DOCS / "gallery.md").read_text("utf-8")):
    command = [sys.executable, "-m", "donut_export", *shlex.split(arguments)]
    subprocess.run(command, cwd=root / "gallery", check=True)
subprocess.run(
    [sys.executable, Path(__file__).with_name("figures.py"), root / "figures"], check=True
)
