"""What the terminal says when a program asks. It is the same on every machine."""

import re
from collections.abc import Container
from typing import NamedTuple

from pyte import modes

from ...geometry import Size
from .palette import Palette, color_of

CELL_WIDTH, CELL_HEIGHT = 10, 20
"""A cell has these pixels in the default look."""
PRIVATE_MODES = {1, 6, 7, 25, 47, 1047, 1048, 1049, 2004, 2026}
"""The terminal knows just these. A program that is told of 2026 marks its frames with it."""
PUBLIC_MODES = {modes.IRM, modes.LNM}

FIXED = {
    "[c": "[?62;22c",  # A VT220 with colours, and no images.
    "[>c": "[>1;379;0c",
    "[=c": "P!|00000000\x1b\\",
    "[>q": "P>|XTerm(379)\x1b\\",
    "[5n": "[0n",
    "[16t": f"[6;{CELL_HEIGHT};{CELL_WIDTH}t",
}


class State(NamedTuple):
    size: Size
    cursor: tuple[int, int]
    """Its row and column, from 1."""
    modes: Container[int]
    palette: Palette


def private(mode: int) -> int:
    """The number that pyte keeps a private mode under, apart from the public ones."""
    return mode << 5


def answer(question: str, state: State) -> str:
    """It is empty if the escape is no question, or one that xterm would leave unanswered."""
    (columns, rows), (row, column) = state.size, state.cursor
    question = re.sub(r"(?<=[\[>=])0(?=[cq]\Z)", "", question[1:])
    known = FIXED | {
        "[6n": f"[{row};{column}R",
        "[?6n": f"[?{row};{column};1R",
        "[14t": f"[4;{rows * CELL_HEIGHT};{columns * CELL_WIDTH}t",
        "[18t": f"[8;{rows};{columns}t",
        "[19t": f"[9;{rows};{columns}t",
    }
    if question in known:
        return "\x1b" + known[question]
    if match := re.fullmatch(r"\[(\??)([0-9]{1,9})\$p", question):
        return f"\x1b[{match[1]}{match[2]};{_mode(int(match[2]), bool(match[1]), state)}$y"
    if match := re.fullmatch(r"P([$+])q.*", question, re.DOTALL):
        return f"\x1bP0{match[1]}r\x1b\\"  # No such setting, or no such capability.
    if match := re.fullmatch(r"\](?:(1[012])|4;([0-9]{1,3}));\?(\a|\x1b\\)", question):
        color = color_of(match[1] or f"4;{int(match[2]) % 256}", state.palette)
        spelled = "/".join(f"{channel:02x}" * 2 for channel in color)
        return "\x1b" + question.replace("?", f"rgb:{spelled}")
    return ""


def _mode(number: int, is_private: bool, state: State) -> int:
    """0 if it is unknown, 1 if it is set, and 2 if it is not."""
    if number not in (PRIVATE_MODES if is_private else PUBLIC_MODES):
        return 0
    return 1 if (private(number) if is_private else number) in state.modes else 2
