"""The commands that open the window, describe a file or check the installation."""

import os
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import annotating, corpus_commands, options
from workbench.cli.terminal import print_json, print_table, printable, say
from workbench.cli.windows import Windows, has_display
from workbench.core.errors import PhonotopeError, naming
from workbench.core.folders import HOME_VARIABLE, data_folder
from workbench.core.wording import counted
from workbench.workflows.example import example_corpus
from workbench.workflows.inspecting import describe_file
from workbench.workflows.model_file import MODEL_SUFFIX
from workbench.workflows.selftest import installation_checks


def open_window(
    context: typer.Context,
    path: Annotated[Path | None, typer.Argument(help="A recording or a corpus folder.")] = None,
) -> None:
    """Open the window. The word 'open' may be left out."""
    if path:
        with naming(path, "opened"):
            path.stat()
    if not has_display():
        raise PhonotopeError(
            "There is no display to open a window on. 'phonotope --help' lists the commands."
        )
    _windows(context).open(path)


def example(context: typer.Context) -> None:
    """Open the example corpus or, with no display, train and annotate on it here."""
    corpus = example_corpus()
    if has_display():
        _windows(context).open(corpus)
        return
    say("There is no display, so the example runs in the terminal: training a voicing classifier.")
    results = data_folder() / "Example results"
    model = results / f"voicing{MODEL_SUFFIX}"
    corpus_commands.train(corpus, model, "voicing")
    annotating.annotate(model, corpus, results)


def inspect(
    file: Annotated[Path, typer.Argument(help="A recording or an annotation.")],
    as_json: options.AsJson = False,
) -> None:
    """Describe a sound or annotation file."""
    facts = describe_file(file)
    if as_json:
        print_json(facts)
        return
    if "tiers" in facts:
        print(f"From {facts['start']:g} to {facts['end']:g} s, {counted(len(facts['tiers']), 'tier')}")
        rows = [
            [
                tier["name"],
                tier["kind"],
                str(len(tier["items"])),
                str(sum(bool(i.label) for i in tier["items"])),
            ]
            for tier in facts["tiers"]
        ]
        print_table([["Tier", "Kind", "Items", "Labelled"], *rows])
        if "not_shown" in facts:
            print(printable(f"It also holds: {'; '.join(facts['not_shown'])}."))
    else:
        print(
            f"{facts['duration_s']:.3f} s, {facts['sample_rate']} Hz, {counted(facts['channels'], 'channel')}"
        )
    for cause in facts["problems"]:
        say(f"Warning: {file}: {cause}")


def selftest(context: typer.Context) -> None:
    """Check the installation: example corpus, workers, training and window."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ[HOME_VARIABLE] = home  # The user's own settings and cache stay out of it.
        corpus = example_corpus()
        with installation_checks(corpus, Path(home)) as checks:
            for name, check in (checks | {"Window": lambda: _windows(context).check(corpus)}).items():
                started = time.perf_counter()
                try:
                    finding = check()
                except Exception as error:
                    raise PhonotopeError(f"The check '{name}' failed: {error}") from error
                print(f"ok  {name}: {finding} ({time.perf_counter() - started:.1f} s)", flush=True)
    print("All checks passed.")


def _windows(context: typer.Context) -> Windows:
    return context.obj
