"""The program as a process of its own, with real workers."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.jobs.faults import PATIENCE_S, is_gone, wait_until

PROGRAM = [sys.executable, "-m", "workbench"]


def test_no_command_imports_qt_even_in_a_worker(model, corpus, tmp_path):
    for command in (
        ["inspect", corpus / "cards-1.flac"],
        ["features", corpus, "--task=voicing", "--jobs=1", "-o", tmp_path / "out.csv"],
        ["train", corpus, "--task=voicing", "--set=acoustic", "--jobs=1", "-o", tmp_path / "new"],
        ["evaluate", model, corpus],
        ["annotate", model, corpus, "-o", tmp_path / "out"],
    ):
        environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        imports = subprocess.run(
            [*PROGRAM, *command], env=environment, capture_output=True, check=True
        ).stderr
        assert b"workbench.cli" in imports
        assert b"PySide6" not in imports
        assert b"pyqtgraph" not in imports


@pytest.mark.skipif(sys.platform != "linux", reason="it looks into the workers' memory maps")
@pytest.mark.parametrize("loaded", ["_multiprocessing", "llvmlite"], ids=["starting", "working"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_command_ends_quietly_and_leaves_nothing(example, tmp_path, number, loaded):
    command = [*PROGRAM, "features", example, "--task=phone", "--jobs=1", "-o", tmp_path / "out.csv"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as program:
        parent = psutil.Process(program.pid)
        wait_until(lambda: any(_is_worker_with(child, loaded) for child in parent.children()))
        children = parent.children()
        os.killpg(program.pid, number)  # As a terminal or a batch system does.
        assert program.communicate(timeout=PATIENCE_S)[1].strip() == ""
    assert program.returncode == 128 + number
    assert list(tmp_path.iterdir()) == [example]
    wait_until(lambda: all(map(is_gone, children)))


def _is_worker_with(process, library):
    is_worker = "--multiprocessing-fork" in process.cmdline()
    return is_worker and any(library in part.path for part in process.memory_maps())


def test_starting_loads_no_heavy_library():
    heavy = {"matplotlib", "numba", "onnxruntime", "pandas", "scipy", "sklearn", "torch"}
    script = "import sys; from workbench.cli.app import application; application(); print(*sys.modules)"
    assert heavy.isdisjoint(subprocess.check_output([sys.executable, "-c", script], text=True).split())
