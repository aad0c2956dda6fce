"""What a check of the corpus found, each a click from its place."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.core.progress import Progress
from workbench.corpus.checking import Finding, Heard, check, summary
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label
from workbench.workflows.tokens.searching import check_corpus
from workbench.workspace.background import Latest
from workbench.workspace.corpus.searching import with_edits
from workbench.workspace.jobs import AwaitedJob
from workbench.workspace.workspace import Workspace

_INVITATION = (
    "Corpus › Check the corpus looks for unpaired files, missing tiers, unknown labels, clipping and more."
)
_PAUSE_MS = 600
"""A large corpus is not checked again for every letter that is typed."""


class CheckPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.findings: list[Finding] = []
        self._heard: Heard | None = None
        """None until the user has asked for a check, and while one is under way."""
        self._again = workspace.adopt(Latest(workspace.post, workspace.notices.warn))
        self._awaited = AwaitedJob(workspace.jobs, lambda job: self.status.setText(job.outcome))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._is_refilling = False
        self.model, self.status = (
            RowsModel(self, ["Kind", "File", "At (s)", "What"], right_aligned=(2,)),
            plain_label(_INVITATION),
        )
        self.table = rows_view("Findings", self.model, [120, 260, 70])
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 2, 6, 2)
        column.addWidget(self.table, 1)
        column.addWidget(self.status)
        self.setFocusProxy(self.table)
        self.table.selectionModel().currentRowChanged.connect(self._open)
        self.table.clicked.connect(self._open)
        workspace.corpus_opened.connect(self._clear)
        self._pause.timeout.connect(self._refresh)
        for signal in (workspace.catalogue.indexed, workspace.catalogue.relisted, workspace.shelf.changed):
            signal.connect(self._refresh_soon)

    def start(self) -> None:
        assert self._workspace.corpus
        corpus, heard, self._heard = self._workspace.corpus, Heard(), None
        self._again.drop()

        def show(findings: list[Finding]) -> None:
            self._heard = heard
            self._show(findings)
            self._refresh_soon()  # Something may have been edited meanwhile.

        self.status.setText("Checking… The Jobs panel shows how far it is.")
        self._awaited.start(
            "Check the corpus", lambda _, progress: check_corpus(corpus.path, progress, heard), summary, show
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh_soon(self) -> None:
        self._pause.start()

    def _refresh(self) -> None:
        """Follow the files and the unsaved edits, from the index and without a job."""
        catalogue, heard = self._workspace.catalogue, self._heard
        index, listing = catalogue.index, catalogue.listing
        if heard is None or not (index and listing and catalogue.is_whole and self.isVisible()):
            return
        if catalogue.busy:  # The index may be older than the findings.
            self._refresh_soon()
            return
        edited = self._workspace.shelf.unsaved_by_sound

        def work(progress: Progress) -> list[Finding]:
            return check(with_edits(index, edited), listing.problems, progress, heard)

        self._again.ask(work, self._show)

    def _show(self, findings: list[Finding]) -> None:
        """The user keeps their place, and Down leads on to the finding after one that was mended."""
        assert self._workspace.corpus
        self.status.setText(summary(findings))
        if findings == self.findings:
            return
        folder, bar = self._workspace.corpus.folder, self.table.verticalScrollBar()
        passed, scrolled = set(self.findings[: self.table.currentIndex().row() + 1]), bar.value()
        row = max((row for row, finding in enumerate(findings) if finding in passed), default=-1)
        self.findings, self._is_refilling = findings, True
        self.model.show_rows(len(findings), lambda row: findings[row].cells(folder))
        unselected = QItemSelectionModel.SelectionFlag.NoUpdate
        self.table.selectionModel().setCurrentIndex(self.model.index(row, 0), unselected)
        bar.setValue(scrolled)
        self._is_refilling = False

    def _clear(self) -> None:
        self._awaited.drop()
        self._again.drop()
        self.findings, self._heard = [], None
        self.model.show_rows(0, lambda _: ())
        self.status.setText(_INVITATION)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and not self._is_refilling and (finding := self.findings[index.row()]).recording:
            self._workspace.go_to(finding.recording, finding.tier, finding.span)
