"""Where the model, its predictions or a table of features go."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QRadioButton

from workbench.core.errors import FileError, PhonotopeError
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.dialogs import ask_file_to_write, ask_folder
from workbench.gui.widgets.path_field import PathField
from workbench.gui.widgets.unsaved import submit_after_saving
from workbench.workflows.classifiers.annotating import redirected
from workbench.workflows.classifiers.model_file import MODEL_SUFFIX, save_model
from workbench.workflows.writing.outputs import check_output
from workbench.workspace.classifying.applying import start_annotating, start_annotating_recording
from workbench.workspace.classifying.evaluating import start_exporting


class _FilePage(Page):
    def __init__(self, plan: Plan, title: str, guidance: str, kind: str, suffix: str) -> None:
        super().__init__(plan, title, guidance)
        self._suffix = suffix
        self._replaceable: set[Path] = set()
        self.target = PathField("File", plan.corpus.folder, lambda start: self._browse(title, start, kind))
        self.column.addWidget(self.target)
        self.column.addStretch()

    def initializePage(self) -> None:
        self.target.suggest(self.plan.free_path(self._suffix))

    def _browse(self, title: str, start: Path, kind: str) -> Path | None:
        if chosen := ask_file_to_write(self, title, start.with_suffix(self._suffix), kind):
            self._replaceable.add(chosen)  # The dialog has asked.
        return chosen

    def checked_path(self) -> Path:
        path = self.target.path
        path = path if path.suffix or path.is_dir() else path.with_suffix(self._suffix)
        check_output(path)
        is_known, self._replaceable = path in self._replaceable, self._replaceable | {path}
        if path.exists() and not is_known:
            raise FileError(path, "exists already. Choose another name, or go on to replace it.")
        return path


class SavePage(_FilePage):
    def __init__(self, plan: Plan) -> None:
        guidance = "The Classify menu can apply a saved model to any other corpus."
        super().__init__(plan, "Save the model", guidance, "Phonotope models", MODEL_SUFFIX)
        self._is_saving = self._is_saved = False

    def isComplete(self) -> bool:
        return not self._is_saving

    def validatePage(self) -> bool:
        """Next only starts the saving, and the page moves on by itself when the file is written."""
        if not (self._is_saved or self._is_saving):
            super().validatePage()
        return self._is_saved

    def confirm(self) -> None:
        model, path = self.plan.model, self.checked_path()
        assert model

        def move_on(_: object) -> None:
            self.plan.saved_model = model
            self.plan.workspace.notices.tell(f"Saved the model as {path}")
            self._set_saving(False)
            if self.wizard().currentPage() is self:
                self._is_saved = True
                self.wizard().next()
                self._is_saved = False

        def stay(error: PhonotopeError) -> None:
            self._set_saving(False)
            self.complain(error)

        self._set_saving(True)
        self.on_disk(lambda: save_model(model, path), move_on, stay)

    def _set_saving(self, is_saving: bool) -> None:
        self._is_saving = is_saving
        self.completeChanged.emit()


class TablePage(_FilePage):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan,
            "Save the table",
            "It has one row for each token, and opens in R or Excel.",
            "Tables",
            ".csv",
        )

    def confirm(self) -> None:
        plan = self.plan
        start_exporting(plan.workspace.jobs, plan.corpus.path, plan.task, plan.features, self.checked_path())


class ApplyPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan, "Apply the model", "Its predictions become a new tier. No other tier is changed."
        )
        self.in_place = QRadioButton(
            "Add the tier to the TextGrids of this &corpus (their earlier versions are kept)"
        )
        self.only_open = QRadioButton("Add it to the open &recording only (Ctrl+Z takes it back)")
        self.elsewhere = QRadioButton("Write copies of the TextGrids, with the new tier, to another &folder:")
        self.folder = PathField(
            "Folder",
            plan.corpus.folder.parent,
            lambda start: ask_folder(self, "Folder for the copies", start),
        )
        self.every_interval = QCheckBox(
            "Predict for &every labelled interval, not only for those of the task"
        )
        self.whole_recordings = QCheckBox("Take each &whole recording as one token, as for a folder of clips")
        self.whole_recordings.toggled.connect(self.every_interval.setDisabled)
        self.folder.setEnabled(False)
        self.elsewhere.toggled.connect(self.folder.setEnabled)
        self.in_place.setChecked(True)
        self.folder.suggest(plan.corpus.folder.parent / f"{plan.corpus.folder.name} predicted")
        for widget in (self.in_place, self.only_open, self.elsewhere, self.folder):
            self.column.addWidget(widget)
        self.column.addSpacing(16)
        self.column.addWidget(self.every_interval)
        self.column.addWidget(self.whole_recordings)
        self.column.addStretch()

    def initializePage(self) -> None:
        assert self.plan.model
        self.whole_recordings.setVisible(not self.plan.model.task.table)

    def confirm(self) -> None:
        workspace, model = self.plan.workspace, self.plan.model
        assert model
        model = redirected(model, None, None, None, whole_recordings=self.whole_recordings.isChecked())
        every_interval = self.every_interval.isChecked() and self.every_interval.isEnabled()
        if self.only_open.isChecked():
            start_annotating_recording(workspace, model, every_interval)
            return
        folder, corpus = self.folder.path if self.elsewhere.isChecked() else None, self.plan.corpus.path
        submit_after_saving(
            self,
            workspace.shelf,
            lambda: start_annotating(workspace, model, folder, every_interval, corpus=corpus),
        )
