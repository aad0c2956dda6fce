import pytest

from tests.annotations import write_recording
from tests.workspace.editing import Desk


@pytest.fixture
def textgrid(tmp_path):
    return write_recording(tmp_path / "corpus" / "sun.wav")


@pytest.fixture
def desk(textgrid):
    return Desk(textgrid)
