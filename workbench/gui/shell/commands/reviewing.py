"""Reviewing a model's predictions."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.commands.vowels import VowelCommands
from workbench.gui.widgets.dialogs import ask_file_to_write
from workbench.gui.widgets.unsaved import after_saving
from workbench.workflows.writing.outputs import free_path

if TYPE_CHECKING:
    from workbench.gui.panels.review.panel import ReviewPanel


class ReviewCommands:
    def __init__(
        self, parts: Parts, first_steps: Callable[[], list[QAction]], show_results: Callable[[Path], object]
    ) -> None:
        self._parts, self._workspace = parts, parts.workspace
        self._first_steps, self._show_results = first_steps, show_results
        self._after_saving = partial(after_saving, parts.window, parts.workspace.shelf)
        self._panel = parts.docks.late_panels["Review"] = cache(self._make_panel)
        self.vowels = VowelCommands(parts, self._review)

    @property
    def rows(self) -> Menu:
        shelf, has_corpus = self._workspace.shelf, self._parts.has_corpus
        return [
            Command(
                "Undo applying the model",
                self._undo,
                enabled=lambda: any(application.textgrids for application in shelf.applications),
            ),
            None,
            Command("Review the predictions", self._review, "Ctrl+Shift+R", has_corpus),
            Command(
                "Retrain with the corrections…",
                self._retrain,
                enabled=lambda: self._panel.cache_info().currsize and self._panel().reviewer.tasks,
            ),
            Command("Export the predictions and decisions…", self._export, enabled=has_corpus),
        ]

    def _make_panel(self) -> "ReviewPanel":
        from workbench.gui.panels.review.panel import USEFUL_WIDTH, ReviewPanel

        panel = ReviewPanel(self._workspace, self._parts.player)
        self._parts.docks.add_beside("Review", panel, USEFUL_WIDTH)
        panel.offer(self._first_steps())
        panel.retraining_asked.connect(self._retrain)
        return panel

    def _review(self, task: str = "") -> None:
        panel, docks = self._panel(), self._parts.docks
        panel.reviewer.task = task or panel.reviewer.task
        docks.clear_below()  # Judging a token takes the timeline's whole height.
        docks.reveal(panel)
        panel.activateWindow()
        panel.setFocus()
        if not panel.reviewer.is_reading:
            panel.reviewer.read()

    def _retrain(self) -> None:
        from workbench.workflows.classifiers.model_file import MODEL_SUFFIX
        from workbench.workflows.vowels.suggesting import MODEL

        reviewer = self._panel().reviewer
        run = reviewer.run

        def start(path: Path) -> None:
            job = reviewer.start_retraining(run, path)
            job.follow_up = "Results and report…", partial(self._show_results, path)

        if run.model == MODEL:
            self.vowels.show()
        elif path := self._ask(
            "Save the retrained model", f"{run.task.name} retrained", MODEL_SUFFIX, "Phonotope models"
        ):
            self._after_saving(partial(start, path))

    def _export(self) -> None:
        from workbench.workspace.classifying.reviewing import start_exporting_decisions

        if path := self._ask("Export the predictions and decisions", "predictions", ".csv", "Tables"):
            self._after_saving(partial(start_exporting_decisions, self._workspace, path))

    def _ask(self, title: str, stem: str, suffix: str, kind: str) -> Path | None:
        assert self._workspace.corpus
        suggestion = free_path(self._workspace.corpus.folder, stem, suffix)
        return ask_file_to_write(self._parts.window, title, suggestion, kind)

    def _undo(self) -> None:
        from workbench.workspace.classifying.applying import start_undoing

        self._after_saving(partial(start_undoing, self._workspace))
