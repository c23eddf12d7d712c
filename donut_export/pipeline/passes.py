"""Writing drafts. One pass over the frames feeds every writer that shows the same ones."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np

from ..clip import Batch, Progress
from ..errors import ExportError, os_errors_as
from ..formats.job import Writing
from .staging import Draft
from .stdout import Stdout

WRITERS_AT_ONCE = 16
"""Each writer holds files, and threads or an ffmpeg."""


def write(drafts: Sequence[Draft], progress: Progress | None, stdout: Stdout | None = None) -> None:
    """Given `stdout`, text for it goes there as it is drawn."""
    for together in _passes(drafts):
        clip = together[0].job.shown
        with ExitStack() as writers:
            sinks = [writers.enter_context(_writer(draft, stdout)) for draft in together]
            for batch in clip.batches():
                for sink in sinks:
                    sink(batch)
                if progress and (len(clip) > 1 or len(together) == len(drafts)):
                    progress(batch.positions.stop, len(clip))
                if stdout and stdout.closed and all(stdout.takes(d.job) for d in together):
                    break


def _passes(drafts: Sequence[Draft]) -> Iterator[list[Draft]]:
    groups: list[list[Draft]] = []
    for draft in drafts:
        moments = draft.job.shown.moments
        group = next((g for g in groups if np.array_equal(g[0].job.shown.moments, moments)), None)
        if group:
            group.append(draft)
        else:
            groups.append([draft])
    for group in groups:
        for first in range(0, len(group), WRITERS_AT_ONCE):
            yield group[first : first + WRITERS_AT_ONCE]


@contextmanager
def _writer(draft: Draft, stdout: Stdout | None) -> Writing:
    """The job's writer, whose failures name the job."""
    job = draft.job
    if stdout and stdout.takes(job):
        yield partial(stdout.dump, job.clip)
        return
    named = partial(os_errors_as, ExportError, f"write {job.output.name}")
    with named(), job.writer(draft.path) as sink:

        def named_sink(batch: Batch) -> None:
            with named():
                sink(batch)

        yield named_sink
