"""pyte's parser, with the escapes that it lacks, and spared those that it would misread."""

import re

import pyte

# Colours are taken in with the text around them, and so is all that pyte would misread.
KNOWN = r"\d{0,99}[@A-GJ-MPSTX`abdeg]|\d{0,99}(?:;\d{0,99})?[Hfr]|\??[\d;]{0,99}[hl]|[su]"
STYLE = rf"\x1b(?:\[([\d;:]*+)m|\[(?!{KNOWN})[0-?]*+[ -/]*+[@-~]?|[P_^X][^\x1b]*+(?:\x1b\\)?)"
STYLES = re.compile(STYLE, re.ASCII)
STYLED_TEXT = re.compile(rf"(?:[^\0\a-\x0f\x1b\x7f]++|{STYLE})++".replace("([", "(?:["), re.ASCII)
UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|[P_^X][^\x1b]*\x1b?)?\Z")
LONGEST_ESCAPE = 4096

MORE_ESCAPES = {
    "b": "repeat",
    "`": "cursor_to_column",
    "S": "scroll_up",
    "T": "scroll_down",
    "s": "save_cursor",
    "u": "restore_cursor",
}


def parser_for(screen: pyte.Screen) -> pyte.Stream:
    """The screen's `draw` gets whole runs of text with their colours: see STYLES."""
    stream = pyte.Stream()
    stream.csi = stream.csi | MORE_ESCAPES
    stream.basic = stream.basic | {"\f": "form_feed"}
    stream._text_pattern = STYLED_TEXT
    stream.use_utf8 = False  # So that curses can switch to its lines and corners.
    stream.attach(screen)
    return stream


def unfinished(text: str) -> str:
    """An escape at the end of a chunk that the next will go on with."""
    match = UNFINISHED.search(text, max(0, len(text) - LONGEST_ESCAPE))
    return match[0] if match else ""
