"""The entry point. It joins the commands to the window, which do not know each other.

Every worker process imports this module, so it loads nothing until it runs.
"""

import multiprocessing
import os
from pathlib import Path


def main() -> None:
    multiprocessing.freeze_support()
    limit_threads()
    from workbench.cli.app import run
    from workbench.cli.windows import Windows
    from workbench.core.log import start_log

    start_log()
    run(Windows(_open_window, _check_window))


def limit_threads() -> None:
    """Call before NumPy loads. Heavy work runs in workers, so its threads would only slow the start."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _open_window(path: Path | None) -> None:
    from workbench.gui.shell.application import run_window

    run_window(path)


def _check_window(corpus: Path) -> str:
    from workbench.gui.shell.check import check_window

    return check_window(corpus)
