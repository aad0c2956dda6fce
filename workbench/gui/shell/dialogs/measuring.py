"""Choosing what to measure, and where the table goes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QGroupBox,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from workbench.analyses.measures.groups import GROUPS, VotGroup
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.corpus.roles import speaker_and_role
from workbench.gui.widgets.choices import choice_box
from workbench.gui.widgets.dialogs import FormDialog, ask_file_to_write, form
from workbench.gui.widgets.path_field import PathField
from workbench.gui.widgets.text import plain_label
from workbench.gui.widgets.unsaved import submit_after_saving
from workbench.workflows.measures.export import Destination
from workbench.workflows.measures.table import MeasureSettings, read_points
from workbench.workflows.tokens.choosing import Chosen, choose_tokens
from workbench.workflows.writing.outputs import free_path
from workbench.workspace.corpus.measuring import start_measuring
from workbench.workspace.workspace import Workspace

_FORMS = {".csv": "CSV, for R and other programs", ".xlsx": "Excel workbook"}
_POINTS_TIP = "Where f0, formants and intensity are read, in percent of each token's duration."
_NOTE = (
    "Duration is always measured. Pitch range and formant ceiling are each speaker's own, as set in the"
    " Analysis menu, so the table agrees with the editor."
)


class MeasureDialog(FormDialog):
    """For the given tokens, by recording, channel and time; or, given None, for the whole corpus."""

    def __init__(self, parent: QWidget, workspace: Workspace, tokens: list[Token] | None = None) -> None:
        assert workspace.corpus
        self._workspace, self._corpus = workspace, workspace.corpus
        self._tokens = tokens
        self._replaceable: set[Path] = set()
        usual = MeasureSettings()

        self.tier = _tier_choice(workspace)
        self.groups = {name: QCheckBox(group.title) for name, group in GROUPS.items()}
        for name, box in self.groups.items():
            box.setChecked(name in usual.groups)
        self.points = QLineEdit(" ".join(map(str, usual.points)))
        self.points.setToolTip(_POINTS_TIP)
        self.kind = choice_box(_FORMS)
        self.target = PathField("Table", self._corpus.folder, self._browse)
        self.target.suggest(free_path(self._corpus.folder, "measures", *_FORMS))
        self.vot_tier = QCheckBox(
            "Also add the voice onset times to the TextGrids, as a tier '&vot' to correct"
        )

        source = (
            form(("Every labelled interval &of", self.tier))
            if tokens is None
            else plain_label(f"{counted(len(tokens), 'token')} found by the search", bold=True)
        )
        super().__init__(
            parent,
            "Measure",
            source,
            _box("Measures", *self.groups.values(), form(("&Points (% of the duration)", self.points))),
            _box("Table", form(("&Format", self.kind), ("&Save as", self.target)), self.vot_tier),
            plain_label(_NOTE, wrap=True, faint=True),
        )
        self.setMinimumWidth(560)
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText("&Measure")
        self.groups[VotGroup.family].toggled.connect(self.vot_tier.setEnabled)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self.target.field.textChanged.connect(self._follow_name)

    def apply(self) -> None:
        groups = tuple(name for name, box in self.groups.items() if box.isChecked())
        settings = MeasureSettings(groups, read_points(self.points.text()))
        wants_tier = self.vot_tier.isEnabled() and self.vot_tier.isChecked()
        destination = Destination(self._table(), self._corpus.folder if wants_tier else None)
        destination.check(settings)
        if destination.table.exists() and destination.table not in self._replaceable:
            self._replaceable.add(destination.table)
            raise FileError(destination.table, "exists already. Change the name, or measure to replace it.")
        start = partial(start_measuring, self._workspace, self._choice(), settings, destination)
        submit_after_saving(self, self._workspace.shelf, start)

    def _choice(self) -> Callable[[Progress], Chosen]:
        if self._tokens is not None:
            chosen = Chosen(self._corpus.folder, self._tokens)
            return lambda _: chosen
        return partial(choose_tokens, self._corpus.path, self.tier.currentData(), None)

    def _table(self) -> Path:
        path = self.target.path
        has_ending = path.suffix.lower() in _FORMS or path.is_dir()
        return path if has_ending else path.with_name(path.name + self.kind.currentData())

    def _follow_kind(self) -> None:
        name, suffix = self.target.field.text(), self.kind.currentData()
        stem, dot, ending = name.rpartition(".")
        if (dot + ending).lower() in _FORMS.keys() - {suffix}:
            self.target.field.setText(stem + suffix)

    def _follow_name(self, name: str) -> None:
        if (place := self.kind.findData(Path(name).suffix.lower())) >= 0:
            self.kind.setCurrentIndex(place)

    def _browse(self, start: Path) -> Path | None:
        suggestion = start.parent / (start.stem + self.kind.currentData())
        if chosen := ask_file_to_write(self, "Save the table", suggestion, "Tables"):
            self._replaceable.add(chosen)  # The dialog has asked.
        return chosen


def _tier_choice(workspace: Workspace) -> QComboBox:
    choice = QComboBox()
    choice.addItem("The phone tier", None)
    tiers = workspace.editor.document.annotation.tiers if workspace.editor.document else ()
    for role in dict.fromkeys(speaker_and_role(tier.name)[1] for tier in tiers if tier.kind == "interval"):
        choice.addItem(f"The tier '{role}'", role)
    return choice


def _box(title: str, *widgets: QWidget) -> QGroupBox:
    box = QGroupBox(title)
    column = QVBoxLayout(box)
    for widget in widgets:
        column.addWidget(widget)
    return box
