"""What GIF, APNG and WebP share: timed steps, each stored as the part that changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeAlias, cast

from PIL import Image

from ..clip import Batch
from ..geometry import Box
from ..legend import Codes
from ..typeset.atlas import Atlas
from ..typeset.canvas import ImageCanvas
from ..typeset.layout import Layout
from .job import Job, Writing
from .timing import Clock
from .workers import in_order


class Step(NamedTuple):
    number: int
    before: Codes | None
    """What is on screen; None for the first step."""
    after: Codes
    delay: int
    """How many ticks of the format's clock it lasts."""


Encoder: TypeAlias = Callable[[Atlas, Sequence[Step]], bytes]


@contextmanager
def steps_to(store: Callable[[bytes], object], encode: Encoder, job: Job) -> Writing:
    """A sink that encodes the frames and stores the bytes in order."""
    delays = cast(Clock, job.format.timing).delays(job.shown)
    on_screen: Codes | None = None

    def steps(batch: Batch) -> Iterator[Step]:
        nonlocal on_screen
        for number, codes in zip(*batch, strict=True):
            yield Step(number, on_screen, codes, int(delays[number]))
            on_screen = codes

    with in_order(partial(encode, job.atlas), store, job.size) as submit:
        yield lambda batch: submit(list(steps(batch)))


def changed_pixels(step: Step, layout: Layout) -> Box:
    if step.before is None:
        return Box(0, 0, *layout.size)
    return layout.pixels(Box.around((step.before != step.after)[layout.cells.slices]))


def changed_images(
    atlas: Atlas, steps: Sequence[Step], align: int = 1
) -> Iterator[tuple[Step, Box, Image.Image]]:
    """Each step's changed part, from a corner whose coordinates are multiples of `align`."""
    canvas = ImageCanvas(atlas)
    for step in steps:
        left, top, right, bottom = changed_pixels(step, atlas.layout)
        box = Box(left - left % align, top - top % align, right, bottom)
        yield step, box, canvas.image(canvas.paint(step.after)[box.slices])
