"""The manual's contents or search results, beside the page."""

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QSplitter,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.panels.manual.page_view import PageView
from workbench.gui.widgets.tables import text_table
from workbench.gui.widgets.text import named
from workbench.gui.widgets.windows import bring_forward, resize_within_screen
from workbench.workflows.manual import Manual

_FIRST_SIZE = (1060, 780)
_ADDRESS = Qt.ItemDataRole.UserRole


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, Qt.WindowType.Window, windowTitle="Manual – Phonotope")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._manual = Manual()
        self.page = PageView(self._manual)
        self.search = named(QLineEdit(placeholderText="Search (Ctrl+F)", clearButtonEnabled=True), "Search")
        self.contents = text_table("Contents", [""], QHeaderView.ResizeMode.Stretch)
        self.contents.setHeaderHidden(True)
        self._back, self._forward = QPushButton("Back"), QPushButton("Forward")
        self._back.setEnabled(False)
        self._forward.setEnabled(False)
        self._arrange()
        self._connect()
        self._fill()
        resize_within_screen(self, *_FIRST_SIZE)

    def _arrange(self) -> None:
        side, splitter, buttons = QWidget(), QSplitter(childrenCollapsible=False), QHBoxLayout()
        buttons.addWidget(self._back)
        buttons.addWidget(self._forward)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(buttons)
        column.addWidget(self.search)
        column.addWidget(self.contents)
        splitter.addWidget(side)
        splitter.addWidget(self.page)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([270, 790])
        QVBoxLayout(self).addWidget(splitter)

    def _connect(self) -> None:
        self._back.clicked.connect(self.page.backward)
        self._forward.clicked.connect(self.page.forward)
        self.page.backwardAvailable.connect(self._back.setEnabled)
        self.page.forwardAvailable.connect(self._forward.setEnabled)
        self.page.sourceChanged.connect(self._follow_page)
        self.contents.currentItemChanged.connect(self._open)
        self.contents.itemClicked.connect(self._open)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._open_first)
        for keys, act in (
            ("Ctrl+F", self._start_search),
            ("Alt+Left", self.page.backward),
            ("Alt+Right", self.page.forward),
            ("Ctrl+W", self.close),
            ("Esc", lambda: self.search.clear() if self.search.text() else self.close()),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(act)

    def show_page(self, address: str) -> None:
        self.search.clear()
        bring_forward(self)  # First, as pictures are fitted to the width and the heading is scrolled to.
        self.page.go_to(address)
        self.page.setFocus()

    def _fill(self) -> None:
        words = self.search.text().split()
        with QSignalBlocker(self.contents):
            self.contents.clear()
            self.contents.setRootIsDecorated(not words)
            self.contents.addTopLevelItems(self._results() if words else self._chapters())
        self.page.mark([word for word in words if len(word) > 1])
        self._follow_page(self.page.source())

    def _chapters(self) -> list[QTreeWidgetItem]:
        chapters = []
        for page in self._manual.pages.values():
            chapters.append(chapter := _row(page.title, page.name))
            chapter.addChildren(
                [_row(each.heading, each.address) for each in page.sections if each.level == 2]
            )
        return chapters

    def _results(self) -> list[QTreeWidgetItem]:
        rows = [
            _row(f"{found.heading}\n    in {self._manual.pages[found.page].title}", found.address)
            for found in self._manual.search(self.search.text())
        ]
        return rows or [QTreeWidgetItem(["Nothing was found."])]

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _open_first(self) -> None:
        self.contents.setCurrentIndex(self.contents.model().index(0, 0))
        self.contents.setFocus()

    def _open(self, row: QTreeWidgetItem | None) -> None:
        if row and (address := row.data(0, _ADDRESS)):
            self.page.go_to(address)

    def _follow_page(self, source: QUrl) -> None:
        """Unfold the chapter on show, and select its row."""
        if self.search.text().split():
            return
        for chapter in self.contents.findItems("", Qt.MatchFlag.MatchContains):
            chapter.setExpanded(is_shown := chapter.data(0, _ADDRESS) == source.path())
            if is_shown:
                rows = filter(None, map(chapter.child, range(chapter.childCount())))
                row = next((each for each in rows if each.data(0, _ADDRESS) == source.toString()), chapter)
                with QSignalBlocker(self.contents):
                    self.contents.setCurrentItem(row)


def _row(title: str, address: str) -> QTreeWidgetItem:
    row = QTreeWidgetItem([title])
    row.setData(0, _ADDRESS, address)
    return row
