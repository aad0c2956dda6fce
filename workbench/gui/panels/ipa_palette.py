"""IPA symbols to put into the label."""

import unicodedata
from textwrap import wrap

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QTabWidget

from workbench.gui.widgets.text import named, tooltip
from workbench.phonology.trigraphs import trigraph_of

_CHARTS = {
    "Consonants": {
        "Plosive": "pbtdʈɖcɟkɡqɢʡʔ",
        "Nasal": "mɱnɳɲŋɴ",
        "Trill, tap": "ʙrʀⱱɾɽɺ",
        "Fricative": "ɸβfvθðszʃʒʂʐɕʑçʝxɣχʁħʕʜʢhɦɧʍ",
        "Lateral": "ɬɮlɫɭʎʟ",
        "Approximant": "ʋɹɻjɥɰw",
        "Implosive": "ɓɗʄɠʛ",
        "Click": "ʘǀǃǂǁ",
    },
    "Vowels": {
        "Close": "iyɨʉɯu",
        "Near-close": "ɪʏʊ",
        "Close-mid": "eøɘɵɤo",
        "Mid": "əɚ",
        "Open-mid": "ɛœɜɞɝʌɔ",
        "Near-open": "æɐ",
        "Open": "aɶɑɒ",
    },
    "Diacritics": {
        "Release": "ʰʱⁿˡʼ\u031a",
        "Secondary": "ʷʲˠˤ˞\u0303\u0334\u0361",
        "Phonation": "\u0325\u030a\u032c\u0324\u0330",
        "Syllabicity": "\u0329\u032f",
        "Place": "\u032a\u033a\u033b\u033c\u031f\u0320\u0308\u033d",
        "Quality": "\u0339\u031c\u031d\u031e\u0318\u0319",
    },
    "Prosody": {
        "Stress, length": "ˈˌːˑ\u0306",
        "Grouping": "|‖.‿",
        "Tone letters": "˥˦˧˨˩ꜛꜜ",
        "Tone marks": "\u030b\u0301\u0304\u0300\u030f\u030c\u0302",
    },
}
_COLUMNS = 8
_CARRIER = "◌"


class _Chart(QTableWidget):
    chosen = Signal(str)

    def __init__(self, groups: dict[str, str]) -> None:
        rows = [(title, line) for title, symbols in groups.items() for line in wrap(symbols, _COLUMNS)]
        super().__init__(len(rows), _COLUMNS)
        self.setVerticalHeaderLabels(
            [title if groups[title].startswith(line) else "" for title, line in rows]
        )
        self.horizontalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionsClickable(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        font = self.font()
        font.setPointSizeF(1.45 * font.pointSizeF())
        for row, (_, line) in enumerate(rows):
            for column, symbol in enumerate(line):
                item = QTableWidgetItem(_CARRIER + symbol if unicodedata.combining(symbol) else symbol)
                item.setFont(font)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                keys = trigraph_of(symbol)
                item.setToolTip(
                    tooltip(unicodedata.name(symbol).capitalize() + (f"\nType {keys}" if keys else ""))
                )
                self.setItem(row, column, item)
        self.itemClicked.connect(self._choose)

    def _choose(self, item: QTableWidgetItem | None) -> None:
        if item:
            self.chosen.emit(item.text().removeprefix(_CARRIER))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentItem())
        else:
            super().keyPressEvent(event)


class IpaPalette(QTabWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(documentMode=True)
        for title, groups in _CHARTS.items():
            chart = named(_Chart(groups), title)
            chart.chosen.connect(self.chosen)
            self.addTab(chart, title)
        self.setFocusProxy(self.currentWidget())
