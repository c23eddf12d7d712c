"""The Typer command, built from the option fields."""

import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import Field
from inspect import Parameter, Signature
from types import GenericAlias
from typing import Any

import typer

from ..errors import InputError, shortened
from ..formats.table import FORMATS
from ..options.fields import OPTIONS, flag
from ..options.kinds import Kind
from ..options.presets import PRESETS

HELP = f"""Export the spinning ASCII torus of donut.c, or a donut of your own.

The suffix of each OUTPUT picks its format: {", ".join(FORMATS)}. - is stdout. \
%04d in the name of a .txt or .png makes one file per frame.
"""

EXAMPLES = """Examples:

donut-export donut.gif
donut-export mine.gif --run ./donut
donut-export --check --run ./donut
donut-export --readme docs/donut.gif --title "My project"
donut-export clip.mp4 --preset slide --duration 30 --fps 60
donut-export frames/%04d.txt
donut-export frames/%04d.txt --check
"""

OUTPUT_HINT = "name the output by itself, as in: donut-export donut.gif"
LOOP_HINT = "--plays N says how often it plays, and --seamless closes the loop"
HINTS = {"-o": OUTPUT_HINT, "--output": OUTPUT_HINT, "--out": OUTPUT_HINT, "--loop": LOOP_HINT}
SET_BY_A_PRESET = {name for preset in PRESETS.values() for name in preset.options}
DASHED_FILE = re.compile(rf"-[^-].*({'|'.join(map(re.escape, FORMATS))})", re.IGNORECASE)


def parse(words: list[str]) -> dict[str, Any]:
    """Just what the user gave, by field name.

    Only Typer's parser runs. Its conversion of values imports Pydantic, which takes as long as all
    our other imports together, and the options check their own values anyway.
    """
    context = _context(negatable=OPTIONS)
    words = [f"./{word}" if DASHED_FILE.fullmatch(word) else word for word in words]
    try:
        given, _, _ = context.command.make_parser(context).parse_args(words)
    except typer.TyperException as error:
        option = getattr(error, "option_name", None)
        hint = f"there is no {option}: {HINTS[option]}" if option in HINTS else ""
        raise InputError(hint or shortened(error.format_message(), 200)) from None
    return {
        name: _typed(OPTIONS[name].metadata["kind"], value) if name in OPTIONS else value
        for name, value in given.items()
        if value is not None
    }


def show_help() -> None:
    """It shows a --no- form only where a preset needs one. The others overrule a config file."""
    if plain := _context(negatable=SET_BY_A_PRESET).get_help():  # With Rich, it is printed already.
        print(plain)


def _context(negatable: Container[str]) -> typer.Context:
    def callback() -> None: ...

    callback.__signature__ = _signature(negatable)  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False, rich_markup_mode="rich")
    app.command(help=HELP, epilog=EXAMPLES, add_help_option=False)(callback)
    return typer.Context(typer.main.get_command(app), info_name="donut-export")


def _typed(kind: Kind, value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(_typed(kind, word) for word in value)
    if isinstance(value, str):
        with suppress(ValueError):  # Left as text, it gets the option's own refusal.
            return kind.from_word(value)
    return value


def _signature(negatable: Container[str]) -> Signature:
    outputs = typer.Argument(None, metavar="OUTPUT", hidden=True)
    parameters = [
        ("outputs", list[str], outputs),
        *(_parameter(field, name in negatable) for name, field in OPTIONS.items()),
        ("version", bool, _option("--version", help="Show the version.", group="General")),
        ("help", bool, _option("--help", "-h", help="Show this help.", group="General")),
    ]
    return Signature(
        [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
            for name, annotation, default in parameters
        ]
    )


def _parameter(field: Field[Any], negatable: bool) -> tuple[str, Any, Any]:
    about, name = field.metadata, flag(field.name)
    kind: Kind = about["kind"]
    annotation: Any
    if kind.words == 0:
        annotation = bool
        if negatable:
            name += f"/--no-{name.removeprefix('--')}"
    elif kind.words == 1:
        annotation = list[str] if kind.repeats else str
    else:
        annotation = GenericAlias(tuple, (str,) * kind.words)
    names = filter(None, (name, about["short"]))
    option = _option(*names, help=about["help"], group=about["group"], metavar=kind.metavar)
    return field.name, annotation, option


def _option(*names: str, help: str, group: str, metavar: str = "") -> Any:
    return typer.Option(
        None, *names, help=help, rich_help_panel=group, metavar=metavar or " ", show_default=False
    )
