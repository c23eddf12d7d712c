"""One run of the command."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import __version__
from ..errors import DonutError, InputError
from ..formats.output import Output
from ..options import values
from ..options.fields import Animation, Look, Task
from ..options.settings import Settings
from ..paths import STREAM
from ..pipeline.export import export
from ..pipeline.snippet import readme_snippet
from ..pipeline.stdout import Stdout
from ..preview import Preview
from .arguments import Arguments
from .messages import progress_bar, say, while_reading

DONE, FAILED, WRONG_INPUT = 0, 1, 2


def run(words: list[str]) -> int:
    try:
        arguments = Arguments()
        given = arguments.parse(words)
        if given.get("help"):
            arguments.show_help()
        elif given.get("version"):
            Stdout().write(f"donut-export {__version__}\n".encode())
        else:
            _carry_out(_with_config(given))
    except DonutError as error:
        if isinstance(error, AssertionError):
            say(*str(error).split("\n"))
        else:
            say(f"donut-export: {error}")
        return WRONG_INPUT if isinstance(error, InputError) else FAILED
    except MemoryError:
        say("donut-export: out of memory: try a smaller --size or --font-size")
        return FAILED
    return DONE


def _with_config(given: dict[str, Any]) -> dict[str, Any]:
    options = given
    if "config" in given:
        from ..options.config import read_config

        options = read_config(Path(given["config"])) | given
    # A file may keep its tolerance for the runs that check. Typed, it means a forgotten --check.
    if "tolerance" in given and not options.get("check"):
        raise InputError("--tolerance does nothing without --check")
    return options


def _carry_out(options: dict[str, Any]) -> None:
    task, animation, look = Task.pick(options), Animation.pick(options), Look.pick(options)
    names = options.get("outputs", ())
    if task.preview and names and STREAM in (animation.source, *names):
        raise InputError("--preview does not go with -, unless --from - is all that it plays")

    preview = (
        Preview(animation, look, preset=task.preset, readme=bool(task.readme))
        if task.preview
        else None
    )
    if names or not preview:
        resolve = Settings.for_port if task.check and not names else Settings.of
        _export_or_check(names, resolve(animation, look, task), task)
    if preview:
        preview.play()


def _export_or_check(names: Sequence[str], settings: Settings, task: Task) -> None:
    bar_would_mix_with_frames = STREAM in names and sys.stdout and sys.stdout.isatty()
    with progress_bar(not task.quiet and not bar_would_mix_with_frames) as progress:
        if task.check:
            from ..checking.check import check

            summary: list[Any] = check(names, settings, progress)
        else:
            outputs = [Output.named(values.OUTPUT.check("OUTPUT", name)) for name in names]
            animation = settings.animation
            endless = animation.source == STREAM and not (animation.frames or task.quiet)
            summary = export(outputs, settings, progress, while_reading(progress, endless=endless))

    if not task.quiet:
        say(*summary)
    if settings.preset.for_readme and not task.check:
        Stdout().write(readme_snippet(summary, animation=settings.animation).encode())
