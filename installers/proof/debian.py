"""A minimal Debian root without Python."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from installers.building.workshop import WORKSHOP, Word, emptied, install_packages, output, run
from installers.proof.machine import AS_USER, NOBODY, OBSOLETE, USER, Machine, require
from installers.systems.system import System

_PRISTINE = WORKSHOP / "debian"
_DOWNLOADS = WORKSHOP / "debian-downloads"

# The mounts belong to a namespace of their own, and so end with the command.
_ENTER = """
mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
mount --bind "$1" "$0/var/cache/apt/archives" && shift && exec chroot "$0" "$@"
"""

_MAY_LACK_LIBRARIES = ("libqgtk3", "/extras/")
"""Qt does without the first where there is no GTK. Extras link parts of CUDA that are not used."""


class Debian(Machine):
    judges_time = True

    def __init__(self, system: System, folder: Path, display: str) -> None:
        super().__init__(system, folder, display)
        self._root = folder / "root"
        self.home = self._root / "home" / USER
        self.program = self._root / "opt/phonotope"
        self.data = self.home / ".local/share/Phonotope"
        self.cache = self.home / ".cache/Phonotope"

    def create(self) -> None:
        if not _PRISTINE.exists():
            install_packages("debootstrap")
            unfinished = emptied(_PRISTINE.with_suffix(".unfinished"))
            output("debootstrap", "--variant=minbase", "bookworm", unfinished)
            unfinished.rename(_PRISTINE)
        _DOWNLOADS.mkdir(exist_ok=True)
        run("cp", "--archive", _PRISTINE, self._root)
        self.home.mkdir()
        shutil.chown(self.home, NOBODY, NOBODY)
        self._as_root("apt-get", "update")

    def install(self) -> None:
        self._install(self.system.build.download("linux-amd64.deb"))

    def install_earlier_version(self) -> None:
        files = emptied(self.folder / "earlier")
        emptied(files / "opt/phonotope" / OBSOLETE.parent).joinpath(OBSOLETE.name).touch()
        emptied(files / "DEBIAN").joinpath("control").write_text(
            f"Package: {self.system.build.edition.package}\nVersion: 0.0.1\nArchitecture: amd64\n"
            "Maintainer: none\nDescription: stand-in\n"
        )
        output("dpkg-deb", "--build", files, self.folder / "earlier.deb")
        self._install(self.folder / "earlier.deb")

    def _install(self, package: Path) -> None:
        shutil.copy(package, self._root / "tmp/download.deb")
        options = (
            "--yes",
            "--no-install-recommends",
            "--allow-downgrades",
            "-oDpkg::Options::=--force-unsafe-io",
            "-oDpkg::Use-Pty=0",
        )
        self._as_root("apt-get", "install", *options, "/tmp/download.deb")

    def uninstall(self) -> None:
        self._as_root("apt-get", "purge", "--yes", self.system.build.edition.package)

    def traces(self) -> dict[str, bool]:
        return {
            "command": (self._root / "usr/bin/phonotope").is_symlink(),
            "menu entry": (self._root / "usr/share/applications/phonotope.desktop").exists(),
            "icon": (self._root / "usr/share/icons/hicolor/scalable/apps/phonotope.svg").exists(),
        }

    def command(self, *words: Word, **variables: Word) -> list[Word]:
        settings = {"HOME": self.home, "DISPLAY": self.display, "LANG": "C.UTF-8"} | variables
        assignments = (f"{name}={self._inside(value)}" for name, value in settings.items())
        in_home = "env", "--chdir", self._inside(self.home)
        return [*self._entering(), *AS_USER, *in_home, *assignments, *map(self._inside, words)]

    def window_command(self, path: Path) -> list[Word]:
        return self.command("phonotope", "open", path)

    def own_checks(self) -> Iterator[str]:
        require(not list(self._root.glob("usr/bin/python*")), "the root has Python")
        yield "The root has no Python, and the user cannot write to the program"
        yield self._check_libraries()
        yield self._check_archive()

    def _check_libraries(self) -> str:
        libraries = [
            file
            for file in self.program.rglob("*.so*")
            if not file.is_symlink() and not any(name in str(file) for name in _MAY_LACK_LIBRARIES)
        ]
        linked = self.run("ldd", *libraries, LD_LIBRARY_PATH=self.program / "_internal")
        missing = set(re.findall(r"(\S+) => not found", linked))
        require(not missing, f"the package neither carries nor depends on {sorted(missing)}")
        return f"All {len(libraries)} libraries find what they link"

    def _check_archive(self) -> str:
        archive = Path(shutil.copy(self.system.build.download("linux-amd64.tar.xz"), self.home))
        folder = emptied(self.home / "Portable programs")
        run("tar", "--extract", "--file", archive, "--directory", folder)
        self.run(folder / "phonotope/phonotope", "selftest")
        return "The portable archive passes its selftest from a read-only folder of the user's"

    def stop(self) -> None:
        """Nothing of it outlives its commands."""

    def _as_root(self, *words: Word) -> None:
        output(*self._entering(), "DEBIAN_FRONTEND=noninteractive", *words)

    def _entering(self) -> tuple[Word, ...]:
        bare = "env", "-i", "PATH=/usr/sbin:/usr/bin"
        return "unshare", "--mount", "sh", "-c", _ENTER, self._root, _DOWNLOADS, *bare

    def _inside(self, word: Word) -> str:
        return f"/{word.relative_to(self._root)}" if isinstance(word, Path) else word
