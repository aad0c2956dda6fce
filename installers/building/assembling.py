"""From the frozen libraries to one edition of one commit: a folder that runs by itself."""

import os
import shutil
from pathlib import Path

from installers.building.workshop import RESOURCES, WORKSHOP, emptied, step
from installers.frozen.contents import is_unused
from installers.frozen.processors import FOLDER_VARIABLE, LEVELS
from installers.systems.system import System

OWN_FOLDERS = ("workbench", "installers", "extras")
"""What is added to `_internal` after freezing."""

_RUN_WHEN_FROZEN = (
    "__init__",
    "frozen/__init__",
    "frozen/startup",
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
        # An installation may be read-only, and may not keep the times of its files.
        options = "-q", "--invalidation-mode=unchecked-hash", "-s", build.program, "-x", _FOR_A_LATER_PYTHON
        system.run(system.python, "-m", "compileall", *options, workbench, installers, extras)
        _write_licences(system, extras)
    shutil.copytree(_compiled_kernels(system), build.program / RESOURCES / "kernels")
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
    if system.build.edition.extras:
        system.install_extras(folder)
        for file in list(folder.rglob("*")):
            if file.is_file() and is_unused(file.relative_to(folder)):
                file.unlink()


def _write_licences(system: System, extras: Path) -> None:
    build = system.build
    ours, theirs = build.program / "Licence.txt", build.program / "Third-party licences.txt"
    shutil.copy(build.source / "LICENSE", ours)
    system.run(system.python, "-m", "installers.frozen.licences", extras, theirs)
    for file in (ours, theirs):
        shutil.copy(file, build.program / RESOURCES)


def _compiled_kernels(system: System) -> Path:
    """Use the program once, to see which kernels it compiles, and repeat those for other processors."""
    build = system.build
    kernels = WORKSHOP / "kernels" / build.system / build.source.name
    scratch = emptied(build.folder / "rehearsal")
    probe = Path(shutil.copy(system.probe, build.program))

    def run(module: str, *arguments: str | Path, **variables: str) -> None:
        settings = {FOLDER_VARIABLE: kernels, "PHONOTOPE_HOME": scratch, "PHONOTOPE_SOURCE": build.source}
        print(system.run(probe, module, *arguments, **settings, **variables), end="")

    rehearsed = kernels.with_suffix(".rehearsed")
    if not rehearsed.exists():  # Editions share their kernels.
        with step("Rehearsing"):
            # One worker, as two that write Numba's index at once can mix up its entries.
            run("installers.proof.exercise", scratch / "results", "--jobs=1")
        [native] = kernels.iterdir()
        run("installers.frozen.unreached", native)
        rehearsed.write_text(native.name)
    native = kernels / rehearsed.read_text()
    if native.name in LEVELS and not build.quick:
        for level in sorted(set(LEVELS) - {native.name}):
            with step(f"Compiling for {level}"):
                run("installers.frozen.recompile", native, NUMBA_CPU_NAME=level)
    probe.unlink()
    return kernels
