"""The Typer command, built from the option fields."""

import re
from contextlib import suppress
from dataclasses import Field
from inspect import Parameter, Signature
from types import GenericAlias
from typing import Any

import typer

from ..errors import InputError
from ..formats.table import FORMATS
from ..options.fields import OPTIONS, flag
from ..options.values import Kind

HELP = f"""Export the spinning ASCII torus of donut.c.

The suffix of each OUTPUT picks its format: {", ".join(FORMATS)}, or - for text on stdout. \
%04d in the name of a .txt or .png makes one file per frame.
"""

EXAMPLES = """Examples:

donut-export donut.gif
donut-export donut.gif donut.mp4 frames/%04d.txt
donut-export - --start 40 --frames 1
donut-export sweet.gif --scene smooth --theme frosted --crop --window
donut-export --readme docs/donut.gif
donut-export --check frames/%04d.txt
./my-donut | donut-export --from - mine.gif --frames 314
"""

DASHED_FILE = re.compile(rf"-[^-].*({'|'.join(map(re.escape, FORMATS))})", re.IGNORECASE)


class Arguments:
    def __init__(self) -> None:
        def callback() -> None: ...

        callback.__signature__ = _signature()  # type: ignore[attr-defined]
        app = typer.Typer(add_completion=False, rich_markup_mode="rich")
        app.command(help=HELP, epilog=EXAMPLES, add_help_option=False)(callback)
        self._command = typer.main.get_command(app)
        self._context = typer.Context(self._command, info_name="donut-export")

    def parse(self, words: list[str]) -> dict[str, Any]:
        """Just what the user gave, by field name.

        Only Typer's parser runs. Its conversion of values imports Pydantic, which takes as long as
        all our other imports together, and the options check their own values anyway.
        """
        words = [f"./{word}" if DASHED_FILE.fullmatch(word) else word for word in words]
        try:
            given, _, _ = self._command.make_parser(self._context).parse_args(words)
        except typer.TyperException as error:
            raise InputError(error.format_message()) from None
        return {
            name: _typed(OPTIONS[name].metadata["kind"], value) if name in OPTIONS else value
            for name, value in given.items()
            if value is not None
        }

    def show_help(self) -> None:
        if plain := self._context.get_help():  # With Rich, Typer has printed it already.
            print(plain)


def _typed(kind: Kind, value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(_typed(kind, word) for word in value)
    if isinstance(value, str):
        with suppress(ValueError):  # Left as text, it gets the option's own refusal.
            return kind.from_word(value)
    return value


def _signature() -> Signature:
    outputs = typer.Argument(None, metavar="OUTPUT", help="The files to write.")
    parameters = [
        ("outputs", list[str], outputs),
        *map(_parameter, OPTIONS.values()),
        ("version", bool, _option("--version", help="Show the version.", group="General")),
        ("help", bool, _option("--help", "-h", help="Show this help.", group="General")),
    ]
    return Signature(
        [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
            for name, annotation, default in parameters
        ]
    )


def _parameter(field: Field[Any]) -> tuple[str, Any, Any]:
    about, name = field.metadata, flag(field.name)
    kind: Kind = about["kind"]
    annotation: Any
    if kind.words == 0:
        annotation, name = bool, f"{name}/--no-{name.removeprefix('--')}"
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
