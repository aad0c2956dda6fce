import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from workbench.core.folders import HOME_VARIABLE
from workbench.core.resources import resource

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the user's own settings, cache and journals."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture
def example(tmp_path):
    """A copy of the example corpus that the test may change."""
    return Path(shutil.copytree(resource("example"), tmp_path / "example"))


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder ../shared is absent")
    return folder


def pytest_collection_modifyitems(items):
    """Qt looks for a sound server once in a process, so the tests that bring their own come first."""
    items.sort(key=lambda item: "server" not in item.fixturenames)
