"""A display of the proof's own, and a user's hands on it."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from installers.building.workshop import Word, output
from installers.proof.machine import require

PACKAGES = ("xvfb", "openbox", "xdotool", "imagemagick")

_PATIENCE_S = 120
_SETTLING_S = 2


@contextmanager
def _running(command: Sequence[Word], **options: object) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def private_display() -> Iterator[str]:
    server = "Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"
    with _running(server, stderr=subprocess.DEVNULL) as process:
        display = f":{int(process.stdout.readline())}"
        with _running(("env", f"DISPLAY={display}", "openbox"), stderr=subprocess.DEVNULL):
            yield display


def photograph(command: Sequence[Word], display: str, title: str, picture: Path, wait_s: float) -> None:
    """Open the window, select a phone by the keyboard, take a picture, and close the window."""

    def on_display(*words: Word) -> str:
        return output("timeout", str(_PATIENCE_S), *words, variables={"DISPLAY": display})

    with _running(command, stderr=subprocess.PIPE, cwd="/") as program:
        window = on_display("xdotool", "search", "--sync", "--onlyvisible", "--name", title).split()[0]
        on_display("xdotool", "windowactivate", "--sync", window)
        time.sleep(_SETTLING_S)
        on_display("xdotool", "key", "--delay", "150", *["alt+Right"] * 4)
        time.sleep(_SETTLING_S + wait_s)
        on_display("import", "-window", "root", picture)
        on_display("xdotool", "key", "ctrl+q")
        complaints = program.communicate(timeout=_PATIENCE_S)[1].decode(errors="replace")
        require(program.returncode == 0 and "Traceback" not in complaints, f"the window said:\n{complaints}")
