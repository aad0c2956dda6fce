"""Freezing Python and the libraries. It is the slow step, so it is repeated only when they change."""

import ast
import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from installers.building.workshop import emptied, step
from installers.frozen.contents import import_statements
from installers.systems.system import System

_INPUTS = (
    *(f"installers/frozen/{name}.py" for name in ("contents", "descriptions", "entry", "icons", "probe")),
    "installers/frozen/phonotope.spec",
    "resources/icon.svg",
    "workbench/__init__.py",
)


def freeze(system: System) -> None:
    build = system.build
    inputs = system.requirements_file, *(build.source / name for name in _INPUTS)
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs)).hexdigest()
    stamp = build.frozen.with_name("inputs")
    if stamp.exists() and stamp.read_text() == digest and _has_every_import(system):
        return
    with step("Freezing"):
        system.run(
            system.python,
            *("-m", "PyInstaller", "--noconfirm", "--log-level=WARN"),
            *("--distpath", emptied(build.frozen.parent), "--workpath", emptied(build.shared / "analysis")),
            build.source / "installers" / "frozen" / "phonotope.spec",
            *("--", build.icons),
            ORT_DISABLE_TELEMETRY="1",  # PyInstaller imports the libraries to inspect them.
        )
    shutil.move(build.frozen / system.probe.name, system.probe)
    stamp.write_text(digest)


def _has_every_import(system: System) -> bool:
    build = system.build
    return all(
        _holds(build.frozen / "_internal", module)
        for module in set(_possible_modules(build.source / "workbench"))
        if _holds(system.libraries, module)
    )


def _possible_modules(package: Path) -> Iterator[str]:
    for statement in import_statements(package):
        prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
        for alias in statement.names:
            yield from (prefix + alias.name, prefix.rstrip(".") or alias.name)


def _holds(folder: Path, module: str) -> bool:
    path = folder.joinpath(*module.split("."))
    return path.is_dir() or any(file.suffix != ".pyi" for file in path.parent.glob(f"{path.name}.*"))
