"""The cache of compiled code, tried on a small package that is compiled the way the engine is."""

import os
import shutil
import subprocess
import sys

import pytest

from workbench.topology import compilation

CALLER = """
import numpy as np
from callee import element
from compilation import kernel

@kernel
def first(array):
    return element(array)

try:
    print(first(np.arange(9)[:3]), "cached" if first.stats.cache_hits else "compiled")
except IndexError:
    print("out of bounds")
"""


def write_callee(package, index):
    source = f"from compilation import routine\n@routine\ndef element(array):\n    return array[{index}]\n"
    (package / "callee.py").write_text(source)


def run(package, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    command = [sys.executable, "-B", package / "caller.py"]
    return subprocess.check_output(command, env=inherited | variables, text=True).strip()


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "package"
    folder.mkdir()
    shutil.copy(compilation.__file__, folder)
    (folder / "caller.py").write_text(CALLER)
    write_callee(folder, 1)
    return folder


def test_a_kernel_is_compiled_once_and_again_when_its_callee_changes(package):
    assert [run(package), run(package)] == ["1 compiled", "1 cached"]
    write_callee(package, 2)
    assert run(package) == "2 compiled"


def test_a_run_with_bounds_checks_is_not_served_unchecked_code(package):
    write_callee(package, 5)
    assert [run(package), run(package, NUMBA_BOUNDSCHECK="1")] == ["5 compiled", "out of bounds"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a variable move the user's cache folder")
def test_an_unwritable_installation_caches_in_the_users_folder_or_else_not_at_all(package, tmp_path):
    # A file in the folder's place stops even root, whom permissions would not.
    obstacle = package / "__pycache__"
    obstacle.touch()
    assert [run(package, XDG_CACHE_HOME=str(tmp_path)) for _ in range(2)] == ["1 compiled", "1 cached"]
    assert run(package, XDG_CACHE_HOME=str(obstacle)) == "1 compiled"
