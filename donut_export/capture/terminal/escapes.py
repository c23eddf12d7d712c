"""Finding the controls in a program's output, and the method of the screen that each one calls.

The tables are pyte's, with what they lack. Its parser is not used: it takes a character at a time,
and drops the marks that tell a question such as `CSI > c` from another.
"""

import re
from typing import Any, TypeAlias

from pyte import Stream

STRING = r"[\]P_^Xk][^\x1b\a]*+"
"""A title, a palette or an image. ESC k starts a title in tmux and screen."""
ESCAPE = rf"\x1b(?:\[[ -?]*+[@-~]?|{STRING}(?:\a|\x1b\\)?|[ -/]*+[0-~]?)"
NEWLINE = "\r\n"
CONTROL = re.compile(rf"({NEWLINE}|[\0-\x1a\x1c-\x1f\x7f-\x9f]|{ESCAPE})")
CONTROL_OR_ROWS = re.compile(
    rf"({NEWLINE}(?:[^\0-\x1f\x7f-\x9f]++{NEWLINE}){{3,}}|{CONTROL.pattern[1:-1]})"
)
"""Most frames are whole rows, one under another, and those are printed together."""
UNFINISHED = re.compile(rf"\x1b(?:\[[ -?]*+|{STRING}\x1b?|[ -/]*+)\Z")
RESTORES_PEN = re.compile(r"(\x1b(?:[8c]|\[(?:u|!p|\?104[89]l)))")
LINE_DRAWING, PEN_RESET = "\x1b(0", "\x1b[m"
CURSES_RESET = "\x1b(B" + PEN_RESET
"""It also ends line drawing. Where there is none, that only breaks a row into many slow runs."""
SEQUENCE = re.compile(r"\x1b\[([<-?]?)([0-9;]*)([ -/]*[@-~])")
LONGEST_ESCAPE = 8192
"""This can set a whole palette. The rest of a longer escape, such as an image, is dropped."""

PLAIN = {
    **Stream.basic,
    **{f"\x1b{final}": method for final, method in Stream.escape.items()},
    **{f"\x1b#{final}": method for final, method in Stream.sharp.items()},
    NEWLINE: "next_line",
    "\x1bE": "next_line",
    "\x1b[s": "save_cursor",
    "\x1b[u": "restore_cursor",
    "\x1b[!p": "soft_reset",
}
WITH_NUMBERS = {
    **{final: method for final, method in Stream.csi.items() if final not in "cmn'"},
    "`": "cursor_to_column",
    "b": "repeat",
    "I": "tab",
    "Z": "back_tab",
    "S": "scroll_up",
    "T": "scroll_down",
    "?J": "erase_in_display",
    "?K": "erase_in_line",
    "?h": "set_private_mode",
    "?l": "reset_private_mode",
}
NUMBERS_TAKEN = {"H": 2, "f": 2, "r": 2, "h": None, "l": None}
"""How many numbers each sequence takes, where that is not one. None is any number of them."""

Call: TypeAlias = tuple[str, tuple[Any, ...]]


def call_for(control: str) -> Call:
    """The name of a method, and its arguments."""
    if control in PLAIN:
        return PLAIN[control], ()
    if len(control) == 3 and control[1] in "()":
        return "define_charset", (control[2], control[1])
    if match := SEQUENCE.fullmatch(control):
        private, digits, final = match.groups()
        if method := WITH_NUMBERS.get(private + final):
            numbers = [int(number.lstrip("0")[:9] or 0) for number in digits.split(";")]
            return method, tuple(numbers[: NUMBERS_TAKEN.get(final, 1)])
    return "set_colors" if control.startswith("\x1b]") else "respond", (control,)


def split_unfinished(text: str) -> tuple[str, str]:
    """The text, and apart from it any escape at its end that the next chunk will go on with."""
    last = text.rfind("\x1b")
    # The ESC at the very end may be half of what closes a string.
    first = text.rfind("\x1b", 0, last) if last == len(text) - 1 else last
    match = UNFINISHED.search(text, max(0, first)) if last >= 0 else None
    if not match:
        return text, ""
    escape = match[0]
    if len(escape) > LONGEST_ESCAPE:
        escape = escape[:LONGEST_ESCAPE] + escape[-1]
    return text[: match.start()], escape
