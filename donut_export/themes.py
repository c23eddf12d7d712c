"""Named colours, in hex."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

RGB: TypeAlias = tuple[int, ...]

TRANSPARENT = "transparent"

# A terminal's sixteen: black, red, green, yellow, blue, magenta, cyan, white, and each one bright.
ON_DARK = """484f58 ff7b72 3fb950 d29922 58a6ff bc8cff 39c5cf b1bac4
             6e7681 ffa198 56d364 e3b341 79c0ff d2a8ff 56d4dd ffffff"""
ON_LIGHT = """24292f cf222e 116329 9a6700 0969da 8250df 1b7c83 6e7781
              57606a a40e26 1a7f37 7d4e00 1f6feb 8957e5 24818f 656d76"""
ON_EITHER = """6e7681 e5534b 2da44e bf8700 388bfd a371f7 2aa1ab 848d97
               768390 f85149 2ea043 b88a14 4493f8 ab7df8 3192aa 8c959f"""
SOLARIZED = """073642 dc322f 859900 b58900 268bd2 d33682 2aa198 eee8d5
               002b36 cb4b16 586e75 657b83 839496 6c71c4 93a1a1 fdf6e3"""

CUBE = 0, 95, 135, 175, 215, 255
XTERM = [*product(CUBE, repeat=3), *((grey,) * 3 for grey in range(8, 248, 10))]
"""Colours 16 to 255, which are the same in every terminal."""


def from_hex(color: str) -> RGB:
    return tuple(bytes.fromhex(color.removeprefix("#")))


def to_hex(color: RGB) -> str:
    return "#" + bytes(color).hex()


def along(gradient: Sequence[RGB], tones: ArrayLike) -> list[RGB]:
    """The colour of a gradient at each tone, from 0 to 1."""
    stops = np.linspace(0, 1, len(gradient))
    channels = [np.interp(np.asarray(tones), stops, channel) for channel in np.transpose(gradient)]
    return list(map(tuple, np.stack(channels, axis=-1).round().astype(int).tolist()))


class Theme(NamedTuple):
    background: str
    gradient: str
    """One colour, or several from dim to bright."""
    sixteen: str = ON_DARK
    black: str = "000000"
    """The first of the sixteen is a grey that shows on the page. As a background it is this."""


ANY_PAGE = Theme("0d1117", "768390", ON_EITHER)
"""It reads on both of GitHub's pages, for text with nothing behind it."""

THEMES = {
    "dark": Theme("0d1117", "e6edf3"),
    "light": Theme("ffffff", "1f2328", ON_LIGHT),
    "green": Theme("020a04", "33ff66"),
    "amber": Theme("120a00", "ffb000"),
    "dracula": Theme(
        "282a36",
        "6272a4 bd93f9 ff79c6 f8f8f2",
        """21222c ff5555 50fa7b f1fa8c bd93f9 ff79c6 8be9fd f8f8f2
           6272a4 ff6e6e 69ff94 ffffa5 d6acff ff92df a4ffff ffffff""",
    ),
    "nord": Theme(
        "2e3440",
        "5e81ac 81a1c1 88c0d0 d8dee9",
        """3b4252 bf616a a3be8c ebcb8b 81a1c1 b48ead 88c0d0 e5e9f0
           4c566a bf616a a3be8c ebcb8b 81a1c1 b48ead 8fbcbb eceff4""",
    ),
    "monokai": Theme(
        "272822",
        "ae81ff f92672 fd971f e6db74 f8f8f2",
        """272822 f92672 a6e22e f4bf75 66d9ef ae81ff a1efe4 f8f8f2
           75715e f92672 a6e22e f4bf75 66d9ef ae81ff a1efe4 f9f8f5""",
    ),
    "gruvbox": Theme(
        "282828",
        "928374 d65d0e fabd2f ebdbb2",
        """282828 cc241d 98971a d79921 458588 b16286 689d6a a89984
           928374 fb4934 b8bb26 fabd2f 83a598 d3869b 8ec07c ebdbb2""",
    ),
    "catppuccin": Theme(
        "1e1e2e",
        "7f849c 89b4fa cba6f7 f5c2e7 cdd6f4",
        """45475a f38ba8 a6e3a1 f9e2af 89b4fa f5c2e7 94e2d5 bac2de
           585b70 f38ba8 a6e3a1 f9e2af 89b4fa f5c2e7 94e2d5 a6adc8""",
    ),
    "solarized-dark": Theme("002b36", "839496", SOLARIZED),
    "solarized-light": Theme("fdf6e3", "657b83", SOLARIZED),
    # Dough in the shade, strawberry icing in the light, and a sugar glint.
    "frosted": Theme("241410", "b8722f e29a48 f6c177 ff6fa8 ff9cc6 fff4f8"),
}
