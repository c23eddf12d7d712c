"""What is measured, beside what, and against which target."""

import shlex
import string
from dataclasses import dataclass
from pathlib import Path

from . import programs
from .commands import (
    DONUT,
    IMPORTS,
    agg,
    api,
    as_printed,
    blank_video,
    by_shade,
    cast_of,
    donut,
    ffmpeg,
    made,
    rainbow,
    random_text,
    usual,
    with_other_bytes,
)
from .measure import Command


@dataclass(frozen=True)
class Case:
    ours: Command
    peer: Command
    speed: float | None = None
    """The least that the peer's time may be, as a multiple of ours."""
    bytes: float | None = None
    """The most that our bytes may be, as a share of the peer's."""
    memory: float | None = None
    """The same for peak memory."""
    decibels: float | None = None
    seconds: float | None = None
    """The most that ours may take."""
    work: float = 1
    """How many times the peer's work ours does. Speeds are per unit of work."""


def headline(options):
    gif, dump, pngs = donut("a.gif"), made("314.txt"), made("pngs/%04d.png")
    palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
    palettegen = f"{ffmpeg()} -y -framerate 25 -i {pngs} -vf {palette} b.gif"
    donut_c = Command("donut.c", f"{shlex.quote(options.donut_c)} 3140", "stdout")

    yield Case(gif, agg(cast_of("314.cast", dump)), speed=12, bytes=0.5, decibels=35)
    yield Case(
        donut("a.gif -n 3140"), agg(cast_of("3140.cast", made("3140.txt -n 3140"))), speed=25
    )
    yield Case(gif, Command("ffmpeg palettegen", palettegen, "b.gif"), speed=6)
    yield Case(gif, Command("gifsicle -O3", "gifsicle -O3 a.gif -o b.gif", "b.gif"), bytes=1.03)
    yield Case(donut("a.mp4"), usual(dump, "b.mp4"), speed=5, bytes=0.4, decibels=42)
    yield Case(donut("a.txt -n 3140"), donut_c, speed=2.5)
    long_c = Command("donut.c", f"{shlex.quote(options.donut_c)} 20000")
    engine = "for frame in render(Animation(frames=20000)): pass"
    yield Case(api("the engine, 20,000 frames", engine), long_c, speed=3)
    one_by_one = " && ".join(f"{DONUT} a.{suffix}" for suffix in ("gif", "mp4", "txt"))
    yield Case(
        Command("`a.gif a.mp4 a.txt`", f"{DONUT} a.gif a.mp4 a.txt"),
        Command("one by one", f"sh -c {shlex.quote(one_by_one)}"),
        speed=1 / 0.75,
    )
    yield Case(donut("- -n 1"), IMPORTS, speed=1 / 1.3)
    yield Case(donut("--version"), IMPORTS, speed=1 / 1.3)


def formats(options):
    dump, gif = made("314.txt"), donut("a.gif")
    for name in "a.gif", "a.webp", "a.apng", "a.webm", "a/%04d.png":
        yield Case(donut(name), usual(dump, "b" + name[1:]), speed=2)
    yield Case(donut("a.webp"), gif, bytes=0.75)
    yield Case(donut("a.apng"), gif, bytes=1)
    usual_mp4 = usual(dump, "b.mp4")
    yield Case(
        donut("a.webm"), Command("usual MP4", usual_mp4.line, "b.mp4"), bytes=1.1, decibels=40
    )
    frosted = (
        "--scene smooth --theme frosted --size 44x22 --font-size 27 --line-height 1.2 --seamless"
    )
    yield Case(
        donut(f"a.avif {frosted}", label="`a.avif`, frosted"),
        donut(f"a.gif {frosted}", label="as a GIF"),
        bytes=0.15,
    )
    yield Case(donut("a.avif"), donut("a.webm"))
    for name in "a.svg", "a.cast", "a/%04d.txt":
        yield Case(donut(name), donut("a.txt"))
    for name in "a.gif", "a.mp4", "a.png":
        yield Case(donut(f"{name} -n 1"), usual(made("1.txt -n 1"), "b" + name[1:]))


def long_runs(options):
    names = "gif", "webp", "apng", "mp4", "webm", "avif", "svg", "cast", "txt"
    for name in *(f"a.{suffix}" for suffix in names), "a/%04d.png":
        yield Case(donut(f"{name} -n 3140"), donut(name), speed=1, memory=1.1, work=10)
    short, long = (f"cat {made(f'{count}.txt -n {count}')}" for count in (314, 3140))
    piped = "a.gif --from -"
    ours = donut(piped, long, label=f"`{piped}`, 3,140 frames")
    yield Case(ours, donut(piped, short, label="314 frames"), speed=1, memory=1.1, work=10)


def own_donuts(options):
    dump, big = made("314.txt"), made("large.txt --scene smooth --size 240x66 -n 100")
    for cast, speed, share in (
        (cast_of("one-colour.cast", dump), 11, 0.55),
        (cast_of("colour-per-cell.cast", dump, by_shade), 8, 0.55),
        (cast_of("many-colours.cast", dump, rainbow), None, None),
        (cast_of("large-grid.cast", big, by_shade), None, None),
    ):
        yield Case(donut(f"a.gif --from {cast}"), agg(cast), speed=speed, bytes=share)
    cast = "a.gif --from colour-per-cell.cast"
    long = cast_of("long.cast", made("3140.txt -n 3140"), by_shade)
    yield Case(donut(f"a.gif --from {long}"), donut(cast), speed=1, memory=1.1, work=10)
    export = "export('a.gif', animation=Animation(source='colour-per-cell.cast'))"
    yield Case(api("a cast", export, "a.gif"), donut(cast))
    yield Case(donut("a.mp4 --from many-colours.cast"), donut("a.mp4"))
    yield Case(donut(f"a.gif --from {dump}"), donut("a.gif"), speed=1 / 1.2)
    yield Case(donut(f"a.gif --run 'cat {as_printed(dump)}'"), donut(f"a.gif --from {dump}"))
    for name, settings in (
        ("same", "--angles 1 2 --spin 0.07 0.03"),
        ("underlit", "--light 0 -1 -1 --spin 0.05 0.03"),
        ("thin", "--tube 0.5 --size 120x40"),
    ):
        port = as_printed(made(f"{name}.txt {settings} -n 100"))
        verdict = donut(
            "--check -", f"cat {port}", label=f"the verdict on a port, {name}", status=1
        )
        yield Case(verdict, donut("a.txt -n 100"), seconds=5)


def real_programs(options):
    for program in programs.USUAL:
        cast = programs.recorded(program)
        yield Case(donut(f"a.gif --from {cast}"), agg(cast), speed=8, bytes=1)
    # agg cannot draw Noto's colour emoji, so it gets outlines, which is less work than ours.
    for program, font in (programs.chinese, "WenQuanYi Micro Hei"), (programs.emoji, "Symbola"):
        cast = programs.recorded(program)
        yield Case(donut(f"a.gif --from {cast}"), agg(cast, f",{font}"), speed=6)


def presets(options):
    gif, title = donut("a.gif"), "--title 'My project' --subtitle 'What it is for'"
    for arguments in "a.gif --readme", "a.gif --preset banner", f"a.gif --preset banner {title}":
        yield Case(donut(arguments, output="a-dark.gif"), gif, speed=1 / 5)
    for arguments in (
        f"a.png --preset social {title}",
        "a.gif --preset emoji",
        "a.png --preset avatar",
    ):
        yield Case(donut(arguments), gif, speed=1 / 5)
    cast = cast_of("colour-per-cell.cast", made("314.txt"), by_shade)
    yield Case(donut(f"a.gif --readme --from {cast}", output="a-dark.gif"), gif, speed=1 / 3)
    yield Case(api("`readme=True`", "export('a.gif', readme=True)"), donut("--readme a.gif"))
    yield Case(donut(f"a.gif {title}"), gif)
    yield Case(donut("a.gif --scene iced --size 240x66"), donut("a.gif --scene iced"), work=9)


def video(options):
    for name, resolution in ("1080p", "1920x1080"), ("4k", "3840x2160"):
        floor = blank_video(resolution)
        yield Case(donut(f"a.mp4 --scene smooth --resolution {name}"), floor, speed=1 / 2.3)
        yield Case(donut(f"a.mp4 --preset slide --resolution {name}"), floor)
    for name, budget in ("a.mp4", 200), ("a.mp4", 100), ("a.webm", 300), ("a.avif", 150):
        yield Case(donut(f"{name} --max-size {budget}KB"), donut(name), speed=1 / 5)
    yield Case(donut("a.mp4 --duration 30 --fps 60"), donut("a.mp4"), work=1800 / 314)


def looks(options):
    long_ramp = shlex.quote("." + string.ascii_letters + string.digits + "#@")
    for arguments in (
        *(
            f"--scene {name} -n 314"
            for name in ("wide", "orbit", "dots", "balls", "smooth", "iced")
        ),
        "--theme frosted",
        "--bold",
        "--crop --padding 16 --window",
        "--half-rows",
        "--scene wide --half-rows -n 314",
        "--background transparent",
        "--antialias 256",
        "--ramp ░▒▓█",
    ):
        yield Case(donut(f"a.gif {arguments}"), donut("a.gif"), speed=0.5)
    ramp = donut(f"a.gif --ramp {long_ramp} --theme dracula", label="65 characters, dracula")
    yield Case(ramp, donut("a.gif"), speed=0.5)
    smooth = "a.gif --scene smooth"
    yield Case(donut(f"{smooth} --size 240x66"), donut(smooth), speed=1, work=9)
    yield Case(donut(f"{smooth} --size 800x220"), donut(smooth), speed=1, work=100)
    yield Case(donut(f"{smooth} --resolution 1920x1080"), donut(smooth))


def modes(options):
    dump = made("314.txt")
    yield Case(donut(f"--check {dump}"), donut("a.txt"), speed=1 / 1.5)
    yield Case(donut(f"--check {made('texts/%04d.txt')}"), donut("a/%04d.txt"), speed=1 / 1.5)
    yield Case(donut(f"--check {made('314.gif')}"), donut("a.gif"))
    for suffix in "gif", "mp4", "webm":
        other = with_other_bytes(f"314.{suffix}")
        yield Case(donut(f"--check {other}"), donut(f"a.{suffix}"), speed=1 / 3)
    for name in "a.gif", "a.webp", "a.apng":
        yield Case(donut(f"{name} --max-size 300KB"), donut(name), speed=1 / 5)
    yield Case(donut("- --format gif"), donut("a.gif"), speed=1 / 1.2)
    yield Case(donut("a.gif --json"), donut("a.gif"), speed=1 / 1.2)


def python(options):
    dump, as_files = made("314.txt"), 1 / 1.2
    yield Case(api("export", "export('a.gif')", "a.gif"), donut("a.gif"))
    yield Case(api("check", f"check('{dump}')"), donut(f"--check {dump}"))
    by_index = "frames = render()\nfor k in range(314): frames[k].{}"
    yield Case(api("each text by index", by_index.format("text")), donut("a.txt"))
    afresh = "for k in range(314): render(Animation(start=k, frames=1))[0].text"
    yield Case(api("each text from a new `render`", afresh), donut("a.txt"), speed=1 / 1.5)
    yield Case(api("each image by index", by_index.format("image()")), donut("a/%04d.png"))
    for suffix in "gif", "mp4":
        in_memory = api(f"{suffix} in memory", f"export(io.BytesIO(), format='{suffix}')")
        yield Case(in_memory, api("to a file", f"export('a.{suffix}')"), speed=as_files)
    for count in 314, 3140:
        dump = made(f"{count}.txt -n {count}")
        texts = f"(t.partition('\\n')[2] for t in open('{dump}').read().split('-- frame')[1:])"
        for what, call in (
            ("export", "export('a.gif', animation=Animation(source={}))"),
            ("check", f"check({{}}, animation=Animation(frames={count}))"),
        ):
            ours = api(f"{what} {count:,} strings", call.format(texts))
            yield Case(ours, api("a dump", call.format(repr(dump))), speed=as_files)
    for kind, source in ("`Frame`s", "render()"), ("arrays", "(f.array for f in render())"):
        ours = api(f"export {kind}", f"export('a.gif', animation=Animation(source={source}))")
        files = "export('b.txt'); export('a.gif', animation=Animation(source='b.txt'))"
        yield Case(ours, api("through a dump", files), speed=as_files)


def untuned(options):
    noise = random_text()
    big = "--size 240x66 --scene smooth -n 30"
    for name in "a.gif", "a.mp4":
        peers = "b" + name[1:]
        yield Case(donut(f"{name} --from {noise}"), usual(noise, peers))
        yield Case(donut(f"{name} --font-size 15"), usual(made("314.txt"), peers, "15"))
        yield Case(donut(f"{name} {big}"), usual(made(f"big.txt {big}"), peers))
        if options.font:
            font = shlex.quote(options.font)
            ours = donut(f"{name} --font {font}", label=f"`{name}`, {Path(options.font).stem}")
            yield Case(ours, usual(made("314.txt"), peers, f"16 {font}"))


GROUPS = {
    group.__name__: group
    for group in (
        headline,
        own_donuts,
        real_programs,
        presets,
        video,
        formats,
        long_runs,
        looks,
        modes,
        python,
        untuned,
    )
}
