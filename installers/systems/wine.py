"""Running Windows programs on Linux."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from installers.building.workshop import Word, output

PACKAGES = ("wine", "wine64", "binutils-mingw-w64-x86-64")


def windows_path(word: Word, drive: str = "Z:") -> str:
    return drive + str(word).replace("/", "\\") if isinstance(word, Path) else word


@dataclass(frozen=True)
class Wine:
    """A prefix, and the words that go before each command, such as those that change the user."""

    prefix: Path
    through: tuple[Word, ...] = ()

    def create(self, python_folder: Path) -> None:
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        self._add_what_windows_has(python_folder)

    def _add_what_windows_has(self, python_folder: Path) -> None:
        """Wine 8 lacks functions that NumPy calls, and the one that gives Rust its random numbers."""
        libraries, exports = self.prefix / "drive_c/windows/system32", self.prefix / "forwarding.def"
        shutil.copyfile(python_folder / "ucrtbase.dll", libraries / "ucrtbase.dll")
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        output(
            "x86_64-w64-mingw32-ld",
            "--shared",
            "--entry=0",
            exports,
            "-o",
            libraries / "bcryptprimitives.dll",
        )

    def command(self, *command: Word, **variables: Word) -> list[Word]:
        settings = {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "KMP_AFFINITY": "disabled",  # PyTorch's OpenMP would call a function that Wine 8 lacks.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b",
        } | {name: windows_path(value) for name, value in variables.items()}
        assignments = (f"{name}={value}" for name, value in settings.items())
        return [*self.through, "env", *assignments, "wine", *map(windows_path, command)]

    def wait(self) -> None:
        """Until every program of this prefix has ended."""
        output(*self.through, "env", f"WINEPREFIX={self.prefix}", "wineserver", "--wait", cwd=Path("/"))

    def run(self, *command: Word, cwd: Path = Path("/"), **variables: Word) -> str:
        return output(*self.command(*command, **variables), cwd=cwd)
