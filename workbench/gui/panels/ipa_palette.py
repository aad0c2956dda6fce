"""IPA symbols to put into the label."""

import unicodedata

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QTabWidget

from workbench.gui.widgets.text import named, tooltip
from workbench.phonology.trigraphs import trigraph_of

_GROUPS = {
    "Consonants": "pbtdʈɖcɟkɡqɢʔʡmɱnɳɲŋɴʙrʀⱱɾɽɺɸβfvθðszʃʒʂʐɕʑçʝxɣχʁħʕʜʢhɦɧɬɮʋɹɻjɰwʍɥlɫɭʎʟɓɗʄɠʛʘǀǃǂǁ",
    "Vowels": "iyɨʉɯuɪʏʊeøɘɵɤoəɚɛœɜɝɞʌɔæɐaɶɑɒ",
    "Diacritics": "ʰʱʷʲˠˤⁿˡʼ˞\u0361\u0325\u030a\u032c\u0324\u0330\u0303\u0329\u032f\u032a\u033a\u033b"
    "\u033c\u031a\u0339\u031c\u031f\u0320\u0308\u033d\u031d\u031e\u0318\u0319\u0334",
    "Prosody": "ˈˌːˑ\u0306|‖.‿˥˦˧˨˩ꜛꜜ\u030b\u0301\u0304\u0300\u030f\u030c\u0302",
}
_CARRIER = "◌"


class IpaPalette(QTabWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(documentMode=True)
        for title, symbols in _GROUPS.items():
            self.addTab(self._grid(title, symbols), title)

    def _grid(self, title: str, symbols: str) -> QListWidget:
        grid = named(QListWidget(), title)
        grid.setViewMode(QListView.ViewMode.IconMode)
        grid.setMovement(QListView.Movement.Static)
        grid.setResizeMode(QListView.ResizeMode.Adjust)
        font = grid.font()
        font.setPointSizeF(1.5 * font.pointSizeF())
        grid.setFont(font)
        for symbol in symbols:
            item = QListWidgetItem(_CARRIER + symbol if unicodedata.combining(symbol) else symbol, grid)
            item.setSizeHint(QSize(32, 32))
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            keys = trigraph_of(symbol)
            item.setToolTip(
                tooltip(unicodedata.name(symbol).capitalize() + (f"\nType {keys}" if keys else ""))
            )
        grid.itemClicked.connect(self._choose)
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            QShortcut(
                key, grid, lambda: self._choose(grid.currentItem()), context=Qt.ShortcutContext.WidgetShortcut
            )
        return grid

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.chosen.emit(item.text().removeprefix(_CARRIER))
