"""The functions that Python code calls. docs/python.md is their guide."""

from collections.abc import Callable, Iterable
from typing import IO, TYPE_CHECKING, Any

from .clip import Progress
from .formats.output import outputs_of
from .frames import Frames
from .options.fields import Animation, Look, PathLike, Task
from .options.settings import Settings, require
from .pipeline import export as pipeline
from .pipeline.animate import make_clip
from .pipeline.written import Written

if TYPE_CHECKING:
    from .checking.report import Checked


def export(
    *outputs: PathLike | IO[bytes],
    animation: Animation = Animation(),
    look: Look = Look(),
    preset: str | None = None,
    readme: bool = False,
    format: str | None = None,
    max_size: int | str | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """Write each output in the format of its suffix. If one fails, none is written."""
    task = Task(preset=preset, readme=readme, format=format, max_size=max_size)
    settings = Settings.of(animation, look, task)
    return pipeline.export(outputs_of(outputs, task.format), settings, _callable(progress))


def check(
    *outputs: PathLike | Iterable[Any],
    animation: Animation = Animation(),
    look: Look = Look(),
    preset: str | None = None,
    readme: bool = False,
    max_size: int | str | None = None,
    tolerance: int = 0,
    progress: Progress | None = None,
) -> list["Checked"]:
    """Raise DriftError, an AssertionError, unless each output is what `export` would write."""
    __tracebackhide__ = True  # pytest then points at the caller's line.
    from .checking.check import check  # An export needs none of it.

    task = Task(preset=preset, readme=readme, max_size=max_size, tolerance=tolerance)
    resolve = Settings.of if outputs else Settings.for_port
    return check(outputs, resolve(animation, look, task), _callable(progress))


def render(animation: Animation = Animation()) -> Frames:
    return Frames(make_clip(Settings.of(animation, Look(), Task())))


def _callable(progress: Progress | None) -> Progress | None:
    return progress if progress is None else require("progress", progress, Callable)  # type: ignore[arg-type]
