"""The log of unexpected errors and crashes. It holds only what `faults` lets through."""

import faulthandler
import os
import re
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from workbench.core.faults import describe_fault, installation, printed_places
from workbench.core.folders import log_folder

DEBUG_VARIABLE = "PHONOTOPE_DEBUG"
"""Set it to have tracebacks printed whole, with their messages."""

LARGEST_LOG_BYTES = 250_000

# Windows also reports exceptions that a library goes on to handle, with codes that start 0x8.
_CRASH = re.compile(r"^(?:Fatal Python error|Windows fatal exception): (?!code 0x8)([\w ]+)", re.MULTILINE)


def log_file() -> Path:
    return log_folder() / "phonotope.log"


def _crash_file() -> Path:
    return log_folder() / "running.tmp"


def log_fault(error: BaseException) -> str:
    """Returns the report that was logged. A fault that recurs is logged once."""
    report = f"{installation()}\n{describe_fault(error)}"
    _write_once(log_file(), report)
    return report


def start_log() -> None:
    """Log any crash since the last start, and be ready for the next."""
    with suppress(OSError), _crash_file().open("r+", encoding="utf-8", errors="replace") as file:
        when = os.fstat(file.fileno()).st_mtime
        _, *kinds_and_stacks = _CRASH.split(file.read(LARGEST_LOG_BYTES))
        file.truncate(0)  # Not deleted, since another window may have it open.
        crashes = zip(kinds_and_stacks[::2], kinds_and_stacks[1::2], strict=True)
        for crash in dict.fromkeys(_describe_crash(*each) for each in crashes):
            _write(log_file(), f"{installation()}\n{crash}", when)
    catch_crashes()


def catch_crashes() -> None:
    """Have a crash in native code leave its stack behind. A dying process cannot tidy it for the log."""
    with suppress(OSError):
        log_folder().mkdir(parents=True, exist_ok=True)
        faulthandler.enable(_crash_file().open("a"), all_threads=False)  # It keeps the file open.


def _describe_crash(kind: str, stack: str) -> str:
    return "\n".join([f"Crash: {kind}", *printed_places(stack)])


@lru_cache
def _write_once(log: Path, report: str) -> None:
    _write(log, report, time.time())


def _write(log: Path, report: str, when: float) -> None:
    """Several processes share the log, so none keeps it open. A full disk must not add a second fault."""
    with suppress(OSError):
        if log.stat().st_size > LARGEST_LOG_BYTES:
            log.replace(log.with_suffix(".old.log"))  # Windows refuses while the user is reading it.
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(when))}\n{report}\n\n")
