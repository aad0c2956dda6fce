"""What a command says of an error that nobody foresaw."""

import os

from workbench.core.log import DEBUG_VARIABLE, log_fault, log_file


def explain_fault(error: Exception) -> str:
    log_fault(error)
    if os.environ.get(DEBUG_VARIABLE):
        raise error
    return (
        f"Phonotope met a fault of its own ({type(error).__name__}).\n"
        f"A report that you can pass on, with nothing from your files, is at the end of {log_file()}"
    )
