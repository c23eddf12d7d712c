"""The functions that Python code calls. docs/python.md is their guide."""

from typing import TYPE_CHECKING

from .clip import Progress
from .formats.output import Output
from .frames import Frames
from .options import values
from .options.fields import Animation, Look, PathLike, Task
from .options.settings import Settings
from .pipeline import export as pipeline
from .pipeline.clips import make_clip
from .pipeline.written import Written

if TYPE_CHECKING:
    from .checking.report import Checked


def export(
    *outputs: PathLike,
    animation: Animation = Animation(),
    look: Look = Look(),
    max_size: int | str | None = None,
    preset: str | None = None,
    readme: bool = False,
    progress: Progress | None = None,
) -> list[Written]:
    """Write each output in the format of its suffix. If one fails, none is replaced."""
    settings = Settings.of(animation, look, Task(max_size=max_size, preset=preset, readme=readme))
    named = [Output.named(values.OUTPUT.check("OUTPUT", output)) for output in outputs]
    return pipeline.export(named, settings, progress)


def check(
    *outputs: PathLike,
    animation: Animation = Animation(),
    look: Look = Look(),
    max_size: int | str | None = None,
    preset: str | None = None,
    readme: bool = False,
    tolerance: int = 0,
    progress: Progress | None = None,
) -> list["Checked"]:
    """Raise DriftError, an AssertionError, unless each output is what `export` would write."""
    __tracebackhide__ = True  # pytest then points at the caller's line.
    from .checking.check import check

    task = Task(max_size=max_size, preset=preset, readme=readme, tolerance=tolerance)
    resolve = Settings.of if outputs else Settings.for_port
    return check(outputs, resolve(animation, look, task), progress)


def render(animation: Animation = Animation()) -> Frames:
    return Frames(make_clip(Settings.of(animation, Look(), Task())))
