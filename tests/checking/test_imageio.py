"""Why --check reads video through ffmpeg itself. If one of these fails, imageio may now do."""

import subprocess
import sys
from pathlib import Path

import pytest

from donut_export import DriftError

from ..helpers import check, export, ffmpeg, save

SMALL = {"frames": 30, "size": (24, 10)}


def read_by_imageio(name):
    """The shape of all its frames. It runs apart, since imageio can leave its pipes open."""
    code = f"import imageio.v3 as iio; print(*iio.imread({name!r}, plugin='FFMPEG').shape)"
    return tuple(map(int, subprocess.check_output([sys.executable, "-c", code]).split()))


def test_it_drops_the_alpha_of_a_webm():
    export("a.webm", background="transparent", **SMALL)
    assert read_by_imageio("a.webm") == (30, 200, 240, 3)


def test_it_reads_a_damaged_file_with_no_error():
    export("a.mp4", **SMALL)
    save("a.mp4", Path("a.mp4").read_bytes()[:-40] + bytes(40))
    assert read_by_imageio("a.mp4")[0] == 30
    with pytest.raises(DriftError, match="cut or corrupt"):
        check("a.mp4", **SMALL)


def test_it_hides_a_frame_that_comes_late():
    export("even.mp4", **SMALL)
    late = r"setts=ts=TS+eq(N\,9)*DURATION/4"
    ffmpeg("-i", "even.mp4", "-c", "copy", "-bsf:v", late, "a.mp4")
    assert read_by_imageio("a.mp4") == read_by_imageio("even.mp4")
    with pytest.raises(DriftError, match="timing of its frames"):
        check("a.mp4", **SMALL)


@pytest.mark.parametrize(("start", "is_loaded"), [(0, False), (1, True)])
def test_it_is_loaded_only_for_a_picture_whose_bytes_differ(start, is_loaded):
    export("a.gif", frames=1, start=start)
    command = [sys.executable, *"-X importtime -m donut_export --check a.gif -n 1".split()]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert ("imageio.v3" in imports) == is_loaded
