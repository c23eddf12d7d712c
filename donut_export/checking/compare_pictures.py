"""Comparing lossless pictures: every pixel, the timing, and all else that a viewer can see."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import cast

import imageio.v3 as imageio
from imageio.plugins.pillow import PillowPlugin
from PIL import ExifTags, Image

from ..errors import InputError
from ..formats.job import Job
from ..geometry import Pixels, spelled
from ..legend import Codes
from .compare_files import Comparison
from .playback import playback
from .report import Tally
from .stored_tiles import StoredTiles, visible

GIF_ASPECT_AT, GIF_SQUARE_ASPECTS = 12, (0, 49)
"""Pillow does not read this byte of a GIF's header. 0 gives no aspect, and 49 gives 1:1."""


def comparison(job: Job, tally: Tally) -> Comparison:
    tiles = StoredTiles(job)

    def frame(path: Path, number: int, codes: Codes, pixels: Pixels) -> None:
        wrong, outside = tiles.differences(codes, pixels)
        if tally.add(path, number, len(wrong)):
            shown = job.page.layout.cells
            tally.locate(path, number, *(wrong[0] + (shown.top, shown.left)))
            if not tally.faults and tiles.has_other_colors(pixels):
                tally.fault("the colours differ")
        if outside:
            tally.fault("it differs around the cells")

    def compare(first: int, fresh: Path, path: Path) -> None:
        wanted, traits = _traits(fresh), _traits(path)
        if traits["size"] != wanted["size"]:
            raise InputError(f"{path} is {traits['size']}, not {wanted['size']}")

        with closing(_decoded(path)) as decoded:
            opening = list(islice(decoded, 2))
            # Pillow stores a picture that never changes as a still, with no timing.
            if [end for _, end in opening] == [0]:
                opening = [(pixels, float(job.shown.seconds)) for pixels, _ in opening]
                del traits["number of plays"]
            tally.compare_traits(traits, wanted)

            frames = chain(opening, decoded)
            if job.format.palette:
                player = playback(job)
                for pixels, end in frames:
                    if due := player.next(end, partial(tiles.error, pixels)):
                        frame(path, *due, pixels)
                player.judge(tally)
            else:
                (codes,) = job.clip.draw([first - job.clip.first])
                for pixels, _ in frames:
                    frame(path, first, codes, pixels)
        if tiles.strayed:
            tally.fault("its glyphs are drawn differently")

    return compare


def _decoded(path: Path) -> Generator[tuple[Pixels, float], None, None]:
    """Each frame, as `visible` gives it, and the time at which it ends."""
    milliseconds = 0
    # Given a name and not a file, imageio would take some names for URLs or archives.
    with path.open("rb") as file, _decoding(), imageio.imopen(file, "r", plugin="pillow") as image:
        frames = cast(PillowPlugin, image).iter(mode="RGBA", writeable_output=False)
        for index, rgba in enumerate(frames):
            milliseconds += image.metadata(index).get("duration", 0)
            yield visible(rgba), milliseconds / 1000


def _traits(path: Path) -> dict[str, object]:
    """All but its pixels and its timing that a viewer can see. imageio does not tell the format."""
    with path.open("rb") as file, _decoding():
        header = file.read(GIF_ASPECT_AT + 1)
        with Image.open(file, formats=["GIF", "PNG", "WEBP"]) as image:
            # ffmpeg writes 0 across where it knows no aspect.
            across, down = image.info.get("aspect") or image.info.get("dpi") or (1, 1)
            is_stretched_gif = image.format == "GIF" and header[-1] not in GIF_SQUARE_ASPECTS
            return {
                "size": spelled(image.size),
                "format": image.format,
                "number of plays": image.info.get("loop"),
                "pixel aspect": across not in (0, down) or is_stretched_gif,
                "orientation": image.getexif().get(ExifTags.Base.Orientation, 1),
                "colour profile": (image.info.get("icc_profile"), image.info.get("gamma")),
            }


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Decoders meet bad bytes with every kind of exception.
        raise InputError(f"it is cut or corrupt, and cannot be decoded ({error})") from error
