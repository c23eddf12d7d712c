"""asciicast v2: a JSON header, then one timed write to the terminal per line."""

import json
from contextlib import contextmanager
from pathlib import Path

from ..clip import Batch
from ..themes import to_hex
from ..typeset import ansi
from .job import Job, Writing


@contextmanager
def write(job: Job, destination: Path) -> Writing:
    (opening, painted), colors, times = ansi.painter(job.page), job.page.colors, job.shown.times
    columns, rows = job.size
    header: dict[str, object] = {"version": 2, "width": columns, "height": rows}
    header["duration"] = float(job.shown.seconds)
    if colors.background:
        fg, bg = to_hex(colors.gradient[-1]), to_hex(colors.background)
        # Frames spell their colours out, and this lets a reader give them their names again.
        header["theme"] = {"fg": fg, "bg": bg, "palette": ":".join(map(to_hex, colors.sixteen))}

    with destination.open("w", encoding="utf-8", newline="\n") as file:

        def line(value: object) -> None:
            file.write(json.dumps(value, ensure_ascii=False) + "\n")

        def event(position: int, text: str) -> None:
            line([round(float(times[position]), 6), "o", text])

        def sink(batch: Batch) -> None:
            for position, codes in zip(*batch, strict=True):
                event(position, ("" if position else opening) + painted(codes))

        line(header)
        yield sink
        event(-1, ansi.CLOSING)  # This also holds the last frame for its time.
