"""What the build needs of a system, and the parts that all systems do alike."""

from abc import ABC, abstractmethod
from fnmatch import fnmatchcase
from pathlib import Path

from installers.building.workshop import Build, Word, output, pip, python_in, uv

PYTHON_VERSION = "3.11"

_UNUSED = ("pyside6", "pyside6-pdf", "pyside6-webengine", "sounddevice")
"""Locked, but never loaded. Qt itself is in pyside6-essentials and pyside6-addons."""

_PLAIN = ("--no-header", "--no-annotate")


class System(ABC):
    hosts: tuple[str, ...]
    """The values of `sys.platform` on which it can be built."""

    suffix = ""

    bundles_its_start = False
    """Whether small files are slow enough there to be worth `frozen/bundle.py`."""

    pins: tuple[str, ...] = ()
    """Requirements that replace the locked ones."""

    for_platform: tuple[str, ...] = ()
    """What uv must be told when the libraries are for another system than its own."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.environment = build.shared / "environment"
        self.requirements_file = build.shared / "requirements.txt"
        self.probe = build.shared / f"probe{self.suffix}"

    @abstractmethod
    def pack(self) -> list[Path]:
        """Make the files that users download."""

    @property
    def python(self) -> Path:
        return python_in(self.environment)

    @property
    def libraries(self) -> Path:
        return self.environment / "lib" / f"python{PYTHON_VERSION}" / "site-packages"

    def set_up(self) -> None:
        if not self.python.exists():
            uv("venv", "--python", PYTHON_VERSION, self.environment)
        uv("pip", "sync", "--compile-bytecode", "--python", self.python, self.list_requirements())

    def complete(self, libraries: Path) -> None:  # noqa: B027  Most systems lack nothing.
        """Add to the assembled libraries what a user's machine may lack."""

    def list_requirements(self) -> Path:
        """The standard edition's locked libraries, and the build tools."""
        file, locked = self.requirements_file, self._locked()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(locked), "utf-8")
        tools = self.build.source / "installers" / "tools.txt"
        resolved = uv("pip", "compile", tools, "--constraints", file, *_PLAIN, *self._target)
        file.write_text("\n".join([*locked, resolved, *self.pins]), "utf-8")
        return file

    def install_extras(self, folder: Path) -> None:
        """Install what the edition has beyond the standard one."""
        edition, file = self.build.edition, self.build.folder / "extras.txt"
        replacements = edition.for_linux if self.build.system == "linux" else ()
        frozen = {_name(line) for line in self._locked()} - set(edition.whole)
        left_out = *frozen, *edition.unused, *map(_name, replacements)
        lines = self._locked(*edition.extras)
        wanted = (line for line in lines if not any(fnmatchcase(_name(line), each) for each in left_out))
        file.write_text("\n".join(wanted), "utf-8")
        uv("pip", "sync", "--link-mode=copy", "--target", folder, *self._target, file)
        if replacements:
            options = "--no-deps", "--no-compile", "--only-binary=:all:", f"--python-version={PYTHON_VERSION}"
            pip("install", *options, "--upgrade", "--target", folder, *replacements)

    @property
    def _target(self) -> tuple[Word, ...]:
        if self.for_platform:
            return "--python-version", PYTHON_VERSION, *self.for_platform
        return "--python", self.python

    def _locked(self, *extras: str) -> list[str]:
        left_out = *_UNUSED, *map(_name, self.pins)
        lines = uv(
            *(
                "export",
                "--project",
                self.build.source,
                "--frozen",
                "--no-default-groups",
                "--no-emit-project",
            ),
            *_PLAIN,
            *(f"--extra={name}" for name in extras),
            *(f"--no-emit-package={name}" for name in left_out),
        )
        return lines.replace("\\\n", "").splitlines()  # Each with its hashes.

    def run(self, *command: Word, **variables: Word) -> str:
        """Run one of the system's own programs, in the exported source."""
        settings = {name: str(value) for name, value in variables.items()}
        return output(*command, variables=settings, cwd=self.build.source)


def _name(requirement: str) -> str:
    return requirement.partition("==")[0]
