"""A page that waits for one job at a time."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.dialogs import ask_file_to_write
from workbench.gui.widgets.job_progress import JobProgress
from workbench.workflows.compute import Compute
from workbench.workspace.jobs import Job

_Result = TypeVar("_Result")


class JobPage(Page):
    def __init__(self, plan: Plan, title: str, guidance: str) -> None:
        super().__init__(plan, title, guidance)
        self.job: Job | None = None
        self.progress = JobProgress()
        self.progress.hide()
        plan.workspace.jobs.ended.connect(self._end)

    def run(
        self, title: str, work: Callable[[Compute, Progress], _Result], then: Callable[[_Result], object]
    ) -> None:
        """It replaces the job under way."""

        def receive(result: _Result) -> None:
            self.job = None  # Or `then` would cancel it by starting the next.
            self.progress.finish()
            then(result)
            if problems := job.progress.problems:
                self.complain(f"The Jobs panel lists {counted(len(problems), 'problem')}.")

        self._cancel()
        self.complain("")
        job = self.job = self.plan.workspace.jobs.start(title, work, lambda _: "Done.", receive)
        self.progress.follow(job.progress)

    def save_table(self, stem: str, write: Callable[[Path], object]) -> None:
        if path := ask_file_to_write(self, "Save the table", self.plan.free_path(".csv", stem), "Tables"):
            self.on_disk(lambda: write(path), lambda _: self.plan.workspace.notices.tell(f"Saved {path}"))

    def _cancel(self) -> None:
        job, self.job = self.job, None
        if job:
            self.plan.workspace.jobs.drop(job)

    def _end(self, job: Job) -> None:
        if job is self.job:
            self.job = None
            self.progress.finish()
            self.complain(job.outcome)

    def cleanupPage(self) -> None:
        self._cancel()

    def stop(self) -> None:
        super().stop()
        self.plan.workspace.jobs.ended.disconnect(self._end)
        self._cancel()
