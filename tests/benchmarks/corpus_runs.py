"""Running the command as a user does, in a scratch folder, and measuring it. For Linux."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from workbench.core.folders import HOME_VARIABLE

LIBRISPEECH = Path(__file__).parents[3] / "shared" / "data" / "librispeech"


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    """Of the largest process, whether that is the command or a worker."""
    output: bytes


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        os.environ[HOME_VARIABLE] = str(scratch / "home")
        # An installation has its bytecode, whatever this shell says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    def forget_features(self) -> None:
        for file in self.scratch.glob("home/cache/features.sqlite*"):
            file.unlink()

    def fresh(self, name: str) -> Path:
        """A path for an output, with nothing there to be compared or kept."""
        shutil.rmtree(self.scratch / name, ignore_errors=True)
        return self.scratch / name / name

    def run(self, *arguments: object) -> Run:
        command = [sys.executable, "-m", "workbench", *map(str, arguments)]
        output, messages = self.scratch / "stdout", self.scratch / "stderr"
        with output.open("wb") as out, messages.open("wb") as err:
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=out, stderr=err) as process:
                _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        if status:
            sys.exit(f"{' '.join(command)} failed:\n{messages.read_text()}")
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output.read_bytes())


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")
