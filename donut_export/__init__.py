"""The spinning ASCII torus of donut.c, as files. docs/python.md is the guide to these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "3.0.0"

if TYPE_CHECKING:
    from .api import check as check
    from .api import export as export
    from .api import render as render
    from .checking.report import Checked as Checked
    from .diagnosis.verdict import Verdict as Verdict
    from .errors import DonutError as DonutError
    from .errors import DriftError as DriftError
    from .errors import ExportError as ExportError
    from .errors import InputError as InputError
    from .frames import Frame as Frame
    from .frames import Frames as Frames
    from .options.fields import Animation as Animation
    from .options.fields import Look as Look
    from .pipeline.snippet import readme_snippet as readme_snippet
    from .pipeline.written import Written as Written
    from .preview import Preview as Preview
else:
    # A name is imported when it is first used, so that __main__ gets to load NumPy its own way.
    _NAMES = {
        "api": ["check", "export", "render"],
        "checking.report": ["Checked"],
        "diagnosis.verdict": ["Verdict"],
        "errors": ["DonutError", "DriftError", "ExportError", "InputError"],
        "frames": ["Frame", "Frames"],
        "options.fields": ["Animation", "Look"],
        "pipeline.snippet": ["readme_snippet"],
        "pipeline.written": ["Written"],
        "preview": ["Preview"],
    }
    __all__ = [name for names in _NAMES.values() for name in names]

    def __getattr__(name: str) -> Any:
        for module, names in _NAMES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
