"""Reviewing a model's predictions."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from workbench.gui.shell.commands.actions import Actions
from workbench.gui.shell.commands.classify_menu import APPLY_BUILT_IN, TRAIN
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.commands.vowels import VowelCommands
from workbench.gui.widgets.dialogs import ask_file_to_write
from workbench.gui.widgets.unsaved import after_saving

if TYPE_CHECKING:
    from workbench.gui.panels.review.panel import ReviewPanel


def reviewing_rows(parts: Parts, actions: Callable[[], Actions]) -> Menu:
    window, workspace = parts.window, parts.workspace

    @cache
    def panel() -> "ReviewPanel":
        from workbench.gui.panels.review.panel import USEFUL_WIDTH, ReviewPanel

        parts.docks.add_beside("Review", made := ReviewPanel(workspace, parts.player), USEFUL_WIDTH)
        made.offer([actions()[TRAIN], actions()[APPLY_BUILT_IN]])
        made.retraining_asked.connect(retrain)
        return made

    def review(task: str = "") -> None:
        panel().reviewer.task = task or panel().reviewer.task
        parts.docks.clear_below()  # Judging a token takes the timeline's whole height.
        parts.docks.reveal(panel())
        panel().activateWindow()
        panel().setFocus()
        if not panel().reviewer.is_reading:
            panel().reviewer.read()

    parts.docks.late_panels["Review"] = panel
    vowels = VowelCommands(parts, review)

    def retrain() -> None:
        from workbench.workflows.classifiers.model_file import MODEL_SUFFIX
        from workbench.workflows.vowels.suggesting import MODEL
        from workbench.workflows.writing.outputs import free_path

        assert workspace.corpus
        reviewer = panel().reviewer
        run = reviewer.run
        if run.model == MODEL:
            vowels.show()
            return
        suggestion = free_path(workspace.corpus.folder, f"{run.task.name} retrained", MODEL_SUFFIX)
        if path := ask_file_to_write(window, "Save the retrained model", suggestion, "Phonotope models"):
            after_saving(window, workspace.shelf, lambda: reviewer.start_retraining(run, path))

    def undo() -> None:
        from workbench.workspace.classifying.applying import start_undoing

        after_saving(window, workspace.shelf, lambda: start_undoing(workspace))

    return [
        *vowels.rows,
        None,
        Command("Review the predictions", review, "Ctrl+Shift+R", parts.has_corpus),
        Command(
            "Retrain with the corrections…",
            retrain,
            enabled=lambda: panel.cache_info().currsize and panel().reviewer.tasks,
        ),
        Command(
            "Undo applying the model",
            undo,
            enabled=lambda: any(application.textgrids for application in workspace.shelf.applications),
        ),
    ]
