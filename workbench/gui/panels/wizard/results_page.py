"""Training, and how well it went on speakers that were held out."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton

from workbench.core.wording import counted
from workbench.gui.panels.wizard.page import Page, Plan
from workbench.gui.panels.wizard.results.epochs import EpochsView
from workbench.gui.panels.wizard.results.leaderboard import Leaderboard
from workbench.gui.panels.wizard.results.report_button import ReportButton
from workbench.gui.panels.wizard.results.view import AssessmentView
from workbench.gui.widgets.job_progress import JobProgress
from workbench.learning.networks.rounds import Stage
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model import Model
from workbench.workspace.classifying.training import Trainer
from workbench.workspace.jobs import Job, State

_LEARNERS_TAB = 2


class ResultsPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__(
            plan, "Validation by speaker", "The classifier is tested on voices that it has not heard."
        )
        self.trainer = Trainer(plan.workspace.jobs, plan.workspace.post)
        self.results: AssessmentView | None = None
        self.leaderboard: Leaderboard | None = None
        self._progress, self._report = JobProgress(), ReportButton(plan, lambda: self.trainer.model)
        self.epochs, self.pause = EpochsView(), QPushButton(autoDefault=False)
        self.pause.clicked.connect(self._pause_or_resume)
        self._inside = QPushButton("Look &inside", autoDefault=False)
        self._inside.clicked.connect(lambda: plan.workspace.look_inside_asked.emit(self.trainer.model))
        self._heads = QPushButton("Explore the &heads", autoDefault=False)
        self._heads.clicked.connect(self._explore_heads)
        self.column.addWidget(self.epochs, 1)
        foot = QHBoxLayout()
        foot.addWidget(self._progress, 1)
        foot.addStretch()
        foot.addWidget(self.pause)
        foot.addWidget(self._heads)
        foot.addWidget(self._inside)
        foot.addWidget(self._report)
        self.column.addLayout(foot)
        self.column.addStretch()
        self.trainer.started.connect(self._follow)
        self.trainer.trained.connect(self._show)
        self.trainer.ranked.connect(self._show_ranks)
        self.trainer.advanced.connect(self._show_epochs)
        plan.workspace.jobs.ended.connect(self._end)

    def initializePage(self) -> None:
        self.cleanupPage()
        self._train()

    def _train(self) -> None:
        plan = self.plan
        self.complain("")
        self.pause.setText("&Pause")
        self.pause.setVisible(plan.network is not None)
        self.trainer.start(
            plan.corpus.path, plan.task, Design(plan.features, plan.learner, plan.network), plan.only
        )

    def _pause_or_resume(self) -> None:
        if self.trainer.job and self.trainer.is_training:
            self.plan.workspace.jobs.cancel(self.trainer.job)
        else:
            self._train()

    def _show_epochs(self, stage: Stage) -> None:
        assert self.plan.network
        self.epochs.show_epochs(stage.epochs, self.plan.network.epochs)
        self.epochs.show()

    def cleanupPage(self) -> None:
        self.trainer.stop()
        self.plan.model = None
        self._remove_results()
        self.epochs.hide()
        self._inside.hide()
        self._heads.hide()
        self._report.hide()
        self.complain("")

    def stop(self) -> None:
        super().stop()
        self.plan.workspace.jobs.ended.disconnect(self._end)
        self.cleanupPage()

    @property
    def is_training(self) -> bool:
        return self.trainer.is_training and not self.plan.network  # A network resumes where it was.

    @property
    def owns_model(self) -> bool:
        return True

    def isComplete(self) -> bool:
        return self.trainer.model is not None and not self.trainer.is_training

    def _follow(self, job: Job) -> None:
        self._progress.follow(job.progress)
        self.completeChanged.emit()

    def _show(self, model: Model) -> None:
        tab, had_focus = (self.results.currentIndex(), True) if self.results else (0, False)
        self._remove_results()
        self.plan.model, self.results = model, AssessmentView(self.plan, model.validation)
        self.epochs.hide()
        self.pause.hide()
        # The nine families are made neither for pictures nor for many thousands of features.
        if not (self.plan.network or self.plan.features.attention):
            self.leaderboard = Leaderboard(self.trainer, model.validation)
            self.results.insertTab(_LEARNERS_TAB, self.leaderboard, "Learners")
        self.results.setCurrentIndex(tab)
        self.column.insertWidget(0, self.results, 1)
        self.setTabOrder(self.results, self._inside)
        self.setTabOrder(self._inside, self._report)
        self._heads.setVisible(self.plan.features.attention is not None)
        self._inside.show()
        self._report.show()
        if had_focus:
            self.results.setFocus()

    def _explore_heads(self) -> None:
        from workbench.gui.panels.wizard.attention.wizards import heads_wizard

        heads_wizard(self.wizard().parentWidget() or self, self.plan).show()

    def _show_ranks(self) -> None:
        """A further row must not make a model unsaved that is saved, or being saved."""
        if self.leaderboard:
            self.leaderboard.refresh()
        if self.wizard().currentPage() is self and self.plan.model is not self.plan.saved_model:
            self.plan.model = self.trainer.model

    def _remove_results(self) -> None:
        if self.results:
            self.results.hide()
            self.results.deleteLater()
        self.results = self.leaderboard = None

    def _end(self, job: Job) -> None:
        if job is not self.trainer.job:
            return
        self._progress.finish()
        self.completeChanged.emit()
        self.pause.setText("&Resume")
        if job.state is State.CANCELLED and self.plan.network:
            self.complain("Paused. You may close the wizard: the same choices resume from here.")
            return
        if job.state is not State.DONE:
            self.complain(f"{job.title}: {job.outcome}" if self.trainer.model else job.outcome)
            return
        if problems := job.progress.problems:
            self.complain(
                f"The Jobs panel lists {counted(len(problems), 'problem')}. The first: {problems[0]}"
            )
        if self.leaderboard:
            self.trainer.compare()
