"""An installer for one user, built on Windows or under Wine."""

import os
import shutil
import sys
from pathlib import Path

from installers.building.workshop import WORKSHOP, Word, install_packages, run, uv
from installers.systems import wine
from installers.systems.system import PYTHON_VERSION, System

_C_RUNTIME = (
    *(f"msvcp140{part}.dll" for part in ("", "_1", "_2", "_atomic_wait")),
    *(f"vcruntime140{part}.dll" for part in ("", "_1", "_threads")),
)


class Windows(System):
    hosts = ("win32",)
    suffix = ".exe"
    bundles_its_start = True
    # Later versions need Windows' own ICU, which Wine lacks. Every build carries the Qt that can be proved.
    pins = tuple(f"{name}==6.9.3" for name in ("pyside6-essentials", "pyside6-addons", "shiboken6"))

    @property
    def libraries(self) -> Path:
        return self.environment / "Lib" / "site-packages"

    @property
    def _runtime_folder(self) -> Path:
        return Path(os.environ["SYSTEMROOT"], "System32")

    def complete(self, libraries: Path) -> None:
        # One version of the whole C++ runtime. PyInstaller mixes several, and misses PyTorch's parts.
        for file in list(libraries.rglob("*140*")):
            if file.name.lower() in _C_RUNTIME:
                file.unlink()
        for name in _C_RUNTIME:
            shutil.copy(self._runtime_folder / name, libraries)
        # NVRTC reads only paths in ASCII, and only CuPy's own folder keeps the short name of `startup.py`.
        for headers in libraries.glob("extras/nvidia/*/include"):
            shutil.copytree(headers, libraries / "extras/cupy/_core/include", dirs_exist_ok=True)

    def set_up(self) -> None:
        if not shutil.which(self._compiler()[0]):
            run("choco", "install", "nsis", "--yes", "--no-progress")
        super().set_up()

    def _compiler(self) -> tuple[Word, ...]:
        return (Path(os.environ["PROGRAMFILES(X86)"], "NSIS", "makensis.exe"),)

    def pack(self) -> list[Path]:
        build = self.build
        installer = build.download("windows-setup.exe")
        self.compile_installer(build.program, build.version, installer)
        return [installer]

    def compile_installer(self, program: Path, version: str, installer: Path) -> None:
        definitions = {
            "PROGRAM": program,
            "VERSION": version,
            "INSTALLER": installer,
            "ICON": self.build.icons / "phonotope.ico",
            "COMPRESSOR": "zlib" if self.build.quick else "lzma",
        }
        script = self.build.source / "installers" / "systems" / "phonotope.nsi"
        run(
            *self._compiler(),
            "-V2",
            "-WX",
            *(f"-D{name}={value}" for name, value in definitions.items()),
            script,
        )


class WindowsUnderWine(Windows):
    hosts = ("linux",)
    for_platform = ("--python-platform", "x86_64-pc-windows-msvc")

    @property
    def python(self) -> Path:
        return self.environment / "python.exe"

    @property
    def _runtime_folder(self) -> Path:
        return self.environment

    @property
    def _wine(self) -> wine.Wine:
        return wine.Wine(WORKSHOP / "wine")

    def set_up(self) -> None:
        install_packages("nsis", *wine.PACKAGES)
        if not self.python.exists():
            self._fetch_python()
        uv("pip", "sync", "--target", self.libraries, *self._target, self.list_requirements())
        if not self._wine.prefix.exists():
            self._wine.create(self.environment)

    def _fetch_python(self) -> None:
        if not shutil.which("micromamba"):
            sys.exit(
                "Building under Wine takes Python for Windows from conda-forge. Install micromamba first."
            )
        run(
            *("micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--prefix", self.environment),
            *("--override-channels", "--channel=conda-forge", f"python={PYTHON_VERSION}"),
        )
        for name in ("lib", "bin"):  # Made for Linux, and to Windows `lib` is `Lib`.
            shutil.rmtree(self.environment / name)

    def _compiler(self) -> tuple[Word, ...]:
        return "makensis", "-XTarget amd64-unicode"  # A 64-bit Wine runs nothing else.

    def run(self, *command: Word, **variables: Word) -> str:
        if command[0] == self.python:  # The frozen program must do without.
            libraries = self.environment, self.environment / "Library" / "bin"
            variables["WINEPATH"] = ";".join(map(wine.windows_path, libraries))
        return self._wine.run(*command, cwd=self.build.source, **variables)
