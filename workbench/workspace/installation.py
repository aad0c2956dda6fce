"""Checking the installation from the window."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from workbench.core.errors import PhonotopeError
from workbench.core.faults import installation
from workbench.core.progress import Progress
from workbench.jobs.workers import POLL_S
from workbench.workspace.jobs import Job, Jobs

_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def start_checking(jobs: Jobs, show: Callable[[list[str]], object]) -> Job:
    """`show` gets what was found, whether the checks passed or not."""

    def conclude(result: tuple[bool, list[str]]) -> None:
        passed, lines = result
        show([installation(), "", *lines])
        if not passed:
            raise PhonotopeError(lines[-1].removeprefix("Error: "))

    return jobs.start(
        "Check my installation",
        lambda _, progress: run_selftest(progress),
        lambda _: "All checks passed.",
        conclude,
    )


def run_selftest(progress: Progress) -> tuple[bool, list[str]]:
    """In a process of its own, as the selftest opens a window and a broken library may crash it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        output = Path(scratch, "output")
        with output.open("wb") as file:
            process = subprocess.Popen(
                [*own_command(), "selftest"],
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                # Its own scratch files go too, even if it is killed.
                env=os.environ | {"TMPDIR": scratch, "PYTHONIOENCODING": "utf-8"},
                creationflags=_NO_CONSOLE,
            )
        try:
            while process.poll() is None:
                progress.begin(f"Checks passed: {sum(line.startswith('ok') for line in _lines(output))}", 0)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(4 * POLL_S)
        finally:
            process.kill()  # Its workers end with it.
            process.wait()
        lines = _lines(output)
    if process.returncode not in (0, 1) or not lines:
        lines.append(f"The check stopped short, with status {process.returncode}.")
    return process.returncode == 0, lines


def own_command() -> list[str]:
    # -P keeps a folder named "workbench" in the working directory from being imported.
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "workbench"]


def _lines(output: Path) -> list[str]:
    return output.read_text("utf-8", "replace").strip().splitlines()
