"""Finding a set's speech model, and asking before anything is downloaded."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from workbench.analyses.attention.recipe import DEFAULT_MODEL
from workbench.analyses.attention.speech_models import NotDownloaded
from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.deep import deep_obstacle
from workbench.core.errors import PhonotopeError
from workbench.gui.widgets.dialogs import Dialog, ask_choice, ask_folder
from workbench.gui.widgets.job_progress import JobProgress
from workbench.workflows.features.speech_models import PURPOSE, pinned
from workbench.workspace.background import OnError
from workbench.workspace.jobs import Job, State
from workbench.workspace.workspace import Workspace

DOWNLOAD, BROWSE = "Download", "Choose its folder…"


class Fetcher:
    """It gives `then` the set with its speech model pinned, or else `failed` the reason."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, then: Callable[[FeatureSet], object], failed: OnError
    ) -> None:
        self._parent, self._workspace, self._then, self._failed = parent, workspace, then, failed
        self._is_stopped = False

    def stop(self) -> None:
        self._is_stopped = True

    def fetch(self, features: FeatureSet) -> None:
        def failed(error: PhonotopeError) -> None:
            if not self._is_stopped:
                self._offer_help(features, error)

        self._workspace.disk.run(lambda: pinned(features), self._succeed, failed)

    def _succeed(self, features: FeatureSet) -> None:
        if not self._is_stopped:
            self._then(features)

    def _offer_help(self, features: FeatureSet, error: PhonotopeError) -> None:
        recipe = features.attention
        assert recipe
        if isinstance(error, NotDownloaded):
            size = "380 MB" if recipe.model == DEFAULT_MODEL else "0.4 to 1.3 GB"
            question = (
                f"Download the speech model '{recipe.model}' from huggingface.co?\n\n"
                f"It takes about {size}, and is needed only once. None of your recordings or data is sent,"
                " and no code from it is run."
            )
            answer = ask_choice(self._parent, question, DOWNLOAD, BROWSE)
        elif recipe.digest and not deep_obstacle(PURPOSE, "transformers"):  # A classifier's has moved.
            answer = ask_choice(self._parent, str(error), BROWSE, "Give up")
        else:
            self._failed(error)
            return
        if answer == DOWNLOAD:
            self._download(features)
        elif answer == BROWSE and (folder := ask_folder(self._parent, "The speech model", Path.home())):
            self.fetch(replace(features, recipes=(replace(recipe, model=str(folder)),)))
        else:
            self._failed(PhonotopeError("The set 'attention' cannot be measured without its speech model."))

    def _download(self, features: FeatureSet) -> None:
        jobs, bar = self._workspace.jobs, JobProgress()
        dialog = Dialog(self._parent, "Downloading", bar, buttons=QDialogButtonBox.StandardButton.Cancel)
        dialog.setMinimumWidth(560)
        bar.setMinimumHeight(3 * bar.fontMetrics().lineSpacing())  # Its text wraps, and comes later.
        found: list[FeatureSet] = []
        job = jobs.start(
            "Download the speech model",
            lambda _, progress: pinned(features, progress, download=True),
            lambda _: "Downloaded.",
            found.append,
        )

        def end(ended: Job) -> None:
            if ended is job:
                dialog.accept()

        bar.follow(job.progress)
        jobs.ended.connect(end)
        dialog.exec()
        jobs.ended.disconnect(end)
        jobs.cancel(job)
        if job.state is State.DONE:
            self._succeed(found[0])
        else:
            self._failed(PhonotopeError(job.outcome))
