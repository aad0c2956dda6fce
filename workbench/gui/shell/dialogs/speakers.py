"""The corpus's speakers with their metadata, and the roles of its tiers."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QTableView, QWidget

from workbench.core.wording import clock, listed
from workbench.corpus.index import Index
from workbench.gui.widgets import table_model
from workbench.gui.widgets.dialogs import Dialog, ask_name, form
from workbench.gui.widgets.text import plain_label
from workbench.phonology.alphabets import Alphabet
from workbench.workflows.tokens.describing import channel_cell, channel_setting
from workbench.workspace.corpus.catalogue import Catalogue

_FIXED = ["Speaker", "Recordings", "Duration", "Channel"]
_CHANNEL = _FIXED.index("Channel")
_GUIDANCE = (
    "Type into a cell to change it. A channel is a number, 'all', or empty to have it detected."
    " Changes are stored in the corpus folder at once."
)


class _Speakers(table_model.RowsModel):
    def __init__(self, parent: QWidget, catalogue: Catalogue, index: Index) -> None:
        super().__init__(parent, [*_FIXED, *catalogue.settings.metadata_fields], right_aligned=(1, 2))
        self._catalogue, self._names = catalogue, list(index.speakers)
        self._typed: dict[tuple[int, int], str] = {}

        def cells(row: int) -> list[str]:
            name, speaker = self._names[row], index.speakers[self._names[row]]
            metadata = catalogue.settings.metadata_of(name)
            fixed = [name, f"{speaker.recordings:,}", clock(speaker.duration_s), channel_cell(index, name)]
            return [*fixed, *(metadata.get(field, "") for field in self.titles[len(_FIXED) :])]

        self._refill = partial(self.show_rows, len(self._names), cells)
        self._refill()

    def add_field(self, name: str) -> None:
        if name not in self.titles[len(_FIXED) :]:
            self.titles.append(name)
            self._refill()

    def data(self, index: table_model.Index, role: int = 0) -> object:
        stored = super().data(index, role)
        return self._typed.get((index.row(), index.column()), stored) if isinstance(stored, str) else stored

    def flags(self, index: table_model.Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() >= _CHANNEL else flags

    def setData(self, index: table_model.Index, value: str, role: int = 0) -> bool:
        if value == self.data(index):
            return True
        change: dict[str, object] = {"metadata": {self.titles[index.column()]: value.strip() or None}}
        if index.column() == _CHANNEL:
            change = {"channel": channel_setting(value)}
        self._typed[index.row(), index.column()] = value.strip()
        self._catalogue.change({"speakers": {self._names[index.row()]: change}})
        return True


class SpeakersDialog(Dialog):
    def __init__(self, parent: QWidget, catalogue: Catalogue, index: Index) -> None:
        self._catalogue, settings, tiers = catalogue, catalogue.settings, list(index.tier_names)
        self.phone_tier = self._choice(
            "phone_tier", tiers, listed(index.names_of(index.phone_tiers)), settings.phone_tier
        )
        self.word_tier = self._choice(
            "word_tier", tiers, listed(index.names_of(index.word_tiers)), settings.word_tier
        )
        self.alphabet = self._choice("alphabet", list(map(str, Alphabet)), index.alphabet, settings.alphabet)
        roles = form(
            ("&Phone tier", self.phone_tier), ("&Word tier", self.word_tier), ("&Alphabet", self.alphabet)
        )
        counts = ", ".join(f"{name} (in {count:,})" for name, count in index.tier_names.most_common(12))
        super().__init__(
            parent, "Speakers and tiers", plain_label(f"Tiers: {counts or 'none'}", wrap=True), roles
        )
        self.model = _Speakers(self, catalogue, index)
        self.table = table_model.rows_view("Speakers", self.model, [170, 85, 85, 110])
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectItems)
        self.column.insertWidget(2, self.table, 1)
        self.column.insertWidget(3, plain_label(_GUIDANCE, wrap=True, faint=True))
        self.buttons.addButton("Add a &column…", QDialogButtonBox.ButtonRole.ActionRole).clicked.connect(
            self._add_field
        )
        self.resize(740, 520)

    def _choice(self, setting: str, options: list[str], detected: str, chosen: str | None) -> QComboBox:
        box = QComboBox()
        box.addItem("Detect it" if chosen else f"Detected: {detected or 'none'}", None)
        for option in dict.fromkeys(filter(None, [*options, chosen])):
            box.addItem(option, str(option))
        box.setCurrentIndex(max(box.findData(chosen and str(chosen)), 0))
        box.activated.connect(lambda: self._catalogue.change({setting: box.currentData()}))
        return box

    def _add_field(self) -> None:
        if name := (ask_name(self, "New column", "sex") or "").strip():
            self.model.add_field(name)
            self.table.setCurrentIndex(self.model.index(0, self.model.columnCount() - 1))
            self.table.setFocus()
