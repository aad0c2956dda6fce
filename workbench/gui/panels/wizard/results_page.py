"""Training, and how well it went on speakers that were held out."""

from workbench.core.wording import counted
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.widgets.assessment_view import AssessmentView
from workbench.gui.widgets.job_progress import JobProgress
from workbench.workflows.model import Model
from workbench.workspace.corpus_jobs import start_training
from workbench.workspace.jobs import Job, State


class ResultsPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan,
            "Validation by speaker",
            "The classifier is tested on voices that it has not heard.",
        )
        self.job: Job | None = None
        self.results: AssessmentView | None = None
        self._progress = JobProgress()
        self.column.addWidget(self._progress)
        self.column.addStretch()
        plan.workspace.jobs.ended.connect(self._end)

    def initializePage(self) -> None:
        plan = self.plan
        self.cleanupPage()
        self.job = start_training(
            plan.workspace.jobs, plan.corpus.path, plan.task, plan.features, self._show, plan.only
        )
        self._progress.follow(self.job.progress)

    def cleanupPage(self) -> None:
        job, self.job, self.plan.model = self.job, None, None
        if job:
            self.plan.workspace.jobs.cancel(job)
        if self.results:
            self.results.deleteLater()
            self.results = None
        self.complain("")

    def stop(self) -> None:
        self.plan.workspace.jobs.ended.disconnect(self._end)
        self.cleanupPage()

    def isComplete(self) -> bool:
        return self.plan.model is not None

    def _show(self, model: Model) -> None:
        self.plan.model, self.results = model, AssessmentView(model.validation)
        self.column.insertWidget(0, self.results, 1)
        self.completeChanged.emit()

    def _end(self, job: Job) -> None:
        if job is self.job:
            self._progress.finish()
            problems = job.progress.problems
            if job.state is not State.DONE:
                self.complain(job.outcome)
            elif problems:
                self.complain(
                    f"The Jobs panel lists {counted(len(problems), 'problem')}. The first: {problems[0]}"
                )
