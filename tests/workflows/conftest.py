import pytest

from tests.workflows.stand_ins import inline_compute


@pytest.fixture
def compute():
    with inline_compute() as compute:
        yield compute
