"""--seamless on the user's frames."""

import numpy as np

from ..clip import Clip


def loop_length(clip: Clip) -> int:
    """How many frames go by before the picture comes closest to its first."""
    first = clip.draw([0])[0]
    distances = np.array([np.count_nonzero(codes != first) for codes in clip.frames()])
    farthest = distances.max()
    if not farthest:
        return len(clip)
    # The frames just after the first are near it without having come back.
    away = int(np.argmax(distances >= 0.9 * farthest))
    if distances[away:].min() > 0.75 * farthest:  # It never does come back: keep most of it.
        away = max(away, len(clip) // 2)
    closest = away + int(distances[away:].argmin())
    closed_already = closest == len(clip) - 1 and distances[closest] > 0.6 * distances[1]
    return closest + closed_already
