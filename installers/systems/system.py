"""What the build needs of a system, and the parts that all systems do alike."""

from abc import ABC, abstractmethod
from pathlib import Path

from installers.building.workshop import Build, Word, output, python_in, uv

PYTHON_VERSION = "3.11"

_UNUSED = ("pyside6", "pyside6-pdf", "pyside6-webengine", "sounddevice")
"""Locked, but never loaded. Qt itself is in pyside6-essentials and pyside6-addons."""


class System(ABC):
    hosts: tuple[str, ...]
    """The values of `sys.platform` on which it can be built."""

    suffix = ""

    pins: tuple[str, ...] = ()
    """Requirements that replace the locked ones."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.environment = build.folder / "environment"
        self.probe = build.folder / f"probe{self.suffix}"

    @abstractmethod
    def pack(self) -> list[Path]:
        """Make the files that users download."""

    @property
    def python(self) -> Path:
        return python_in(self.environment)

    def executable(self, name: str) -> Path:
        return self.build.program / f"{name}{self.suffix}"

    def set_up(self) -> None:
        if not self.python.exists():
            uv("venv", "--python", PYTHON_VERSION, self.environment)
        uv("pip", "sync", "--compile-bytecode", "--python", self.python, self.requirements())

    def requirements(self, *for_platform: str) -> Path:
        """List the edition's locked libraries and the build tools."""
        build = self.build
        build.folder.mkdir(parents=True, exist_ok=True)
        replaced = (pin.partition("==")[0] for pin in self.pins)
        locked = uv(
            *("export", "--project", build.source, "--frozen", "--no-default-groups", "--no-emit-project"),
            *(f"--extra={name}" for name in build.edition.extras),
            *(f"--no-emit-package={name}" for name in (*_UNUSED, *build.edition.unused, *replaced)),
        )
        file = build.folder / "requirements.txt"
        file.write_text(locked, "utf-8")
        tools = uv(
            *("pip", "compile", build.source / "installers" / "tools.txt", "--constraints", file),
            *("--python-version", PYTHON_VERSION, *for_platform),
        )
        file.write_text("\n".join([locked, tools, *self.pins]), "utf-8")
        return file

    def run(self, *command: Word, **variables: Word) -> str:
        """Run one of the system's own programs, in the exported source."""
        settings = {name: str(value) for name, value in variables.items()}
        return output(*command, variables=settings, cwd=self.build.source)
