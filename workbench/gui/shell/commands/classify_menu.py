"""Training, applying and evaluating classifiers, and exporting features."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.gui.panels.wizard.page import Plan
from workbench.gui.panels.wizard.wizards import Wizard, applying_wizard, export_wizard, training_wizard
from workbench.gui.shell.commands.banks import banks_rows
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.inside import inside_rows
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.dialogs import ask_file_to_open
from workbench.gui.widgets.unsaved import after_saving
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.model_file import MODEL_SUFFIX, load_model

_BUILT_IN = "builtin:voicing"


def classify_menu(parts: Parts) -> Menu:
    window, workspace = parts.window, parts.workspace
    on_corpus = partial(Command, enabled=parts.has_corpus)

    def new_plan(model: Model | None = None) -> Plan:
        assert workspace.corpus
        return Plan(workspace, workspace.corpus, model=model, saved_model=model, play=parts.player.play)

    def start(wizard: Callable[[QWidget, Plan], Wizard]) -> None:
        after_saving(window, workspace.shelf, lambda: wizard(window, new_plan()).show())

    def with_model(name: str | Path, then: Callable[[Model], object]) -> None:
        def when_ready(model: Model) -> None:
            if not (features := model.predictor.features).attention:
                then(model)
                return
            from workbench.gui.panels.wizard.attention.fetching import Fetcher

            Fetcher(window, workspace, lambda _: then(model), workspace.notices.warn).fetch(features)

        workspace.disk.run(lambda: load_model(name), when_ready, workspace.notices.warn)

    def explore_heads() -> None:
        from workbench.gui.panels.wizard.attention.wizards import heads_wizard

        start(heads_wizard)

    def verify_speakers() -> None:
        from workbench.gui.panels.wizard.attention.wizards import verifying_wizard

        start(verifying_wizard)

    def with_saved_model(then: Callable[[Model], object]) -> None:
        if path := ask_file_to_open(
            window, "Choose a model", new_plan().corpus.folder, f"Phonotope models (*{MODEL_SUFFIX})"
        ):
            with_model(path, then)

    def apply(model: Model) -> None:
        applying_wizard(window, new_plan(model)).show()

    def evaluate(model: Model) -> None:
        from workbench.gui.panels.wizard.results.evaluation import evaluate_and_show

        after_saving(window, workspace.shelf, lambda: evaluate_and_show(window, new_plan(model)))

    return [
        on_corpus("Train a classifier…", lambda: start(training_wizard), icon="school-outline"),
        None,
        on_corpus("Apply the built-in voicing model…", lambda: with_model(_BUILT_IN, apply)),
        on_corpus("Apply a saved model…", lambda: with_saved_model(apply)),
        on_corpus("Evaluate the built-in voicing model", lambda: with_model(_BUILT_IN, evaluate)),
        on_corpus("Evaluate a saved model…", lambda: with_saved_model(evaluate)),
        None,
        on_corpus("Export features…", lambda: start(export_wizard)),
        None,
        on_corpus("Verify speakers…", verify_speakers),
        on_corpus("Explore attention heads…", explore_heads),
        *inside_rows(parts),
        *banks_rows(parts),
    ]
