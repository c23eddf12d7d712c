"""Comparing lossless pictures: every pixel, the timing, and all else that a viewer can see."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageSequence

from ..errors import InputError
from ..formats.job import Job
from ..geometry import Pixels, spelled
from ..legend import Codes
from .files import Comparison
from .playback import playback
from .report import Tally
from .tiles import StoredTiles, visible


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
        with _opened(fresh) as ours, _opened(path) as theirs:
            if theirs.size != ours.size:
                raise InputError(f"{path} is {spelled(theirs.size)}, not {spelled(ours.size)}")
            # Pillow stores a picture that never changes as a still, with no timing.
            wanted, is_still = _traits(ours, fresh), _is_untimed_still(theirs)
            for trait, value in _traits(theirs, path).items():
                if value != wanted[trait] and not (is_still and trait == "number of plays"):
                    tally.fault(f"its {trait} differs")

            if not job.format.palette:
                codes = job.clip.draw([first - job.clip.first])[0]
                for pixels, _ in _decoded(theirs):
                    frame(path, first, codes, pixels)
            else:
                player, length = playback(job), float(job.shown.seconds) * is_still
                for pixels, end in _decoded(theirs):
                    if due := player.next(length or end, partial(tiles.error, pixels)):
                        frame(path, *due, pixels)
                player.judge(tally)
        if tiles.strayed:
            tally.fault("its glyphs are drawn differently")

    return compare


def _is_untimed_still(image: Image.Image) -> bool:
    with _decoding():
        if getattr(image, "is_animated", False):
            return False
        image.load()
    return not image.info.get("duration")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    with _decoding():
        image = Image.open(path, formats=["GIF", "PNG", "WEBP"])
    with image:
        yield image


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Decoders meet bad bytes with every kind of exception.
        raise InputError(f"it is cut or corrupt, and cannot be decoded ({error})") from error


def _decoded(image: Image.Image) -> Iterator[tuple[Pixels, float]]:
    """Each frame, as `visible` gives it, and the time at which it ends."""
    milliseconds = 0
    with _decoding():
        for frame in ImageSequence.Iterator(image):
            if frame.mode == "RGB":  # Pillow holds it in four bytes anyway.
                data = np.frombuffer(frame.tobytes("raw", "RGBX"), "<u4") | 0xFF000000
                pixels = data.reshape(frame.size[::-1])
            else:
                pixels = visible(np.asarray(frame.convert("RGBA")))
            milliseconds += frame.info.get("duration", 0)
            yield pixels, milliseconds / 1000


def _traits(image: Image.Image, path: Path) -> dict[str, object]:
    """All but its pixels and its timing that a viewer can see."""
    across, down = image.info.get("aspect") or image.info.get("dpi") or (1, 1)
    across = across or down  # ffmpeg writes 0 where it knows no aspect.
    with path.open("rb") as file, _decoding():
        stretched = across != down or (image.format == "GIF" and file.read(13)[12] not in (0, 49))
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    return {
        "format": image.format,
        "number of plays": image.info.get("loop"),
        "pixel aspect": stretched,
        "orientation": orientation,
        "colour profile": (image.info.get("icc_profile"), image.info.get("gamma")),
    }
