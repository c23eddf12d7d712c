"""One run of the command."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import __version__
from ..errors import DonutError, DriftError, InputError
from ..formats.output import outputs_of
from ..options.fields import Animation, Look, Task
from ..options.settings import Settings
from ..paths import STREAM
from ..pipeline.export import export
from ..pipeline.snippet import readme_snippet
from ..pipeline.stdout import Stdout
from ..preview import Preview
from . import ci
from .arguments import parse, show_help
from .messages import on_github, progress_bar, say, while_reading

DONE, FAILED, WRONG_INPUT = 0, 1, 2
OUT_OF_MEMORY = "out of memory: try a smaller --size or --font-size"


def run(words: list[str]) -> int:
    options: dict[str, Any] = {"json": "--json" in words}  # Even a wrong command may want JSON.
    try:
        options = parse(words)
        if options.get("help"):
            show_help()
        elif options.get("version"):
            _print(f"donut-export {__version__}\n")
        else:
            options = _with_config(options)
            _carry_out(options)
        return DONE
    except DriftError as drift:
        status, report = FAILED, _report_drift(drift, words, to_stdout=not options.get("json"))
    except (DonutError, MemoryError) as error:
        message = str(error) if isinstance(error, DonutError) else OUT_OF_MEMORY
        say(f"donut-export: {message}")
        status = WRONG_INPUT if isinstance(error, InputError) else FAILED
        report = {"error": message}
    if options.get("json"):
        with suppress(DonutError):
            _print(ci.as_json(ok=False, **report))
    return status


def _with_config(given: dict[str, Any]) -> dict[str, Any]:
    options = given
    if "config" in given:
        from ..options.config import read_config  # Few runs need a TOML parser.

        options = read_config(Path(given["config"])) | given
    # A file may keep its tolerance for the runs that check. Typed, it means a forgotten --check.
    if "tolerance" in given and not options.get("check"):
        raise InputError("--tolerance does nothing without --check")
    return options


def _carry_out(options: dict[str, Any]) -> None:
    task, animation, look = Task.pick(options), Animation.pick(options), Look.pick(options)
    names = options.get("outputs", ())
    if task.preview and names and (STREAM in names or animation.reads_stdin):
        raise InputError("--preview does not go with -, unless --from - is all that it plays")
    if task.json and STREAM in names and not task.check:
        raise InputError("--json does not go with -: there is only one stdout")

    preview = None
    if task.preview:
        preview = Preview(animation, look, preset=task.preset, readme=bool(task.readme))
    if task.check:
        resolve = Settings.of if names else Settings.for_port
        _check(names, resolve(animation, look, task), task)
    elif names or not preview:
        _export(names, Settings.of(animation, look, task), task)
    if preview:
        preview.play()


def _export(names: Sequence[str], settings: Settings, task: Task) -> None:
    animation = settings.animation
    endless = animation.reads_stdin and not (animation.frames or animation.duration or task.quiet)
    bar_would_mix_with_frames = STREAM in names and sys.stdout and sys.stdout.isatty()
    with progress_bar(not task.quiet and not bar_would_mix_with_frames) as progress:
        on_frame = while_reading(progress, endless=endless)
        written = export(outputs_of(names, task.format), settings, progress, on_frame)

    if not task.quiet:
        say(*written)
    snippet = readme_snippet(written, animation=animation) if settings.preset.for_readme else None
    if task.json:
        _print(ci.as_json(ok=True, outputs=written, snippet=snippet))
    elif snippet:
        _print(snippet)


def _check(names: Sequence[str], settings: Settings, task: Task) -> None:
    from ..checking.check import check  # An export needs none of it.

    with progress_bar(not task.quiet) as progress:
        results = check(names, settings, progress)
    if not task.quiet:
        say(*results)
    if task.json:
        _print(ci.as_json(ok=True, checks=results, remake=None))


def _report_drift(drift: DriftError, words: list[str], *, to_stdout: bool) -> dict[str, Any]:
    remake = ci.remake_command(words, drift) if drift.in_files else None
    for result in drift.results:
        first, *details = result.report.split("\n")
        say(f"{result.path}: {first}", *details)
    if remake:
        say(f"{DriftError.ADVICE} {remake}")
    if on_github():
        lines = "".join(f"{line}\n" for line in ci.annotations(drift.results, remake))
        (_print if to_stdout else sys.stderr.write)(lines)  # The runner reads both.
    return {"checks": drift.results, "remake": remake}


def _print(text: str) -> None:
    Stdout().write(text.encode(errors="backslashreplace"))
