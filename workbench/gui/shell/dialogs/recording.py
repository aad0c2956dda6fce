"""Recording into the corpus."""

import math
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLineEdit, QProgressBar, QPushButton, QWidget

from workbench.core.errors import PhonotopeError
from workbench.gui.audio.recorder import Recorder
from workbench.gui.widgets.dialogs import Dialog, form
from workbench.gui.widgets.text import plain_label
from workbench.workspace.recording.listening import Take, free_take_name, take_folder
from workbench.workspace.workspace import Workspace

_METER_RANGE_DB = 60
_CLIPPING = 0.999


class RecordingDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, corpus: Path) -> None:
        self._workspace, self._corpus = workspace, corpus
        self._has_clipped = False
        self.speaker, self.name = QComboBox(editable=True), QLineEdit()
        self._meter = QProgressBar(textVisible=False, maximum=_METER_RANGE_DB)
        self.status = plain_label("Sound goes to the file as it comes, so none is lost.", wrap=True)
        self.button = QPushButton("&Record", default=True)
        self._fields = form(("&Speaker's folder", self.speaker), ("&Name", self.name))
        super().__init__(
            parent, "Record", self._fields, form(("Level", self._meter)), self.status, self.button
        )
        self.recorder = Recorder(self)
        self.recorder.advanced.connect(self._show_level)
        self.recorder.failed.connect(self._fail)
        self.button.clicked.connect(self._start_or_stop)
        self.speaker.currentTextChanged.connect(self._suggest_name)
        recordings = workspace.corpus.recordings if workspace.corpus else ()
        self.speaker.addItems(list(dict.fromkeys(each.folder_speaker or "" for each in recordings)))
        self.speaker.setCurrentText((workspace.opened and workspace.opened.recording.folder_speaker) or "")
        self._suggest_name()
        self.button.setFocus()

    def _suggest_name(self) -> None:
        if not self.name.isModified():
            with suppress(PhonotopeError, OSError):
                self.name.setText(free_take_name(take_folder(self._corpus, self.speaker.currentText())))

    def _start_or_stop(self) -> None:
        if self.recorder.take:
            self.accept()
            return
        try:
            self.recorder.start(take_folder(self._corpus, self.speaker.currentText()), self.name.text())
        except PhonotopeError as error:
            self.status.setText(str(error))
        else:
            self._fields.setEnabled(False)
            self.button.setText("S&top and keep")

    def _show_level(self, take: Take) -> None:
        self._has_clipped = self._has_clipped or take.peak >= _CLIPPING
        self._meter.setValue(max(round(_METER_RANGE_DB + 20 * math.log10(take.peak or 1e-9)), 0))
        self.status.setText(
            f"Recording: {take.duration_s:.1f} s" + ". It was too loud, and is clipped." * self._has_clipped
        )

    def _fail(self, cause: str) -> None:
        self._workspace.notices.warn(f"The recording has stopped. {cause}")
        self.accept()

    def done(self, result: int) -> None:
        """However the dialog ends, what was recorded is kept."""
        try:
            if path := self.recorder.stop():
                self._workspace.open(self._corpus, path)
        except PhonotopeError as error:
            self._workspace.notices.warn(error)
        super().done(result)
