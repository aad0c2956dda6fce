"""Calls that go wrong. Workers import this module by name."""

import ctypes
import os
import signal
import time
from pathlib import Path

import psutil

PATIENCE_S = 60
"""Only a failing test waits this long."""


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def hang():
    time.sleep(10 * PATIENCE_S)


def hang_with_the_gil():
    """As Praat does: no other thread of the process runs, and no Python signal handler."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    ctypes.PyDLL(None).sleep(10 * PATIENCE_S)


def freeze():
    os.kill(os.getpid(), signal.SIGSTOP)


def exhaust_memory():
    bytearray(2**60)


def throw(error):
    raise error


def announce_then(note: Path, action):
    """Leave the worker's process number in a file, then act."""
    draft = note.with_suffix(".draft")
    draft.write_text(str(os.getpid()))
    draft.replace(note)
    return action()


def once(note: Path, action):
    if not note.exists():
        announce_then(note, action)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def announced(note: Path):
    wait_until(note.exists)
    return psutil.Process(int(note.read_text()))


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
