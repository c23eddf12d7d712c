import gc
import os

# Each core has a process of its own, so NumPy's threads would only fight over them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Hundreds of tests start the command, and each would compile all of it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import pytest
from hypothesis import HealthCheck, settings

from donut_export.__main__ import YOUNG_OBJECTS
from donut_export.typeset import fonts

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.helpers")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.fixture(scope="session")
def fallback_fonts():
    """CI sets DONUT_REQUIRE_TOOLS, and then a test that lacks them fails."""
    families = {family for family, _, _ in fonts.installed()}
    missing = {"Noto Color Emoji", "WenQuanYi Micro Hei"} - families
    if missing and not os.environ.get("DONUT_REQUIRE_TOOLS"):
        pytest.skip(f"{min(missing)} is not installed")


def pytest_collection_finish():
    """As the command does, spare the collector what lives until the end."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


def pytest_runtest_setup(item):
    if os.name != "posix" and item.get_closest_marker("posix"):
        pytest.skip("it needs signals, links, permissions, a shell or a pseudo-terminal")
