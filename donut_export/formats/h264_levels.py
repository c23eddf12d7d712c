"""H.264's levels. x264 picks one by size and rate alone, before it knows the bit rate."""

import math
import struct
from fractions import Fraction
from pathlib import Path

import numpy as np

from ..geometry import Floats, Ints, Size

# From table A-1 of the standard: macroblocks a second and a frame; kilobits a second and buffered.
LEVELS = {
    10: (1_485, 99, 64, 175),
    11: (3_000, 396, 192, 500),
    12: (6_000, 396, 384, 1_000),
    13: (11_880, 396, 768, 2_000),
    20: (11_880, 396, 2_000, 2_000),
    21: (19_800, 792, 4_000, 4_000),
    22: (20_250, 1_620, 4_000, 4_000),
    30: (40_500, 1_620, 10_000, 10_000),
    31: (108_000, 3_600, 14_000, 14_000),
    32: (216_000, 5_120, 20_000, 20_000),
    40: (245_760, 8_192, 20_000, 25_000),
    41: (245_760, 8_192, 50_000, 62_500),
    42: (522_240, 8_704, 50_000, 62_500),
    50: (589_824, 22_080, 135_000, 135_000),
    51: (983_040, 36_864, 240_000, 240_000),
    52: (2_073_600, 36_864, 240_000, 240_000),
    60: (4_177_920, 139_264, 240_000, 240_000),
    61: (8_355_840, 139_264, 480_000, 480_000),
    62: (16_711_680, 139_264, 800_000, 800_000),
}
WIDELY_PLAYED = 51
"""Many hardware decoders stop at this level."""
LEVEL_1B = 0x10
"""The constraint flag that turns level 1.1 into 1b."""


def holds(level: int, size: Size, fps: Fraction) -> bool:
    per_second, per_frame, _, _ = LEVELS[level]
    across, down = (math.ceil(side / 16) for side in size)
    blocks = across * down
    return (
        blocks <= per_frame
        and blocks * fps <= per_second
        and max(across, down) ** 2 <= 8 * per_frame
    )


def carries(level: int, bits: Floats, fps: Fraction) -> bool:
    """Whether frames of so many bits fit the level's bit rate, and any burst of them its buffer."""
    _, _, rate, buffer = LEVELS[level]
    per_frame = 1000 * rate / float(fps)
    excess = np.r_[0, (bits - per_frame).cumsum()]
    backlog = (excess - np.minimum.accumulate(excess))[:-1]
    return bool(bits.mean() <= per_frame and (backlog + bits).max() <= 1000 * buffer)


def raise_to_bit_rate(path: Path, fps: Fraction) -> None:
    """Make a finished MP4, whose index comes first, declare a level that holds its bit rate too."""
    with path.open("r+b") as file:
        file.seek(index_at := int.from_bytes(file.read(4)))
        index = bytearray(file.read(int.from_bytes(file.read(4)) - 4))
        bits, header = 8.0 * _frame_sizes(index), index.index(b"avcC") + 6
        candidates = (level for level in LEVELS if level >= index[header + 1])
        level = next((one for one in candidates if carries(one, bits, fps)), max(LEVELS))
        for flags in header, header + 8:  # The stream's own header follows the container's.
            index[flags : flags + 2] = index[flags] & ~LEVEL_1B, level
        file.seek(index_at + 4)
        file.write(index)


def _frame_sizes(index: bytearray) -> Ints:
    """The table gives one size in bytes for all the frames, or else 0 and then one for each."""
    table = index.index(b"stsz") + 8
    each, count = struct.unpack_from(">II", index, table)
    return np.full(count, each) if each else np.frombuffer(index, ">u4", count, table + 8)
