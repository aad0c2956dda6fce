"""Showing text as text. Left to itself, Qt takes a label such as <unk> for HTML."""

import html
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

_Widget = TypeVar("_Widget", bound=QWidget)


def plain_label(text: str = "", *, wrap: bool = False, faint: bool = False, bold: bool = False) -> QLabel:
    """A label that never makes its window wider, however long its words."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    if faint:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    if bold:
        font = label.font()
        font.setBold(True)
        label.setFont(font)
    return label


def named(widget: _Widget, name: str) -> _Widget:
    """Give a widget that has no label beside it a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    return f"<qt style='white-space: pre-wrap'>{html.escape(text)}</qt>"
