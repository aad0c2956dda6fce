"""From the source to a folder that runs by itself, with its kernels compiled."""

import shutil
from pathlib import Path

from installers.building.workshop import RESOURCES, WORKSHOP, emptied, step
from installers.frozen.processors import FOLDER_VARIABLE, LEVELS
from installers.systems.system import System


def freeze(system: System) -> None:
    build = system.build
    with step("Freezing"):
        system.run(
            system.python,
            *("-m", "PyInstaller", "--noconfirm", "--log-level=WARN"),
            *("--distpath", build.program.parent, "--workpath", emptied(build.folder / "analysis")),
            build.source / "installers" / "frozen" / "phonotope.spec",
            *("--", build.edition.name, build.icons),
            ORT_DISABLE_TELEMETRY="1",  # PyInstaller imports the libraries to inspect them.
        )
    shutil.copytree(_compiled_kernels(system), build.program / RESOURCES / "kernels")
    shutil.move(system.executable("probe"), system.probe)


def _compiled_kernels(system: System) -> Path:
    """Use the program once, to see which kernels it compiles, and repeat those for other processors."""
    build = system.build
    kernels = WORKSHOP / "kernels" / build.system / build.source.name

    def probe(module: str, *arguments: str | Path, **variables: str) -> None:
        settings = {FOLDER_VARIABLE: kernels, "PHONOTOPE_HOME": scratch, "PHONOTOPE_SOURCE": build.source}
        print(system.run(system.executable("probe"), module, *arguments, **settings, **variables), end="")

    scratch = emptied(build.folder / "rehearsal")
    rehearsed = kernels.with_suffix(".rehearsed")
    if not rehearsed.exists():  # Editions share their kernels.
        emptied(kernels)
        with step("Rehearsing"):
            # One worker, as two that write Numba's index at once can mix up its entries.
            probe("installers.proof.exercise", scratch / "results", "--jobs=1")
        [native] = kernels.iterdir()
        probe("installers.frozen.unreached", native)
        rehearsed.write_text(native.name)
    native = kernels / rehearsed.read_text()
    if native.name in LEVELS and not build.quick:
        for level in sorted(set(LEVELS) - {native.name}):
            with step(f"Compiling for {level}"):
                probe("installers.frozen.recompile", native, NUMBA_CPU_NAME=level)
    return kernels
