"""What the pages share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QVBoxLayout, QWidget, QWizardPage

from workbench.analyses.recipes.sets import FEATURE_SETS, FeatureSet
from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.tokens import Span, Token
from workbench.corpus.pairing import Corpus
from workbench.gui.widgets.text import plain_label
from workbench.learning.learners import DEFAULT
from workbench.learning.networks.design import NetworkDesign
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.model import Model
from workbench.workflows.writing.outputs import free_path
from workbench.workspace.background import OnError
from workbench.workspace.workspace import Workspace

_Answer = TypeVar("_Answer")


@dataclass
class Plan:
    """The choices made so far."""

    workspace: Workspace
    corpus: Corpus
    task: Task = field(default_factory=lambda: Task("voicing"))
    features: FeatureSet = FEATURE_SETS["auto"]
    model: Model | None = None
    saved_model: Model | None = None
    only: list[Token] | None = None
    """The hits of a search, if the rest of the corpus is left out."""
    play: Callable[[Span], object] = field(default=lambda _: None)
    """Plays a stretch of the open recording."""
    learner: str = DEFAULT
    network: NetworkDesign | None = None
    whole_recordings: bool = False
    """Speakers are verified by these, and not by the task's tokens."""

    def free_path(self, suffix: str, stem: str = "") -> Path:
        """A name in the corpus folder that no file has yet."""
        stem = stem or "".join(letter if letter.isalnum() else "-" for letter in self.task.name)
        return free_path(self.corpus.folder, stem, suffix)


class Page(QWizardPage):
    """It stays, saying why, if `confirm` refuses."""

    def __init__(self, plan: Plan, title: str, guidance: str) -> None:
        super().__init__()
        self.plan = plan
        self._is_stopped = False
        self.setTitle(title)
        self.complaint = plain_label(wrap=True, bold=True)
        self.complaint.hide()
        body = QWidget()
        self.column, outer = QVBoxLayout(body), QVBoxLayout(self)
        self.column.setContentsMargins(0, 4, 0, 0)
        outer.addWidget(plain_label(guidance, wrap=True, faint=True))
        outer.addWidget(body, 1)
        outer.addWidget(self.complaint)

    def complain(self, trouble: str | PhonotopeError) -> None:
        self.complaint.setText(str(trouble))
        self.complaint.setVisible(bool(trouble))

    @property
    def is_training(self) -> bool:
        """Whether leaving the page backwards would lose a training that is under way."""
        return False

    @property
    def owns_model(self) -> bool:
        """Whether leaving the page backwards lets go of the model."""
        return False

    def confirm(self) -> None:
        pass

    def stop(self) -> None:
        """End whatever the page has under way."""
        self._is_stopped = True

    def on_disk(
        self,
        work: Callable[[], _Answer],
        then: Callable[[_Answer], object],
        failed: OnError | None = None,
    ) -> None:
        """Read or write on the disk's thread. If the wizard is gone, the window tells of a failure."""
        warn, complain = self.plan.workspace.notices.warn, failed or self.complain
        self.plan.workspace.disk.run(
            work,
            lambda answer: None if self._is_stopped else then(answer),
            lambda error: (warn if self._is_stopped else complain)(error),
        )

    def validatePage(self) -> bool:
        try:
            self.confirm()
        except Cancelled:
            return False
        except PhonotopeError as error:
            self.complain(error)
            return False
        self.complain("")
        return True
