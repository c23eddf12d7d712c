"""Where an animation ends: a farewell, a traceback, a prompt or half a frame is no frame."""

from collections.abc import Iterable, Iterator

from . import pens
from .frame import alphabet
from .habits import PICTURE
from .terminal import Piece

MOST_HELD = 50
"""So many strange pieces in a row are part of the animation after all."""


def without_trailer(pieces: Iterable[Piece], notes: list[str]) -> Iterator[Piece]:
    """A strange piece is held until a frame follows it. If none does, it came after the end."""
    frames: list[Piece] = []
    held: list[Piece] = []
    seen: set[str] = set()
    for piece in pieces:
        model = frames[-1] if frames else piece
        held.append(piece)
        same = (piece.printed, piece.reach) == (model.printed, model.reach)
        alike = piece.height == model.height and _is_frame_sized(piece, model)
        familiar = same or (piece.mark and (alike or not _is_strange(piece.characters, seen)))
        if familiar or len(held) > MOST_HELD:
            if not same or len(frames) < 2:
                seen.update(*(frame.characters for frame in held))
            yield from held
            frames, held = [*frames, *held][-2:], []
    if not held:
        return
    # Whatever is followed by a piece as large as a frame is still part of the animation.
    last = max(n for n, piece in enumerate(held) if not n or _is_frame_sized(piece, frames[-1]))
    yield from held[:last]
    frames = [*frames, *held[:last]][-2:]
    if whole := _last_frame(held[last], frames, seen | frames[-1].characters, notes):
        yield whole


def _is_strange(characters: set[str], seen: set[str]) -> bool:
    """One new character could be a counter's next digit."""
    return len(characters - seen - {" "}) >= 2


def _is_frame_sized(piece: Piece, model: Piece) -> bool:
    return 2 * piece.printed >= model.printed


def _last_frame(
    piece: Piece, frames: list[Piece], seen: set[str], notes: list[str]
) -> Piece | None:
    """The frame that a last piece begins with, if that is whole."""
    model, strange = frames[-1], _is_strange(piece.characters, seen)
    established = len(frames) > 1 or model.printed > PICTURE
    if model.addressed or frames[0].height != model.height or not established:
        # Frames have no usual shape to go by.
        return None if strange and len(frames) > 1 and piece.ink < model.ink / 2 else piece

    widths = {len(text) for text, _ in model.rows if text}
    width = widths.pop() if len(widths) == 1 else None
    whole = _is_frame_sized(piece, model) and _gets_as_far(piece, model, padded=bool(width))
    if strange and piece.reach > model.reach:
        rows = piece.rows[: len(model.rows)]
        piece.rows = [(text[:width], p[: width and width * pens.BYTES]) for text, p in rows]
        whole &= not _is_strange(alphabet([text for text, _ in piece.rows]), seen)
    if whole:
        piece.rows += model.rows[len(piece.rows) :] if width else []
        return piece
    is_mostly_picture = piece.ink > 10 * len(piece.characters)
    if not strange or is_mostly_picture:
        notes.append("the last frame was cut short, and is left out")
    return None


def _gets_as_far(piece: Piece, model: Piece, *, padded: bool) -> bool:
    """Past the model's ink, that is: an editor may have trimmed the blank rows below it."""
    inked = max((y for y, (text, _) in enumerate(model.rows) if text.strip()), default=0)
    row, column = piece.reach
    if not padded:
        return row >= min(inked + bool(piece.mark), model.reach[0])
    stops_mid_row = piece.mid_row and not piece.mark and column < model.reach[1]
    return row - stops_mid_row >= min(inked + 1, model.reach[0])
