"""The command that checks the installation."""

import os
import tempfile
import time
from pathlib import Path

import typer

from workbench.cli.windows import windows_of
from workbench.core.errors import PhonotopeError
from workbench.core.folders import HOME_VARIABLE
from workbench.workflows.example import example_corpus
from workbench.workflows.selftest import installation_checks


def selftest(context: typer.Context) -> None:
    """Check the installation: example corpus, workers, training and window."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ[HOME_VARIABLE] = home  # The user's own settings and cache stay out of it.
        corpus = example_corpus()
        with installation_checks(corpus, Path(home)) as checks:
            for name, check in (checks | {"Window": lambda: windows_of(context).check(corpus)}).items():
                started = time.perf_counter()
                try:
                    finding = check()
                except Exception as error:
                    raise PhonotopeError(f"The check '{name}' failed: {error}") from error
                print(f"ok  {name}: {finding} ({time.perf_counter() - started:.1f} s)", flush=True)
    print("All checks passed.")
