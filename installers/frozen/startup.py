"""What a frozen process does before anything else."""

import os
import site
import sys
from pathlib import Path

from installers.frozen.bundle import use_bundle


def prepare() -> None:
    use_bundle(Path(sys.prefix))
    from installers.frozen.kernel_store import use_shipped_kernels
    from workbench.core.folders import cache_folder
    from workbench.launcher import limit_threads

    extras = str(Path(sys.prefix, "extras"))
    if sys.platform == "win32" and not extras.isascii():
        extras = _short_name(extras)
    sys.path.insert(0, extras)
    site.ENABLE_USER_SITE, site.USER_SITE = True, extras  # NVIDIA's finder looks only in site-packages.
    limit_threads()
    use_shipped_kernels()
    os.environ["MPLCONFIGDIR"] = str(cache_folder() / "matplotlib")
    if sys.platform == "linux":
        _keep_libraries_from_other_programs()
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # Windows gives a windowed program no streams.
            setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def _short_name(folder: str) -> str:
    """Windows' name for it in ASCII. NVRTC cannot read CuPy's headers below a home such as Zoë's."""
    import ctypes

    name = ctypes.create_unicode_buffer(32768)
    ctypes.windll.kernel32.GetShortPathNameW(folder, name, len(name))
    return name.value or folder


def _keep_libraries_from_other_programs() -> None:
    """A browser or file manager that the program opens must not load its Qt.

    This process has read the search path already, and the last variable makes each worker set its own.
    """
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
