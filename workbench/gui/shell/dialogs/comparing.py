"""Choosing two annotations to compare."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from workbench.core.errors import FileError, PhonotopeError
from workbench.corpus.pairing import textgrid_of
from workbench.corpus.roles import speaker_and_role
from workbench.gui.widgets.dialogs import FormDialog, ask_file_to_open, ask_folder, form
from workbench.gui.widgets.path_field import PathField
from workbench.gui.widgets.text import plain_label
from workbench.phonology.tasks import RULES, Task
from workbench.workflows.comparing.agreement import DEFAULT_TOLERANCE_MS
from workbench.workflows.comparing.tiers import Sides
from workbench.workspace.workspace import Workspace

_GUIDANCE = "Compare a tier with the same tier in someone else's files, or with another tier of your own."
_MOST_TIERS = 200


class CompareDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, start: Callable[[Sides], object]) -> None:
        assert workspace.corpus
        self._corpus, self._opened, self._start = workspace.corpus, workspace.opened, start
        self.scope, self.classes = QComboBox(), QComboBox()
        self.scope.addItems(["The whole corpus", *(["The open recording"] if self._opened else [])])
        self.others = PathField("The other files", self._corpus.folder.parent, self._browse)
        self.others.field.setPlaceholderText("Leave empty for two tiers of the same files")
        index = workspace.catalogue.index
        names = [speaker_and_role(tier.name)[1] for tier in workspace.editor.annotation.tiers]
        names += [name for name, _ in index.tier_names.most_common(_MOST_TIERS)] if index else []
        self.tier, self.second_tier = _tiers(names, "The phone tier"), _tiers(names, "The same tier")
        self.classes.addItem("The labels as they are written", None)
        for name, rule in RULES.items():
            self.classes.addItem(rule.title, name)
        self.tolerance = QSpinBox(minimum=0, maximum=10_000, suffix=" ms")
        self.tolerance.setValue(DEFAULT_TOLERANCE_MS)
        fields = form(
            ("&Compare", self.scope),
            ("&Tier", self.tier),
            ("With the &files", self.others),
            ("T&heir tier", self.second_tier),
            ("&Agreement on", self.classes),
            ("&Boundaries agree within", self.tolerance),
        )
        super().__init__(parent, "Compare annotations", plain_label(_GUIDANCE, wrap=True, faint=True), fields)
        self.setMinimumWidth(620)

    def _browse(self, start: Path) -> Path | None:
        if self.scope.currentIndex() == 0:
            return ask_folder(self, "The folder of the other annotations", start)
        return ask_file_to_open(self, "The other annotation", start, "Annotations (*.TextGrid *.eaf)")

    def apply(self) -> None:
        first = self._corpus.path
        if self._opened and self.scope.currentIndex() == 1:
            first = textgrid_of(self._opened.recording)
            first = first if first.exists() else self._opened.recording.annotation or first
        second = self.others.path if self.others.is_filled else None
        tier, second_tier = (each.currentText().strip() or None for each in (self.tier, self.second_tier))
        if second is None and second_tier in (None, tier):
            raise PhonotopeError("Choose the other person's files, or a second tier.")
        if second and not second.exists():
            raise FileError(second, "no such file or folder")
        task = Task(rule) if (rule := self.classes.currentData()) else None
        self._start(Sides(first, second, tier, second_tier, task, self.tolerance.value()))


def _tiers(names: list[str], when_empty: str) -> QComboBox:
    box = QComboBox(editable=True)
    box.addItems(list(dict.fromkeys(["", *names])))
    field = box.lineEdit()
    assert field
    field.setPlaceholderText(when_empty)
    return box
