"""Running the command, and decoding what it makes with the real libraries."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageSequence

import donut_export as donut
from donut_export import Animation, Look
from donut_export.cli.command import run as run_here

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "tests" / "reference"
COMMAND = [sys.executable, "-m", "donut_export"]
SUFFIXES = ["gif", "webp", "apng", "mp4", "webm", "avif", "svg", "png", "txt", "cast"]
FLIPBOOKS = ["gif", "webp", "apng"]
BACKGROUND, INK = (0x0D, 0x11, 0x17), (0xE6, 0xED, 0xF3)
# The `shell` blocks, which install or take minutes, are left to .ci/run and the benchmark.
CODE_BLOCK = re.compile(r"^```(sh|python|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run(*words, **options):
    options = {"capture_output": True, "text": True, "timeout": 120} | options
    return subprocess.run([*COMMAND, *map(str, words)], **options)


def command(*words):
    """The exit status of the command, run in this process."""
    return run_here(list(map(str, words)))


def shell(script, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-ec", script], env=os.environ | variables | {"PATH": path}, check=True)


def run_code_blocks(page):
    """Those of a page of the manual, as they are written, beside the programs that they name."""
    program = f"#!/bin/sh\nexec {shlex.join(COMMAND)} - -n 100000\n"
    Path(save("my-donut", program)).chmod(0o755)
    names = {}
    for language, code in CODE_BLOCK.findall(page):
        if language == "toml":
            save("donut.toml", code)
        elif language == "python":
            exec(code, names)
        else:
            for line in code.splitlines():
                first, *words = shlex.split(line, comments=True)
                if first == "donut-export":
                    assert command(*words) == 0, line
                else:
                    shell(line)


def settings(**options):
    """Keyword arguments for `export` and `check`, from the options in one flat list."""
    groups = {"animation": Animation, "look": Look}
    split = {
        key: group(
            **{name: options.pop(name) for name in group.__dataclass_fields__ & options.keys()}
        )
        for key, group in groups.items()
    }
    return split | options


def export(*outputs, **options):
    return donut.export(*outputs, **settings(**options))


def check(*outputs, **options):
    return donut.check(*outputs, **settings(**options))


def texts(**options):
    return [frame.text for frame in donut.render(Animation(**options))]


def inked(**options):
    return np.array([frame.array != " " for frame in donut.render(Animation(**options))])


def typeset(**options):
    """The RGBA frames that a lossless file should hold."""
    chosen = settings(**options)
    frames = donut.render(chosen["animation"])
    return np.array([visible(frame.image(chosen["look"])) for frame in frames])


def visible(image):
    """RGBA, with no colour in clear pixels."""
    pixels = np.array(image.convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels


def pictures(path):
    with Image.open(path) as file:
        return np.array([visible(frame) for frame in ImageSequence.Iterator(file)])


def delays(path):
    """In milliseconds."""
    with Image.open(path) as file:
        return [frame.copy().info["duration"] for frame in ImageSequence.Iterator(file)]


def ffmpeg(*words):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", "-nostdin", "-y", *map(str, words)]
    return subprocess.run(command, capture_output=True, check=True)


def video(path):
    """RGBA frames, converted as the file's tags say."""
    path = Path(path).absolute()
    codec = ["-c:v", "libvpx-vp9"] if path.suffix == ".webm" else []
    if path.suffix == ".avif":
        return pictures(path)
    exact = ["-sws_flags", "accurate_rnd+full_chroma_int", "-fps_mode", "passthrough"]
    decoded = ffmpeg(
        *codec,
        "-i",
        f"file:{path}",
        *exact,
        "-pix_fmt",
        "rgba",
        "-c:v",
        "pam",
        "-f",
        "rawvideo",
        "-",
    )
    header = decoded.stdout[: decoded.stdout.index(b"ENDHDR\n") + 7]
    width, height = int(header.split()[2]), int(header.split()[4])
    frames = np.frombuffer(decoded.stdout, np.uint8).reshape(-1, len(header) + width * height * 4)
    return frames[:, len(header) :].reshape(-1, height, width, 4)


def stream_description(path):
    return ffmpeg("-i", path, "-f", "null", "-").stderr.decode().split("Output #0")[0]


def psnr(first, second):
    return 10 * np.log10(255**2 / np.mean((first.astype(np.float32) - second) ** 2))


def colors_in(pixels):
    packed = np.unique(np.ascontiguousarray(pixels).view("<u4"))
    return {tuple(color) for color in packed.view(np.uint8).reshape(-1, 4).tolist()}


def dump(frames, start=0):
    return "".join(f"-- frame {number} --\n{text}" for number, text in enumerate(frames, start))


def capture(frames):
    """As donut.c prints: a newline in place of each row's first cell, and one more at the end."""
    printed = ("".join("\n" + row[1:] for row in text.splitlines()) + "\n" for text in frames)
    return "\x1b[2J" + "".join("\x1b[d" + text for text in printed)


def save(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def tree():
    return sorted(path.as_posix() for path in Path().rglob("*"))


def cast(events, size=(80, 24), name="in.cast", **header):
    """Save pairs of a time and a text as asciicast v2, with newlines as a terminal gives them."""
    lines = [{"version": 2, "width": size[0], "height": size[1]} | header]
    lines += [[time, "o", text.replace("\n", "\r\n")] for time, text in events]
    return save(name, "".join(json.dumps(line) + "\n" for line in lines))


def trimmed(text):
    """A frame without the blanks on its right and below it."""
    return "\n".join(row.rstrip() for row in text.splitlines()).rstrip()
