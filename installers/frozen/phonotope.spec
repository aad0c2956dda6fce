"""The one PyInstaller specification. Its argument is a folder for the icons.

It freezes Python and all that `workbench` imports. building/assembling.py then adds the program's own files.
"""

import sys
import sysconfig
from importlib.metadata import distributions
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

SOURCE = Path(SPECPATH).parents[1]
sys.path.insert(0, str(SOURCE))

from installers.frozen import contents, descriptions
from installers.frozen.icons import draw_icons

icons, libraries = Path(sys.argv[1]), Path(sysconfig.get_path("purelib"))
draw_icons(SOURCE / "resources" / "icon.svg", icons)

analysis = Analysis(
    [SOURCE / "installers" / "frozen" / f"{name}.py" for name in ("entry", "probe")],
    pathex=[SOURCE],
    hiddenimports=[
        *contents.modules_in(SOURCE / "workbench"),
        *(module for name in contents.LOADED_BY_NAME for module in contents.modules_in(libraries / name)),
        *contents.FIGURE_WRITERS,
        # Any of it may be needed by an edition's extras, and it is small.
        *contents.standard_library(),
    ],
    excludes=list(contents.UNUSED_MODULES),
    datas=[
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
