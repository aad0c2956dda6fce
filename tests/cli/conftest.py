import signal
import sys
from typing import NamedTuple

import pytest

from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.cli.app import run
from workbench.cli.windows import Windows
from workbench.workflows import compute


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def opened():
    """What the window was asked to open."""
    return []


@pytest.fixture
def phonotope(monkeypatch, capfd, opened):
    """Runs a command in this process. An exception that would be a traceback fails the test."""
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    monkeypatch.setenv("PHONOTOPE_DEBUG", "1")
    use_quick_learner(monkeypatch)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["phonotope", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            run(Windows(opened.append, lambda corpus: "a stand-in"))
        return Outcome(ending.value.code, *capfd.readouterr())

    handler = signal.getsignal(signal.SIGTERM)
    yield command
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def corpus(example):
    return example / "cards"


@pytest.fixture
def model(phonotope, example, tmp_path):
    path = tmp_path / "voicing.phonotope"
    assert phonotope("train", example, "--task=voicing", "--set=acoustic", "-o", path).status == 0
    return path
