"""What goes into the frozen program that PyInstaller would miss, and what stays out that it would take."""

import ast
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the program, its source, and its kind."""

LOADED_BY_NAME = ("sklearn",)
"""Packages whose modules the program names only in strings."""

FIGURE_WRITERS = (
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "matplotlib.backends.backend_svg",
)

UNUSED_MODULES = (
    "tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "test", "lib2to3", "ensurepip", "pydoc_data",
    "readline", "curses", "_curses", "_curses_panel", "dbm", "_dbm", "_gdbm", "nis", "crypt", "_crypt",
    "antigravity", "this", "distutils", "setuptools", "pkg_resources", "PyInstaller",
    "numba.tests", "numba.testing", "numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool",
    "PIL._avif", "PIL._webp", "PIL._imagingtk", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtDBus",
    "PySide6.QtConcurrent", "PySide6.QtDataVisualization", "PySide6.QtMultimediaWidgets",
)  # fmt: skip

_UNUSED_FILES = (
    "pocketsphinx/*.lm.bin",  # These are for recognising speech, not for aligning it.
    "pocketsphinx/*.dict",  # The aligner reads the one in `resources`, which has stress.
    "onnxruntime/capi/libonnxruntime.*",  # The C interface. Python's extension has its own copy of the code.
    "onnxruntime/capi/onnxruntime.dll",
    "matplotlib/mpl-data/sample_data/*",
    "sklearn/datasets/data/*",
    "sklearn/datasets/images/*",
    "nvidia/*.alt.*",
    "nvidia/*.a",
    "nvidia/*.lib",
    "PySide6/*translations/*",
    "PySide6/opengl32sw.dll",
    *(
        f"PySide6/*plugins/{kind}/*"
        for kind in ("egldeviceintegrations", "generic", "networkinformation", "tls")
    ),
    *(f"PySide6/*plugins/*q{name}*" for name in ("eglfs", "linuxfb", "minimal", "vkkhr", "vnc", "direct2d")),
    *(f"PySide6/*plugins/imageformats/*q{name}.*" for name in ("pdf", "tga", "tiff", "wbmp", "webp")),
    # Qt's FFmpeg serves QMediaPlayer and video. QAudioSink and QAudioSource go straight to the system.
    "PySide6/*plugins/multimedia/*ffmpeg*",
    *(f"PySide6/*{name}[.-]*" for name in ("avcodec", "avformat", "avutil", "swresample", "swscale")),
    *(f"PySide6/*Qt{version}{name}*" for version in ("6", "") for name in ("FFmpeg", "Quick", "Qml", "Pdf")),
    "*VirtualKeyboard*",
    "*virtualkeyboard*",
    "*Qt6EglFS*",
    "*Qt6EglFs*",
    "api-ms-win-*",  # Windows 10 always uses its own.
    "ucrtbase.dll",
)

_CARRIED_SYSTEM_LIBRARIES = (
    "libpython", "libbz2", "libffi",
    "libxcb-cursor", "libxcb-icccm", "libxcb-image", "libxcb-keysyms", "libxcb-render-util", "libxcb-util",
)  # fmt: skip
"""Those that a Linux desktop may lack. The others must be its own, to match its drivers and themes."""

_NOT_FOR_IMPORT = frozenset({"__main__", "test", "tests", "conftest", "_build_utils"})


def modules_in(package: Path) -> Iterator[str]:
    """Name every module of a package without importing it."""
    for file in package.rglob("*"):
        if file.name.endswith((".py", *EXTENSION_SUFFIXES)):
            parts = *file.parent.relative_to(package.parent).parts, file.name.partition(".")[0]
            if all(part.isidentifier() for part in parts) and _NOT_FOR_IMPORT.isdisjoint(parts):
                yield ".".join(parts).removesuffix(".__init__")


def standard_library() -> Iterator[str]:
    for name in sorted(sys.stdlib_module_names.difference(UNUSED_MODULES)):
        if not name.startswith("_"):
            yield name
            yield from modules_in(Path(sysconfig.get_path("stdlib"), name))


def import_statements(package: Path) -> Iterator[ast.Import | ast.ImportFrom]:
    """Those inside functions too."""
    for file in package.rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_bytes()))
        yield from (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))


def is_unused(place: Path) -> bool:
    return any(fnmatchcase(place.as_posix(), pattern) for pattern in _UNUSED_FILES)


def trimmed(entries: list[Entry]) -> list[Entry]:
    at_top = {place.lower() for place, _, _ in entries}

    def is_used(place: str, source: str, kind: str) -> bool:
        # A link goes with the file that it points to.
        path = Path(source if kind == "SYMLINK" else place)
        name = path.name.lower()
        if name.startswith(("msvcp140", "vcruntime140")) and name in at_top:
            return place.lower() == name  # Qt's older copy would crash libraries built for a later one.
        if _is_system_library(source, kind):
            return name.startswith(_CARRIED_SYSTEM_LIBRARIES)
        return not is_unused(path)

    return [entry for entry in entries if is_used(*entry)]


def strip_symbols(program: Path) -> None:
    """Remove what only a debugger reads from Linux libraries."""
    for library in program.rglob("*.so*"):
        if library.is_symlink() or library.parent.suffix == ".libs":
            continue
        # strip can break a library whose wheel has had it rewritten to link with a `.libs` folder.
        if b".debug_info" in (content := library.read_bytes()) and b".libs" not in content:
            subprocess.run(["strip", "--strip-unneeded", library], check=True)


def _is_system_library(source: str, kind: str) -> bool:
    return sys.platform == "linux" and kind == "BINARY" and source.startswith(("/lib", "/usr/lib"))
