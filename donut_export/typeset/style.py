"""A look with no holes in it: every choice is made, by the user, a preset or a default."""

from dataclasses import dataclass

from .. import limits
from ..geometry import Size
from ..themes import THEMES, TRANSPARENT, Theme
from .colors import Colors

FULL_LEVELS = 256


@dataclass(frozen=True, kw_only=True)
class Style:
    """The fields are those of `Look`, and hold its defaults."""

    theme: str | None = None
    """None leaves it to the source, or to the default."""
    color: tuple[str, ...] = ()
    background: str | None = None
    font: str = ""
    """It is empty for the bundled font."""
    font_size: int = 16
    line_height: float = 1.25
    bold: bool = False
    antialias: int = 0
    """0 leaves it to the format."""
    crop: bool = False
    padding: int = 0
    window: bool = False
    resolution: Size | None = None
    title: str = ""
    subtitle: str = ""
    scale: int = 1
    """The lengths above are multiplied by it already."""
    keeps_page: bool = False
    """Whether a `color` that would not show on the theme's page moves, and not the page."""
    is_of_a_pair: bool = False
    """Whether a program's own colours move in lightness, to read on the page."""
    smallest_font: int = limits.SMALLEST_FONT
    largest_font: int = 0
    """These two are the range that a resolution picks from. 0 sets no limit."""
    widest: int = 0
    """If set, the font shrinks until the picture is no wider."""

    def __post_init__(self) -> None:
        self.colors(None)  # Colours that clash are refused before any frame is read.

    def colors(self, own: Theme | None) -> Colors:
        """`own` is any theme of the source's. It is no use where there is no page."""
        theme = None if self.transparent else own
        if self.theme:
            theme = THEMES[self.theme]
        return Colors.chosen(theme, self.color, self.background, keeps_page=self.keeps_page)

    @property
    def transparent(self) -> bool:
        return self.background == TRANSPARENT

    @property
    def titled(self) -> bool:
        return bool(self.title or self.subtitle)
