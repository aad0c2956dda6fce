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
from workbench.workspace.jobs import AwaitedJob, Job

_Result = TypeVar("_Result")


class JobPage(Page):
    def __init__(self, plan: Plan, title: str, guidance: str) -> None:
        super().__init__(plan, title, guidance)
        self._awaited = AwaitedJob(plan.workspace.jobs, self._give_up)
        self.progress = JobProgress()
        self.progress.hide()

    def run(
        self, title: str, work: Callable[[Compute, Progress], _Result], then: Callable[[_Result], object]
    ) -> None:
        """It replaces the job under way."""

        def receive(result: _Result) -> None:
            self.progress.finish()
            then(result)
            if problems := job.progress.problems:
                self.complain(f"The Jobs panel lists {counted(len(problems), 'problem')}.")

        self.complain("")
        job = self._awaited.start(title, work, lambda _: "Done.", receive)
        self.progress.follow(job.progress)

    def save_table(self, stem: str, write: Callable[[Path], object]) -> None:
        if path := ask_file_to_write(self, "Save the table", self.plan.free_path(".csv", stem), "Tables"):
            self.on_disk(lambda: write(path), lambda _: self.plan.workspace.notices.tell(f"Saved {path}"))

    def _give_up(self, job: Job) -> None:
        self.progress.finish()
        self.complain(job.outcome)

    def cleanupPage(self) -> None:
        self._awaited.drop()

    def stop(self) -> None:
        super().stop()
        self._awaited.drop()
