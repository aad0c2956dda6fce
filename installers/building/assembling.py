"""From the frozen libraries to one edition of one commit: a folder that runs by itself."""

import os
import shutil
from fnmatch import fnmatchcase
from pathlib import Path

from installers.building.workshop import RESOURCES, emptied, step
from installers.frozen.contents import is_unused
from installers.frozen.processors import FOLDER_VARIABLE, LEVELS
from installers.systems.system import System

OWN_FOLDERS = ("workbench", "installers", "extras")
"""What is added to `_internal` after freezing."""

_RUN_WHEN_FROZEN = (
    "__init__",
    "frozen/__init__",
    "frozen/startup",
    "frozen/bundle",
    "frozen/kernel_store",
    "frozen/processors",
)
_FOR_A_LATER_PYTHON = r"py31[2-9]_\w+\.py$"


def assemble(system: System) -> None:
    build = system.build
    with step("Assembling"):
        emptied(build.folder)
        shutil.copytree(build.frozen, build.program, symlinks=True, copy_function=os.link)
        workbench, installers, extras = (emptied(build.program / "_internal" / name) for name in OWN_FOLDERS)
        _copy_program(build.source, workbench, installers)
        _install_extras(system, extras)
        system.complete(build.program / "_internal")
        # An installation may be read-only, and may not keep the times of its files.
        options = "-q", "--invalidation-mode=unchecked-hash", "-s", build.program, "-x", _FOR_A_LATER_PYTHON
        system.run(system.python, "-m", "compileall", *options, workbench, installers, extras)
        _write_licences(system, extras)
    emptied(build.folder / "rehearsal")
    probe = Path(shutil.copy(system.probe, build.program))
    _compile_kernels(system)
    shutil.copytree(build.kernels, build.program / RESOURCES / "kernels")
    if system.bundles_its_start:
        _probe(system, "installers.frozen.bundling")
    probe.unlink()
    (build.folder / "commit").write_text(build.source.name)


def _copy_program(source: Path, workbench: Path, installers: Path) -> None:
    for folder, place in (("workbench", "."), ("resources", "resources"), ("docs", "docs")):
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(source / folder, workbench / place, ignore=caches, dirs_exist_ok=True)
    (workbench / "resources" / "commit").write_text(source.name)
    (installers / "frozen").mkdir()
    for name in _RUN_WHEN_FROZEN:
        shutil.copy(source / "installers" / f"{name}.py", installers / f"{name}.py")


def _install_extras(system: System, folder: Path) -> None:
    """As they are published, since libraries like CuPy load much that PyInstaller cannot see."""
    if (edition := system.build.edition).extras:
        system.install_extras(folder)
        for file in list(folder.rglob("*")):
            place = file.relative_to(folder)
            is_spare = any(fnmatchcase(place.as_posix(), each) for each in edition.unused_files)
            if file.is_file() and (is_spare or is_unused(place)):
                file.unlink()


def _write_licences(system: System, extras: Path) -> None:
    build = system.build
    ours, theirs = build.program / "Licence.txt", build.program / "Third-party licences.txt"
    shutil.copy(build.source / "LICENSE", ours)
    system.run(system.python, "-m", "installers.frozen.licences", extras, theirs)
    for file in (ours, theirs):
        shutil.copy(file, build.program / RESOURCES)


def _probe(system: System, module: str, *arguments: str | Path, **variables: str) -> None:
    """Run a module of `installers` in the assembled program."""
    build = system.build
    home = build.folder / "rehearsal"
    settings = {FOLDER_VARIABLE: build.kernels, "PHONOTOPE_HOME": home, "PHONOTOPE_SOURCE": build.source}
    print(system.run(build.program / system.probe.name, module, *arguments, **settings, **variables), end="")


def _compile_kernels(system: System) -> None:
    """Use the program once, to see which kernels it compiles, and repeat those for other processors."""
    build = system.build
    rehearsed = build.kernels.with_suffix(".rehearsed")
    if not rehearsed.exists():
        with step("Rehearsing"):
            # One worker, as two that write Numba's index at once can mix up its entries.
            _probe(system, "installers.proof.exercise", build.folder / "rehearsal" / "results", "--jobs=1")
        [native] = build.kernels.iterdir()
        _probe(system, "installers.frozen.unreached", native)
        rehearsed.write_text(native.name)
    native = build.kernels / rehearsed.read_text()
    if native.name in LEVELS and not build.quick:
        for level in sorted(set(LEVELS) - {native.name}):
            with step(f"Compiling for {level}"):
                _probe(system, "installers.frozen.recompile", native, NUMBA_CPU_NAME=level)
