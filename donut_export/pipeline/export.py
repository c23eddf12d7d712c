"""The whole flow."""

from collections.abc import Sequence

from ..clip import Progress
from ..formats.output import Output
from ..options.settings import Settings
from .budget import fit
from .clips import make_clip
from .guard import refuse_destructive
from .plan import plan, refuse_unsuited
from .staging import Stage
from .stdout import Stdout
from .write import write
from .written import Written


def export(
    outputs: Sequence[Output],
    settings: Settings,
    progress: Progress | None,
    reading: Progress | None = None,
) -> list[Written]:
    refuse_unsuited(outputs, settings)
    clip = make_clip(settings, reading)  # A scene, or the user's frames, and their pace.
    jobs = plan(outputs, clip, settings)  # For each file, the clip and a page to typeset it on.
    refuse_destructive(jobs, settings)

    stdout = Stdout()
    with Stage(beside_outputs=True) as stage:
        drafts = [stage.draft(job) for job in jobs]
        write(drafts, progress, stdout)
        drafts = fit(drafts, settings, stage, progress)
        written = [
            Written.of(draft, stdout.bytes if stdout.takes(draft.job) else sum(draft.sizes()))
            for draft in drafts
            if not (stdout.closed and draft.job.output.is_stream)
        ]
        stage.publish(drafts)
    return written
