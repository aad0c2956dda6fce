"""The offer to align a corpus that has transcripts and no annotations."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from workbench.core.wording import counted
from workbench.corpus.pairing import Corpus
from workbench.gui.widgets.text import plain_label
from workbench.workspace.background import Latest
from workbench.workspace.workspace import Workspace


def _count_transcripts(corpus: Corpus) -> int:
    """None once any is annotated, as aligning the corpus would give that one second tiers."""
    if any(each.annotation for each in corpus.recordings):
        return 0
    from workbench.workflows.alignment.transcripts import TranscriptFiles

    try:
        files = TranscriptFiles(corpus)
        return sum(files.of(each.sound) is not None for each in corpus.recordings)
    except OSError:  # A folder that cannot be listed is no reason to trouble the user over an offer.
        return 0


class NextStep(QWidget):
    def __init__(self, workspace: Workspace, align: QAction) -> None:
        super().__init__()
        self._workspace, self._counter = workspace, workspace.adopt(Latest(workspace.post, lambda _: None))
        self.label, accept, decline = plain_label(wrap=True), QPushButton("Align…"), QPushButton("Not now")
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 4, 6, 0)
        row.addWidget(self.label, 1)
        for button in (accept, decline):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
        accept.clicked.connect(align.trigger)
        decline.clicked.connect(self._withdraw)
        workspace.corpus_opened.connect(self._count)
        workspace.catalogue.relisted.connect(self._count_if_shown)
        self.hide()

    def _withdraw(self) -> None:
        self._counter.drop()
        self.hide()

    def _count(self) -> None:
        if corpus := self._workspace.corpus:
            self._counter.drop()
            self._counter.ask(lambda _: _count_transcripts(corpus), self._show)

    def _count_if_shown(self) -> None:
        if not self.isHidden():
            self._count()

    def _show(self, count: int) -> None:
        self.label.setText(f"Found transcripts of {counted(count, 'recording')}, but no TextGrids.")
        self.setVisible(count > 0)
