"""What the commands need of the window, without importing it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import typer


class Windows(NamedTuple):
    open: Callable[[Path | None], None]
    check: Callable[[Path], str]
    """Drives a hidden window on a corpus and says what it saw."""


def has_display() -> bool:
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, variables))


def windows_of(context: typer.Context) -> Windows:
    return context.obj
