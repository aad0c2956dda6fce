"""A warning across the top of the window, which stays until dismissed and stops no one's work."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from workbench.gui.widgets.colours import colours
from workbench.gui.widgets.dialogs import show_lines
from workbench.gui.widgets.text import plain_label

_LONGEST_TEXT = 400


class Banner(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = plain_label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.known_prefix = ""
        """The open folder, which need not be spelled out."""
        self._lines: dict[str, None] = {}
        self._more, dismiss = QPushButton("Show all…"), QPushButton("Dismiss")
        self._more.clicked.connect(lambda: show_lines(self, "Messages", list(self._lines)))
        dismiss.clicked.connect(self.dismiss)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 4, 6, 4)
        row.addWidget(self.label, 1)
        for button in (self._more, dismiss):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
        self.hide()

    def warn(self, text: str, details: tuple[str, ...] = ()) -> None:
        """Earlier warnings stay at hand until the banner is dismissed."""
        self._lines.update(dict.fromkeys(details or [text]))
        text = text.replace(self.known_prefix, "")
        is_long = len(text) > _LONGEST_TEXT
        self.label.setText(f"{text[:_LONGEST_TEXT]}…" if is_long else text)
        self._more.setVisible(is_long or len(self._lines) > 1)
        self.show()

    def withdraw(self, text: str) -> None:
        self._lines.pop(text, None)
        if self._lines:
            self.warn(next(reversed(self._lines)))
        else:
            self.hide()

    def dismiss(self) -> None:
        self._lines.clear()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().warning))
