"""Compiles, for the processor that NUMBA_CPU_NAME names, all that a folder holds for another."""

import gc
import importlib
import os
import pickle
import sys
from pathlib import Path
from typing import Any

from numba.core.dispatcher import Dispatcher

from installers.frozen.processors import FOLDER_VARIABLE


def loaded_kernels() -> list[Dispatcher]:
    return [thing for thing in gc.get_objects() if issubclass(type(thing), Dispatcher)]


def signatures(kernel: Dispatcher, folder: Path) -> list[Any]:
    """The argument types for which one processor's folder holds a kernel."""
    function = kernel.py_func
    name = f"*.{function.__qualname__}-{function.__code__.co_firstlineno}.*.nbi"
    found = []
    for index in (folder / function.__module__).glob(name):
        with index.open("rb") as file:
            _numba_version, (_stamp, entries) = pickle.load(file), pickle.load(file)
        found += [signature for signature, *_ in entries]
    return found


def main(rehearsed: Path) -> None:
    for module in rehearsed.iterdir():
        importlib.import_module(module.name)  # Functions that declare their types compile here.
    for kernel in loaded_kernels():
        for signature in signatures(kernel, rehearsed):
            kernel.compile(signature)
    compiled = Path(os.environ[FOLDER_VARIABLE], os.environ["NUMBA_CPU_NAME"])
    files = (file.relative_to(rehearsed) for file in rehearsed.rglob("*.nb?"))
    if missing := [str(file) for file in files if not (compiled / file).exists()]:
        sys.exit(f"Not compiled for {compiled.name}: {', '.join(missing)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
