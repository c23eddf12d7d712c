"""The files in a real browser. CI sets DONUT_REQUIRE_TOOLS, which turns a skip into a failure."""

import io
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

import donut_export as donut

from .helpers import BACKGROUND, ROOT, export, save, typeset

NAMES = "chromium", "chromium-browser", "google-chrome"
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
SYSTEM_PYTHON = "/usr/bin/python3"
give_up = pytest.fail if os.environ.get("DONUT_REQUIRE_TOOLS") else pytest.skip


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        give_up("Chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def show(browser):
    """Open some HTML on a page, and give its picture or video."""
    pages = []

    def show(html, background="magenta", **media):
        save(
            "page.html",
            f'<meta charset="utf-8"><body style="margin:0;background:{background}">{html}',
        )
        pages.append(browser.new_page(**media))
        pages[-1].goto(Path("page.html").absolute().as_uri())
        pages[-1].wait_for_function(
            "[...document.querySelectorAll('video')].every(v => v.currentTime)"
        )
        return pages[-1].locator("img, video")

    yield show
    for page in pages:
        page.close()


def tag(name):
    is_video = name.endswith(("mp4", "webm"))
    return (
        f'<video src="{name}" autoplay muted loop></video>' if is_video else f'<img src="{name}">'
    )


def screenshot(element):
    return np.array(Image.open(io.BytesIO(element.screenshot())).convert("RGB")).astype(int)


def eventually(element, condition):
    deadline = time.monotonic() + 20
    while not condition(shot := element() if callable(element) else screenshot(element)):
        assert time.monotonic() < deadline
    return shot


def cells(picture):
    """The mean of each cell, which browsers' own antialiasing hardly changes."""
    return picture[..., :3].reshape(-1, 20, picture.shape[1] // 10, 10, 3).mean(axis=(1, 3))


def looks_like(shot, frame):
    return abs(cells(shot) - cells(frame)).max() < 25


@pytest.mark.parametrize("suffix", ["gif", "webp", "apng", "svg", "mp4", "webm", "avif"])
def test_it_moves_at_the_right_size_in_the_right_colours(show, suffix):
    options = {
        "frames": 5,
        "seamless": True,
        "fps": 5,
        "ramp": ".#█",
        "color": "#ff6fa8",
        "background": "#123456",
    }
    export(f"a.{suffix}", **options)
    element, frames = show(tag(f"a.{suffix}")), typeset(**options)
    for frame in frames[[1, 3]]:
        shot = eventually(element, lambda shot, frame=frame: looks_like(shot, frame))
    assert shot.shape == (440, 800, 3)
    solid = (frames[3, ..., :3] == (0xFF, 0x6F, 0xA8)).all(axis=-1)
    assert abs(np.median(shot[solid], axis=0) - (0xFF, 0x6F, 0xA8)).max() <= 4
    assert abs(shot[5, 5] - (0x12, 0x34, 0x56)).max() <= 4


@pytest.mark.parametrize("suffix", ["gif", "webp", "apng", "svg"])
@pytest.mark.parametrize("page", ["#ffffff", "#0d1117"])
def test_a_transparent_one_ends_on_its_last_frame_with_no_trail(show, suffix, page):
    options = {"frames": 5, "seamless": True, "plays": 1}
    export(f"a.{suffix}", background="transparent", **options)
    last = typeset(background=page, color="#768390", **options)[-1]
    element = show(tag(f"a.{suffix}"), background=page)
    eventually(element, lambda shot: looks_like(shot, last))
    time.sleep(0.3)
    assert looks_like(screenshot(element), last)


def test_a_transparent_webm_shows_the_page(show):
    export("a.webm", background="transparent", frames=5)
    assert screenshot(show(tag("a.webm")))[5, 5].tolist() == [255, 0, 255]


def test_an_svg_with_a_look_matches_the_picture(show):
    options = {
        "frames": 1,
        "start": 50,
        "theme": "frosted",
        "crop": True,
        "window": True,
        "padding": 2,
        "ramp": ".<&░▒█",
    }
    export("a.svg", **options)
    (expected,) = typeset(**options)
    shot = eventually(show(tag("a.svg")), lambda shot: abs(shot - expected[..., :3]).mean() < 2)
    assert looks_like(shot[42:-10, 10:-10], expected[42:-10, 10:-10])


def test_an_svg_is_still_for_those_who_prefer_reduced_motion(browser):
    export("a.svg", frames=5, seamless=True)
    counts = []
    for preference in "no-preference", "reduce":
        page = browser.new_page(reduced_motion=preference)
        page.goto(Path("a.svg").absolute().as_uri())
        counts.append(page.evaluate("document.getAnimations().length"))
        page.close()
    assert counts == [5, 0]


@pytest.mark.parametrize(("scheme", "background"), [("dark", BACKGROUND), ("light", (255,) * 3)])
def test_the_snippet_switches_with_the_colour_scheme(show, scheme, background):
    written = export('my "docs"/a, b#ö&.gif', readme=True, frames=3)
    shot = screenshot(show(donut.readme_snippet(written), color_scheme=scheme))
    assert shot.shape[1] == written[0].size[0] // 2
    assert tuple(shot[1, 1]) == background


def test_users_colours_and_weights_reach_an_svg(show):
    text = "".join(f"\x1b[{n % 2};3{n % 7 + 1}m#█\x1b[4{n % 3 + 4}m@ \x1b[m" for n in range(9))
    export("a.svg", source=save("a.raw", f"\x1b[H{text}\n{text}\n"))
    (expected,) = typeset(source="a.raw")
    eventually(show(tag("a.svg")), lambda shot: looks_like(shot, expected))


def wide_row():
    """The block after the wide characters shows whether they kept to their cells."""
    return {"source": ["界ド도🍩❤️🇯🇵q\u0307\x1b[4;3mab\x1b[m█".ljust(40)], "size": (80, 22)}


@pytest.mark.usefixtures("fallback_fonts")
def test_wide_characters_keep_their_cells_in_an_svg(show):
    export("a.svg", **wide_row())
    (expected,) = typeset(**wide_row())
    eventually(show(tag("a.svg")), lambda shot: looks_like(shot, expected))


def test_a_window_is_drawn_under_a_strict_content_policy(browser):
    export("a.svg", frames=1, window=True)
    page = browser.new_page()
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    page.route("**/*", lambda route: route.fulfill(path="a.svg", headers=headers))
    page.goto("http://localhost/a.svg")
    assert Image.open(io.BytesIO(page.screenshot())).getpixel((19, 16))[:3] == (255, 95, 87)
    page.close()


@pytest.fixture(scope="module")
def x_display():
    probe = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    if (
        not (shutil.which("Xvfb") and shutil.which(SYSTEM_PYTHON))
        or subprocess.run(probe, capture_output=True).returncode
    ):
        give_up("WebKitGTK or Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@contextmanager
def in_webkit(name, display):
    """Yield a function that gives what WebKit shows of an 800x440 picture."""
    page = Path(save("page.html", f'<body style="margin:0">{tag(name)}')).absolute()
    command = [SYSTEM_PYTHON, ROOT / "tests" / "webkit.py", page.as_uri()]
    environment = os.environ | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as viewer:
        try:
            assert viewer.stdout.readline()
            yield lambda: np.array(ImageGrab.grab((0, 0, 800, 440), xdisplay=display)).astype(int)
        finally:
            viewer.terminate()


def test_webkit_plays_an_svg_in_its_colours_and_holds_the_last_frame(x_display):
    options = {"frames": 4, "spin": (0.3, 0.1), "theme": "frosted"}
    export("a.svg", fps=3, **options)
    export("twice.svg", plays=2, **options)
    frames = typeset(**options)
    with in_webkit("a.svg", x_display) as grab:
        for frame in frames:
            eventually(grab, lambda shot, frame=frame: looks_like(shot, frame))
    with in_webkit("twice.svg", x_display) as grab:
        eventually(grab, lambda shot: looks_like(shot, frames[-1]))
        time.sleep(0.5)
        assert looks_like(grab(), frames[-1])


def test_webkit_draws_a_still_svg_whenever_its_font_comes(x_display):
    export("a.svg", frames=1, theme="frosted")
    (frame,) = typeset(frames=1, theme="frosted")
    for _ in range(4):
        with in_webkit("a.svg", x_display) as grab:
            eventually(grab, lambda shot: looks_like(shot, frame))


@pytest.mark.usefixtures("fallback_fonts")
def test_webkit_keeps_wide_characters_in_their_cells(x_display):
    export("a.svg", **wide_row())
    (expected,) = typeset(**wide_row())
    with in_webkit("a.svg", x_display) as grab:
        eventually(grab, lambda shot: looks_like(shot, expected))


def test_webkit_sets_the_title_of_an_animation_in_its_own_font(x_display):
    options = {"frames": 2, "spin": (0, 0), "title": "Will it?", "resolution": (800, 440)}
    export("a.svg", **options)
    title = np.s_[:, 400:]
    expected = typeset(**options)[0][title]
    with in_webkit("a.svg", x_display) as grab:
        eventually(grab, lambda shot: looks_like(shot[title], expected))
