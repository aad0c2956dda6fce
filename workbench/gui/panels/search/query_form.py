"""The fields of a query."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QSpinBox, QWidget

from workbench.corpus.query import Query
from workbench.gui.widgets.choices import narrow_box
from workbench.gui.widgets.text import named, tooltip
from workbench.phonology.classes import CLASSES, PAUSE

_LONGEST_MS = 3_600_000
_PATTERN_HELP = f"""p t k\tany of these labels
/^s/\ta regular expression
[voiced fricative]\ta phonetic class; commas separate alternatives

Classes: {", ".join([*CLASSES, PAUSE])}"""


class QueryForm(QWidget):
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        self.tier = named(narrow_box(8), "Tier")
        row.addWidget(self.tier)
        self.texts: dict[str, QLineEdit] = {}
        for name, title, hint, stretch in (
            ("label", "Label: p t k, /regex/ or [voiced fricative]", _PATTERN_HELP, 6),
            ("previous", "Preceded by", _PATTERN_HELP, 2),
            ("following", "Followed by", _PATTERN_HELP, 2),
            ("word", "In word", "Words, or a /regular expression/", 2),
            ("speaker", "Speaker", "Names with commas between them, or metadata such as sex=f", 2),
        ):
            self.texts[name] = named(QLineEdit(placeholderText=title), title)
            self.texts[name].setToolTip(tooltip(hint))
            row.addWidget(self.texts[name], stretch)
        self.durations: dict[str, QSpinBox] = {}
        for name, title, sign in (("min_ms", "Min. ms", "≥ "), ("max_ms", "Max. ms", "≤ ")):
            box = QSpinBox(maximum=_LONGEST_MS, singleStep=10, prefix=sign, suffix=" ms")
            box.setSpecialValueText(title)
            box.setFixedWidth(84)
            row.addWidget(self.durations.setdefault(name, named(box, title)))
        button = QPushButton("Search", autoDefault=True)
        button.clicked.connect(self.submitted)
        row.addWidget(button)
        self.setFocusProxy(self.texts["label"])
        self.offer_tiers([])

    def offer_tiers(self, names: list[str]) -> None:
        chosen = self.tier.currentData() or ""
        offered = list(dict.fromkeys(["", *names, chosen]))
        if offered != [self.tier.itemData(row) for row in range(self.tier.count())]:
            self.tier.clear()
            for name in offered:
                self.tier.addItem(name or "Phone tier", name)
            self.tier.setCurrentIndex(offered.index(chosen))

    @property
    def query(self) -> Query:
        values = {name: field.text() for name, field in self.texts.items()}
        return Query.from_json(
            values
            | {name: box.value() for name, box in self.durations.items()}
            | {"tier": self.tier.currentData()}
        )

    def show_query(self, query: Query) -> None:
        for name, field in self.texts.items():
            field.setText(getattr(query, name))
        for name, box in self.durations.items():
            box.setValue(min(round(getattr(query, name)), _LONGEST_MS))
        if self.tier.findData(query.tier) < 0:
            self.tier.addItem(query.tier, query.tier)
        self.tier.setCurrentIndex(self.tier.findData(query.tier))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        else:
            event.ignore()
