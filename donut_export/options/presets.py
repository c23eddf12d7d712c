"""Presets: a row of ordinary options for each place that a donut is posted."""

from typing import Any, NamedTuple


class Preset(NamedTuple):
    options: dict[str, Any]
    scene: dict[str, Any]
    """Its options for the scene, which do not apply to the user's own frames."""
    for_readme: bool = False
    """Whether it makes a dark and a light file, and the HTML that shows them."""


NONE = Preset({}, {})
PRESETS = {
    "readme": Preset(
        dict(crop=True, padding=12, max_size=1_000_000),
        dict(scene="smooth", seamless=True),
        for_readme=True,
    ),
}
