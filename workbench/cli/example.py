"""The command that shows the example."""

import typer

from workbench.cli import annotating, training
from workbench.cli.terminal import say
from workbench.cli.windows import has_display, windows_of
from workbench.core.folders import data_folder
from workbench.workflows.classifiers.model_file import MODEL_SUFFIX
from workbench.workflows.example import example_corpus


def example(context: typer.Context) -> None:
    """Open the example corpus or, with no display, train and annotate on it here."""
    corpus = example_corpus()
    if has_display():
        windows_of(context).open(corpus)
        return
    say("There is no display, so the example runs in the terminal: training a voicing classifier.")
    results = data_folder() / "Example results"
    model = results / f"voicing{MODEL_SUFFIX}"
    training.train(corpus, model, "voicing")
    annotating.annotate(model, corpus, results)
