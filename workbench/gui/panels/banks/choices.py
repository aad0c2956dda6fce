"""Choosing what to compare, and on which speech."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core.errors import FileError
from workbench.gui.widgets.dialogs import ask_folder
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.path_field import PathField
from workbench.gui.widgets.text import plain_label, tooltip
from workbench.learning.networks.design import LEARNED
from workbench.phonology.tasks import RULES, Task
from workbench.workflows.banks.plan import BASELINE, ENTRANTS, LAYERS, Effort, Plan


class Choices(QWidget):
    def __init__(self, corpus: Path) -> None:
        super().__init__()
        self._corpus = corpus
        self.task, self.layers, self.effort = QComboBox(), QListWidget(), ParameterForm(Effort())
        self.task.addItem("Which consonant", None)
        for name, rule in RULES.items():
            self.task.addItem(rule.title, name)
        self.test = self._folder_field("Test corpus", "A held-out quarter of the speakers")
        self.other = self._folder_field("Other corpus", "None")
        for name, entrant in ENTRANTS.items():
            item = QListWidgetItem(entrant.title, self.layers)
            item.setToolTip(tooltip(f"This is {entrant.description}."))
            item.setCheckState(
                Qt.CheckState.Checked if name in (*LAYERS, BASELINE) else Qt.CheckState.Unchecked
            )
            if name in (LEARNED, BASELINE):
                item.setFlags(Qt.ItemFlag.NoItemFlags)  # They always run.
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for title, field in (
            ("&Task", self.task),
            ("&Score on", self.test),
            ("Also on a&nother language or corpus", self.other),
            ("First &layers", self.layers),
        ):
            caption = plain_label(title)
            caption.setBuddy(field)
            column.addWidget(caption)
            column.addWidget(field)
        column.addWidget(self.effort)

    def _folder_field(self, name: str, when_empty: str) -> PathField:
        field = PathField(name, self._corpus.parent, lambda start: ask_folder(self, name, start))
        field.field.setPlaceholderText(when_empty)
        return field

    def plan(self) -> Plan:
        other, rule = _folder(self.other), self.task.currentData()
        ticks = (self.layers.item(row).checkState() for row in range(self.layers.count()))
        return Plan(
            self._corpus,
            _folder(self.test),
            (other,) if other else (),
            Task(rule) if rule else None,
            names=tuple(
                name for name, tick in zip(ENTRANTS, ticks, strict=True) if tick is Qt.CheckState.Checked
            ),
            effort=Effort(**self.effort.values),
        )


def _folder(field: PathField) -> Path | None:
    if not field.is_filled:
        return None
    if not field.path.exists():
        raise FileError(field.path, "no such folder")
    return field.path
