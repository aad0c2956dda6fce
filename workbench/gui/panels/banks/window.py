"""Starting a comparison of first layers, and watching its table fill."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QStackedWidget, QVBoxLayout, QWidget

from workbench.core.deep import deep_obstacle
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.gui.panels.banks.choices import Choices
from workbench.gui.panels.banks.results import Results
from workbench.gui.widgets.dialogs import ask_file_to_write
from workbench.gui.widgets.job_progress import JobProgress
from workbench.gui.widgets.posting import Postbox
from workbench.gui.widgets.text import plain_label
from workbench.gui.widgets.unsaved import after_saving
from workbench.gui.widgets.windows import resize_within_screen
from workbench.workflows.atlas.survey import folder_name
from workbench.workflows.banks.plan import PURPOSE, Plan
from workbench.workflows.banks.presenting import write_standings
from workbench.workflows.banks.running import compare_banks
from workbench.workflows.banks.standings import Standings
from workbench.workflows.compute import Compute
from workbench.workflows.writing.outputs import free_path
from workbench.workspace.jobs import Job, State
from workbench.workspace.workspace import Workspace

_INVITATION = (
    "A network first passes the spectrogram through small filters. It can learn them, or be given fixed ones"
    " that were designed by hand. This trains the same network with each kind, and scores it on speakers it"
    " has not heard: clean, in noise, and after learning from less.\n\n"
    "Dozens of networks are trained, which takes a while. You can stop it and go on later."
)
_HOW_TO_GO_ON = "Stopped. Compare again to go on from here."


class BanksWindow(QDialog):
    """Closing it leaves the comparison running, as a job."""

    def __init__(self, parent: QWidget, workspace: Workspace, corpus: Path) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(f"Compare first layers: {folder_name(corpus)}")
        self._workspace, self._corpus = workspace, corpus
        self._job: Job | None = None
        self._postbox = Postbox()
        self._postbox.setParent(self)
        self.choices, self.results, self._progress = Choices(corpus), Results(), JobProgress()
        self.status, self._pages = plain_label(deep_obstacle(PURPOSE), wrap=True, bold=True), QStackedWidget()
        self.start_button = QPushButton("&Compare", default=True)
        self._stop = QPushButton("St&op", autoDefault=False)
        self._export = QPushButton("&Export table…", autoDefault=False)
        self._arrange()
        self._enable()
        self.start_button.clicked.connect(lambda: after_saving(self, workspace.shelf, self._start))
        self._stop.clicked.connect(lambda: self._job and workspace.jobs.cancel(self._job))
        self._export.clicked.connect(self._save)
        workspace.jobs.ended.connect(self._end)

    def _arrange(self) -> None:
        invitation = plain_label(_INVITATION, wrap=True, faint=True)
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        invitation.setMargin(120)
        self._pages.addWidget(invitation)
        self._pages.addWidget(self.results)
        self._progress.hide()
        side = QWidget()
        side.setFixedWidth(340)
        buttons, column, row = QHBoxLayout(), QVBoxLayout(side), QHBoxLayout(self)
        for button in (self.start_button, self._stop, self._export):
            buttons.addWidget(button)
        column.setContentsMargins(0, 0, 6, 0)
        column.addWidget(self.choices, 1)
        column.addWidget(self.status)
        column.addWidget(self._progress)
        column.addLayout(buttons)
        row.addWidget(side)
        row.addWidget(self._pages, 1)
        resize_within_screen(self, 1280, 700)

    def _enable(self) -> None:
        standings = self.results.standings
        self.choices.setEnabled(not self._job)
        self.start_button.setEnabled(not self._job and not deep_obstacle(PURPOSE))
        self._stop.setEnabled(bool(self._job))
        self._export.setEnabled(bool(standings and standings.hits))

    def _start(self) -> None:
        try:
            plan = self.choices.plan()
        except PhonotopeError as error:
            self.status.setText(str(error))
            return
        self._job = self._workspace.jobs.start(
            "Compare first layers", partial(self._work, plan), lambda _: "The comparison is complete."
        )
        self.status.clear()
        self._progress.follow(self._job.progress)
        self._enable()

    def _work(self, plan: Plan, compute: Compute, progress: Progress) -> Standings:
        def tell(standings: Standings) -> None:
            self._postbox.post(partial(self._show, progress, standings))

        return compare_banks(plan, compute, progress, tell)

    def _show(self, source: Progress, standings: Standings) -> None:
        if self._job and source is self._job.progress:
            self.results.show_standings(standings)
            self._pages.setCurrentWidget(self.results)
            self._enable()

    def _end(self, job: Job) -> None:
        if job is self._job:
            self._job = None
            self._progress.finish()
            self.status.setText(_HOW_TO_GO_ON if job.state is State.CANCELLED else job.outcome)
            self._workspace.notices.report(job.progress.problems)
            self._enable()

    def _save(self) -> None:
        standings, suggestion = self.results.standings, free_path(self._corpus, "first layers", ".csv")
        if standings and (path := ask_file_to_write(self, "Export the table", suggestion, "Tables")):
            # Not a job, which would wait for a comparison that is still running.
            self._workspace.disk.run(
                partial(write_standings, standings, path),
                lambda _: self.status.setText(f"Wrote {path.name}"),
                lambda error: self.status.setText(str(error)),
            )
