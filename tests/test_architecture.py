"""The source keeps the shape that docs/architecture.md gives it."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from .helpers import ROOT

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in (ROOT / "donut_export").rglob("*.py")
    if path.stem != "__init__"
}


def imports_of(module):
    """Those of our modules that it names anywhere: at the top, in a function, or for types."""
    names = set()
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            names |= {source, *(f"{source}.{alias.name}" for alias in node.names)}
    return names & FILES.keys()


@pytest.fixture(scope="module")
def imports():
    return {module: imports_of(module) for module in FILES}


def test_no_imports_run_in_a_circle(imports):
    assert {*TopologicalSorter(imports).static_order()} == FILES.keys()


@pytest.mark.parametrize(
    ("heading", "package"),
    [("Layers", "donut_export."), ("Users' frames", "donut_export.capture.")],
)
def test_each_row_of_a_table_imports_only_from_those_below_it(imports, heading, package):
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    table = re.findall(r"^\| (`.*?) \|", page.split(f"## {heading}")[1].split("## ")[0], re.M)
    rows = {name: row for row, names in enumerate(table) for name in re.findall(r"`(\w+)", names)}
    parts = {
        one: one.removeprefix(package).split(".")[0] for one in FILES if one.startswith(package)
    }
    assert rows.keys() == {*parts.values()}
    for module, part in parts.items():
        for other in {parts[name] for name in imports[module] & parts.keys()} - {part}:
            assert rows[other] > rows[part], f"{module} imports {other}"


def test_no_two_modules_share_a_name_but_the_tables():
    names = Counter(path.stem for path in FILES.values())
    assert [name for name, count in names.items() if count > 1] == ["table"]
