"""What a check of the corpus found, each a click from its place."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.corpus.checking import Finding, summary
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label
from workbench.workflows.searching import check_corpus
from workbench.workspace.workspace import Workspace

_INVITATION = (
    "Corpus › Check the corpus looks for unpaired files, missing tiers, unknown labels, clipping and more."
)


class CheckPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.findings: list[Finding] = []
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

    def start(self) -> None:
        assert self._workspace.corpus
        corpus = self._workspace.corpus

        def show(findings: list[Finding]) -> None:
            if self._workspace.corpus and self._workspace.corpus.path == corpus.path:
                self.findings = findings
                self.model.show_rows(len(findings), lambda row: findings[row].cells(corpus.folder))
                self.status.setText(summary(findings))

        self.status.setText("Checking… The Jobs panel shows how far it is.")
        self._workspace.jobs.start(
            "Check the corpus", lambda _, progress: check_corpus(corpus.path, progress), summary, show
        )

    def _clear(self) -> None:
        self.findings = []
        self.model.show_rows(0, lambda _: ())
        self.status.setText(_INVITATION)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid() and (finding := self.findings[index.row()]).recording:
            self._workspace.go_to(finding.recording, finding.tier, finding.span)
