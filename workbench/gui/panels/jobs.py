"""Corpus jobs: the one that runs, those that wait, and then the outcomes, newest first."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from workbench.core.wording import counted
from workbench.gui.widgets.dialogs import show_lines
from workbench.gui.widgets.job_progress import JobProgress
from workbench.gui.widgets.opening import open_outside
from workbench.gui.widgets.text import plain_label, tooltip
from workbench.workspace.jobs import Job, Jobs, State


class JobRow(QFrame):
    def __init__(self, job: Job, jobs: Jobs) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self._job = job
        self._progress, self._outcome = JobProgress(), plain_label(wrap=True)
        self.cancel_button, self._problems = QPushButton("Cancel"), QPushButton()
        self.cancel_button.clicked.connect(lambda: jobs.cancel(job))
        self._problems.clicked.connect(
            lambda: show_lines(self, job.title, list(map(str, job.progress.problems)))
        )
        heading = QHBoxLayout()
        heading.addWidget(plain_label(job.title, bold=True, wrap=True), 1)
        heading.addWidget(self.cancel_button)
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 6)
        column.addLayout(heading)
        for widget in (self._progress, self._outcome, self._problems):
            column.addWidget(widget)
            widget.hide()
        self._progress.follow(job.progress)

    def finish(self) -> None:
        job = self._job
        self._progress.finish()
        self.cancel_button.hide()
        self._outcome.setText(f"Failed: {job.outcome}" if job.state is State.FAILED else job.outcome)
        self._outcome.setToolTip(tooltip(job.outcome))
        self._outcome.show()
        if problems := job.progress.problems:
            self._problems.setText(f"Show {counted(len(problems), 'problem')}…")
            self._problems.show()
        if job.state is State.DONE and job.folder:
            self._offer("Show the folder", partial(open_outside, job.folder))
        if job.state is State.DONE and job.follow_up:
            self._offer(*job.follow_up)

    def _offer(self, title: str, act: Callable[[], object]) -> None:
        self._column.addWidget(button := QPushButton(title))
        button.clicked.connect(lambda: act())


class JobsPanel(QScrollArea):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows: dict[Job, JobRow] = {}
        self._jobs = jobs
        self._hint = plain_label(
            "Training and other work on the whole corpus shows here.", wrap=True, faint=True
        )
        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(6, 2, 2, 4)
        self._column.addWidget(self._hint)
        self._column.addStretch()
        self.setWidget(content)
        jobs.added.connect(self._add)
        jobs.ended.connect(self._finish)

    def _add(self, job: Job) -> None:
        self._hint.hide()
        self.rows[job] = JobRow(job, self._jobs)
        self._column.insertWidget(self._jobs.running.index(job), self.rows[job])
        self.verticalScrollBar().setValue(0)

    def _finish(self, job: Job) -> None:
        if job.is_dropped:
            self._remove(job)
        else:
            self._column.removeWidget(row := self.rows[job])
            row.finish()
            self._column.insertWidget(len(self._jobs.running), row)

    def clear_finished(self) -> None:
        for job in [each for each in self.rows if each.state is not State.RUNNING]:
            self._remove(job)

    def _remove(self, job: Job) -> None:
        self._column.removeWidget(row := self.rows.pop(job))
        row.hide()
        row.deleteLater()
        self._hint.setVisible(not self.rows)
