"""The largest job that is accepted. Anything past these gets a quick refusal."""

from .errors import InputError

FRAMES = 1_000_000
COLUMNS, ROWS = 1000, 500
RAMP, TITLE = 4096, 200
CHARACTERS = 20_000
"""A source may have this many different characters."""
POINTS_IN_A_CHARACTER = 32
"""Unicode's stream-safe text allows a letter 30 marks, and the longest emoji has 10 code points."""
PICTURE_SIDE = 8192
ATLAS_PIXELS = PICTURE_SIDE**2
"""The tiles of all the different cells may have this many pixels together."""
SMALLEST_FONT, LARGEST_FONT = 4, 1024
SLOWEST_FPS, FASTEST_FPS = 0.1, 240
PLAYS = 65_535  # GIF and WebP count plays in 16 bits.
SECONDS = 4 * 3600
SOURCE_BYTES = 2**30
CONFIG_BYTES = 2**20


def too_large(name: str) -> InputError:
    return InputError(f"{name} has a frame past the limit of {COLUMNS}x{ROWS} cells")
