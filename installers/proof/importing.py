"""Loading all that the program ever imports."""

import ast
import os
from pathlib import Path

from installers.frozen.contents import import_statements, modules_in

_OPTIONAL = {
    "cupy",
    "distributed",
    "fcntl",
    "huggingface_hub",
    "safetensors",
    "torch",
    "tqdm",
    "transformers",
}
"""What an edition or a system may lack."""


def import_everything() -> None:
    """Import every module, and carry out every import statement, including those inside functions."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # As the program does before it loads ONNX Runtime.
    package = Path(os.environ["PHONOTOPE_SOURCE"], "workbench")
    modules = (f"import {module}" for module in modules_in(package))
    for statement in sorted({*modules, *map(ast.unparse, import_statements(package))}):
        try:
            exec(statement, {})
        except ModuleNotFoundError as error:
            if error.name not in _OPTIONAL:
                raise
