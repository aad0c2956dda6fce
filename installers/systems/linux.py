"""A Debian package, and an archive that runs from any folder."""

import os
import re
import shutil
from pathlib import Path

from installers.building.workshop import emptied, install_packages, run, window_libraries
from installers.systems.system import System

_OTHER_LIBRARIES = (
    "libstdc++6", "libgcc-s1", "libssl3", "libsqlite3-0", "libexpat1", "liblzma5", "libuuid1", "zlib1g",
    "libzstd1", "libbrotli1", "libx11-xcb1", "libxcb-glx0", "libxcb-randr0", "libxcb-render0", "libxcb-shm0",
    "libxcb-sync1", "libxcb-xfixes0", "libwayland-client0", "hicolor-icon-theme",
)  # fmt: skip

_CONTROL = """\
Package: {package}
Version: {version}
Architecture: amd64
Maintainer: The Phonotope project
Section: science
Priority: optional
Installed-Size: {size_kib}
Depends: libc6 (>= 2.{glibc}), {libraries}
Provides: phonotope-edition
Conflicts: phonotope-edition
Replaces: phonotope-edition
Description: workbench that lets phoneticians see the shape of speech
 Phonotope edits the same TextGrids as Praat. It aligns, searches, measures
 and annotates whole corpora, and shows each sound's cloud and barcode.
 .
 This is the {edition} edition.
"""


class Linux(System):
    hosts = ("linux",)

    def set_up(self) -> None:
        install_packages("binutils", "xz-utils", "libpython3.11", *window_libraries())
        super().set_up()

    def pack(self) -> list[Path]:
        return [self._package(), self._archive()]

    def _package(self) -> Path:
        build = self.build
        root = emptied(build.folder / "package")
        shutil.copytree(build.program, root / "opt/phonotope", symlinks=True, copy_function=os.link)
        for source, place in (
            (build.source / "installers/systems/phonotope.desktop", "applications/phonotope.desktop"),
            (build.source / "installers/systems/textgrid.xml", "mime/packages/phonotope.xml"),
            (build.source / "resources/icon.svg", "icons/hicolor/scalable/apps/phonotope.svg"),
            (build.icons / "phonotope.png", "icons/hicolor/512x512/apps/phonotope.png"),
            (build.source / "LICENSE", f"doc/{build.edition.package}/copyright"),
        ):
            shutil.copy(source, _with_folder(root / "usr/share" / place))
        _with_folder(root / "usr/bin/phonotope").symlink_to("/opt/phonotope/phonotope")
        files = [file for file in root.rglob("*") if file.is_file() and not file.is_symlink()]
        control = _CONTROL.format(
            package=build.edition.package,
            edition=build.edition.name,
            version=build.version,
            size_kib=sum(file.stat().st_size for file in files) // 1024,
            glibc=max(_glibc_needed(file) for file in files if ".so" in file.name),
            libraries=", ".join(sorted({*window_libraries(), *_OTHER_LIBRARIES})),
        )
        parts = emptied(build.folder / "parts")
        (parts / "debian-binary").write_text("2.0\n")
        (parts / "control").write_text(control)
        self._compress(parts, "./control", parts / "control.tar.xz")
        self._compress(root, ".", parts / "data.tar.xz")
        package = build.download("linux-amd64.deb")
        package.unlink(missing_ok=True)
        # The format of deb(5). dpkg-deb reads xz's filter for machine code, but cannot be made to use it.
        run("ar", "rcD", package, "debian-binary", "control.tar.xz", "data.tar.xz", cwd=parts)
        return package

    def _archive(self) -> Path:
        archive, program = self.build.download("linux-amd64.tar.xz"), self.build.program
        self._compress(program.parent, program.name, archive)
        return archive

    def _compress(self, folder: Path, member: str, archive: Path) -> None:
        effort = "preset=0" if self.build.quick else "preset=5,dict=32MiB"
        run(
            *("tar", "--create", "--xz", "--format=gnu", "--sort=name", "--file", archive),
            *("--owner=root:0", "--group=root:0", "--mode=u=rwX,go=rX", "--directory", folder, member),
            variables={"XZ_OPT": f"--threads=0 --x86 --lzma2={effort}"},
        )


def _with_folder(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _glibc_needed(library: Path) -> int:
    """The minor version of the newest symbols that a library names."""
    return max(map(int, re.findall(rb"\0GLIBC_2\.(\d+)", library.read_bytes())), default=0)
