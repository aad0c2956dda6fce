"""The one PyInstaller specification. Its arguments are the edition and a folder for the icons."""

import shutil
import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

SOURCE = Path(SPECPATH).parents[1]
sys.path.insert(0, str(SOURCE))

from installers.editions import EDITIONS
from installers.frozen import contents, descriptions
from installers.frozen.icons import draw_icons
from installers.frozen.licences import third_party_licences

edition, icons, scratch = EDITIONS[sys.argv[1]], Path(sys.argv[2]), Path(workpath)
libraries = Path(sysconfig.get_path("purelib"))
packages = [SOURCE / "workbench", *(libraries / name for name in edition.whole)]

draw_icons(SOURCE / "resources" / "icon.svg", icons)
(scratch / "commit").write_text(SOURCE.name)
(scratch / "Third-party licences.txt").write_text(third_party_licences(SOURCE), "utf-8")
shutil.copy(SOURCE / "LICENSE", scratch / "Licence.txt")
notices = [scratch / "Licence.txt", scratch / "Third-party licences.txt"]

analysis = Analysis(
    [SOURCE / "installers" / "frozen" / f"{name}.py" for name in ("entry", "probe")],
    pathex=[SOURCE],
    hiddenimports=[
        *(module for package in packages for module in contents.modules_in(package)),
        *(module for name in contents.LOADED_BY_NAME for module in contents.modules_in(libraries / name)),
        *contents.FIGURE_WRITERS,
        # What a compiled extension imports cannot be seen, and the standard library is small.
        *(name for name in sys.stdlib_module_names if not name.startswith("_")),
    ],
    excludes=list(contents.UNUSED_MODULES),
    datas=[
        (SOURCE / "resources", "workbench/resources"),
        (SOURCE / "docs", "workbench/docs"),
        *((file, "workbench/resources") for file in (scratch / "commit", *notices)),
        *(file for package in packages for file in contents.other_files_in(package)),
        *collect_data_files("pocketsphinx", subdir="model"),
        *(folder for distribution in distributions() for folder in copy_metadata(distribution.name)),
    ],
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    # Loose modules compress to half the size of an archive, and all the executables share them.
    noarchive=True,
)
files = contents.trimmed(analysis.binaries + analysis.datas)

# The first would list the fonts anew at every start. The second loads Qt into every command and worker to
# say where its plugins are, which qt.conf does below.
unwanted_hooks = {"pyi_rth_mplconfig"} | (set() if sys.platform == "darwin" else {"pyi_rth_pyside6"})


def executable(name, script, *, console):
    left_out = unwanted_hooks | {"entry", "probe"} - {script}
    return EXE(
        PYZ(analysis.pure),
        [entry for entry in analysis.scripts if entry[0] not in left_out],
        [("X utf8", None, "OPTION")],
        name=name,
        console=console,
        exclude_binaries=True,
        upx=False,
        icon=icons / "phonotope.ico" if sys.platform == "win32" else None,
        version=descriptions.for_windows() if sys.platform == "win32" else None,
    )


# Only on Windows does a program have to choose between having a terminal and having none.
programs = [executable("phonotope", "entry", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(executable("phonotope-window", "entry", console=False))
folder = Path(COLLECT(*programs, executable("probe", "probe", console=True), files, name="phonotope").name)

if sys.platform == "linux":
    contents.strip_symbols(folder)
if sys.platform == "darwin":
    BUNDLE(
        *programs,
        files,
        name="Phonotope.app",
        icon=str(icons / "phonotope.icns"),
        bundle_identifier="org.phonotope.Phonotope",
        info_plist=descriptions.for_macos(),
    )
else:
    qt_folder = "PySide6" if sys.platform == "win32" else "PySide6/Qt"
    (folder / "qt.conf").write_text(f"[Paths]\nPrefix = _internal/{qt_folder}\n")
    for notice in notices:
        shutil.copy(notice, folder)
