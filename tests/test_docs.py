"""The commands and code that the README, the docs and the examples show are run as written."""

import ast
import filecmp
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest

from donut_export import Animation, Look
from donut_export.cli.arguments import parse
from donut_export.options.fields import OPTIONS, Task, flag
from donut_export.options.presets import PRESETS
from donut_export.scenes.table import SCENES
from donut_export.themes import THEMES

from .helpers import CODE_BLOCK, ROOT, pictures, psnr, run_code_blocks, shell, typeset, video

DOCS, EXAMPLES = ROOT / "docs", ROOT / "examples"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if CODE_BLOCK.search(page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
@pytest.mark.posix
def test_a_pages_commands_and_code_work(page):
    run_code_blocks(page.read_text("utf-8"))
    assert len(os.listdir()) > 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src(?:set)?=")(?!https:)([^)"]+)', page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        assert (page.parent / path).exists()
        if anchor and not path.endswith(".py"):
            headings = re.findall(
                r"^#+ (.*)", (page.parent / path).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [
                re.sub(r"[.?]", "", one.lower().replace(" ", "-")) for one in headings
            ]


def test_links_to_lines_of_code_hold_just_the_function_that_they_name():
    tree = ast.parse((ROOT / "donut_export/scenes/donut.py").read_text("utf-8"))
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    lines = {node.name: f"L{node.lineno}-L{node.end_lineno}" for node in functions}
    page = (DOCS / "mathematics.md").read_text("utf-8")
    links = dict(re.findall(r"\[`(\w+)`\]\(\S+donut.py#(.*?)\)", page))
    assert links == {name: place for name, place in lines.items() if name != "samples"}


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_row_in_the_manual_is_its_options(name):
    page = (DOCS / "presets.md").read_text("utf-8")
    row = re.search(rf"^\| `{name}` \|.*?\|(.*)\|", page, re.MULTILINE)[1].split("|")
    preset = PRESETS[name]
    columns = preset.options, preset.any_scene, preset.own_scene, preset.recorded
    for words, options in zip(row, columns, strict=True):
        given = parse(words.strip("` ").split())
        for group in Animation, Look, Task:
            assert group.pick(given) == group.pick(options)


def test_the_manual_names_every_option_scene_and_theme():
    command, python, gallery = (
        (DOCS / f"{name}.md").read_text("utf-8") for name in ("command", "python", "gallery")
    )
    assert all(f"`{flag(name)}" in command for name in OPTIONS)
    assert all(f"`{name}`" in python for name in vars(Animation()) | vars(Look()))
    assert all(f"--scene {name} " in gallery for name in SCENES)
    assert all(f"--preset {name}" in gallery for name in PRESETS.keys() - {"readme"})
    assert all(f"--theme {name} " in gallery for name in THEMES)


def test_the_gallery_is_what_its_commands_make_and_stays_small():
    subprocess.run([sys.executable, EXAMPLES / "gallery.py", "made"], check=True)
    made = sorted(path.relative_to("made") for path in Path("made").rglob("*.*"))
    assert made == sorted(
        path.relative_to(DOCS) for path in DOCS.rglob("*.*") if path.suffix != ".md"
    )
    assert sum((DOCS / path).stat().st_size for path in made) < 6_000_000
    for path in filecmp.cmpfiles(DOCS, "made", made, shallow=False)[1]:
        kept, fresh = pictures(DOCS / path), pictures("made" / path)
        if path.parent.name == "figures":  # Releases of Pillow draw thick lines a little apart.
            assert (abs(kept.astype(int) - fresh) > 8).mean() < 0.001, path
        else:
            assert np.array_equal(kept, fresh), path


@pytest.mark.parametrize(
    ("script", "output"),
    [("three_formats", "donut.gif"), ("ripples", "ripples.gif"), ("contact_sheet", "sheet.png")],
)
def test_an_example_makes_its_picture(script, output):
    subprocess.run([sys.executable, EXAMPLES / f"{script}.py"], check=True)
    assert pictures(output).std(axis=(1, 2))[..., 0].all()


@pytest.mark.posix
def test_the_example_port_passes_its_tests_and_the_check():
    shutil.copytree(EXAMPLES, "examples")
    shell("pytest examples; donut-export --check --run examples/my_donut.py -n 5 --tolerance 2")


def workflow_steps(name, *programs):
    steps = re.findall(
        r'- run: (?:pipx run --spec ".*?" )?(.*)',
        (EXAMPLES / "workflows" / name).read_text("utf-8"),
    )
    return "\n".join(step for step in steps if step.startswith(programs))


@pytest.mark.posix
def test_the_workflow_checks_and_renders():
    shutil.copytree(EXAMPLES / "fixtures", "fixtures")
    shell(workflow_steps("donut.yml", "donut-export"))
    assert os.path.getsize("donut.mp4")


@pytest.mark.posix
def test_the_parts_of_a_matrix_join_into_one_run():
    for part in "012":
        shell(workflow_steps("long-render.yml", "donut-export"), PART=part, FRAMES="4")
    join = workflow_steps("long-render.yml", "printf", "ffmpeg")
    shell(join.replace("ffmpeg", imageio_ffmpeg.get_ffmpeg_exe() + " -nostdin"))
    assert psnr(video("hour.mp4"), typeset(frames=12)) > 35
