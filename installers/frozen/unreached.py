"""Names the program's kernels that are not in a processor's folder, and so would keep a user waiting."""

import sys
from pathlib import Path

from installers.frozen.recompile import loaded_kernels, signatures
from installers.proof.importing import import_everything


def main(rehearsed: Path) -> None:
    import_everything()
    for kernel in loaded_kernels():
        function = kernel.py_func
        is_ours = function.__module__.startswith("workbench.")
        is_called_from_python = not kernel.targetoptions.get("no_cpython_wrapper")
        if is_ours and is_called_from_python and not signatures(kernel, rehearsed):
            print(f"Warning: proof/exercise.py never reaches {function.__module__}.{function.__name__}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
