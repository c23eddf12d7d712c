"""The whole flow."""

from collections.abc import Sequence

from ..clip import Progress
from ..formats.output import Output
from ..options.settings import Settings
from ..paths import STREAM
from .animate import make_clip
from .budget import fit
from .guard import refuse_destructive
from .passes import write
from .plan import plan, refuse_unsuited
from .staging import Stage
from .stdout import Stdout
from .written import AllWritten, Written


def export(
    outputs: Sequence[Output],
    settings: Settings,
    progress: Progress | None,
    on_frame: Progress | None = None,
) -> list[Written]:
    stdout = Stdout(outputs)
    refuse_unsuited(outputs, settings)
    clip = make_clip(settings, on_frame)  # A scene, or the user's frames, and their pace.
    jobs = plan(outputs, clip, settings)  # For each file, the clip and a page to typeset it on.
    refuse_destructive(jobs, settings)

    with Stage(beside_outputs=True) as stage:
        drafts = [stage.draft(job) for job in jobs]
        write(drafts, progress, stdout)  # Draw each batch once, and hand it to every writer.
        drafts = fit(drafts, settings, stage, progress)
        written = [Written.of(draft, stdout) for draft in drafts]
        stage.publish(drafts, stdout)
    return AllWritten(one for one in written if not (stdout.closed and one.path == STREAM))
