"""The ways into the wizards, and to a model's evaluation."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.core.tokens import Span
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.panels.wizard.wizards import Wizard, applying_wizard, export_wizard, training_wizard
from workbench.gui.widgets.dialogs import ask_file_to_open
from workbench.gui.widgets.unsaved import after_saving
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.model_file import MODEL_SUFFIX, load_model
from workbench.workspace.workspace import Workspace


class Starter:
    def __init__(self, window: QWidget, workspace: Workspace, play: Callable[[Span], object]) -> None:
        self._window, self._workspace, self._play = window, workspace, play

    def train(self) -> None:
        self._start(training_wizard)

    def export_features(self) -> None:
        self._start(export_wizard, self._workspace.last_task)

    def explore_heads(self) -> None:
        from workbench.gui.panels.wizard.attention.wizards import heads_wizard

        self._start(heads_wizard, self._workspace.last_task)

    def verify_speakers(self) -> None:
        from workbench.gui.panels.wizard.attention.wizards import verifying_wizard

        self._start(verifying_wizard)

    def apply(self, name: str | None = None) -> None:
        """Without a name, the user chooses a saved model."""
        self._with_model(name, lambda model: applying_wizard(self._window, self._plan(model)).show())

    def evaluate(self, name: str | None = None) -> None:
        """Without a name, the user chooses a saved model."""
        from workbench.gui.panels.wizard.results.evaluation import evaluate_and_show

        def start(model: Model) -> None:
            self._after_saving(lambda: evaluate_and_show(self._window, self._plan(model)))

        self._with_model(name, start)

    def show_results(self, path: Path | None = None) -> None:
        """Without a path, the user chooses a saved model."""
        from workbench.gui.panels.wizard.results.evaluation import show_results

        self._load(path, lambda model: show_results(self._window, self._plan(model)))

    def _plan(self, model: Model | None = None) -> Plan:
        assert self._workspace.corpus
        return Plan(self._workspace, self._workspace.corpus, model=model, saved_model=model, play=self._play)

    def _after_saving(self, then: Callable[[], object]) -> None:
        after_saving(self._window, self._workspace.shelf, then)

    def _start(self, wizard: Callable[[QWidget, Plan], Wizard], task: Task | None = None) -> None:
        plan = self._plan()
        plan.task = task or plan.task
        self._after_saving(lambda: wizard(self._window, plan).show())

    def _with_model(self, name: str | None, then: Callable[[Model], object]) -> None:
        """Once its speech model is at hand too, if it needs one."""
        workspace, warn = self._workspace, self._workspace.notices.warn

        def when_loaded(model: Model) -> None:
            from workbench.gui.panels.wizard.attention.fetching import Fetcher

            if (features := model.predictor.features).attention:
                Fetcher(self._window, workspace, lambda _: then(model), warn).fetch(features)
            else:
                then(model)

        self._load(name, when_loaded)

    def _load(self, name: str | Path | None, then: Callable[[Model], object]) -> None:
        if source := name or self._ask_for_model():
            self._workspace.disk.run(lambda: load_model(source), then, self._workspace.notices.warn)

    def _ask_for_model(self) -> Path | None:
        folder = self._plan().corpus.folder
        return ask_file_to_open(self._window, "Choose a model", folder, f"Phonotope models (*{MODEL_SUFFIX})")
