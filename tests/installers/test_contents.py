"""What goes into an installer, and how the proof compares results."""

import sys
import tempfile
import tomllib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from installers.building.workshop import CHECKOUT
from installers.editions import EDITIONS
from installers.frozen.contents import modules_in, trimmed
from installers.proof.comparing import differences


def test_every_module_of_a_package_is_found_but_its_tests(tmp_path):
    for name in ("__init__.py", "new/late.py", f"fast{EXTENSION_SUFFIXES[0]}", "tests/a.py", "new/page.html"):
        file = tmp_path / "package" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    assert set(modules_in(tmp_path / "package")) == {"package", "package.new.late", "package.fast"}


def test_trimming_keeps_the_aligners_model_and_one_runtime_and_leaves_no_dangling_link():
    kept = [("pocketsphinx/model/en-us/en-us/mdef", "a", "DATA"), ("MSVCP140.dll", "b", "BINARY")]
    dropped = [
        ("pocketsphinx/model/en-us/en-us.lm.bin", "c", "DATA"),
        ("PySide6/msvcp140.dll", "d", "BINARY"),
        ("libonnxruntime.so.1", "onnxruntime/capi/libonnxruntime.so.1", "SYMLINK"),
    ]
    assert trimmed(kept + dropped) == kept


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux builds meet the system's libraries")
def test_only_those_system_libraries_are_carried_that_a_desktop_may_lack():
    entries = [(name, f"/usr/lib/{name}", "BINARY") for name in ("libxcb-cursor.so.0", "libstdc++.so.6")]
    assert trimmed(entries) == entries[:1]


def test_every_edition_is_made_of_extras_that_exist():
    extras = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert {extra for edition in EDITIONS.values() for extra in edition.extras} <= set(extras)


def compared(expected, found):
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        Path(first, "table.csv").write_text(expected, "utf-8")
        if found is not None:
            Path(second, "table.csv").write_text(found, "utf-8")
        return differences(Path(first), Path(second))


@given(st.floats(0.1, 1e20))
def test_the_proof_forgives_rounding_and_nothing_more(number):
    row = f"ʃ,{number}"
    assert compared(row, f"ʃ,{number * 1.00001}") == []
    assert all(compared(row, other) for other in (f"ʃ,{number * 1.1}", f"ʒ,{number}", "ʃ,", None))
