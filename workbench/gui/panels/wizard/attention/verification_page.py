"""How well speakers are verified."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton

from workbench.core.progress import Progress
from workbench.gui.panels.wizard.attention.job_page import JobPage
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.text import plain_label
from workbench.workflows.classifiers.verifying import Verification, every_recording, verify
from workbench.workflows.compute import Compute
from workbench.workflows.tokens.selection import select_some, task_segments


class VerificationPage(JobPage):
    def __init__(self, plan: Plan) -> None:
        guidance = "Are two recordings of the same person? This is tested on voices that were never heard."
        super().__init__(plan, "Speaker verification", guidance)
        self.found: Verification | None = None
        self.headline, self._method = plain_label(wrap=True, bold=True), plain_label(wrap=True, faint=True)
        self.view, self._save = ChartView(), QPushButton("&Save the pairs…", autoDefault=False)
        self._save.clicked.connect(self._save_pairs)
        foot = QHBoxLayout()
        foot.addWidget(self._method, 1)
        foot.addWidget(self._save)
        self.column.addWidget(self.progress)
        self.column.addWidget(self.headline)
        self.column.addWidget(self.view, 1)
        self.column.addLayout(foot)

    def initializePage(self) -> None:
        corpus, features = self.plan.corpus.path, self.plan.features
        task = None if self.plan.whole_recordings else self.plan.task

        def work(compute: Compute, progress: Progress) -> Verification:
            tokens = (
                select_some(task_segments(corpus, task, progress), task)
                if task
                else every_recording(corpus, progress)
            )
            return verify(tokens, features, compute, progress)

        self._show(None)
        self.run("Verify speakers", work, self._show)

    def _show(self, found: Verification | None) -> None:
        self.found = found
        self.headline.setText(found.headline if found else "")
        self._method.setText(found.method if found else "")
        self.view.show_chart(found.chart if found else None)
        self._save.setEnabled(found is not None)

    def _save_pairs(self) -> None:
        assert self.found
        self.save_table("speaker pairs", self.found.write_pairs)
