"""A button that takes little room and little attention."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton


def flat_button(text: str = "", explanation: str = "") -> QToolButton:
    button = QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setText(text)
    button.setToolTip(explanation)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
