"""--config: the options, read from a TOML file."""

import os
import tomllib
from pathlib import Path
from typing import Any

import webencodings

from .. import limits
from ..errors import InputError, os_errors_as, quoted, suggest
from ..paths import STREAM
from . import values
from .fields import OPTIONS, flag
from .kinds import one_or_more

KEYS = {
    flag(name).removeprefix("--"): (name, field.metadata["kind"])
    for name, field in OPTIONS.items()
    if name != "config"
} | {
    "outputs": ("outputs", one_or_more(values.OUTPUT)),
    "from": ("source", values.path("SOURCE")),
}


def read_config(path: Path) -> dict[str, Any]:
    """The file's settings by field name, with its paths made relative to where we run."""
    settings = {}
    for key, value in _load(path).items():
        if key == "run":
            raise InputError(f"{path}: a config file never runs anything: type --run yourself")
        if key not in KEYS:
            raise InputError(f"{path}: unknown key {quoted(key)}: {suggest(key, KEYS)}")
        name, kind = KEYS[key]
        settings[name] = kind.check(f"{path}: {key}", value)

    def located(name: str) -> str:
        # Unlike Path, this keeps a final slash, which marks a folder.
        beside = os.path.join(os.path.dirname(path), os.path.expanduser(name))
        return name if name == STREAM else beside

    if "outputs" in settings:
        settings["outputs"] = tuple(map(located, settings["outputs"]))
    if "source" in settings:
        settings["source"] = located(settings["source"])
    font = settings.get("font")
    if font and (Path(font).name != font or Path(located(font)).exists()):
        settings["font"] = located(font)  # Any other is an installed font's name.
    return settings


def _load(path: Path) -> dict[str, Any]:
    with os_errors_as(InputError, f"read {path}"), path.open("rb") as file:
        data = file.read(limits.CONFIG_BYTES + 1)
    if len(data) > limits.CONFIG_BYTES:
        raise InputError(f"{path} is past the limit of 1 MiB for a config file")
    try:
        return tomllib.loads(webencodings.decode(data, "utf-8", "strict")[0])
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
