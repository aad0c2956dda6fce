"""A fresh Wine prefix."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from installers.building.workshop import Word, emptied
from installers.proof.machine import AS_USER, NOBODY, OBSOLETE, USER, Machine, require
from installers.systems.windows import Windows
from installers.systems.wine import Wine, windows_path

_CLASSES = r"HKCU\Software\Classes"
_OTHER_FOLDER = r"%USERPROFILE%\other programs"


class Prefix(Machine):
    judges_time = False
    system: Windows

    def __init__(self, system: Windows, folder: Path, display: str) -> None:
        super().__init__(system, folder, display)
        self._unix_home = folder / "home"
        identity = f"USER={USER}", f"HOME={self._unix_home}", f"DISPLAY={display}"
        self._wine = Wine(self._unix_home / "prefix", (*AS_USER, "env", "-i", "PATH=/usr/bin", *identity))
        self.home = self._wine.prefix / "drive_c/users" / USER
        self.program = self.home / "AppData/Local/Programs/Phonotope"
        self.data = self.home / "AppData/Local/Phonotope"
        self.cache = self.data / "Cache"

    def create(self) -> None:
        shutil.chown(emptied(self._unix_home), NOBODY, NOBODY)
        self._wine.create(self.system.environment)
        for ending in ("wav", "TextGrid"):
            self.run("reg", "add", rf"{_CLASSES}\.{ending}", "/ve", "/d", "Praat", "/f")
        self.run("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", _OTHER_FOLDER)

    def install(self) -> None:
        self.run(Path(shutil.copy(self.system.build.download("windows-setup.exe"), self.folder)), "/S")

    def install_earlier_version(self) -> None:
        files = emptied(self.folder / "earlier")
        emptied(files / OBSOLETE.parent).joinpath(OBSOLETE.name).touch()
        self.system.compile_installer(files, "0.0.1", self.folder / "earlier.exe")
        self.run(self.folder / "earlier.exe", "/S")

    def uninstall(self) -> None:
        self.run(self.program / "Uninstall Phonotope.exe", "/S")
        self._wine.wait()  # The uninstaller hands over to a copy of itself.

    def traces(self) -> dict[str, bool]:
        registry = self.run("reg", "query", "HKCU", "/s")
        for ending in ("wav", "TextGrid"):
            owner = self.run("reg", "query", rf"{_CLASSES}\.{ending}", "/ve")
            require("Praat" in owner, f".{ending} was taken from Praat")
        require(_OTHER_FOLDER in registry, "the user's search path was damaged")
        return {
            "command": f"{_OTHER_FOLDER};" in registry,
            "Start menu entry": any(self.home.glob("AppData/Roaming/**/Programs/Phonotope.lnk")),
            "'Open with' that leaves Praat the double click": "Phonotope.File" in registry,
            "entry among installed apps": r"Uninstall\Phonotope" in registry,
        }

    def command(self, *words: Word, **variables: Word) -> list[Word]:
        named = {name: self._on_drive_c(value) for name, value in variables.items()}
        return self._wine.command(*map(self._on_drive_c, words), **named)

    def _on_drive_c(self, word: Word) -> Word:
        drive = self._wine.prefix / "drive_c"
        if isinstance(word, Path) and word.is_relative_to(drive):
            return windows_path("/" / word.relative_to(drive), "C:")
        return word

    def window_command(self, path: Path) -> list[Word]:
        return self.command(self.executable("phonotope-window"), "open", path)

    def own_checks(self) -> Iterator[str]:
        machine_wide = self.run("reg", "query", r"HKLM\Software", "/s")
        require("Phonotope" not in machine_wide, "the installer wrote to the machine's registry")
        fonts = list(self.home.glob("AppData/Local/Microsoft/Windows/Fonts/*"))
        require(not fonts, f"the program installed fonts: {fonts}")
        yield "Nothing was written to the machine's registry, or to the user's fonts"
        yield f"The search path finds {self.run('cmd', '/c', 'phonotope', '--version').strip()}"

    def stop(self) -> None:
        self._wine.wait()
