"""What the proof needs of a clean computer with one ordinary user."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from installers.building.workshop import Word, output
from installers.systems.system import System

USER = "Zoë Müller"
NOBODY = 65534
AS_USER = ("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups")
OBSOLETE = Path("_internal", "obsolete library")
"""The one file of the stand-in for an earlier version."""


class Machine(ABC):
    """All paths are as this process sees them.

    Attributes:
        program: The folder that the installer makes.
        data: Where the program keeps the user's settings and copy of the example.
        judges_time: Whether it is as fast as a user's.
    """

    home: Path
    program: Path
    data: Path
    cache: Path
    judges_time: bool

    def __init__(self, system: System, folder: Path, display: str) -> None:
        self.system = system
        self.folder = folder
        self.display = display

    @abstractmethod
    def create(self) -> None: ...

    @abstractmethod
    def install(self) -> None: ...

    @abstractmethod
    def install_earlier_version(self) -> None: ...

    @abstractmethod
    def uninstall(self) -> None: ...

    @abstractmethod
    def traces(self) -> dict[str, bool]:
        """Whether each thing is there that installing adds besides the program."""

    @abstractmethod
    def command(self, *words: Word, **variables: Word) -> list[Word]:
        """The command that runs a program there, as the user."""

    @abstractmethod
    def window_command(self, path: Path) -> list[Word]:
        """What opening a file with Phonotope runs."""

    @abstractmethod
    def own_checks(self) -> Iterator[str]:
        """Try what only this system has, and say what was found."""

    @abstractmethod
    def stop(self) -> None: ...

    def executable(self, name: str) -> Path:
        return self.program / f"{name}{self.system.suffix}"

    def run(self, *words: Word, **variables: Word) -> str:
        return output(*self.command(*words, **variables), cwd=self.home)


def require(condition: object, failure: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {failure}")
