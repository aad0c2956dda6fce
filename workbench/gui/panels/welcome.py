"""The empty window."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from workbench.core.resources import resource
from workbench.gui.widgets.text import plain_label


class WelcomePanel(QWidget):
    def __init__(self, actions: Sequence[QAction]) -> None:
        super().__init__()
        icon = QLabel()
        icon.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(96, 96))
        title = plain_label("Phonotope", bold=True)
        font = title.font()
        font.setPointSizeF(2.2 * font.pointSizeF())
        title.setFont(font)
        hint = "The folder holds recordings and TextGrids, in one subfolder for each speaker."

        self.buttons = [QPushButton(action.iconText(), autoDefault=True) for action in actions]
        row = QHBoxLayout()
        row.addStretch()
        for button, action in zip(self.buttons, actions, strict=True):
            button.setMinimumSize(170, 40)
            button.clicked.connect(action.trigger)
            if not action.isEnabled():
                button.hide()
            row.addWidget(button)
        row.addStretch()
        self.setFocusProxy(self.buttons[0])

        column = QVBoxLayout(self)
        column.setSpacing(12)
        column.addStretch(2)
        for label in (
            icon,
            title,
            plain_label("See the shape of speech"),
            plain_label(hint, wrap=True, faint=True),
        ):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(label)
        column.insertLayout(4, row)
        column.insertSpacing(4, 12)
        column.addStretch(3)
