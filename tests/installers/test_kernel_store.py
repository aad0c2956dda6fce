"""Kernels compiled in one place, and used from another by a program that may write almost nowhere."""

import os
import platform
import shutil
import subprocess
import sys

import pytest

from installers.frozen.processors import FOLDER_VARIABLE, LEVELS, best_level

KERNEL = """
from numba import njit

@njit(cache=True)
def twice(number):
    return 2 * number
"""

PROGRAM = """
import sys
from pathlib import Path
from installers.frozen import kernel_store

installation = Path(sys.argv[1])
kernel_store.resource = installation.joinpath
kernel_store.use_shipped_kernels()
sys.path.append(str(installation))
"""

CALL = """
from arithmetic import twice
print(twice({}), "cached" if twice.stats.cache_hits else "compiled")
"""

pytestmark = pytest.mark.skipif(platform.machine() == "arm64", reason="Apple's processors have one level")


def run(code, installation, kernels, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    command = [sys.executable, "-B", "-c", PROGRAM + code, installation]
    settings = inherited | {FOLDER_VARIABLE: str(kernels)} | variables
    return subprocess.check_output(command, env=settings, text=True).strip()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    built = tmp_path_factory.mktemp("built")
    (built / "arithmetic.py").write_text(KERNEL)
    (built / "commit").write_text("abc")
    run(CALL.format(1), built, built / "kernels")
    rehearsed = built / "kernels" / best_level()
    recompile = f"from installers.frozen.recompile import main; main(Path({str(rehearsed)!r}))"
    run(recompile, built, built / "kernels", NUMBA_CPU_NAME="x86-64-v2")
    return shutil.move(built, tmp_path_factory.mktemp("Zoë's programs") / "moved")


def test_a_moved_program_on_an_older_processor_compiles_nothing(installed, tmp_path):
    assert run(CALL.format(2), installed, tmp_path, NUMBA_CPU_NAME="x86-64-v2") == "4 cached"


def test_nothing_is_compiled_even_if_the_user_has_nowhere_to_write(installed, tmp_path):
    obstacle = tmp_path / "cache"  # A file in the folder's place stops even root.
    obstacle.touch()
    assert run(CALL.format(2), installed, obstacle) == "4 cached"


def test_an_unforeseen_kernel_is_compiled_once_into_the_users_folder(installed, tmp_path):
    shipped = {file: file.read_bytes() for file in installed.rglob("*.nb?")}
    assert [run(CALL.format(0.5), installed, tmp_path) for _ in range(2)] == ["1.0 compiled", "1.0 cached"]
    assert {file: file.read_bytes() for file in installed.rglob("*.nb?")} == shipped


@pytest.mark.parametrize(
    ("found", "level"), [([], "x86-64-v2"), (["X86_V3"], "x86-64-v3"), (["X86_V3", "X86_V4"], "x86-64-v4")]
)
def test_the_best_level_that_the_processor_offers_is_chosen(monkeypatch, found, level):
    extensions = {"SIMD Extensions": {"baseline": [LEVELS["x86-64-v2"]], "found": found}}
    monkeypatch.setattr("numpy.show_config", lambda _: extensions)
    assert best_level() == level
