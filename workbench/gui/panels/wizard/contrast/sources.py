"""The fields of each way to say what the classes are."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.widgets.dialogs import ask_file_to_open, form
from workbench.gui.widgets.path_field import PathField
from workbench.gui.widgets.text import named, plain_label, tooltip
from workbench.phonology.classes import GROUPS
from workbench.phonology.tasks import Search, search_in_words

_MOST_CLASSES = 6


class FeatureFields(QWidget):
    """A line of phonetic terms for each class."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[QLineEdit] = []
        self._rows, self._add = QVBoxLayout(), QPushButton("&Add a class", autoDefault=False)
        hint = "A phone must have all the terms. A comma means “or”: voiced stop, nasal"
        foot, column = QHBoxLayout(), QVBoxLayout(self)
        foot.addWidget(plain_label(hint, faint=True), 1)
        foot.addWidget(self._add)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self._rows)
        column.addLayout(foot)
        self._add.clicked.connect(lambda: self._add_line().setFocus())
        self.show_descriptions(["voiced obstruent", "voiceless obstruent"])

    @property
    def descriptions(self) -> list[str]:
        return [line.text() for line in self.lines]

    def show_descriptions(self, descriptions: list[str]) -> None:
        while len(self.lines) < len(descriptions):
            self._add_line()
        for place, line in enumerate(self.lines):
            line.setText(descriptions[place] if place < len(descriptions) else "")

    def _add_line(self) -> QLineEdit:
        line = QLineEdit(placeholderText="Type or pick terms, or leave empty", clearButtonEnabled=True)
        caption = QLabel(f"Class &{len(self.lines) + 1}")
        caption.setBuddy(line)
        pick = named(QPushButton("Pick", autoDefault=False), f"Pick a term for class {len(self.lines) + 1}")
        pick.setMenu(menu := QMenu(pick))
        for group, terms in GROUPS.items():
            submenu = menu.addMenu(group)
            for term in terms:
                submenu.addAction(term, partial(self._pick, line, term))
        row = QHBoxLayout()
        for widget in (caption, line, pick):
            row.addWidget(widget)
        self._rows.addLayout(row)
        for earlier, later in ((self._add, line), (line, pick), (pick, self._add)):
            self.setTabOrder(earlier, later)
        self.lines.append(line)
        self._add.setEnabled(len(self.lines) < _MOST_CLASSES)
        line.textEdited.connect(self.changed)
        return line

    def _pick(self, line: QLineEdit, term: str) -> None:
        line.setText(f"{line.text()} {term}".strip())
        self.changed.emit()


class SearchFields(QWidget):
    """A box to tick for each saved search."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._searches: dict[str, Search] = {}
        self.boxes, self._hint = named(QListWidget(), "Saved searches"), plain_label(wrap=True, faint=True)
        self.boxes.setFixedHeight(5 * self.fontMetrics().height())
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.boxes)
        column.addWidget(self._hint)
        self.boxes.itemChanged.connect(self.changed)

    @property
    def ticked(self) -> dict[str, Search]:
        return {
            name: search
            for row, (name, search) in enumerate(self._searches.items())
            if self.boxes.item(row).checkState() is Qt.CheckState.Checked
        }

    def offer(self, saved: dict[str, Search], ticked: dict[str, Search]) -> None:
        self._searches = saved | ticked
        self.boxes.clear()
        for name, search in self._searches.items():
            box = QListWidgetItem(f"{name}   ({search_in_words(search)})")
            box.setToolTip(tooltip(box.text()))
            box.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
            self.boxes.addItem(box)
        self._hint.setText(
            "Each ticked search is a class."
            if len(self._searches) > 1
            else "Save a search for each class first: Corpus › Search the corpus, then Saved queries."
        )


class TableFields(QWidget):
    chosen = Signal(str)
    """The column, or "" for another table."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        kinds = "Tables (*.csv *.tsv *.txt)"
        self.file = PathField("Table", folder, lambda start: ask_file_to_open(self, "Labels", start, kinds))
        self.file.field.setPlaceholderText("A table with a column 'file' and a column of classes")
        self.columns = QComboBox()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(form(("&Table", self.file), ("&Column", self.columns)))
        self.file.changed.connect(lambda: self.chosen.emit(""))
        self.columns.textActivated.connect(self.chosen)

    def show_columns(self, columns: list[str], current: str) -> None:
        self.columns.clear()
        self.columns.addItems(columns if current in columns else [*columns, current])
        self.columns.setCurrentText(current)
